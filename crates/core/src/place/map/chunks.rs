//! Puts the pictures of a map's chunks together, and keeps those that are in view.

use std::sync::{Arc, Weak};

use crate::random::Hash;
use crate::{Picture, Rect, TileMap, Time, per_axis};

/// A chunk is dropped once its map was drawn this often without it.
const MAX_IDLE_DRAWS: u64 = 8;
/// How many states of its animated tiles a chunk keeps.
const MAX_STATES: usize = 8;

/// The texels of a map that a chunk holds along one axis.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Window {
    pub start: i64,
    pub length: u32,
    /// Whether the map's other end lies beyond each of its ends.
    pub wraps: bool,
}

struct Chunk {
    /// The animated tiles that it holds.
    animated: Vec<usize>,
    /// Its pictures, back to front, for a hash of those tiles' frames. The latest is last.
    states: Vec<(Hash, Vec<Arc<Picture>>)>,
    last_draw: u64,
}

/// In the order of the windows.
type ByWindow<T> = Vec<(Window, T)>;

struct Entry {
    map: Weak<TileMap>,
    draws: u64,
    /// Rows of them.
    chunks: ByWindow<ByWindow<Chunk>>,
}

/// The chunks that were drawn lately. Renderers know a picture by its address.
#[derive(Default)]
pub(in crate::place) struct Chunks(Vec<Entry>);

impl Chunks {
    /// Forgets the maps that are gone.
    pub fn sweep(&mut self) {
        self.0.retain(|entry| entry.map.strong_count() > 0);
    }

    /// Counts a draw of `map`, and drops its chunks that have left the view.
    pub fn begin_layer(&mut self, map: &Arc<TileMap>) {
        let Entry { draws, chunks, .. } = self.entry(map);
        *draws += 1;
        chunks.retain_mut(|(_, row)| {
            row.retain(|(_, chunk)| *draws - chunk.last_draw <= MAX_IDLE_DRAWS);
            !row.is_empty()
        });
    }

    pub(super) fn pictures(
        &mut self,
        map: &Arc<TileMap>,
        windows: [Window; 2],
        time: Time,
    ) -> &[Arc<Picture>] {
        let Entry { draws, chunks, .. } = self.entry(map);
        let chunk = get_or_insert(get_or_insert(chunks, windows[1], Vec::new), windows[0], || {
            let mut animated = Vec::new();
            for_each_tile(map, windows, &mut |tile, _| {
                if map.tiles[tile].sprite.frames().len() > 1 && !animated.contains(&tile) {
                    animated.push(tile);
                }
            });
            Chunk { animated, states: Vec::new(), last_draw: 0 }
        });
        chunk.last_draw = *draws;
        let frames =
            chunk.animated.iter().map(|&tile| map.tiles[tile].sprite.frame_index(time, 0.0));
        let state = frames.fold(Hash::new(0), |hash, frame| hash.of(frame as i64));
        let kept = match chunk.states.iter().position(|kept| kept.0 == state) {
            Some(index) => chunk.states.remove(index),
            None => (state, assemble(map, windows, time)),
        };
        if chunk.states.len() == MAX_STATES {
            chunk.states.remove(0);
        }
        &chunk.states.push_mut(kept).1
    }

    fn entry(&mut self, map: &Arc<TileMap>) -> &mut Entry {
        let found = self.0.iter().position(|entry| entry.map.as_ptr() == Arc::as_ptr(map));
        match found {
            Some(index) => &mut self.0[index],
            None => {
                self.0.push_mut(Entry { map: Arc::downgrade(map), draws: 0, chunks: Vec::new() })
            }
        }
    }
}

fn get_or_insert<T>(list: &mut ByWindow<T>, window: Window, make: impl FnOnce() -> T) -> &mut T {
    let at = list.partition_point(|(own, _)| *own < window);
    if list.get(at).is_none_or(|(own, _)| *own != window) {
        list.insert(at, (window, make()));
    }
    &mut list[at].1
}

/// The pieces of a picture cannot overlap, so a tile that lies on others goes into a later picture.
fn assemble(map: &TileMap, windows: [Window; 2], time: Time) -> Vec<Arc<Picture>> {
    let size = windows.map(|window| window.length);
    let overlaps = map.overhang != [[0; 2]; 2]
        || map.cells.len() as u64 > u64::from(map.grid[0]) * u64::from(map.grid[1]);
    // For each texel, the first picture that has nothing there.
    let mut free = vec![0_u32; if overlaps { (size[0] * size[1]) as usize } else { 0 }];
    let mut parts: Vec<Vec<(Picture, [u32; 2])>> = Vec::new();
    for_each_tile(map, windows, &mut |tile, corner| {
        let picture = map.tiles[tile].sprite.frame_at(time, 0.0);
        let start = corner.map(|at| at.max(0));
        let end = per_axis(|a| (corner[a] + i64::from(picture.size()[a])).min(size[a].into()));
        if start[0] >= end[0] || start[1] >= end[1] {
            return;
        }
        let mut depth = 0;
        if overlaps {
            let rows = || {
                (start[1]..end[1])
                    .map(|y| y * i64::from(size[0]))
                    .map(|row| (row + start[0]) as usize..(row + end[0]) as usize)
            };
            depth = rows().flat_map(|row| &free[row]).fold(0, |deepest, &next| next.max(deepest));
            rows().for_each(|row| free[row].fill(depth + 1));
        }
        parts.resize_with(parts.len().max(depth as usize + 1), Vec::new);
        let rect = Rect {
            at: per_axis(|a| (start[a] - corner[a]) as u32),
            size: per_axis(|a| (end[a] - start[a]) as u32),
        };
        parts[depth as usize].push((picture.cropped(rect), start.map(|at| at as u32)));
    });
    let pictures = parts.into_iter().map(|parts| Picture::joined(size, parts));
    // Loading has made sure that the tiles can be blurred.
    pictures
        .map(|sharp| Arc::new(map.blur.and_then(|blur| blur.apply(&sharp).ok()).unwrap_or(sharp)))
        .collect()
}

/// Calls `visit` with each tile that may reach into a chunk, back to front, and its top-left there.
fn for_each_tile(map: &TileMap, windows: [Window; 2], visit: &mut dyn FnMut(usize, [i64; 2])) {
    let [columns, rows] = per_axis(|a| cells_along(map, a, windows[a]));
    let [width, height] = map.grid.map(|side| side as usize);
    for grid in map.cells.chunks(width * height) {
        for &(row, y) in &rows {
            for &(column, x) in &columns {
                if let Some(tile) = (grid[row * width + column] as usize).checked_sub(1) {
                    let [right, down] = map.tiles[tile].offset.map(i64::from);
                    visit(tile, [x + right, y + down]);
                }
            }
        }
    }
}

/// The columns or rows that may reach into `window`, in drawing order, and where each starts in it.
fn cells_along(map: &TileMap, a: usize, window: Window) -> Vec<(usize, i64)> {
    let (cell, size) = (i64::from(map.cell[a]), i64::from(map.size()[a]));
    let [before, after] = map.overhang[a];
    let reached = [window.start - after, window.start + i64::from(window.length) - 1 + before];
    let [first, last] = reached.map(|texel| if window.wraps { texel.div_euclid(size) } else { 0 });
    let mut cells = Vec::new();
    for origin in (first..=last).map(|copy| copy * size) {
        let [from, to] = reached.map(|texel| (texel - origin).div_euclid(cell));
        let indices = from.max(0)..=to.min(i64::from(map.grid[a]) - 1);
        cells.extend(indices.map(|index| (index as usize, origin + index * cell - window.start)));
    }
    if map.reversed[a] {
        cells.reverse();
    }
    cells
}
