//! Photoshop, Aseprite, OpenRaster and SVG files.

use crankie_assets::{LayeredFile, Loader, decode_image};
use crankie_core::{Blend, Scene};

use crate::fixtures::*;
use crate::painted::*;

fn try_open(name: &str, file: &[u8]) -> Result<(Scene, Vec<String>), String> {
    let scene = format!("[[layer]]\nimage = '{name}'");
    let mut loader = Loader::new("s.toml", scene.as_bytes()).unwrap();
    loader.read_from(|_| Some(file));
    let (scene, warnings) = loader.finish_with_warnings().map_err(|error| error.to_string())?;
    Ok((scene, warnings.into_iter().map(|warning| warning.message).collect()))
}

#[track_caller]
fn shows(name: &str, file: &[u8]) -> String {
    letters(&try_open(name, file).unwrap().0, name)
}

fn row(name: &str, file: &[u8]) -> Vec<[u8; 4]> {
    texels(&try_open(name, file).unwrap().0.sprite(name).unwrap().frames()[0])
}

fn landscape(bits: u16) -> Vec<u8> {
    let far = group(layer("far", 0, ""), &[layer("Lights", 1, "l"), layer("山", 2, "hh")]);
    let rest = [layer("Lights", 3, "LLL"), PsdLayer { hidden: true, ..layer("sketch", 0, "kk") }];
    psd(4, bits, &[&[layer("sky", -2, "xxssss")], &far[..], &rest].concat())
}

#[test]
fn a_photoshop_layer_or_group_is_named_after_the_hash() {
    for file in [landscape(8), landscape(16)] {
        for (name, expected) in [
            ("a.psd", "slhL"),
            ("a.PSD#sky", "ssss"),
            ("a.psd#far", ".lhh"),
            ("a.psd#山", "..hh"),
            ("a.psd#sketch", "kk.."),
            ("a.psd#far/Lights", ".l.."),
            ("a.psd#Lights[1]", ".l.."),
            ("a.psd#Lights[2]", "...L"),
        ] {
            assert_eq!(shows(name, &file), expected, "{name}");
        }
    }
    assert_says(
        &try_open("a.psd#Lights", &landscape(8)).unwrap_err(),
        "s.toml:2:9: `a.psd` has 2 layers called `Lights`; from the back, they are `far/Lights`, `Lights[2]`",
    );
    assert_says(&try_open("a.psd#skie", &landscape(8)).unwrap_err(), "did you mean `sky`?");
    assert_eq!(shows("take #2.png", &png("ab")), "ab");
}

#[test]
fn masks_opacity_and_clipping_are_in_a_layers_picture() {
    let base =
        PsdLayer { opacity: 102, mask: vec![0, 51], mode: b"mul ", ..layer("base", 0, "ddd.") };
    let file = psd(4, 8, &[base, PsdLayer { clipped: true, ..layer("shade", 2, "22") }]);
    assert_eq!(row("a.psd#base", &file), [[0; 4], [8, 1, 16, 20], [20, 3, 80, 102], [0; 4]]);
    assert_eq!(row("a.psd#shade", &file), [[0; 4], [0; 4], [20, 3, 80, 102], [0; 4]]);
}

#[test]
fn blend_modes_reach_through_a_group_only_if_it_passes_them() {
    let members = [PsdLayer { mode: b"mul ", ..layer("shade", 0, "3") }];
    for (mode, opacity, red) in [(b"pass", 255, 20), (b"pass", 51, 84), (b"norm", 255, 51)] {
        let head = PsdLayer { mode, opacity, ..layer("group", 0, "") };
        let file = psd(1, 8, &[vec![layer("sky", 0, "d")], group(head, &members)].concat());
        assert_eq!(row("a.psd", &file)[0][0], red);
        let layers = LayeredFile::read("a.psd", file).unwrap().layers();
        let top = (&*layers[1].selector, layers[1].blend, layers[1].differences.len());
        let expected = match red {
            20 => ("shade", Blend::Multiply, 0),
            84 => ("group", Blend::Normal, 1),
            _ => ("group", Blend::Normal, 0),
        };
        assert_eq!(top, expected);
    }
}

#[test]
fn what_is_not_drawn_is_named_and_the_whole_file_still_looks_right() {
    let with =
        |key, block: &[u8]| PsdLayer { blocks: vec![(key, block.into())], ..layer("top", 0, "t") };
    for (top, expected) in [
        (with(b"curv", b""), "layer `top` is an adjustment layer"),
        (with(b"lfx2", b"enabbool\x01 "), "layer `top` has layer effects"),
        (PsdLayer { mode: b"diss", ..layer("top", 0, "t") }, "Dissolve"),
    ] {
        let file = psd(2, 8, &[layer("sky", 0, "ss"), top]);
        assert_says(&try_open("a.psd#top", &file).unwrap().1[0], expected);
        assert_eq!(
            (shows("a.psd", &file), try_open("a.psd", &file).unwrap().1),
            ("mm".into(), vec![])
        );
    }
    let file = psd(1, 8, &[PsdLayer { mode: b"over", ..layer("top", 0, "t") }]);
    assert_says(&LayeredFile::read("a.psd", file).unwrap().layers()[0].differences[0], "Overlay");
}

fn bird() -> Vec<u8> {
    let layers = [
        ase_layer("body", 0, 0, true),
        ase_layer("wings", 1, 0, true),
        ase_layer("left", 0, 1, true),
    ];
    let first = [
        ase_palette("_bwv"),
        ase_tag("flap", 0, 2, 2),
        ase_cel(0, 0, 3, &[1, 1, 0]),
        ase_cel(2, 1, 1, &[2]),
    ];
    let second = [ase_link(0, 0), ase_cel(2, 2, 2, &[3, 3])];
    aseprite(3, 8, &[&[&layers[..], &first].concat(), &second, &[ase_link(0, 0)]])
}

#[test]
fn an_aseprite_file_plays_by_layer_and_by_tag() {
    for (name, expected) in [
        ("a.aseprite", "bw. bbv bb."),
        ("a.ase#body", "bb."),
        ("a.ase#wings", ".w. ..v ..."),
        ("a.ase#flap", "bw. bbv bb. bbv"),
        ("a.ase#wings/left#flap", ".w. ..v ... ..v"),
    ] {
        assert_eq!(shows(name, &bird()), expected, "{name}");
    }
    let flap = LayeredFile::read("a.ase", bird()).unwrap().render(Some("flap")).unwrap();
    assert!((flap.period() - 0.8).abs() < 1e-9);
    assert_says(
        &try_open("a.ase#body#flip", &bird()).unwrap_err(),
        "no tag `flip`; did you mean `flap`?",
    );
    for (bits, samples) in [(16, &[100, 51][..]), (32, &[100, 100, 100, 51])] {
        let file = aseprite(1, bits, &[&[ase_layer("a", 0, 0, true), ase_cel(0, 0, 1, samples)]]);
        assert_eq!(row("a.ase", &file), [[20, 20, 20, 51]]);
    }
}

fn openraster() -> Vec<u8> {
    let stack = r#"<?xml version="1.0"?><image w="3" h="1"><stack>
        <layer name="notes" src="data/1.png" visibility="hidden"/>
        <stack name="near" opacity="0.2"><layer name="bush" src="data/1.png" x="2"/></stack>
        <layer name="shade" src="data/1.png" x="-1" composite-op="svg:multiply"/>
        <layer name="sky" src="data/0.png"/></stack></image>"#;
    let (sky, small) = (png("ddd"), png("33"));
    zip(&[
        ("mimetype", b"image/openraster"),
        ("stack.xml", stack.as_bytes()),
        ("data/0.png", &sky),
        ("data/1.png", &small),
    ])
}

#[test]
fn an_aseprite_frame_may_change_part_of_the_palette() {
    let mut change = ase_palette("z");
    [change[6], change[10], change[14]] = [2, 1, 1];
    let first = [ase_layer("a", 0, 0, true), ase_palette("_b"), ase_cel(0, 0, 1, &[1])];
    assert_eq!(
        shows("a.ase", &aseprite(1, 8, &[&first, &[change, ase_cel(0, 0, 1, &[1])]])),
        "b z"
    );
}

#[test]
fn openraster_lists_its_layers_from_the_front() {
    let file = openraster();
    assert_eq!(row("a.ora", &file).iter().map(|texel| texel[0]).collect::<Vec<_>>(), [20, 100, 90]);
    assert_eq!(
        (shows("a.ora#notes", &file), shows("a.ora#bush", &file)),
        ("33.".into(), "..3".into())
    );
    let layers = LayeredFile::read("a.ora", file).unwrap().layers();
    let listed: Vec<_> = layers.iter().map(|layer| (&*layer.name, layer.visible)).collect();
    assert_eq!(listed, [("sky", true), ("shade", true), ("near", true), ("notes", false)]);
}

const SVG: &[u8] = br##"<?xml version="1.0"?>
<svg xmlns="http://www.w3.org/2000/svg" width="4" height="1" viewBox="0 0 8 2">
  <style>.off, .other { display: none }</style>
  <rect width="8" height="2" fill="#730000"/>
  <g id="far" transform="translate(2)"><rect id="hill" width="2" height="2" fill="#680000"/></g>
  <use id="copy" href="#hill" x="6"/>
  <g class="off" id="old"><rect id="sketch" style="display:none" width="2" height="2" fill="#6b0000"/></g>
  <g id="title" style="display:none"><text>Hills</text></g>
</svg>"##;

#[test]
fn an_svg_element_is_named_by_its_id_and_stays_in_its_place() {
    for (name, expected) in [
        ("a.svg", "shsh"),
        ("a.svg#hill", ".h.."),
        ("a.svg#copy", "...h"),
        ("a.svg#sketch", "k..."),
        ("a.svg#[1]", "ssss"),
    ] {
        assert_eq!(shows(name, SVG), expected, "{name}");
    }
    assert_says(&try_open("a.svg#title", SVG).unwrap().1[0], "has text, which is not drawn");
    let layers = LayeredFile::read("a.svg", SVG).unwrap().layers();
    let visible: Vec<_> =
        layers.iter().filter(|layer| layer.visible).map(|layer| &layer.selector).collect();
    assert_eq!(visible, ["[1]", "far", "copy"]);
}

#[test]
fn a_file_that_is_cut_off_is_refused_and_a_damaged_one_never_panics() {
    for (name, file) in [
        ("a.psd", landscape(8)),
        ("a.psd", landscape(16)),
        ("a.ase", bird()),
        ("a.ora", openraster()),
    ] {
        for length in 0..file.len() {
            assert_says(&try_open(name, &file[..length]).unwrap_err(), &format!("`{name}` "));
            let mut damaged = file.clone();
            damaged[length] ^= 0x83;
            if let Err(message) = try_open(name, &damaged) {
                assert_says(&message, name);
            }
        }
    }
    assert_says(&try_open("a.svg", &SVG[..200]).unwrap_err(), "cut off");
}

#[test]
fn what_is_too_large_is_refused_from_the_headers() {
    let mut wide = landscape(8);
    wide[18..22].copy_from_slice(&20_000_u32.to_be_bytes());
    assert_says(&try_open("a.psd", &wide).unwrap_err(), "1 to 16384 pixels");

    let mut vast = ase_cel(0, 0, -1, &[]);
    vast[24..26].fill(255);
    let file = aseprite(1, 32, &[&[ase_layer("a", 0, 0, true), vast]]);
    assert_says(&try_open("a.ase", &file).unwrap_err(), "past 1 GB");

    let deep = (0..70).fold(Vec::new(), |members, _| group(layer("g", 0, ""), &members));
    assert_says(&try_open("a.psd", &psd(1, 8, &deep)).unwrap_err(), "more than 64 deep");
    let svg = br#"<svg xmlns="http://www.w3.org/2000/svg" width="99999" height="9"/>"#;
    assert_says(&try_open("a.svg", svg).unwrap_err(), "1 to 16384 pixels");
    let far = String::from_utf8_lossy(SVG).replace(r#"<rect width="8""#, r#"<rect width="1e30""#);
    assert_says(&try_open("a.svg", far.as_bytes()).unwrap_err(), "from its canvas");
}

#[test]
fn other_programs_own_files_say_what_to_export() {
    for (name, expected) in
        [("a.kra#sky", "OpenRaster"), ("a.xcf", "GIMP's own file"), ("a.procreate", "as a PSD")]
    {
        assert_says(&try_open(name, b"").unwrap_err(), expected);
    }
    assert_says(&decode_image(b"gimp xcf v011").unwrap_err().message, "export it as OpenRaster");
    let mut cmyk = landscape(8);
    cmyk[25] = 4;
    assert_says(&try_open("a.psd", &cmyk).unwrap_err(), "is in CMYK; under Image > Mode");
}

#[test]
#[ignore = "needs ../shared"]
fn real_files_match_what_their_programs_exported() {
    let sheet = decode_image(&shared("atlases/aseprite/beetle/beetle.png")).unwrap();
    let sheet = crankie_core::Picture::whole(sheet.into());
    let beetle =
        LayeredFile::read("a.ase", shared("atlases/aseprite/beetle/beetle.aseprite")).unwrap();
    let (sprite, size) = (beetle.render(None).unwrap(), beetle.size());
    assert_eq!((sprite.frames().len(), sprite.period()), (3, 1.5));
    for (index, frame) in (0..).zip(sprite.frames()) {
        let exported = sheet
            .cropped(crankie_core::Rect { at: [index % 2 * size[0], index / 2 * size[1]], size });
        assert!(texels(frame) == texels(&exported));
    }

    let space =
        LayeredFile::read("a.psd", shared("sources/space/parallax-space-backgound.psd")).unwrap();
    let back = decode_image(&shared("sources/space/layers/parallax-space-backgound.png")).unwrap();
    let is_back = |layer: &crankie_assets::SourceLayer| {
        texels(&space.render(Some(&layer.selector)).unwrap().frames()[0]) == back.texels()
    };
    assert!(space.layers().iter().any(is_back));
}

#[test]
fn an_svg_that_would_take_minutes_is_refused_before_it_is_drawn() {
    let sheet = |keys: &str| format!("<rect width='4000' height='4000' {keys}/>");
    let zigzag = (0..200_000).map(|at| format!("{} {} ", at % 2 * 4000, at * 997 % 4000));
    let noise = "<filter id='f'><feTurbulence baseFrequency='.1' numOctaves='9'/></filter>";
    for shapes in [
        noise.to_owned() + &sheet("filter='url(#f)'").repeat(100),
        sheet("fill='#f008'").repeat(5000),
        format!("<mask id='m'>{}</mask>{}", sheet(""), sheet("mask='url(#m)'").repeat(200)),
        format!("<path d='M{}'/>", String::from_iter(zigzag)),
    ] {
        let svg = format!(
            "<svg xmlns='http://www.w3.org/2000/svg' width='4000' height='4000'>{shapes}</svg>"
        );
        assert_says(&try_open("a.svg", svg.as_bytes()).unwrap_err(), "over half a minute");
    }
}

#[test]
fn references_within_references_are_counted_before_they_are_copied() {
    for (element, key) in
        [("marker", "marker-mid"), ("mask", "mask"), ("pattern", "fill"), ("clipPath", "clip-path")]
    {
        let paths = |id: u32| format!("<path d='M0 0 9 9 9 0' {key}='url(#m{id})'/>").repeat(9);
        let nested = |depth: u32| {
            let each = |id| {
                format!("<{element} id='m{id}' width='1' height='1'>{}</{element}>", paths(id + 1))
            };
            let shapes = String::from_iter((0..depth).map(each)) + &paths(0);
            let svg = format!(
                "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'>{shapes}</svg>"
            );
            try_open("a.svg", svg.as_bytes())
        };
        assert!(nested(1).is_ok());
        assert_says(&nested(12).unwrap_err(), "more than 1000000 elements");
    }
}
