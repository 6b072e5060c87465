//! Moved sprites that lie several deep. They are drawn in columns one vector wide, each of which
//! stays in the processor's nearest cache, and what those in front hide is left out.

use crankie_core::Blend;
use fearless_simd::prelude::*;

use super::{Canvas, shifted};
use crate::layout::leave_room;
use crate::layout::sprites::{Geometry, SpriteBatch, SpriteList};
use crate::paint::stripe::last_start;
use crate::prepare::strips::Rows;
use crate::simd::blocks::{self, Blocks, PANEL};
use crate::simd::kernels::{self, Pixels, lanes};
use crate::simd::shade::Shade;
use crate::{FULL, Pixel};

/// What shows of one sprite in one column.
#[derive(Clone, Copy)]
struct Piece {
    /// Rows of the canvas.
    solid: Rows,
    translucent: Rows,
    /// Where the bytes for the canvas's first row would start in the sprite. It may wrap.
    source: u32,
    image: u32,
    /// The piece in front of it in its column.
    next: u32,
    gain: u16,
    fraction: [u8; 2],
}

#[derive(Clone, Copy)]
struct Column {
    hidden: Rows,
    /// Its hindmost piece so far.
    first: u32,
}

/// Working memory for one bin.
#[derive(Default)]
pub struct Crowd {
    columns: Vec<Column>,
    pieces: Vec<Piece>,
}

impl Crowd {
    /// Finds what shows of `list`, front to back, in the `open` blocks of the panel that starts at
    /// column `left`. Solid pixels hide others only if the list's paint `hides`.
    #[inline(always)]
    pub fn cull<S: Simd>(
        &mut self,
        (sprites, list): (&SpriteBatch, &SpriteList),
        (left, open): (u32, Blocks),
        hides: bool,
        canvas: &Canvas<'_>,
    ) {
        let (lanes, top) = (lanes::<S>(), canvas.rows.start);
        self.pieces.clear();
        self.columns.clear();
        self.columns.extend((0..PANEL as usize / lanes).map(|index| {
            let is_open = open >> (index * lanes / blocks::BLOCK) & 1 != 0;
            Column { hidden: if is_open { 0 } else { Rows::MAX }, first: u32::MAX }
        }));
        for &index in sprites.in_bin(list, top).iter().rev() {
            let sprite = &sprites.placed[index as usize];
            let Geometry::Shifted { corner, fraction } = sprite.geometry else {
                unreachable!("the sprites of a crowd are only moved")
            };
            let ([columns, rows], corner) = (&sprite.pixels, corner.map(i32::from));
            let rows = top.max(rows.start.into())..canvas.rows.end.min(rows.end.into());
            if rows.is_empty() {
                continue;
            }
            let (image, gain) = (&*sprites.encoded[sprite.image as usize], sprite.gain);
            let encoding = if fraction == [0; 2] { &image.snapped } else { &image.shifted };
            let (skipped, own_row) = (rows.start - top, (rows.start as i32 - corner[1]) as usize);
            let reached = Rows::MAX >> (Rows::BITS - rows.len() as u32) << skipped;
            let may_hide = if hides && gain == FULL { Rows::MAX } else { 0 };
            let column_at = |x: u16| (usize::from(x) - left as usize) / lanes;
            for index in column_at(columns.start)..column_at(columns.end - 1) + 1 {
                let x = left as i32 + (index * lanes) as i32 - corner[0];
                let strip = encoding.strips.ending_at((x + lanes as i32 - 1) as usize, own_row);
                let (column, solid) = (&mut self.columns[index], strip.solid << skipped & may_hide);
                let shown = strip.touched << skipped & reached & !column.hidden;
                if shown != 0 {
                    self.pieces.push(Piece {
                        solid: shown & solid,
                        translucent: shown & !solid,
                        source: image.source(x, top as i32 - corner[1]),
                        image: sprite.image,
                        next: column.first,
                        gain,
                        fraction,
                    });
                    column.first = self.pieces.len() as u32 - 1;
                    column.hidden |= shown & solid;
                }
            }
        }
        leave_room(&mut self.pieces);
    }

    /// Draws what [`Crowd::cull`] found, over the `ground` of each row if there is one.
    #[inline(always)]
    pub fn draw<S: Simd>(
        &self,
        simd: S,
        sprites: &SpriteBatch,
        (left, ground): (u32, &[Pixel]),
        shade: &Shade<S>,
        canvas: &mut Canvas<'_>,
    ) {
        for (index, column) in self.columns.iter().enumerate() {
            let (x, mut next) = (left + (index * lanes::<S>()) as u32, column.first);
            if !ground.is_empty() && x < canvas.columns.end {
                let bare = !column.hidden & Rows::MAX >> (Rows::BITS - ground.len() as u32);
                fill_column(simd, ground, (x, bare), canvas);
            }
            while let Some(piece) = self.pieces.get(next as usize) {
                let image = &*sprites.encoded[piece.image as usize];
                let (step, length) = (4 * image.stride as u32, 4 * lanes::<S>());
                if piece.fraction == [0; 2] && piece.gain == FULL {
                    let own = &image.pixels.as_flattened()[step as usize + 4..];
                    let last = last_start(own, length);
                    piece.draw(
                        (x, step),
                        shade,
                        canvas,
                        #[inline(always)]
                        |source| {
                            assert!(source <= last);
                            kernels::load(simd, &own[source..][..length])
                        },
                    );
                } else {
                    let mix = shifted::mixer(simd, image, piece.fraction, piece.gain);
                    piece.draw((x, step), shade, canvas, mix);
                }
                next = piece.next;
            }
        }
    }
}

/// Gives some `rows` of the column at `x` their `colors`.
#[inline(always)]
fn fill_column<S: Simd>(
    simd: S,
    colors: &[Pixel],
    (x, rows): (u32, Rows),
    canvas: &mut Canvas<'_>,
) {
    let (stride, count) = (canvas.stride, (canvas.columns.end - x) as usize);
    let bytes = &mut canvas.bytes[4 * x as usize..];
    blocks::each_bit(
        rows,
        #[inline(always)]
        |row| match count >= lanes::<S>() {
            true => {
                kernels::store::<S>(kernels::splat(simd, colors[row]), &mut bytes[row * stride..])
            }
            false => bytes[row * stride..].as_chunks_mut().0[..count].fill(colors[row]),
        },
    );
}

impl Piece {
    /// Draws it at column `x`, from a sprite whose rows are `step` bytes apart.
    #[inline(always)]
    fn draw<S: Simd>(
        &self,
        (x, step): (u32, u32),
        shade: &Shade<S>,
        canvas: &mut Canvas<'_>,
        sample: impl Fn(usize) -> Pixels<S>,
    ) {
        let source = |row: usize| self.source.wrapping_add(row as u32 * step) as usize;
        if !canvas.holds(x as i32, lanes::<S>()) {
            return blocks::each_bit(
                self.solid | self.translucent,
                #[inline(always)]
                |row| {
                    canvas.put(x as i32, canvas.rows.start + row as u32, sample(source(row)), shade)
                },
            );
        }
        let (bytes, stride) = (&mut canvas.bytes[4 * x as usize..], canvas.stride);
        let (length, last) = (4 * lanes::<S>(), last_start(bytes, 4 * lanes::<S>()));
        if !shade.is_plain() {
            return blocks::each_bit(
                self.solid | self.translucent,
                #[inline(always)]
                |row| shade.put(sample(source(row)), false, &mut bytes[row * stride..]),
            );
        }
        blocks::each_bit(
            self.solid,
            #[inline(always)]
            |row| {
                assert!(row * stride <= last);
                kernels::store::<S>(sample(source(row)), &mut bytes[row * stride..][..length]);
            },
        );
        blocks::each_bit(
            self.translucent,
            #[inline(always)]
            |row| {
                assert!(row * stride <= last);
                let (pixels, bytes) = (sample(source(row)), &mut bytes[row * stride..][..length]);
                kernels::blend_into(pixels.token(), Blend::Normal, pixels, bytes);
            },
        );
    }
}
