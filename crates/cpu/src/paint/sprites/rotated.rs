//! Turned sprites. Each row is cut into groups of four pixels, and a vector takes its groups from
//! several rows, so that a thin streak wastes few lanes.

use std::ops::Range;

use crankie_core::Filter;
use fearless_simd::prelude::*;

use super::{Canvas, View};
use crate::layout::sprites::MAX_SPRITE_SIDE;
use crate::paint::gather::{self, Gather};
use crate::paint::sampler::{self, Sampler};
use crate::paint::stripe::last_start;
use crate::prepare::texture::BORDER;
use crate::simd::blocks::BLOCK;
use crate::simd::kernels::{self, Pixels, lanes};
use crate::simd::shade::Shade;

/// Pixels in a group: the narrowest vector.
const GROUP: usize = 4;
/// The groups are drawn once there are this many.
const MAX_WAITING: usize = 256;
/// Room for those, for one more vector of rows, and for filling the last vector.
const CAPACITY: usize = MAX_WAITING + BLOCK * (MAX_SPRITE_SIDE as usize / GROUP + 3);

/// Working memory: groups that wait to be drawn, each as its row and its first column in 16 bits.
pub struct Groups {
    list: [u32; CAPACITY],
}

impl Default for Groups {
    fn default() -> Self {
        Self { list: [0; _] }
    }
}

impl Groups {
    #[inline(always)]
    pub fn draw<S: Simd>(
        &mut self,
        simd: S,
        view: &View<'_>,
        [columns, rows]: [Range<u32>; 2],
        shade: &Shade<S>,
        gather: &mut Gather,
        canvas: &mut Canvas<'_>,
    ) {
        let frame = LocalFrame::new(view);
        let mut count = 0;
        for top in rows.clone().step_by(lanes::<S>()) {
            let [starts, counts] = frame.groups_in_rows(simd, view, top, &columns, canvas.width);
            let lanes = lanes::<S>().min((rows.end - top) as usize);
            for (&start, &groups) in starts.as_slice()[..lanes].iter().zip(counts.as_slice()) {
                // Writing two in any case spares thin sprites a branch that cannot be foreseen.
                self.list[count..][..2].copy_from_slice(&[start, start + GROUP as u32]);
                for index in 2..groups {
                    self.list[count + index as usize] = start + index * GROUP as u32;
                }
                count += groups as usize;
            }
            if count >= MAX_WAITING || count > 0 && top + lanes as u32 == rows.end {
                // A group that comes twice in one vector is read before either is written.
                let last = self.list[count - 1];
                self.list[count..][..BLOCK / GROUP].fill(last);
                paint(
                    simd,
                    view,
                    &frame,
                    (&self.list, std::mem::take(&mut count)),
                    shade,
                    gather,
                    canvas,
                );
            }
        }
    }
}

/// Where the output's pixels lie along a sprite's own axes, in pixels from its middle.
struct LocalFrame {
    /// The pixel with the sprite's middle in it, and where that pixel's centre lies.
    pixel: [f32; 2],
    origin: [f64; 2],
    /// How far one pixel to the right goes, and one pixel down.
    across: [f32; 2],
    down: [f32; 2],
}

impl LocalFrame {
    #[inline(always)]
    fn new(View { transform, .. }: &View<'_>) -> Self {
        let (center, back) = (transform.center, transform.rotation.inverse());
        let pixel = [center[0].floor(), center[1].floor()];
        Self {
            pixel: [pixel[0] as f32, pixel[1] as f32],
            origin: back.apply([pixel[0] + 0.5 - center[0], pixel[1] + 0.5 - center[1]]),
            across: [back.cos as f32, back.sin as f32],
            down: [-back.sin as f32, back.cos as f32],
        }
    }

    /// For a vector of rows from `top`: the first group of each, and how many it has.
    #[inline(always)]
    fn groups_in_rows<S: Simd>(
        &self,
        simd: S,
        view: &View<'_>,
        top: u32,
        columns: &Range<u32>,
        width: u32,
    ) -> [S::u32s; 2] {
        let below = kernels::lane_numbers(simd) + (top as f32 - self.pixel[1]);
        let mut first = S::f32s::splat(simd, columns.start as f32 - self.pixel[0]);
        let mut last = S::f32s::splat(simd, (columns.end - 1) as f32 - self.pixel[0]);
        for (a, [start, end]) in view.transform.edges.into_iter().enumerate() {
            let pixels = 1.0 / self.across[a].abs().max(1e-9).copysign(self.across[a]);
            let here = below * self.down[a] + self.origin[a] as f32;
            let (from, to) = ((-here + start) * pixels, (-here + end) * pixels);
            (first, last) = (first.max(from.min(to)), last.min(from.max(to)));
        }
        let first = first.ceil().min(MAX_SPRITE_SIDE as f32);
        let groups = (((last - first) * (1.0 / GROUP as f32)).floor() + 1.0).max(0.0);
        // The last group may reach past the sprite, but not past the output.
        let start = (first + self.pixel[0]).min(groups * -(GROUP as f32) + width as f32);
        let [start, row, groups]: [S::i32s; 3] =
            [start.to_int(), (below + self.pixel[1]).to_int(), groups.to_int()];
        [(row << 16 | start).cast_unsigned(), groups.cast_unsigned()]
    }
}

#[inline(always)]
fn paint<S: Simd>(
    simd: S,
    view: &View<'_>,
    frame: &LocalFrame,
    (list, count): (&[u32; CAPACITY], usize),
    shade: &Shade<S>,
    gather: &mut Gather,
    canvas: &mut Canvas<'_>,
) {
    let (axes, nearest) = (view.axes(), view.filter == Filter::Nearest);
    let samplers = [Sampler::new(&axes[0], BORDER[0]), Sampler::new(&axes[1], BORDER[0])];
    let anchors =
        [axes[0].locate(frame.origin[0]).anchor(), axes[1].locate(frame.origin[1]).anchor()];
    let in_cells =
        |steps: [f32; 2]| [steps[0] * axes[0].step as f32, steps[1] * axes[1].step as f32];
    let (across, down) = (in_cells(frame.across), in_cells(frame.down));
    let spread = S::u8s::from_fn(simd, |byte| (byte / (4 * GROUP) * 4 + byte % 4) as u8);
    let within_group = S::u32s::from_fn(simd, |lane| (lane % GROUP) as u32);
    let (per_vector, stride) = (lanes::<S>() / GROUP, view.texture.stride() as u32);
    for first in (0..count).step_by(gather::CAPACITY / GROUP) {
        let vectors = (count - first).min(gather::CAPACITY / GROUP).div_ceil(per_vector);
        for index in 0..vectors {
            let groups = &list[first + index * per_vector..][..lanes::<S>()];
            let places = S::u32s::from_slice(simd, groups).swizzle_dyn(spread) + within_group;
            let (columns, rows) = ((places & 0xffff).cast_signed(), (places >> 16).cast_signed());
            let right = columns.to_float::<S::f32s>() - frame.pixel[0];
            let below = rows.to_float::<S::f32s>() - frame.pixel[1];
            let x = samplers[0].taps::<S>(anchors[0], right * across[0] + below * down[0]);
            let y = samplers[1].taps::<S>(anchors[1], right * across[1] + below * down[1]);
            let shown = columns.simd_ge(canvas.columns.start as i32)
                & columns.simd_lt(canvas.columns.end as i32);
            let gains = shown.select(
                sampler::gains::<S>(x.coverage * y.coverage, view.gain),
                S::u32s::splat(simd, 0),
            );
            gather.queue::<S>(index * lanes::<S>(), [x.places, y.places], gains, stride);
        }
        gather.fetch(vectors * lanes::<S>(), view.texture, nearest);
        for index in 0..vectors {
            let groups = &list[first + index * per_vector..][..per_vector];
            put_groups(groups, gather.mix(simd, index * lanes::<S>(), nearest), shade, canvas);
        }
    }
}

#[inline(always)]
fn put_groups<S: Simd>(
    groups: &[u32],
    pixels: Pixels<S>,
    shade: &Shade<S>,
    canvas: &mut Canvas<'_>,
) {
    let (mut starts, mut behind) = ([0; BLOCK / GROUP], [[0; 4 * GROUP]; BLOCK / GROUP]);
    let last = last_start(canvas.bytes, 4 * GROUP);
    for (index, group) in groups.iter().enumerate() {
        starts[index] = canvas.offset(group & 0xffff, group >> 16);
        assert!(starts[index] <= last);
        behind[index].copy_from_slice(&canvas.bytes[starts[index]..][..4 * GROUP]);
    }
    shade.put(pixels, false, behind.as_flattened_mut());
    for index in 0..groups.len() {
        canvas.bytes[starts[index]..][..4 * GROUP].copy_from_slice(&behind[index]);
    }
}
