//! A frame as textured rectangles, for any host that can draw a sprite.
//!
//! A host says what it can do in a [`Host`], and keeps one [`Quads`]. Drawn in order, with no wrap
//! mode, shader or depth buffer, the quads are free of seams.
//!
//! ```
//! # use crankie_core::{Backdrop, Error, View};
//! use crankie_core::quads::{Host, Quads};
//!
//! # fn play(backdrop: &Backdrop, view: &View) -> Result<(), Error> {
//! let mut quads = Quads::new(Host::default())?;
//! quads.host().check(backdrop.scene())?;
//!
//! // Each frame:
//! for id in quads.begin_frame() { /* drop that texture */ }
//! let list = quads.list(backdrop, view, ..);
//! for texture in list.textures { /* upload texture.pixels() */ }
//! for quad in list.quads { /* draw quad.source of quad.texture on quad.dest */ }
//! quads.check_draws()?;
//! # Ok(()) }
//! ```

mod cull;
mod gradients;
mod host;
mod list;
mod lister;
mod outline;
mod pages;
mod patch;
mod pixels;
mod plan;
mod recipe;
mod runs;
mod shadow;
mod spans;
mod store;
mod texture;

use std::ops::RangeBounds;

use crate::backend::Placer;
use crate::{Backdrop, Error, View, limits};
pub use host::{Alpha, Host};
pub use list::{DrawList, Quad};
use lister::Lister;
pub use runs::{Run, TextureTable};
pub use texture::{Blit, Sheet, Source, Texture, TextureId};

/// Lists quads, and keeps track of a host's textures. One serves any number of backdrops, views
/// and draws. A steady frame allocates nothing and makes no texture.
pub struct Quads {
    placer: Placer,
    lister: Lister,
    dropped: Vec<TextureId>,
}

impl Quads {
    /// Starts with no textures. A host that has lost its own starts again with a new one.
    pub fn new(host: Host) -> Result<Self, Error> {
        let (limit, least) = (host.texture_limit, Host::LEAST_TEXTURE_LIMIT);
        if limit < least {
            return Err(Error::new(format!(
                "the texture limit must be at least {least}, not {limit}"
            )));
        }
        let host = Host { texture_limit: limit.min(limits::SIDE), ..host };
        Ok(Self { placer: Placer::default(), lister: Lister::new(host), dropped: Vec::new() })
    }

    /// What the host can do.
    pub fn host(&self) -> &Host {
        &self.lister.host
    }

    /// Whether solid parts hide what lies behind them, as they do at first. A host that fades a
    /// whole draw turns this off.
    pub fn set_hiding(&mut self, hiding: bool) {
        self.lister.hiding = hiding;
    }

    /// Call it once before the draws of each frame, and drop the textures that it returns. None of
    /// them was drawn in the frame before.
    pub fn begin_frame(&mut self) -> &[TextureId] {
        self.placer.sweep();
        self.dropped.clear();
        self.lister.sweep(&mut self.dropped);
        &self.dropped
    }

    /// What `layers` show in `view`. The scene's `background` goes with the first layer.
    pub fn list(
        &mut self,
        backdrop: &Backdrop,
        view: &View,
        layers: impl RangeBounds<usize>,
    ) -> DrawList<'_> {
        let (lister, output) = (&mut self.lister, view.size());
        let layers = (layers.start_bound().cloned(), layers.end_bound().cloned());
        self.placer.place(backdrop, view, layers, &mut |placed| lister.take(placed, output, false));
        if lister.store.surprised {
            self.placer
                .prefetch(backdrop, view, layers, &mut |placed| lister.take(placed, output, true));
        }
        lister.finish(output)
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
    ) -> Result<DrawList<'_>, Error> {
        let (lister, output) = (&mut self.lister, view.size());
        let mut place = |frame, foreseen| {
            Placer::place_sprite(backdrop, view, name, at, frame, &mut |placed| {
                lister.take(placed, output, foreseen)
            })
            .map(|()| lister.store.surprised)
        };
        if place(frame, false)? {
            for frame in 0..backdrop.scene().sprite(name)?.frames().len() {
                place(frame, true)?;
            }
        }
        Ok(lister.finish(output))
    }

    /// Fails if a draw since the last call was refused, and so listed nothing: one that needs over
    /// 4 million quads, or takes its frame past 1.1 GB of textures. Later draws are not affected.
    pub fn check_draws(&mut self) -> Result<(), Error> {
        self.lister.refusal.take().map_or(Ok(()), |why| Err(Error::new(why)))
    }

    /// The bytes of all textures that the host holds now, at four to a texel.
    pub fn texture_bytes(&self) -> u64 {
        self.lister.store.pages.bytes
    }
}
