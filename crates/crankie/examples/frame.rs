//! Draws one frame of a scene.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut backdrop = crankie::load("scenes/side-scroller/scene.toml")?;
    let mut renderer = crankie::Renderer::new();
    let mut frame = crankie::Frame::new(crankie::View::new(1280, 720)?);

    backdrop.step(1.0 / 60.0)?;
    renderer.render(&backdrop, &mut frame.target());
    println!("{} bytes of RGBA", frame.bytes().len());
    Ok(())
}
