//! Tiled maps, imported as scenes.

use crankie_assets::{ImportedMap, import_map};
use crankie_core::spec::{Axes, Pair};
use crankie_core::{Assets, Backdrop, Blend, Color, Image, Scene, View};

const HEADER: &str = r#"width="10" height="5" tilewidth="16" tileheight="16""#;

const TMX: &str = r##"<?xml version="1.0" encoding="UTF-8"?>
<map tiledversion="1.10.2" width="10" height="5" tilewidth="16" tileheight="16"
     parallaxoriginx="8" backgroundcolor="#80102030">
 <tileset><image source="tiles.png"/><tile><objectgroup name="shape"/></tile></tileset>
 <group name="far" offsetx="10" parallaxx="0.5" opacity="0.5" tintcolor="#ff8000">
  <group name="empty"/>
  <imagelayer name="sky" offsetx="1.5" offsety="-2" parallaxx="0.5" parallaxy="0" repeatx="1"
              opacity="0.8" tintcolor="#80ffffff" mode="add">
   <image source="..\art\sky &amp; sea.png" trans="ff00ff"/>
  </imagelayer>
 </group>
 <layer name="ground" visible="0"><data>0,0</data></layer>
 <group visible="0"><imagelayer name="sketch"><image source="a.png"/></imagelayer></group>
 <imagelayer name="blank"/>
 <imagelayer name="sky" x="3" y="4" mode="overlay"><image source="b.png"/></imagelayer>
 <objectgroup name="coins"/>
</map>"##;

const TMJ: &str = r##"{ "tiledversion": "1.10.2", "width": 10, "height": 5, "tilewidth": 16,
 "tileheight": 16, "parallaxoriginx": 8, "backgroundcolor": "#80102030", "layers": [
  { "type": "group", "name": "far", "offsetx": 10, "parallaxx": 0.5, "opacity": 0.5,
    "tintcolor": "#ff8000", "layers": [
    { "type": "group", "name": "empty", "layers": [] },
    { "type": "imagelayer", "name": "sky", "offsetx": 1.5, "offsety": -2, "x": 0, "y": 0,
      "parallaxx": 0.5, "parallaxy": 0, "repeatx": true, "opacity": 0.8, "mode": "add",
      "tintcolor": "#80ffffff", "image": "..\/art\/sky & sea.png", "transparentcolor": "#ff00ff" } ] },
  { "type": "tilelayer", "name": "ground", "visible": false, "data": [0, 0] },
  { "type": "group", "visible": false, "layers": [
    { "type": "imagelayer", "name": "sketch", "image": "a.png" } ] },
  { "type": "imagelayer", "name": "blank", "image": "" },
  { "type": "imagelayer", "name": "sky", "x": 3, "y": 4, "mode": "overlay", "image": "b.png" },
  { "type": "objectgroup", "name": "coins", "objects": [] } ] }"##;

fn import(text: &str) -> ImportedMap {
    import_map("map", text.as_bytes()).unwrap()
}

/// Where the first layer's top-left lies on the map when the view is centred on `centre`.
fn position(map: &ImportedMap, centre: [f64; 2], view: [u32; 2]) -> [f64; 2] {
    let mut assets = Assets::default();
    for (_, name) in map.scene.pictures() {
        let dot = Image::from_straight(1, 1, vec![255; 4]).unwrap();
        assets.sprites.insert(name.into(), dot.into());
    }
    let mut backdrop = Backdrop::new(Scene::new(&map.scene, assets).unwrap());
    let (size, layer) = (map.scene.size.unwrap(), &map.scene.layers[0]);
    backdrop.set_camera(centre[0] - size[0] / 2.0, centre[1] - size[1] / 2.0).unwrap();
    let view = View::new(view[0], view[1]).unwrap();
    let corner = layer.offset.as_ref().map_or([0.0; 2], |offset| *offset.value().unwrap());
    let pixel = backdrop.to_screen(&view, layer.name.as_deref(), corner).unwrap();
    backdrop.from_screen(&view, None, pixel).unwrap()
}

#[test]
fn groups_hand_their_settings_down() {
    let map = import(TMX);
    assert_eq!(map.scene.size, Some([160.0, 80.0]));
    assert_eq!(map.scene.background, Some(Color([0x10, 0x20, 0x30, 0x80]).into()));
    let [sky, old] = &map.scene.layers[..] else { panic!("{:?}", map.scene.layers) };
    assert_eq!(sky.image.as_deref(), Some("../art/sky & sea.png"));
    assert_eq!(sky.offset, Some([11.5 + 0.75 * (80.0 - 8.0), -2.0 + 40.0].into()));
    assert_eq!(sky.parallax, Some(Pair([0.25, 0.0])));
    assert_eq!(sky.repeat, Some(Axes::Named([true, false])));
    assert_eq!(
        (&sky.opacity, &sky.tint),
        (&Some(0.4.into()), &Some(Color([255, 128, 0, 128]).into()))
    );
    assert_eq!((sky.blend, sky.follow_zoom), (Some(Blend::Add), Some(1.0)));
    assert_eq!((old.name.as_deref(), old.offset.clone()), (Some("sky 2"), Some([3.0, 4.0].into())));
    assert_eq!((old.opacity.clone(), old.repeat), (None, Some(Axes::Named([false; 2]))));
    assert_eq!(map.clear_colors, [Some(Color([255, 0, 255, 255])), None]);
}

#[test]
fn what_is_left_out_is_named() {
    let expected = [
        "tile layer `ground`, which is hidden",
        "image layer `sketch`, which is hidden",
        "image layer `blank`, which has no picture",
        "the blend mode `overlay` of `sky`",
        "object layer `coins`, which has no tiles",
    ];
    assert_eq!(import(TMX).left_out, expected);
}

#[test]
fn json_and_files_saved_on_windows_give_the_same_scene() {
    for text in [TMX, TMJ] {
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let wide: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(import(&windows), import(TMX));
        assert_eq!(import_map("map", &wide).unwrap(), import(TMX));
    }
}

#[test]
fn the_origin_changes_sign_in_tiled_1_11_at_any_view_size() {
    for (version, expected) in [
        ("1.9.2", [-70.0, 54.0]),
        ("1.10.2", [-70.0, 54.0]),
        ("1.11.0", [24.0, 112.0]),
        ("", [-70.0, 54.0]),
    ] {
        let map = import(&format!(
            r#"<map tiledversion="{version}" {HEADER} parallaxoriginx="94" parallaxoriginy="58">
            <imagelayer name="a" offsetx="-103" offsety="38" parallaxx="0.5" parallaxy="0.5">
            <image source="a.png"/></imagelayer></map>"#
        ));
        for view in [[320, 180], [100, 700]] {
            assert_eq!(position(&map, [160.0, 90.0], view), expected, "{version}");
        }
    }
}

#[test]
fn an_embedded_picture_becomes_a_data_uri() {
    let map = import(&format!(
        "<map {HEADER}><imagelayer><image format='png'><data encoding='base64'>
         QUJD\r\n REVG </data></image></imagelayer></map>"
    ));
    assert_eq!(map.scene.layers[0].image.as_deref(), Some("data:;base64,QUJDREVG"));
}

#[test]
fn bad_maps_are_refused_with_the_cause() {
    let layer = "<imagelayer><image source='a.png'/></imagelayer>";
    for (text, expected) in [
        (format!("<map {HEADER}>\n<imagelayer offsetx='1,5'/></map>"), "map:2:1: `offsetx`"),
        (format!("<map {HEADER}><group opacity='NaN'/></map>"), "`opacity`: expected a number"),
        (format!("<map {HEADER} backgroundcolor='red'/>"), "#AARRGGBB"),
        (format!("<map {HEADER}>{layer}"), "cut off"),
        (format!("<map {HEADER}/><map/>"), "after the end"),
        (format!("<map {HEADER}>{}</map>", layer.repeat(257)), "256 layers"),
        (format!("<map {HEADER}>{}", "<group>".repeat(100_000)), "64 deep"),
        ("<tileset/>".into(), "not a Tiled map"),
        (String::new(), "not a Tiled map"),
        (r#"{ "frames": {} }"#.into(), "not a Tiled map"),
        (TMJ[..400].into(), "ends in the middle"),
    ] {
        let error = import_map("map", text.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn maps_that_tiled_saved_are_read() {
    let read = |name: &str| {
        let path = format!("{}/../../../shared/maps/{name}", env!("CARGO_MANIFEST_DIR"));
        import_map(name, &std::fs::read(path).unwrap()).unwrap()
    };
    for (name, layers) in [
        ("bevy-finite-parallax/maps/orthogonal/finite_parallax.tmx", 3),
        ("bevy-finite-parallax/maps/orthogonal/group_layers.tmx", 1),
        ("bevy-platformer/demo.tmx", 1),
        ("flame-sky/tiles/map.tmx", 1),
    ] {
        let images = read(name).scene.layers.into_iter().filter(|layer| layer.image.is_some());
        assert_eq!(images.count(), layers, "{name}");
    }
    let mut clouds = read("excalibur-clouds/orthogonal-complex.tmx");
    clouds.scene.layers.retain(|layer| layer.image.is_some());
    assert_eq!(clouds.scene.layers.remove(0).name.as_deref(), Some("Clouds 2"));
    assert_eq!(position(&clouds, [160.0, 90.0], [320, 180]), [-70.0, 54.0]);
}
