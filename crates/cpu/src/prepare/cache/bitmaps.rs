//! Which bitmap an upright picture is drawn from: its own or, until that is made, a stand-in.

use std::sync::Arc;

use crankie_core::backend::{Paint, Scaling, TiledImage};
use crankie_core::resample::Shrinking;
use crankie_core::{Filter, Picture};
use fearless_simd::Level;

use super::{Cache, Entry, Form};
use crate::prepare::bitmap::Bitmap;
use crate::prepare::builder::BitmapBuilder;
use crate::prepare::cells::Cells;
use crate::prepare::pace::BUDGET;
use crate::prepare::pages::Pages;
use crate::prepare::sampling::Sampling;
use crate::target::Order;

/// A bitmap that might take the cache past this many bytes holds only the rows around the view.
const MAX_UNPAGED_BYTES: f64 = (640 << 20) as f64;
/// How far a stand-in's cells may be from those that are wanted, in doublings of their size.
const MAX_STAND_IN_DOUBLINGS: f64 = 2.0;
/// A picture with more texels may begin to fade in as a preview, if it is no more opaque than this.
const MIN_PREVIEWED_TEXELS: u32 = 1 << 19;
const MAX_PREVIEWED_OPACITY: u8 = 64;
/// A copy gets a bitmap of its own after so many draws, unless its picture has this many forms.
const DRAWS_TO_WAIT: u32 = 8;
const MAX_FORMS: usize = 24;

/// What all bitmaps of one placement have in common.
#[derive(Clone, Copy)]
struct Request<'a> {
    level: Level,
    image: &'a TiledImage<'a>,
    order: Order,
}

impl Request<'_> {
    fn cells(&self, shrinking: Shrinking) -> [Cells; 2] {
        self.image.axes.each_ref().map(|axis| Cells::new(axis, self.image.filter, shrinking))
    }

    /// They serve a range of scales, so that they last through a zoom.
    fn preview(&self) -> [Cells; 2] {
        self.cells(Shrinking::Halves).map(Cells::preview)
    }

    fn pages_in_view(&self, cells: &[Cells; 2], height: u32) -> Pages {
        Pages::in_view(&Sampling::new(&self.image.axes[1], &cells[1], self.image.filter), height)
    }
}

impl Cache {
    /// There is always one, unless a preload leaves it unfinished.
    pub fn bitmap(
        &mut self,
        level: Level,
        image: &TiledImage<'_>,
        paint: &Paint,
        order: Order,
    ) -> Option<Arc<Bitmap>> {
        let request = Request { level, image, order };
        let exact = (image.scaling == Scaling::Fixed).then(|| request.cells(Shrinking::Exact));
        if let Some(bitmap) = exact.and_then(|exact| self.find_bitmap(request, exact)) {
            return Some(bitmap);
        }
        let wanted = exact
            .filter(|_| self.pace.has_settled())
            .unwrap_or_else(|| request.cells(Shrinking::Halves));
        if let Some(bitmap) = self.find_bitmap(request, wanted) {
            return Some(bitmap);
        }
        // What a track scales must not depend on the frames before, which an export may not have drawn.
        if let Some(budget) = self.pace.budget().filter(|_| exact.is_some()) {
            if let Some(stand_in) = self
                .stand_in(request, wanted)
                .or_else(|| self.find_bitmap(request, request.preview()))
            {
                return self.build(request, wanted, budget).or(Some(stand_in));
            }
            if self.pace.is_fading && is_worth_a_preview(image.picture, paint) {
                return self.build(request, request.preview(), usize::MAX);
            }
        }
        self.build(request, wanted, if self.pace.is_preloading() { BUDGET } else { usize::MAX })
    }

    /// The bitmap with a cell for each pixel along x, for one copy of a shrunk `nearest` picture. It
    /// saves only time, so there is none until the copy has stayed for a while.
    pub fn bitmap_of_copy(
        &mut self,
        level: Level,
        image: &TiledImage<'_>,
        order: Order,
    ) -> Option<Arc<Bitmap>> {
        let request = Request { level, image, order };
        let cells = [Cells::on_pixels(&image.axes[0]), request.cells(Shrinking::Exact)[1]];
        if let Some(bitmap) = self.find_bitmap(request, cells) {
            return Some(bitmap);
        }
        let Entry { forms, uses, .. } = self.entry(image.picture);
        let waited = forms.iter_mut().find_map(|(form, wanted)| match form {
            Form::Wanted(own, draws) if *own == cells => {
                *draws += u32::from(std::mem::replace(wanted, *uses) != *uses);
                Some(*draws)
            }
            _ => None,
        });
        if waited.is_none() {
            self.tidy(image.picture);
            if self.entry(image.picture).forms.len() < MAX_FORMS {
                self.keep(image.picture, Form::Wanted(cells, 0));
            }
        }
        waited
            .filter(|&draws| draws >= DRAWS_TO_WAIT)
            .and_then(|_| self.build(request, cells, BUDGET))
    }

    fn find_bitmap(&mut self, request: Request<'_>, cells: [Cells; 2]) -> Option<Arc<Bitmap>> {
        let height = self.height;
        self.find(request.image.picture, |form| match form {
            Form::Bitmap(bitmap) if bitmap.cells == cells && bitmap.order == request.order => {
                (bitmap.pages == Pages::ALL
                    || bitmap.pages.includes(request.pages_in_view(&cells, height)))
                .then(|| bitmap.clone())
            }
            _ => None,
        })
    }

    /// The picture's bitmap that is most like one of the `wanted` cells.
    fn stand_in(&mut self, request: Request<'_>, wanted: [Cells; 2]) -> Option<Arc<Bitmap>> {
        let (wanted, max_doublings) = match request.image.filter {
            Filter::Nearest => (request.cells(Shrinking::Halves), 0.0),
            _ => (wanted, MAX_STAND_IN_DOUBLINGS),
        };
        let rated = self.entry(request.image.picture).forms.iter().filter_map(|(form, _)| {
            let Form::Bitmap(bitmap) = form else { return None };
            let distance = |a: usize| {
                bitmap.cells[a]
                    .distance_to(&wanted[a], &request.image.axes[a])
                    .filter(|&doublings| doublings <= max_doublings)
            };
            Some((distance(0)? + distance(1)?, bitmap.cells))
                .filter(|_| bitmap.order == request.order)
        });
        let (_, cells) = rated.min_by(|one, other| one.0.total_cmp(&other.0))?;
        self.find_bitmap(request, cells)
    }

    /// Works on a bitmap until the draw's `budget` is spent, and gives it if it is finished.
    fn build(
        &mut self,
        request: Request<'_>,
        cells: [Cells; 2],
        budget: usize,
    ) -> Option<Arc<Bitmap>> {
        let (Request { level, order, .. }, picture) = (request, request.image.picture);
        let [width, height] = cells.map(|cells| cells.cycle());
        let fits = self.bytes as f64 + 4.0 * width * height <= MAX_UNPAGED_BYTES;
        let pages = if fits || height <= Pages::MIN_HEIGHT {
            Pages::ALL
        } else {
            request.pages_in_view(&cells, self.height).widened()
        };
        let is_begun = |(form, _): &mut (Form, u64)| {
            matches!(form, Form::Unfinished(builder)
                if builder.bitmap.cells == cells && builder.bitmap.order == order && builder.bitmap.pages.includes(pages))
        };
        let begun = self.entry(picture).forms.extract_if(.., is_begun).next();
        let mut builder = match begun {
            Some((Form::Unfinished(builder), _)) => {
                self.bytes = self.bytes.saturating_sub(builder.bitmap.bytes().len());
                builder
            }
            _ if self.pace.work >= budget => return None,
            _ => {
                self.tidy(picture);
                Box::new(BitmapBuilder::new(cells, order, pages))
            }
        };
        if !builder.advance(level, picture, &mut self.pace.work, budget) {
            self.keep(picture, Form::Unfinished(builder));
            return None;
        }
        let bitmap = Arc::new(builder.finish());
        self.keep(picture, Form::Bitmap(bitmap.clone()));
        Some(bitmap)
    }
}

fn is_worth_a_preview(picture: &Picture, paint: &Paint) -> bool {
    let [width, height] = picture.size();
    width * height > MIN_PREVIEWED_TEXELS && paint.multiply[3] <= MAX_PREVIEWED_OPACITY
}
