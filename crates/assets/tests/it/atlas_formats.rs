//! Every format describes the same trimmed frame, once upright and once turned.

use crate::fixtures::*;

/// The frame lies upright at (0, 1), clockwise at (3, 0) and counter-clockwise at (5, 0).
const PAGE: &str = "xxxdacf/abcebbe/deffcad";
const FRAME: &str = ".abc../.def../....../......";

const JSON_TRIM: &str =
    r#""spriteSourceSize": {"x": 1, "y": 0, "w": 3, "h": 2}, "sourceSize": {"w": 6, "h": 4}"#;

fn load_atlas(atlas: &[u8]) -> Result<crankie_core::Scene, crankie_assets::LoadError> {
    load(&[("s.toml", b"atlases = ['sheet.txt']"), ("sheet.txt", atlas), ("sheet.png", &png(PAGE))])
}

/// Also reads the text as Windows saves it.
#[track_caller]
fn assert_rebuilds(atlas: &str, names: &[&str]) {
    let windows = atlas.replace('\n', "\r\n");
    for bytes in [
        atlas.into(),
        atlas.replace('\n', "\r").into(),
        format!("\u{feff}{windows}").into(),
        utf16(&windows, u16::to_le_bytes),
    ] {
        let scene = load_atlas(&bytes).unwrap();
        for name in names {
            assert_eq!(letters(&scene, name), FRAME, "{name}");
        }
    }
}

#[track_caller]
fn assert_refused(atlas: &[u8], expected: &str) {
    assert_says(&load_atlas(atlas).unwrap_err().to_string(), expected);
}

fn plist(frames: &[(&str, &[(&str, &str)])], format: Option<u8>) -> String {
    let frames = frames.iter().map(|(name, fields)| {
        let fields = fields.iter().map(|(key, value)| match value.starts_with('<') {
            true => format!("<key>{key}</key>{value}"),
            false => format!("<key>{key}</key><string>{value}</string>"),
        });
        format!("<key>{name}</key>\n<dict>{}</dict>", fields.collect::<String>())
    });
    let metadata = format.map(|format| {
        format!("<key>metadata</key><dict><key>format</key><integer>{format}</integer></dict>")
    });
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<plist version=\"1.0\"><dict>\n\
         <key>frames</key><dict>{}</dict>{}</dict></plist>",
        frames.collect::<String>(),
        metadata.unwrap_or_default()
    )
}

fn plist_2() -> String {
    let trim = [("offset", "{-0.5, 1}"), ("sourceSize", "{6,4}")];
    let upright = [trim[0], trim[1], ("frame", "{{0, 1}, {3, 2}}"), ("rotated", "<false/>")];
    let alias = ("aliases", "<array><string>also</string></array>");
    let turned = [trim[0], trim[1], ("frame", "{{3,0},{3,2}}"), ("rotated", "<true/>"), alias];
    plist(&[("upright", &upright), ("turned", &turned)], Some(2))
}

#[test]
fn plist_format_0() {
    let fields = [
        ("x", "<integer>0</integer>"),
        ("y", "<integer>1</integer>"),
        ("width", "<integer>3</integer>"),
        ("height", "2"),
        ("offsetX", "<real>-0.5</real>"),
        ("offsetY", "<real>1</real>"),
        ("originalWidth", "<integer>6</integer>"),
        ("originalHeight", "<integer>-4</integer>"),
    ];
    assert_rebuilds(&plist(&[("upright", &fields)], None), &["upright"]);
}

#[test]
fn plist_formats_1_and_2() {
    assert_rebuilds(&plist_2(), &["upright", "turned", "also"]);
    assert_rebuilds(&plist_2().replace("<integer>2", "<integer>1"), &["upright"]);
    assert_refused(plist_2().replace("<integer>2", "<integer>4").as_bytes(), "formats 0 to 3");
}

#[test]
fn plist_format_3_takes_its_size_from_the_sprite() {
    for rect in ["{{3,0},{3,2}}", "{{3,0},{2,3}}"] {
        let fields = [
            ("textureRect", rect),
            ("textureRotated", "<true/>"),
            ("spriteSize", "{3,2}"),
            ("spriteOffset", "{-0.5,1}"),
            ("spriteSourceSize", "{6,4}"),
        ];
        assert_rebuilds(&plist(&[("turned", &fields)], Some(3)), &["turned"]);
    }
}

#[test]
fn binary_plist() {
    let mut binary = Vec::new();
    let value = plist::Value::from_reader_xml(plist_2().as_bytes()).unwrap();
    value.to_writer_binary(&mut binary).unwrap();
    assert_eq!(letters(&load_atlas(&binary).unwrap(), "turned"), FRAME);
    assert_refused(&binary[..binary.len() - 9], "cut off");
}

#[test]
fn a_plist_that_unfolds_without_end_is_refused() {
    // Each of 28 arrays holds the next one ten times.
    let mut bomb = b"bplist00".to_vec();
    let mut offsets = Vec::new();
    for next in 1..=29 {
        offsets.extend((bomb.len() as u16).to_be_bytes());
        bomb.extend(if next < 29 { [&[0xaa][..], &[next; 10]].concat() } else { vec![0x09] });
    }
    let table = bomb.len() as u64;
    bomb.extend(offsets);
    bomb.extend([0, 0, 0, 0, 0, 0, 2, 1]);
    bomb.extend([29, 0, table].map(u64::to_be_bytes).concat());
    assert_refused(&bomb, "too much");
    assert_refused(format!("<plist>{}", "<array>".repeat(100_000)).as_bytes(), "too much");
}

#[test]
fn json_hash_array_and_phaser() {
    let upright = format!(r#""frame": {{"x": 0, "y": 1, "w": 3, "h": 2}}, {JSON_TRIM}"#);
    let turned =
        format!(r#""frame": {{"x": 3, "y": 0, "w": 3, "h": 2}}, "rotated": true, {JSON_TRIM}"#);
    let hash = format!(r#"{{"upright": {{{upright}}}, "turned": {{{turned}}}}}"#);
    let array =
        format!(r#"[{{"filename": "upright", {upright}}}, {{"filename": "turned", {turned}}}]"#);
    for atlas in [
        format!(r#"{{"frames": {hash}, "meta": {{"image": "sheet.png", "scale": "0.5"}}}}"#),
        format!(r#"{{"frames": {array}, "animations": [{{"of": "another tool"}}]}}"#),
        format!(r#"{{"textures": [{{"image": "sheet.png", "scale": 0.5, "frames": {array}}}]}}"#),
    ] {
        assert_rebuilds(&atlas, &["upright", "turned"]);
    }
}

#[test]
fn aseprite_inner_padding_is_left_out() {
    let atlas = format!(
        r#"{{"frames": [{{"filename": "f", "frame": {{"x": 0, "y": 0, "w": 5, "h": 4}}, {JSON_TRIM}}}],
            "meta": {{"app": "https://www.aseprite.org/"}}}}"#
    );
    let page = png("xxxxx/xabcx/xdefx/xxxxx");
    let scene = load(&[
        ("s.toml", b"atlases = ['a.json']"),
        ("a.json", atlas.as_bytes()),
        ("a.png", &page),
    ]);
    assert_eq!(letters(&scene.unwrap(), "f"), FRAME);
}

#[test]
fn libgdx_old_and_new() {
    let old = "\nsheet.png\nsize: 7, 3\nfilter: Nearest,Nearest\nupright\n  rotate: false\n  xy: 0, 1\n  \
        size: 3, 2\n  orig: 6, 4\n  offset: 1, 2\n  index: -1\nturned\n  rotate: true\n  size: 3, 2\n  \
        xy: 5, 0\n  split: 1, 1, 1, 1\n  orig: 6, 4\n  offset: 1, 2\n";
    let new = "header:skipped\nsheet.png\nupright\nbounds:0,1,3,2\noffsets:1,2,6,4\n\n\nsheet.png\n\
        size:7,3\nturned\nrotate:90\nbounds:5,0,3,2\noffsets:1,2,6,4";
    assert_rebuilds(old, &["upright", "turned"]);
    assert_rebuilds(new, &["upright", "turned"]);
    assert_refused(
        new.replace(":90", ":270").as_bytes(),
        "sheet.txt:11:8: region `turned` is rotated",
    );
    assert_refused(new.replace("5,0,3,2", "5,0").as_bytes(), "expected 4 numbers");
}

#[test]
fn starling_xml() {
    let trim = r#"frameX="-1" frameY="-0" frameWidth="6.0" frameHeight="4""#;
    let atlas = format!(
        r#"<!-- a comment first --><?xml version="1.0"?>
        <TextureAtlas imagePath="wrong.png">
          <SubTexture name="a &amp; b" x="0" y="1" width="3" height="2" {trim}/>
          <SubTexture name="turned" x="3" y="0" width="2" height="3" rotated="true" {trim}></SubTexture>
          <SubTexture name="whole" x="0" y="1" width="3" height="2" frameWidth="0" frameHeight="0"/>
          <SubTexture name="clear" x="0" y="0" width="0" height="0" frameWidth="2" frameHeight="1"/>
          <SubTexture name="over" x="0" y="1" width="3" height="2" frameX="1" frameWidth="2" frameHeight="1"/>
        </TextureAtlas>"#
    );
    assert_rebuilds(&atlas, &["a & b", "turned"]);
    let scene = load_atlas(atlas.as_bytes()).unwrap();
    assert_eq!(
        ["whole", "clear", "over"].map(|name| letters(&scene, name)),
        ["abc/def", "..", "bc"]
    );
    assert_refused(atlas.replace("</TextureAtlas>", "").as_bytes(), "cut off");
    assert_refused(
        atlas.replace(r#" x="3""#, "").as_bytes(),
        "sheet.txt:4:11: this `SubTexture` has no `x`",
    );
}

#[test]
fn polygons_are_refused() {
    let json =
        r#"{"frames": {"f": {"frame": {"x":0,"y":0,"w":1,"h":1}, "triangles": [[0, 1, 2]]}}}"#;
    assert_refused(json.as_bytes(), "frame `f` is packed as a polygon");
    assert_refused(plist(&[("f", &[("triangles", "0 1 2")])], Some(3)).as_bytes(), "polygon");
}

#[test]
fn frames_outside_their_page_and_files_that_are_no_atlas_are_refused() {
    assert_refused(b"sheet.png\nf\nbounds:5,0,3,2", "frame `f` of page `sheet.png`: the rectangle");
    assert_refused(b"sheet.png\nf\nbounds:-1,0,3,2", "-1 cannot be a position");
    assert_refused(b"sheet.png\nf\nbounds:0,0,1,1\noffsets:0,0,99999,1", "16384");
    assert_refused(br#"{"name": "package"}"#, "no frames found");
    assert_refused(&png("a"), "this is an image");
    assert_refused(b"", "no frames found");
}

#[test]
fn an_atlas_of_too_many_parts_is_refused_as_it_is_read() {
    assert_refused("a\n".repeat(1_000_000).as_bytes(), "sheet.txt:250003:1: a scene's atlases may");
    assert_refused("a\n\n".repeat(1_000).as_bytes(), "an atlas may have 256 pages");
    let tags = vec![r#"{"name": "t", "from": 0, "to": 999}"#; 130].join(",");
    let atlas = row_atlas(&["f"; 1000], &format!(r#""frameTags": [{tags}]"#));
    let files = [("s.toml", &b"atlases = ['a', 'b']"[..]), ("a", &atlas), ("b", &atlas)];
    assert_says(&refusal(&files), "b: a scene's atlases may have 250000 frames");
}
