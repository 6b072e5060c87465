//! Animated PNG.
//!
//! The `png` crate compresses an animation's frames one after another. To use every core, each is
//! encoded as a still picture here, and its compressed data is moved into the animation.

use std::io::{self, Write};

use png::chunk::{IDAT, acTL, fcTL, fdAT};

use super::footage::{Footage, Pixel, in_parallel};
use super::png::{Effort, cause, chunks};

const FOR_EVER: u32 = 0;

/// Writes an animation that repeats for ever.
pub fn write(footage: &mut dyn Footage, out: impl Write) -> io::Result<()> {
    let size @ [width, height] = footage.size();
    let delay = delay_fraction(footage.fps()).map(u16::to_be_bytes);
    let mut writer = super::png::encoder(size, Effort::Frame, out).write_header().map_err(cause)?;
    writer
        .write_chunk(acTL, [footage.count() as u32, FOR_EVER].map(u32::to_be_bytes).as_flattened())
        .map_err(cause)?;

    let mut sequence = 0_u32;
    let encode = |_, pixels: &[Pixel]| {
        let mut still = Vec::new();
        super::png::encode(pixels, size, Effort::Frame, &mut still)?;
        Ok(still)
    };
    in_parallel(footage, encode, |still| {
        let is_first = sequence == 0;
        let place = [sequence, width, height, 0, 0].map(u32::to_be_bytes);
        let replace_all = [png::DisposeOp::None as u8, png::BlendOp::Source as u8];
        writer
            .write_chunk(fcTL, &[place.as_flattened(), delay.as_flattened(), &replace_all].concat())
            .map_err(cause)?;
        sequence += 1;
        for (_, data) in chunks(&still).filter(|(kind, _)| *kind == IDAT) {
            if is_first {
                writer.write_chunk(IDAT, data).map_err(cause)?;
            } else {
                writer
                    .write_chunk(fdAT, &[&sequence.to_be_bytes(), data].concat())
                    .map_err(cause)?;
                sequence += 1;
            }
        }
        Ok(())
    })?;
    writer.finish().map_err(cause)
}

/// The simplest fraction of two 16-bit numbers that is nearest to a frame's length in seconds.
fn delay_fraction(fps: f64) -> [u16; 2] {
    let fractions =
        (1..=u16::MAX).map(|below| [((f64::from(below) / fps).round() as u16).max(1), below]);
    let error =
        |[above, below]: &[u16; 2]| (f64::from(*above) / f64::from(*below) - 1.0 / fps).abs();
    fractions.min_by(|a, b| error(a).total_cmp(&error(b))).expect("there are fractions")
}

#[cfg(test)]
mod tests {
    use super::delay_fraction;

    #[test]
    fn common_frame_rates_have_exact_delays() {
        assert_eq!(delay_fraction(30.0), [1, 30]);
        assert_eq!(delay_fraction(12.5), [2, 25]);
        assert_eq!(delay_fraction(0.25), [4, 1]);
        assert_eq!(delay_fraction(30000.0 / 1001.0), [1001, 30000]);
    }
}
