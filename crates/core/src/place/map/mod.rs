//! Places the chunks and objects of a tile map that are in view.
//!
//! A chunk is one picture of many tiles, with a border of its neighbours. So filtering crosses from
//! tile to tile and from chunk to chunk, and chunks are cut at whole pixels, which leaves no seam.

mod chunks;

use std::sync::Arc;

use super::emitter::{Emitter, level};
use crate::backend::{Axis, Clip, Instance, Rotation, Scaling, Tiling};
use crate::layout::LayerTransform;
use crate::{MapObject, TileMap, per_axis};
pub(super) use chunks::Chunks;
use chunks::Window;

/// The side of a chunk, in texels.
const CHUNK: i64 = 512;
/// Its border where it is drawn at about its size or larger, and where it is shrunk.
const BORDERS: [i64; 2] = [8, 64];
/// Copies of a map that are smaller than this many pixels are drawn this large. Chunks
/// under a quarter of that are skipped, and the one before stands for them. It bounds the work by the output.
const MIN_COPY: f64 = 8.0;

/// One copy of a map along one axis.
#[derive(Clone, Copy)]
struct MapCopy {
    /// The pixel of texel 0, and the pixels to a texel, which are negative if it is flipped.
    origin: f64,
    texel: f64,
    /// Whether it touches the next copies, and whether its texels run on into theirs.
    touches: bool,
    wraps: bool,
    /// Whether its outermost texels go on for ever, before and after it on the surface.
    extend: [bool; 2],
}

/// One chunk along one axis.
#[derive(Clone)]
struct Slice {
    window: Window,
    axis: Axis,
    /// The pixels between which it is drawn.
    cut: [f64; 2],
}

pub(super) fn place(
    map: &Arc<TileMap>,
    transform: &LayerTransform<'_>,
    clip: &Clip,
    chunks: &mut Chunks,
    emitter: &mut Emitter<'_>,
) {
    let is_shrunk =
        emitter.scaling != Scaling::Fixed || transform.unit[0].min(transform.unit[1]) < 0.5;
    let border = per_axis(|a| {
        BORDERS[usize::from(is_shrunk)] + map.blur.map_or(0, |blur| blur.radius(a).into())
    });
    let in_view = per_axis(|a| [f64::from(clip.0[a].start) - 1.0, f64::from(clip.0[a].end) + 1.0]);
    let pairs = |reach: i64| {
        let copies = move |a| copies(map, transform, a, in_view[a], reach);
        copies(1).flat_map(move |down| copies(0).map(move |across| [across, down]))
    };
    for copy in pairs(0).take_while(|_| !map.cells.is_empty()) {
        for down in slices(map, 1, copy[1], in_view[1], border[1]) {
            let rows = clip.cut(1, down.cut[0], down.cut[1]);
            for across in slices(map, 0, copy[0], in_view[0], border[0]) {
                let clip = rows.cut(0, across.cut[0], across.cut[1]);
                if !clip.is_empty() {
                    for picture in chunks.pictures(map, [across.window, down.window], emitter.time)
                    {
                        emitter.image(picture, [across.axis, down.axis], &clip);
                    }
                }
            }
        }
    }
    // An object may reach out of its copy, into the next.
    for copy in pairs(1).take(crate::limits::SCATTERED as usize / map.objects.len().max(1)) {
        map.objects.iter().for_each(|object| place_object(object, &copy, clip, emitter));
    }
}

/// The copies along axis `a` that lie between two pixels, and `reach` more on each side.
fn copies(
    map: &TileMap,
    transform: &LayerTransform<'_>,
    a: usize,
    pixels: [f64; 2],
    reach: i64,
) -> impl Iterator<Item = MapCopy> + use<> {
    let (layer, corner) = (transform.layer, transform.corner[a]);
    let (size, mut unit) = (f64::from(map.size()[a]), transform.unit[a]);
    let (repeats, mirror, flip) = (layer.repeat[a], layer.mirror[a], layer.flip[a]);
    if repeats {
        unit = unit.max(MIN_COPY / (size + transform.gap[a]));
    }
    let (period, touches) = ((size + transform.gap[a]) * unit, repeats && transform.gap[a] == 0.0);
    let reach = reach.max((!touches && map.overhang[a] != [0; 2]).into());
    // Measured from a copy near the view, so that indices stay small however far it has travelled.
    let near = if repeats { -(-corner).rem_euclid(2.0 * period) } else { corner };
    let [first, last] = pixels.map(|pixel| ((pixel - near) / period).floor() as i64);
    let extend = layer.extend[a];
    (if repeats { first - reach..=last + reach } else { 0..=0 }).map(move |index| {
        let (start, flipped) = (near + index as f64 * period, flip ^ (mirror && index % 2 != 0));
        let (origin, texel) = if flipped { (start + size * unit, -unit) } else { (start, unit) };
        MapCopy { origin, texel, touches, wraps: touches && !mirror, extend }
    })
}

/// The chunks of one copy along axis `a` that lie between two pixels.
fn slices(
    map: &TileMap,
    a: usize,
    copy: MapCopy,
    pixels: [f64; 2],
    border: i64,
) -> impl Iterator<Item = Slice> + use<> {
    let [before, after] = if copy.touches { [0; 2] } else { map.overhang[a] };
    let ends = [-before, i64::from(map.size()[a]) + after];
    let step = (MIN_COPY / 4.0 / (CHUNK as f64 * copy.texel.abs())).ceil().min(1e9) as i64 * CHUNK;
    let [one, other] = pixels.map(|pixel| {
        let texel = ((pixel - copy.origin) / copy.texel).floor() as i64;
        texel.clamp(ends[0], ends[1] - 1).div_euclid(step)
    });
    (one.min(other)..=one.max(other)).map(move |index| {
        let own = [(index * step).max(ends[0]), ((index + 1) * step).min(ends[1])];
        let mut held = [own[0] - border, own[1].min(own[0] + CHUNK) + border];
        if !copy.wraps {
            held = [held[0].max(ends[0]), held[1].min(ends[1])];
        }
        let pixel = |texel: i64| copy.origin + texel as f64 * copy.texel;
        // Sides count as they lie on the surface.
        let flip = copy.texel < 0.0;
        let end = |side: usize| side ^ usize::from(flip);
        let is_cut = per_axis(|side| copy.touches || own[end(side)] != ends[end(side)]);
        let tiling = Tiling::Once { extend: per_axis(|side| is_cut[side] || copy.extend[side]) };
        let (texel, texels) = (copy.texel.abs(), (held[1] - held[0]) as u32);
        Slice {
            window: Window { start: held[0], length: texels, wraps: copy.wraps },
            axis: Axis { start: pixel(held[end(0)]), texel, texels, flip, tiling }.near(pixels[1]),
            cut: per_axis(|side| {
                if is_cut[side] { pixel(own[end(side)]) } else { [f64::MIN, f64::MAX][side] }
            }),
        }
    })
}

fn place_object(object: &MapObject, copy: &[MapCopy; 2], clip: &Clip, emitter: &mut Emitter<'_>) {
    let sprite = &object.sprite;
    let center = per_axis(|a| copy[a].origin + object.center[a] * copy[a].texel);
    let texel =
        per_axis(|a| copy[a].texel.abs() * object.size[a] / (sprite.size()[a] * sprite.density()));
    let radius = (0..2).map(|a| texel[a] * f64::from(sprite.texels()[a]) / 2.0).sum::<f64>() + 1.0;
    if (0..2).any(|a| {
        center[a] + radius < clip.0[a].start.into() || center[a] - radius > clip.0[a].end.into()
    }) {
        return;
    }
    let (frame, flip) = (sprite.frame_index(emitter.time, 0.0), copy.map(|copy| copy.texel < 0.0));
    emitter.faded(level(object.opacity), |emitter| {
        if !object.is_upright() {
            let rotation = Rotation::from_degrees(if flip[0] == flip[1] {
                object.angle
            } else {
                -object.angle
            });
            let instance = Instance { flip, ..Instance::new(center, texel, rotation, frame) };
            return emitter.sprites(std::slice::from_ref(sprite), &mut [instance], clip);
        }
        // Where two objects meet, each takes whole pixels, or the pixel between them would show through.
        let mut clip = clip.clone();
        let axes = per_axis(|a| {
            let extend = per_axis(|side| object.abuts[a][side ^ usize::from(flip[a])]);
            let edges = object.edges(a).map(|edge| copy[a].origin + edge * copy[a].texel);
            let [start, end] = [edges[0].min(edges[1]), edges[0].max(edges[1])];
            clip = clip.cut(
                a,
                if extend[0] { start } else { f64::MIN },
                if extend[1] { end } else { f64::MAX },
            );
            Axis {
                tiling: Tiling::Once { extend },
                ..Axis::centered(center[a], texel[a], sprite.texels()[a], flip[a])
            }
        });
        emitter.image(&sprite.frames()[frame], axes, &clip);
    });
}
