//! Text layers, in fonts of boxes.

use crankie_assets::LoadError;
use crankie_core::Sprite;

use crate::fixtures::*;
use crate::tiny_font::tiny_font;

fn draw(keys: &str) -> Result<Sprite, LoadError> {
    let scene = load(&[
        ("s.toml", format!("[[layer]]\n{keys}").as_bytes()),
        ("narrow.ttf", &tiny_font("ab", 500, 800)),
        ("fonts/wide.TTF", &tiny_font("a天", 1000, 400)),
        ("wild.ttf", &tiny_font("a", 500, 30_000)),
        ("cut.ttf", &tiny_font("a", 500, 800)[..90]),
    ])?;
    Ok(scene.layers()[0].content.sprites()[0].clone())
}

fn refused(keys: &str) -> String {
    draw(keys).unwrap_err().to_string()
}

/// The texel at the middle of each square of `step` units: `#` if solid, `.` if clear.
fn sketch(sprite: &Sprite, step: f64) -> String {
    let (texels, [width, height]) =
        (texels(&sprite.frames()[0]), sprite.texels().map(|side| side as usize));
    let step = (step * sprite.density()) as usize;
    let row = |y: usize| {
        (step / 2..width)
            .step_by(step)
            .map(|x| match texels[y * width + x][3] {
                0 => '.',
                255 => '#',
                _ => '?',
            })
            .collect()
    };
    (step / 2..height).step_by(step).map(row).collect::<Vec<String>>().join("/")
}

#[test]
fn the_tile_is_the_widest_line_by_the_lines() {
    let keys = "text = \"aba\\r\\n\\nb\"\nfont = 'narrow.ttf'\nfont_size = 20\nline_height = 20";
    for (align, last) in [("left", "#.."), ("center", ".#."), ("right", "..#")] {
        let sprite = draw(&format!("{keys}\ntext_align = '{align}'")).unwrap();
        assert_eq!((sprite.size(), sprite.density()), ([30.0, 60.0], 4.0));
        assert_eq!(sketch(&sprite, 10.0), format!("###/###/.../.../{last}/{last}"));
    }
    let [_, height] = draw("text = 'a'\nfont = 'narrow.ttf'\nline_height = 18.3").unwrap().size();
    assert!((height - 18.3).abs() < 1e-9);
}

#[test]
fn each_character_takes_the_first_listed_font_that_has_it() {
    let keys = "text = 'a天'\nfont_size = 20\nline_height = 20\nfont = ";
    let sprite = draw(&format!(r"{keys}['narrow.ttf', 'fonts\wide.TTF']")).unwrap();
    assert_eq!(sketch(&sprite, 10.0), "#../###");
    let sprite = draw(&format!("{keys}['fonts/wide.TTF', 'narrow.ttf']")).unwrap();
    assert_eq!(sketch(&sprite, 10.0), "..../####");
}

#[test]
fn the_colour_is_premultiplied() {
    let sprite = draw("text = 'a'\nfont = 'narrow.ttf'\ncolor = '#ff660080'").unwrap();
    let [width, height] = sprite.texels();
    let middle = (height / 2 * width + width / 2) as usize;
    assert_eq!(texels(&sprite.frames()[0])[middle], [128, 51, 0, 128]);
}

#[test]
fn empty_text_is_a_clear_picture() {
    let sprite = draw("text = ''\nfont = 'narrow.ttf'").unwrap();
    assert!(texels(&sprite.frames()[0]).iter().all(|texel| *texel == [0; 4]));
}

#[test]
fn a_character_that_no_font_has_is_named() {
    let message = refused("text = \"a\\U0005ABCD\"\nfont = 'narrow.ttf'");
    assert_says(&message, "s.toml:2:8: no font has `\u{5abcd}` (U+5ABCD)");
}

#[test]
fn bad_font_files_are_named() {
    assert_says(
        &refused("text = 'a'\nfont = 'gone.otf'"),
        "s.toml:3:8: there is no font `gone.otf`",
    );
    assert_says(
        &refused("text = 'a'\nfont = ['narrow.ttf', 'cut.ttf']"),
        "3:23: the font `cut.ttf` is not",
    );
    assert_says(&refused("text = 'a'\nfont = 'wild.ttf'"), "the font is damaged");
}

#[test]
fn large_text_is_drawn_less_densely_and_huge_text_is_refused() {
    assert_eq!(draw("text = 'a'\nfont = 'narrow.ttf'\nfont_size = 400").unwrap().density(), 1.0);
    let long = format!("text = '{}'\nfont = 'narrow.ttf'", "a".repeat(1000));
    assert_eq!(draw(&long).unwrap().density(), 2.0);
    assert_says(&refused(&format!("{long}\nfont_size = 9000")), "a side may be 16384");
    let piled = format!("text = \"{}\"\nfont = 'narrow.ttf'", "a\\n".repeat(5000));
    assert_says(
        &refused(&format!("{piled}\nfont_size = 4000\nline_height = 1")),
        "too much to draw",
    );
}

#[test]
#[ignore = "needs system fonts with Chinese"]
fn system_fonts_fill_in() {
    for font in ["[]", "'narrow.ttf'", "['No Such Family', 'serif']"] {
        let sprite = draw(&format!("text = '天空'\nfont_size = 20\nfont = {font}")).unwrap();
        assert!((sprite.size()[0] - 40.0).abs() < 1.0, "{font}");
        assert!(texels(&sprite.frames()[0]).iter().any(|texel| texel[3] == 255));
    }
    let width = |keys: &str| draw(keys).unwrap().size()[0];
    assert_eq!(
        width("text = 'iii'\nfont = 'monospace'"),
        width("text = 'WWW'\nfont = 'Monospace'")
    );
}
