//! Puts the frames of an APNG together. The `image` crate's own player refuses 16 bits, and restores
//! the wrong pixels when one kind of disposal follows another.

use std::io::Cursor;

use image::RgbaImage;
use png::{BlendOp, Decoder, DisposeOp, Limits, Transformations};

use crate::error::damaged;
use crate::texel::over;

pub(super) fn play(
    bytes: &[u8],
    count: usize,
    show: &mut dyn FnMut(RgbaImage, f64) -> Result<(), String>,
) -> Result<(), String> {
    let mut decoder = Decoder::new_with_limits(Cursor::new(bytes), Limits { bytes: 1 << 29 });
    decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
    let mut reader = decoder.read_info().map_err(damaged)?;
    let mut canvas = RgbaImage::new(reader.info().width, reader.info().height);
    let mut buffer = vec![0; canvas.len()];
    // The picture for viewers that know no APNG need not be one of the frames.
    if reader.info().frame_control.is_none() {
        reader.next_frame(&mut buffer).map_err(damaged)?;
    }
    for _ in 0..count {
        let output = reader.next_frame(&mut buffer).map_err(damaged)?;
        let control = reader.info().frame_control.ok_or("is damaged: a frame has no place")?;
        let mut shown = canvas.clone();
        let rows = buffer.chunks(output.line_size).zip(control.y_offset..);
        for (row, y) in rows.take(output.height as usize) {
            for (samples, x) in row.chunks(output.color_type.samples()).zip(control.x_offset..) {
                let texel = match *samples {
                    [red, green, blue, alpha] => [red, green, blue, alpha],
                    [gray, alpha] => [gray, gray, gray, alpha],
                    _ => return Err("is damaged: its frames differ in kind".into()),
                };
                let outside = "is damaged: a frame lies outside it";
                let target = shown.get_pixel_mut_checked(x, y).ok_or(outside)?;
                target.0 =
                    if control.blend_op == BlendOp::Over { over(texel, target.0) } else { texel };
                match control.dispose_op {
                    DisposeOp::None => canvas.put_pixel(x, y, *target),
                    DisposeOp::Background => canvas.put_pixel(x, y, [0; 4].into()),
                    DisposeOp::Previous => {}
                }
            }
        }
        let per_second = if control.delay_den == 0 { 100 } else { control.delay_den };
        show(shown, f64::from(control.delay_num) / f64::from(per_second))?;
    }
    Ok(())
}
