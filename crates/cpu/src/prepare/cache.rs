//! Keeps bitmaps from frame to frame, and decides when a picture is worth scaling.

use std::sync::{Arc, Weak};

use crankie_core::backend::{Scaling, TiledImage};
use crankie_core::{Picture, View};
use fearless_simd::Level;
use rustc_hash::FxHashMap;

use super::bitmap::Bitmap;
use super::cells::{Cells, Shrinking};
use super::pages::Pages;
use super::sampling::Sampling;
use crate::target::Order;

/// A change of size or zoom by less than this factor is taken for one step of a smooth one.
const SMOOTH_CHANGE: f64 = 1.25;
/// The draws without such a change after which it is over.
const DRAWS_TO_SETTLE: u32 = 30;
/// A bitmap makes way for a new one once its picture was in this many draws without it.
const DRAWS_TO_GO_STALE: u64 = 6;
/// How often the bitmaps of dropped pictures are looked for, in draws.
const DRAWS_TO_SWEEP: u64 = 64;

/// A bitmap that might take the cache past this many bytes holds only the rows around the view.
const MAX_UNPAGED_BYTES: f64 = (640 << 20) as f64;
/// Past this many bytes the cache starts afresh, as a short scene can ask for one large image in
/// thousands of ways. All of a scene's images fit.
const MAX_BYTES: usize = 3 << 29;

/// The bitmaps of one picture.
struct Entry {
    /// Held weakly, it keeps its address from being used again.
    picture: Weak<Picture>,
    /// The last draw that it was in, and how many it was in.
    last_draw: u64,
    uses: u64,
    /// Each with the value of `uses` when it was last wanted.
    bitmaps: Vec<(Arc<Bitmap>, u64)>,
}

#[derive(Default)]
pub struct Cache {
    entries: FxHashMap<usize, Entry>,
    /// The bytes of the bitmaps, or more if some were dropped since the last sweep.
    bytes: usize,
    draw: u64,
    height: u32,
    /// The output's width and height, and the zoom, in the last draw.
    last_view: Option<[f64; 3]>,
    /// Counts down after a smooth change. At 1, each draw may scale one picture, so that catching
    /// up drops no frame; at 0 it may scale any.
    unsettled: u32,
    scaled_in_draw: bool,
}

impl Cache {
    pub fn begin_draw(&mut self, view: &View, zoom: f64) {
        let now = [view.size()[0].into(), view.size()[1].into(), zoom];
        let before = self.last_view.replace(now).unwrap_or(now);
        let change =
            (0..3).fold(1.0, |max, i| (now[i] / before[i]).max(before[i] / now[i]).max(max));
        self.unsettled = match self.unsettled {
            _ if change > SMOOTH_CHANGE => 0,
            _ if change > 1.0 => DRAWS_TO_SETTLE,
            1 if self.scaled_in_draw => 1,
            draws => draws.saturating_sub(1),
        };
        self.scaled_in_draw = false;
        (self.draw, self.height) = (self.draw + 1, view.size()[1]);
        if self.draw.is_multiple_of(DRAWS_TO_SWEEP) {
            self.sweep();
        }
    }

    pub fn bitmap(&mut self, level: Level, image: &TiledImage<'_>, order: Order) -> Arc<Bitmap> {
        let address = Arc::as_ptr(image.picture).addr();
        if self.entries.len() == self.entries.capacity() && !self.entries.contains_key(&address) {
            self.sweep();
        }
        let entry = self.entries.entry(address).or_insert_with(|| Entry {
            picture: Arc::downgrade(image.picture),
            last_draw: 0,
            uses: 0,
            bitmaps: Vec::new(),
        });
        entry.uses += u64::from(std::mem::replace(&mut entry.last_draw, self.draw) != self.draw);

        let cells = |shrinking| [0, 1].map(|a| Cells::new(&image.axes[a], image.filter, shrinking));
        let in_view = |cells: &[Cells; 2]| {
            Pages::in_view(&Sampling::new(&image.axes[1], &cells[1], image.filter), self.height)
        };
        let exact = (image.scaling == Scaling::Fixed).then(|| cells(Shrinking::Exact));
        if let Some(bitmap) = exact.and_then(|exact| entry.find(&exact, order, in_view)) {
            return bitmap;
        }
        let may_scale = self.unsettled == 0 || self.unsettled == 1 && !self.scaled_in_draw;
        let missing = if let Some(exact) = exact.filter(|_| may_scale) {
            self.scaled_in_draw = true;
            exact
        } else {
            let halves = cells(Shrinking::Halves);
            if let Some(bitmap) = entry.find(&halves, order, in_view) {
                return bitmap;
            }
            halves
        };
        let [width, height] = missing.map(|cells| cells.cycle());
        let fits = self.bytes as f64 + 4.0 * width * height <= MAX_UNPAGED_BYTES;
        let pages = if fits || height <= Pages::MIN_HEIGHT {
            Pages::ALL
        } else {
            in_view(&missing).widened()
        };
        let bitmap = entry.add(|| Bitmap::new(level, image.picture, missing, order, pages));
        self.bytes += bitmap.bytes().len();
        bitmap
    }

    /// Forgets everything if it holds too much, and says whether it did.
    pub fn shed(&mut self) -> bool {
        if self.bytes > MAX_BYTES {
            self.sweep();
        }
        let excessive = self.bytes > MAX_BYTES;
        if excessive {
            (self.entries, self.bytes) = Default::default();
        }
        excessive
    }

    fn sweep(&mut self) {
        self.entries.retain(|_, entry| entry.picture.strong_count() > 0);
        let bitmaps = self.entries.values().flat_map(|entry| &entry.bitmaps);
        self.bytes = bitmaps.map(|(bitmap, _)| bitmap.bytes().len()).sum();
    }
}

impl Entry {
    fn find(
        &mut self,
        cells: &[Cells; 2],
        order: Order,
        in_view: impl Fn(&[Cells; 2]) -> Pages,
    ) -> Option<Arc<Bitmap>> {
        let (bitmap, wanted) = self.bitmaps.iter_mut().find(|(bitmap, _)| {
            bitmap.cells == *cells
                && bitmap.order == order
                && (bitmap.pages == Pages::ALL || bitmap.pages.includes(in_view(cells)))
        })?;
        *wanted = self.uses;
        Some(bitmap.clone())
    }

    fn add(&mut self, make: impl FnOnce() -> Bitmap) -> Arc<Bitmap> {
        // Halved copies stay: a zoom comes back to them, and they add up to little.
        let halved = |cells: &Cells| cells.size.log2().fract() == 0.0;
        self.bitmaps.retain(|(bitmap, wanted)| {
            self.uses - wanted < DRAWS_TO_GO_STALE
                || bitmap.pages == Pages::ALL && bitmap.cells.iter().all(halved)
        });
        let bitmap = Arc::new(make());
        self.bitmaps.push((bitmap.clone(), self.uses));
        bitmap
    }
}
