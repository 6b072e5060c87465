//! Findings, and the edits that put them right.

use crankie::spec::SceneSpec;
use crankie::{Assets, Sprite};
use crankie_tools::check::{Options, Report, check};
use crankie_tools::edit::{Edit, apply};

use crate::scenes::{hills, paint, scene};

const STAGE: &str = "size = [320, 100]\nfit = 'height'\nbackground = 'skyblue'\n";

fn report(spec: &SceneSpec, assets: &Assets) -> Report {
    check(spec, assets, &Options::default()).unwrap()
}

/// Checks that the report's edits leave nothing to find.
fn assert_edits_suffice(spec: &SceneSpec, assets: &Assets, found: &Report) {
    let edits = found.seams.iter().flat_map(|it| &it.edits);
    let edits = edits.chain(found.gaps.iter().flat_map(|it| &it.edits));
    let edits: Vec<&Edit> = edits.chain(found.cut_off.iter().flat_map(|it| &it.edits)).collect();
    assert!(!edits.is_empty());
    let after = report(&apply(spec, edits).unwrap(), assets).to_string();
    assert!(after.starts_with("No findings"), "{after}");
}

#[test]
fn a_hairline_comes_with_the_rect_that_crops_it() {
    for (sprites, layer) in [
        ("", "image = 'hills.png'"),
        ("", "image = 'hills.png'\nmirror = 'x'"),
        ("", "images = ['hills.png', 'hills.png']"),
        ("sprites.far.image = 'hills.png'\n", "image = 'far'"),
    ] {
        let slit = paint([321, 100], |x, y| if x < 320 { hills(x, y) } else { [0; 4] });
        let text = format!("{STAGE}{sprites}[[layer]]\nrepeat = 'x'\n{layer}");
        let (spec, assets) = scene(&text, [("hills.png", slit)]);
        let found = report(&spec, &assets);
        assert_eq!(found.seams[0].details.rect, Some([0, 0, 320, 100]), "{layer}");
        assert!(found.seams[0].fix.contains("rect = [0, 0, 320, 100]"));
        assert_edits_suffice(&spec, &assets, &found);
    }
}

#[test]
fn the_edits_of_one_layer_agree() {
    let ramps = || [("a.png", paint([64, 64], |x, y| [4 * x as u8, 4 * y as u8, 0, 255]))];
    for layer in ["velocity = [5, 5]", "repeat = 'none'\nscale = [5, 1.5625]"] {
        let text =
            format!("{}[[layer]]\nimage = 'a.png'\n{layer}", STAGE.replace("height", "contain"));
        let (spec, assets) = scene(&text, ramps());
        let found = report(&spec, &assets);
        assert!(found.seams.len() + found.gaps.len() >= 2, "{found}");
        assert_edits_suffice(&spec, &assets, &found);
    }
}

#[test]
fn a_seam_counts_only_where_it_can_show() {
    let seams = |upper_step: u32, front: &str| {
        // The lower 30 rows are far from tiling.
        let back = paint([320, 100], |x, y| {
            [(x * if y >= 70 { 240 } else { upper_step } / 320) as u8, 0, 0, 255]
        });
        let text = format!(
            "{STAGE}[[layer]]\nimage = 'back.png'\nrepeat = 'x'\nvelocity = [-3, 0]\n\
             [[layer]]\nimage = 'ground.png'\nrepeat = 'x'\nvelocity = [-9, 0]\n{front}"
        );
        let ground = paint([40, 40], |_, _| [90, 60, 20, 255]);
        let (spec, assets) = scene(&text, [("back.png", back), ("ground.png", ground)]);
        report(&spec, &assets).seams.len()
    };
    assert_eq!(seams(0, "offset = [0, 60]"), 0);
    assert_eq!(seams(60, "offset = [0, 60]"), 1);
    for open in [
        "offset = [0, 80]",
        "offset = [0, 60]\nspacing = 3",
        "offset = [0, 60]\nblend = 'multiply'",
    ] {
        assert_eq!(seams(0, open), 1, "{open}");
    }
}

#[test]
fn text_is_cut_off_on_the_screens_that_are_too_narrow_for_it() {
    let with = |keys: &str| {
        let (spec, mut assets) = scene(&format!("{STAGE}[[layer]]\ntext = 'a title'\n{keys}"), []);
        // Its letters are 90 units wide, in a view that is 100 high.
        let letters = paint([110, 10], |x, _| [255 * u8::from((10..100).contains(&x)); 4]);
        assets.texts.insert(0, Sprite::still(letters));
        (report(&spec, &assets), spec, assets)
    };
    let (found, spec, assets) = with("anchor = 'center'");
    assert_eq!(found.cut_off[0].details.shapes, ["9:21", "9:16", "3:4"]);
    assert_eq!(found.cut_off[0].details.sides, ["left", "right"]);
    assert_edits_suffice(&spec, &assets, &found);

    // In the design's corner, it is out of sight altogether on a phone.
    let shapes = &with("").0.cut_off[0].details.shapes;
    assert_eq!(shapes[..], ["9:21", "9:16", "3:4", "1:1", "4:3", "16:9", "21:9"]);
    assert!(with("anchor = 'center'\nvelocity = [-20, 0]").0.cut_off.is_empty());
}
