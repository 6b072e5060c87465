//! Text layers, in fonts of boxes.

use std::sync::Arc;

use crankie_assets::{LoadError, Loader};
use crankie_core::Sprite;

use crate::fixtures::*;
use crate::tiny_font::tiny_font;

fn draw(keys: &str) -> Result<Sprite, LoadError> {
    let scene = load(&[
        ("s.toml", format!("[[layer]]\n{keys}").as_bytes()),
        ("narrow.ttf", &tiny_font(" ab", 500, 800)),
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
fn letters_that_recur_share_their_texels() {
    let keys = "font = 'narrow.ttf'\nfont_size = 20\nline_height = 20";
    for (lines, pieces) in [(10, 20), (200, 200)] {
        let sprite = draw(&format!("text = \"{}ab\"\n{keys}", "ab\\n".repeat(lines - 1))).unwrap();
        assert_eq!(sketch(&sprite, 10.0), vec!["##"; 2 * lines].join("/"));
        let found = sprite.frames()[0].pieces();
        assert_eq!(found.len(), pieces);
        assert!(found.iter().all(|piece| Arc::ptr_eq(&piece.image, &found[0].image)));
    }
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

fn warnings(keys: &str) -> Vec<String> {
    let mut loader = Loader::new("s.toml", format!("[[layer]]\n{keys}").as_bytes()).unwrap();
    loader.read_from(|_| Some(tiny_font("ab", 500, 800)));
    loader.finish_with_warnings().unwrap().1.iter().map(ToString::to_string).collect()
}

/// The area that the sprite covers, in square units.
fn ink(sprite: &Sprite) -> f64 {
    let alpha: f64 = texels(&sprite.frames()[0]).iter().map(|texel| f64::from(texel[3])).sum();
    alpha / 255.0 / sprite.density().powi(2)
}

#[test]
fn letters_that_leave_the_tile_are_drawn_whole() {
    let sprite = draw("text = 'a'\nfont = 'narrow.ttf'\nfont_size = 20\nline_height = 4").unwrap();
    assert_eq!((sprite.size(), sprite.margin()), ([10.0, 4.0], [0, 32]));
    assert_eq!(ink(&sprite), 10.0 * 16.0);
}

#[test]
fn an_outline_surrounds_the_letters_and_leaves_the_tile_alone() {
    let keys =
        "text = 'ab'\nfont = 'narrow.ttf'\nfont_size = 20\nline_height = 20\ncolor = '#00f8'";
    let sprite = draw(&format!("{keys}\noutline = {{ width = 3, color = 'red' }}")).unwrap();
    assert_eq!((sprite.size(), sprite.margin()), ([20.0, 20.0], [12, 12]));
    let (texels, width) = (texels(&sprite.frames()[0]), sprite.texels()[0] as usize);
    let row = &texels[40 * width..][..width];
    assert_eq!([row[0], row[11], row[width - 1]], [[255, 0, 0, 255]; 3]);
    assert_eq!([row[12], row[width / 2]], [[0, 0, 136, 136]; 2]);
    let around = 2.0 * (20.0 + 16.0) * 3.0 + std::f64::consts::PI * 9.0;
    assert!((ink(&sprite) - around - 320.0 * 136.0 / 255.0).abs() < 1.0);
}

#[test]
fn bold_is_made_up_for_a_font_that_has_none() {
    let keys = "text = 'a'\nfont = 'narrow.ttf'\nfont_size = 64\nfont_weight = ";
    let [regular, bold] = [400, 700].map(|weight| ink(&draw(&format!("{keys}{weight}")).unwrap()));
    assert!((bold - regular - 2.0 * (32.0 + 51.2) - 3.1).abs() < 5.0, "{regular}, {bold}");
}

#[test]
fn max_width_wraps_between_words_and_within_one_that_is_too_long() {
    let keys = "font = 'narrow.ttf'\nfont_size = 20\nline_height = 20\ntext_align = 'left'";
    let sprite = draw(&format!("text = 'ab a abababa'\nmax_width = 45\n{keys}")).unwrap();
    assert_eq!(sprite.size(), [40.0, 60.0]);
}

#[test]
#[ignore = "needs the DejaVu fonts"]
fn a_face_is_found_by_its_full_name_or_its_weight() {
    let width = |keys: &str| draw(&format!("text = 'Hills'\n{keys}")).unwrap().size()[0];
    let bold = width("font = 'DejaVu Sans'\nfont_weight = 700");
    assert!(bold > 1.1 * width("font = 'DejaVu Sans'"));
    for name in ["DejaVu Sans Bold", "dejavusans-bold"] {
        assert_eq!(width(&format!("font = '{name}'")), bold);
    }
    assert!(width("font = 'DejaVu Sans Condensed'") < width("font = 'DejaVu Sans'"));
}

#[test]
#[ignore = "needs system fonts with Chinese"]
fn a_replaced_font_is_named() {
    assert_says(
        &warnings("text = 'a'\nfont = ['No Such', 'DejaVu Serif']")[0],
        "3:8: no font called `No Such` is installed, so the text is set in DejaVu Serif",
    );
    assert_says(
        &warnings("text = 'a天'\nfont = 'a.ttf'")[0],
        "no listed font has `天`, so it is set in",
    );
    for font in ["[]", "'serif'", "['a.ttf', 'No Such']"] {
        assert_eq!(warnings(&format!("text = 'a'\nfont = {font}")), [""; 0]);
    }
}

#[test]
#[ignore = "needs the DejaVu fonts"]
fn a_wide_outline_around_a_round_dot_has_no_hole() {
    let sprite = draw(
        "text = '.'\nfont = 'DejaVu Serif'\nfont_size = 40\noutline = { width = 9, color = 'red' }",
    )
    .unwrap();
    for row in texels(&sprite.frames()[0]).chunks(sprite.texels()[0] as usize) {
        let stretches = row.chunk_by(|a, b| (a[3] > 127) == (b[3] > 127));
        assert!(stretches.filter(|stretch| stretch[0][3] > 127).count() <= 1);
    }
}
