//! Loading an atlas of 2,000 frames, of which a scene uses three, beside decoding its page alone.

use std::io::Cursor;
use std::sync::LazyLock;

use crankie_assets::{Loader, decode_image};
use divan::Bencher;
use image::{ImageFormat, RgbaImage};

const FRAMES: u32 = 2_000;
const CELL: u32 = 44;
const COLUMNS: u32 = 46;

/// A page of shaded discs, which compresses about as painted sprites do.
static PAGE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let page = RgbaImage::from_fn(2048, 2048, |x, y| {
        let distance = (x % CELL).abs_diff(CELL / 2).pow(2) + (y % CELL).abs_diff(CELL / 2).pow(2);
        let grain = (x * 2048 + y).wrapping_mul(0x9e37_79b9) >> 30;
        let alpha = (400_u32.saturating_sub(distance) * 4).min(255);
        let color = [x / 9 + grain, y / 9 + grain, distance / 2, alpha].map(|level| level as u8);
        if alpha == 0 { [0; 4] } else { color }.into()
    });
    let mut file = Cursor::new(Vec::new());
    page.write_to(&mut file, ImageFormat::Png).expect("a PNG can be written to memory");
    file.into_inner()
});

fn describe(format: &str) -> String {
    let frames = (0..FRAMES).map(|index| {
        let name = format!("thing{}_{:02}.png", index / 10, index % 10);
        let (x, y) = (index % COLUMNS * CELL, index / COLUMNS * CELL);
        match format {
            "json" => format!(
                r#""{name}": {{"frame": {{"x":{x},"y":{y},"w":40,"h":40}}, "rotated": false,
                "trimmed": true, "spriteSourceSize": {{"x":2,"y":2,"w":40,"h":40}},
                "sourceSize": {{"w":44,"h":44}}}}"#
            ),
            "plist" => format!(
                "<key>{name}</key><dict>
                <key>frame</key><string>{{{{{x},{y}}},{{40,40}}}}</string>
                <key>offset</key><string>{{0,0}}</string> <key>rotated</key><false/>
                <key>sourceSize</key><string>{{44,44}}</string></dict>"
            ),
            "starling" => format!(
                r#"<SubTexture name="{name}" x="{x}" y="{y}" width="40" height="40"
                frameX="-2" frameY="-2" frameWidth="44" frameHeight="44"/>"#
            ),
            _ => format!("{name}\nbounds:{x},{y},40,40\noffsets:2,2,44,44\n"),
        }
    });
    let frames = frames.collect::<Vec<_>>().join(if format == "json" { "," } else { "" });
    match format {
        "json" => format!(r#"{{"frames": {{{frames}}}}}"#),
        "plist" => format!(
            "<plist><dict><key>frames</key><dict>{frames}</dict><key>metadata</key>
            <dict><key>format</key><integer>2</integer></dict></dict></plist>"
        ),
        "starling" => format!("<TextureAtlas>{frames}</TextureAtlas>"),
        _ => format!("sheet.png\n{frames}"),
    }
}

#[divan::bench]
fn page_alone(bencher: Bencher) {
    let page = &*PAGE;
    bencher.bench(|| decode_image(page).expect("the page is valid"));
}

#[divan::bench(args = ["json", "plist", "starling", "libgdx"])]
fn scene_with_atlas(bencher: Bencher, format: &str) {
    let scene =
        b"atlases = ['sheet']\n[[layer]]\nimages = ['thing1_01', 'thing70_02', 'thing199_09']";
    let (page, atlas) = (&*PAGE, describe(format));
    bencher.bench(|| {
        let mut loader = Loader::new("scene.toml", scene).expect("the scene is valid");
        loader.read_from(|path| Some(if path == "sheet" { atlas.as_bytes() } else { page }));
        loader.finish().expect("the atlas is valid")
    });
}

fn main() {
    divan::main();
}
