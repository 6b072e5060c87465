//! A frame as batches of textured quads, for any host that can draw triangles or sprites.
//!
//! A host declares its [`Capabilities`], and keeps one [`Tessellator`]. Drawn in order, with no
//! wrap mode, mipmap or depth buffer, the batches are free of seams.
//!
//! ```
//! # use crankie_core::{Backdrop, Error, View};
//! use crankie_core::quads::{Capabilities, Tessellator};
//!
//! # fn play(backdrop: &Backdrop, view: &View) -> Result<(), Error> {
//! let mut tessellator = Tessellator::new(Capabilities::default())?;
//!
//! // Each frame:
//! for id in tessellator.begin_frame() { /* drop that texture */ }
//! let data = tessellator.list(backdrop, view, ..)?;
//! for texture in data.textures { /* upload texture.pixels() */ }
//! for batch in data.batches {
//!     let (vertices, indices) = (data.vertices_of(batch), data.indices_of(batch));
//!     /* draw them with batch.texture and batch.factors */
//! }
//! # Ok(()) }
//! ```
//!
//! A draw goes through four stages: `queue` takes the placements, `textures` finds the texels for
//! each, `cull` the parts of it that show, and `geometry` writes their quads.

mod blend;
mod capabilities;
mod colors;
mod cull;
mod data;
mod geometry;
mod memory;
mod queue;
mod rounding;
mod shader;
mod textures;

use std::ops::RangeBounds;

pub use blend::{BlendFactor, BlendMode};
pub use capabilities::{Alpha, Capabilities, Geometry};
pub use data::{Batch, DrawData, Rectangle, Vertex};
pub use shader::{ClipTransform, GLSL_FRAGMENT, WGSL};
pub use textures::{Blit, BlitSource, Pass, Texture, TextureId, TextureTable};

use crate::backend::{Placement, Placer};
use crate::{Backdrop, Color, Error, View};
use cull::Culler;
use geometry::Mesher;
use queue::Queue;
use textures::Purpose;
use textures::pace::{self, FadeProgress};

const TOO_MANY_BYTES: &str =
    "a frame needs over 1.1 GB of textures; use smaller pictures, or fewer tints and scales";
const TOO_MANY_QUADS: &str = "a draw needs over 4 million quads; use fewer `bands` or pictures";

/// Turns frames into batches, and keeps track of a host's textures. One serves any number of
/// backdrops, views and draws. A steady frame allocates nothing and makes no texture.
pub struct Tessellator {
    placer: Placer,
    queue: Queue,
    culler: Culler,
    mesher: Mesher,
    fade: FadeProgress,
    textures: Vec<Texture>,
    dropped: Vec<TextureId>,
}

impl Tessellator {
    /// Starts with no textures. A host that has lost its own starts again with a new one.
    pub fn new(capabilities: Capabilities) -> Result<Self, Error> {
        let capabilities = capabilities.checked()?;
        Ok(Self {
            placer: Placer::default(),
            queue: Queue::new(capabilities),
            culler: Culler::new(capabilities.splits_solid),
            mesher: Mesher::new(capabilities),
            fade: FadeProgress::default(),
            textures: Vec::new(),
            dropped: Vec::new(),
        })
    }

    /// What the host can do.
    pub fn capabilities(&self) -> &Capabilities {
        &self.queue.capabilities
    }

    /// Whether what solid parts hide is left out, as it is at first. A host that fades a whole
    /// draw by its own means turns this off.
    pub fn set_occlusion(&mut self, occlusion: bool) {
        self.culler.occlusion = occlusion;
    }

    /// Multiplies every layer of later draws by `color`, as an engine's node does its children.
    pub fn set_color(&mut self, color: Color) {
        self.queue.color = color;
    }

    /// Call it once before the draws of each frame, and drop the textures that it returns. None of
    /// them was drawn in the frame before.
    pub fn begin_frame(&mut self) -> &[TextureId] {
        // They hold on to images.
        self.textures.clear();
        self.dropped.clear();
        self.queue.cache.commit();
        self.placer.sweep();
        self.fade.begin_frame();
        self.queue.sweep(&mut self.dropped);
        &self.dropped
    }

    /// What `layers` show in `view`. The scene's `background` goes with the first layer.
    ///
    /// So that no frame stalls, the large pictures of a scene that fades in come one in each frame.
    /// Those that wait are left out, until the fade is half done or a frame takes it on by over 1/16.
    ///
    /// It fails if the host lacks a blend mode, or past [`limits::QUADS`](crate::limits::QUADS) or
    /// [`limits::FRAME_TEXTURE_BYTES`](crate::limits::FRAME_TEXTURE_BYTES). Later draws are then
    /// as if this one had not been asked for.
    pub fn list(
        &mut self,
        backdrop: &Backdrop,
        view: &View,
        layers: impl RangeBounds<usize>,
    ) -> Result<DrawData<'_>, Error> {
        let (placer, queue) = (&mut self.placer, &mut self.queue);
        let layers = (layers.start_bound().cloned(), layers.end_bound().cloned());
        queue.begin_draw(view.size());
        queue.capabilities.check(backdrop.scene())?;
        queue.cache.pace(pace::is_changing(backdrop));
        let is_early_in_fade = self.fade.advance(backdrop);
        placer.place(backdrop, view, layers, &mut |placed| {
            queue.add(placed, Purpose::of_shown(placed, is_early_in_fade))
        });
        if queue.cache.needs_prefetch() {
            placer.prefetch(backdrop, view, layers, &mut |placed| {
                queue.add(placed, Purpose::Prefetch)
            });
        }
        self.finish()
    }

    /// One `frame` of the sprite called `name`, with its top-left on the world point `at`. Frames
    /// count from 0, and wrap round.
    pub fn sprite(
        &mut self,
        backdrop: &Backdrop,
        view: &View,
        name: &str,
        at: [f64; 2],
        frame: usize,
    ) -> Result<DrawData<'_>, Error> {
        let place = |queue: &mut Queue, frame, purpose| {
            Placer::place_sprite(backdrop, view, name, at, frame, &mut |placed| {
                queue.add(placed, purpose)
            })
        };
        self.queue.begin_draw(view.size());
        place(&mut self.queue, frame, Purpose::Draw)?;
        if self.queue.cache.needs_prefetch() {
            for frame in 0..backdrop.scene().sprite(name)?.frames().len() {
                place(&mut self.queue, frame, Purpose::Prefetch)?;
            }
        }
        self.finish()
    }

    /// Some of the textures that `backdrop` will need in `view`: those of about one large picture.
    ///
    /// They come as a draw with no batches. Call it in each frame before a cut to that scene, until
    /// it gives none. The cut then stalls no frame. Unless they are drawn, they go after 600 frames.
    pub fn preload(&mut self, backdrop: &Backdrop, view: &View) -> Result<DrawData<'_>, Error> {
        let (placer, queue) = (&mut self.placer, &mut self.queue);
        queue.capabilities.check(backdrop.scene())?;
        queue.begin_draw(view.size());
        queue.cache.begin_preload();
        let add = &mut |placed: &Placement<'_>| queue.add(placed, Purpose::Prefetch);
        placer.place(backdrop, view, .., add);
        placer.prefetch(backdrop, view, .., add);
        self.finish()
    }

    /// Takes back the last draw, for a host that could not make its textures. The host frees those
    /// that it did make, and they are all listed again when they are next needed.
    pub fn cancel(&mut self) {
        self.textures.clear();
        self.queue.cache.roll_back();
    }

    /// The bytes of all textures that the host holds now, at four to a texel.
    pub fn texture_bytes(&self) -> u64 {
        self.queue.cache.bytes()
    }

    fn finish(&mut self) -> Result<DrawData<'_>, Error> {
        if let Err(why) = self.tessellate() {
            self.cancel();
            return Err(Error::new(why));
        }
        if !self.textures.is_empty() {
            // Room to spare now, so that a later frame with more in view allocates nothing.
            self.queue.reserve_spare();
            self.culler.reserve_spare();
            self.mesher.reserve_spare();
        }
        Ok(self.mesher.data(&self.textures, self.culler.has_solid()))
    }

    fn tessellate(&mut self) -> Result<(), &'static str> {
        let Self { queue, culler, mesher, textures, .. } = self;
        if queue.is_over_budget {
            return Err(TOO_MANY_BYTES);
        }
        textures.clear();
        queue.cache.build(&queue.capabilities, textures);
        culler.cull(queue);
        mesher.write(queue, &culler.parts).then_some(()).ok_or(TOO_MANY_QUADS)
    }
}
