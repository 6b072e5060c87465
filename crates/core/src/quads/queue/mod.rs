//! The placements of one draw, each with the texels that it is drawn from.

mod fills;
mod sprites;

use std::ops::Range;

pub use fills::Knot;
pub use sprites::QueuedSprite;

use super::blend::BlendMode;
use super::capabilities::Capabilities;
use super::colors::{Colors, multiplied};
use super::memory::reserve_spare;
use super::textures::{
    BakedColor, Cache, Gradients, Miss, Plan, Purpose, Request, TextureId, nearest_to_sharp,
};
use crate::backend::{Axis, Clip, Placement, Plane, Shape, TiledImage};
use crate::resample::Shrinking;
use crate::{Color, Filter, limits};

/// `sharp` art is enlarged only while a frame draws from no more than this many bytes.
const MAX_BYTES_TO_ENLARGE: u64 = 512 << 20;

/// A placement, as the later stages need it.
pub struct Item {
    pub content: Content,
    /// On the output, or on the plane.
    pub clip: Clip,
    pub colors: Colors,
    /// What `colors` add at full opacity.
    pub haze: [u8; 3],
    pub blend: BlendMode,
    /// Whether the solid parts of its texels hide what lies behind them.
    pub hides: bool,
    /// The index of its plane, if it is turned.
    pub plane: Option<u32>,
}

pub enum Content {
    Image(QueuedImage),
    /// These of the queue's sprites.
    Sprites(Range<usize>),
}

pub struct QueuedImage {
    pub variant: usize,
    pub axes: [Axis; 2],
    /// If there are any, the image is a white texel, and these of the queue's knots colour it.
    pub knots: Range<u32>,
}

/// The plane of neighbouring items that meet edge to edge.
#[derive(PartialEq)]
pub struct QueuedPlane {
    pub plane: Plane,
    /// The pixels of the output that they may touch.
    pub bounds: Clip,
    layer: Option<usize>,
    blend: BlendMode,
}

pub struct Queue {
    pub capabilities: Capabilities,
    /// What the whole draw is multiplied by.
    pub color: Color,
    pub cache: Cache,
    pub output: [u32; 2],
    /// Back to front.
    pub items: Vec<Item>,
    pub planes: Vec<QueuedPlane>,
    pub sprites: Vec<QueuedSprite>,
    pub knots: Vec<Knot>,
    /// Whether the draw needs more textures than a frame may have.
    pub is_over_budget: bool,
    gradients: Gradients,
    memo: sprites::Memo,
}

impl Queue {
    pub fn new(capabilities: Capabilities) -> Self {
        Self {
            capabilities,
            color: Color::WHITE,
            cache: Cache::default(),
            output: [1; 2],
            items: Vec::new(),
            planes: Vec::new(),
            sprites: Vec::new(),
            knots: Vec::new(),
            is_over_budget: false,
            gradients: Gradients::default(),
            memo: sprites::Memo::default(),
        }
    }

    /// Starts a frame, and adds the textures that are no longer worth keeping to `dropped`.
    pub fn sweep(&mut self, dropped: &mut Vec<TextureId>) {
        self.gradients.sweep(self.cache.frame);
        self.cache.sweep(dropped);
    }

    pub fn begin_draw(&mut self, output: [u32; 2]) {
        self.cache.commit();
        (self.output, self.is_over_budget) = (output, false);
        self.items.clear();
        self.planes.clear();
        self.sprites.clear();
        self.knots.clear();
    }

    pub fn reserve_spare(&mut self) {
        reserve_spare(&mut self.items, 128);
        reserve_spare(&mut self.planes, 16);
        reserve_spare(&mut self.sprites, 128);
        reserve_spare(&mut self.knots, 32);
    }

    /// Adds a placement to the draw, or only gets its texels ready.
    pub fn add(&mut self, placed: &Placement<'_>, purpose: Purpose) {
        if self.color == Color::WHITE {
            return self.add_within(placed, &Clip::whole(self.output), purpose);
        }
        let placed = Placement { paint: multiplied(&placed.paint, self.color), ..placed.clone() };
        self.add_within(&placed, &Clip::whole(self.output), purpose);
    }

    /// The same for one that, if it is turned, may touch only these pixels of the output.
    fn add_within(&mut self, placed: &Placement<'_>, bounds: &Clip, purpose: Purpose) {
        match &placed.shape {
            _ if self.is_over_budget => {}
            Shape::Picture(image) => {
                let (baked, colors) = Colors::of_paint(&placed.paint, &self.capabilities);
                if let Some(image) = self.resolve(image, baked, false, purpose) {
                    self.push(placed, bounds, Content::Image(image), colors);
                }
            }
            Shape::Gradient(gradient) => self.add_fill(placed, gradient, bounds, purpose),
            Shape::Sprites(sprites) => self.add_sprites(placed, sprites, purpose),
        }
    }

    /// Wants the texels of `image`, and gives them if they are to be drawn.
    fn resolve(
        &mut self,
        image: &TiledImage<'_>,
        baked: BakedColor,
        painted: bool,
        purpose: Purpose,
    ) -> Option<QueuedImage> {
        let max_size = self.capabilities.max_texture_size;
        let mut want = |image: &TiledImage<'_>, max_bytes| {
            let mut want = |shrinking| {
                let plan = Plan::new(image, shrinking, self.output, max_size, baked);
                // Scales that come later may be those of a zoom, which would make one each frame.
                let only_at_first = shrinking == Shrinking::Exact;
                let request = Request { image, painted, plan, purpose, only_at_first, max_bytes };
                self.cache.want(request, max_size)
            };
            match Shrinking::for_texture(image) {
                Shrinking::Exact => want(Shrinking::Exact).or_else(|_| want(Shrinking::Steps)),
                other => want(other),
            }
        };
        let enlarges =
            image.filter == Filter::Sharp && image.axes.iter().any(|axis| axis.texel > 1.0);
        let max_bytes = if enlarges { MAX_BYTES_TO_ENLARGE } else { limits::FRAME_TEXTURE_BYTES };
        let variant = match want(image, max_bytes) {
            _ if purpose == Purpose::Prefetch => return None,
            Err(Miss::Refused) if enlarges => {
                let plain = TiledImage { filter: nearest_to_sharp(image), ..*image };
                want(&plain, limits::FRAME_TEXTURE_BYTES)
            }
            variant => variant,
        };
        self.is_over_budget |= variant == Err(Miss::Refused);
        Some(QueuedImage { variant: variant.ok()?, axes: image.axes, knots: 0..0 })
    }

    fn push(&mut self, placed: &Placement<'_>, bounds: &Clip, content: Content, colors: Colors) {
        let blend = placed.paint.blend.into();
        let plane = placed.plane.map(|plane| {
            let plane = QueuedPlane { plane, bounds: bounds.clone(), layer: placed.layer, blend };
            if self.planes.last() != Some(&plane) {
                self.planes.push(plane);
            }
            self.planes.len() as u32 - 1
        });
        let (clip, hides) = (placed.clip.clone(), placed.paint.hides());
        let haze = if colors.added == [0; 4] { [0; 3] } else { placed.paint.haze };
        self.items.push(Item { content, clip, colors, haze, blend, hides, plane });
    }
}
