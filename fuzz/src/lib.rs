//! A host for the fuzz targets, with files that it makes up.

use crankie_assets::{FileKind, Loader};
use crankie_core::{Image, Scene, Sprite};

/// What `map.tmx` holds: flipped, animated and overhanging tiles, and objects that are scaled and turned.
const MAP: &str = r#"<map width="3" height="2" tilewidth="8" tileheight="8">
  <tileset firstgid="1" tilewidth="8" tileheight="8"><image source="sheet.png"/>
    <tile id="1"><animation><frame tileid="1" duration="50"/><frame tileid="9" duration="90"/></animation></tile>
  </tileset>
  <tileset firstgid="20"><tileoffset x="5" y="-3"/><tile id="0"><image source="tile.png"/></tile></tileset>
  <layer name="tiles" width="3" height="2"><data encoding="csv">9,2,0,2684354565,20,10</data></layer>
  <objectgroup name="objects">
    <object gid="2" x="0" y="8"/><object gid="9" x="8" y="8" width="16" height="8"/>
    <object gid="20" x="3" y="9" width="16" height="5" rotation="30"/>
  </objectgroup>
</map>"#;

/// Answers every atlas and map with `description`, and every image with art whose size follows from its name.
/// A refusal is printed to nowhere, since finding its place in the text is code too.
pub fn load(scene: &[u8], description: &[u8]) -> Option<Scene> {
    let finished = Loader::new("scene", scene).and_then(|mut loader| {
        while !loader.is_ready() {
            for request in loader.requests() {
                let path = request.path.as_str();
                match (request.kind, path.as_bytes()) {
                    (_, [b'?', ..]) => loader.missing_among(path, &["?A".into(), "?a".into()]),
                    (_, [b'!', ..]) => loader.fail(path, "on purpose"),
                    (FileKind::Data, b"map.tmx") => loader.provide(path, MAP.as_bytes()),
                    (FileKind::Atlas | FileKind::Data, _) => loader.provide(path, description),
                    (_, [b'd', b'o', b't', ..]) => loader.provide_image(path, art(1, 1)),
                    (_, [b'b', b'a', b'r', ..]) => loader.provide_image(path, art(70, 2)),
                    (_, [b't', b'i', b'l', b'e', ..]) => loader.provide_image(path, art(5, 7)),
                    _ => loader.provide_image(path, art(32, 24)),
                }
            }
        }
        for layer in loader.texts().iter().map(|text| text.layer).collect::<Vec<_>>() {
            loader.provide_text(layer, Sprite::from(art(40, 12)).with_density(4.0).unwrap());
        }
        loader.finish()
    });
    finished.inspect_err(|error| assert!(!error.to_string().is_empty())).ok()
}

/// Solid below, clear above and translucent between, as a layer of hills is.
fn art(width: u32, height: u32) -> Image {
    let texel = |index: u32| {
        let (x, from_bottom) = (index % width, height - 1 - index / width);
        let alpha = [255, 100 + (x % 2 * 155) as u8, 0][(from_bottom * 3 / height) as usize];
        [(x * 9) as u8, 200, 255, alpha]
    };
    Image::from_straight(width, height, (0..width * height).flat_map(texel).collect()).unwrap()
}
