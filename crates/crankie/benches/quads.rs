//! What the quads of scene files cost: `cargo bench -p crankie --bench quads -- SCENE...`.

use std::error::Error;
use std::time::Instant;

use crankie::View;
use crankie::quads::{Capabilities, Tessellator};

const FRAMES: usize = 2_000;

fn main() -> Result<(), Box<dyn Error>> {
    println!(
        "scene, output: most quads, most overdraw, texture MB, first frame ms (list + pixels), median µs"
    );
    for path in std::env::args().skip(1).filter(|argument| !argument.starts_with("--")) {
        let mut backdrop = crankie::load(&path)?;
        for [width, height] in [[1920, 1080], [3840, 2160]] {
            let (mut quads, view) =
                (Tessellator::new(Capabilities::default())?, View::new(width, height)?);
            let start = Instant::now();
            let textures = quads.list(&backdrop, &view, ..)?.textures;
            let listed = start.elapsed();
            textures.iter().for_each(|texture| drop(std::hint::black_box(texture.pixels())));
            let [listed, made] = [listed, start.elapsed() - listed].map(|time| time.as_millis());

            let (mut times, mut count, mut overdraw) = (Vec::new(), 0, 0.0_f64);
            for _ in 0..FRAMES {
                backdrop.step(1.0 / 30.0)?;
                let start = Instant::now();
                quads.begin_frame();
                let list = quads.list(&backdrop, &view, ..)?;
                times.push(start.elapsed());
                (count, overdraw) =
                    (count.max(list.quad_count()), overdraw.max(list.overdraw(&view)));
            }
            times.sort_unstable();
            let (megabytes, median) =
                (quads.texture_bytes() as f64 / 1e6, times[FRAMES / 2].as_secs_f64() * 1e6);
            println!(
                "{path}, {width}×{height}: {count}, {overdraw:.2}, {megabytes:.1}, {listed} + {made}, {median:.1}"
            );
        }
    }
    Ok(())
}
