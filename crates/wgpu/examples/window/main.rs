//! Plays a scene in a window:
//! `cargo run --release -p crankie-wgpu --example window -- scenes/side-scroller/scene.toml`

mod screen;

fn main() -> screen::Result<()> {
    let mut backdrop = crankie::load(std::env::args().nth(1).ok_or("name a scene file")?)?;
    let screen = screen::Screen::open()?;
    let mut renderer = crankie_wgpu::Renderer::new(&screen.device, &screen.queue, screen.format());
    screen.run(|pass, [width, height], seconds| {
        backdrop.step(seconds)?;
        Ok(renderer.frame().draw(pass, &backdrop, &crankie::View::new(width, height)?, ..)?)
    })
}
