//! The examples of `docs/rust.md` and the README, word for word.

use crankie_testkit::snippets::{blocks_in, in_checkout, read, stands_in};

type Outcome = Result<(), Box<dyn std::error::Error>>;

fn enter_checkout() -> std::io::Result<()> {
    std::env::set_current_dir(in_checkout(""))
}

#[test]
fn the_readme_draws_a_frame() -> Outcome {
    enter_checkout()?;
    let mut backdrop = crankie::load("scenes/side-scroller/scene.toml")?;
    let mut renderer = crankie::Renderer::new();
    let mut frame = crankie::Frame::new(crankie::View::new(1280, 720)?);

    backdrop.step(1.0 / 60.0)?; // each frame
    renderer.render(&backdrop, &mut frame.target());
    assert!(frame.bytes().chunks(4).all(|pixel| pixel[3] == 255));
    Ok(())
}

#[test]
fn the_guide_draws_and_steers() -> Outcome {
    enter_checkout()?;
    let mut backdrop = crankie::load("scenes/side-scroller/scene.toml")?;
    let mut renderer = crankie::Renderer::new();
    let view = crankie::View::new(1280, 720)?;
    let mut pixels = vec![0; 1280 * 720 * 4];

    // Each frame:
    backdrop.step(1.0 / 60.0)?;
    renderer.render(&backdrop, &mut crankie::Target::new(&mut pixels, view)?);

    let mut frame = crankie::Frame::new(view);
    let target = &mut frame.target();
    renderer.draw(&backdrop, backdrop.layers(None, Some("ground"))?, target);
    renderer.draw_sprite(&backdrop, "explosion", [300.0, 200.0], 4, target)?;
    renderer.draw(&backdrop, backdrop.layers(Some("tufts"), None)?, target);
    assert!(frame.bytes().chunks(4).all(|pixel| pixel[3] == 255));
    assert_ne!(frame.bytes(), pixels, "the explosion shows");

    // Put a barrel on the ground at the right edge of the screen, and speed up over two seconds.
    let barrel = backdrop.from_screen(&view, Some("ground"), [640.0, 300.0])?;
    backdrop.set_speed(4.0, crankie::Speed { layer: None, ramp: 2.0 })?;
    backdrop.step(1.0)?;
    let [x, _] = backdrop.to_screen(&view, Some("ground"), barrel)?;
    assert!(x < 640.0);

    let mut day = crankie::load("scenes/runner/scene.toml")?;
    day.set(crankie::Setting::Param("storm", Some(1.0.into())), 5.0)?;
    day.set(crankie::Setting::Zoom(None), 0.5)?;
    day.step(2.5)?;
    assert_eq!(day.param("storm")?, 0.5.into());
    Ok(())
}

#[test]
fn the_guide_loads() -> Outcome {
    enter_checkout()?;
    let mut loader = crankie::Loader::open("scenes/side-scroller/scene.toml")?;
    loader.read_files(|progress| println!("{:.0}%", 100.0 * progress.fraction()));
    let from_disk = crankie::Backdrop::new(loader.finish()?);

    let hills = std::fs::read("scenes/side-scroller/hills.png")?;
    let mut loader =
        crankie::Loader::new("scene.json", br#"{ "layer": [{ "image": "hills.png" }] }"#)?;
    loader.read_from(|path| (path == "hills.png").then(|| hills.clone()));
    let from_memory = crankie::Backdrop::new(loader.finish()?);
    assert_eq!([from_disk, from_memory].map(|loaded| loaded.scene().layers().len()), [4, 1]);
    Ok(())
}

#[test]
fn the_docs_show_this_code() {
    for page in ["docs/rust.md", "README.md", "README.zh-CN.md"] {
        let text = read(page).replace("forest.toml", "scenes/side-scroller/scene.toml");
        for code in blocks_in(&text, "rust") {
            assert!(
                stands_in(include_str!("guide.rs"), "rust", code),
                "{page} has untested:\n{code}"
            );
        }
    }
}
