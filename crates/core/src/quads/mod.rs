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
//! # Ok(()) }
//! ```

mod cull;
mod gradients;
mod host;
mod list;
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

use crate::{Axis, Backdrop, Clip, Error, Paint, Placement, Placer, Shape, View, limits, per_axis};
use cull::{Part, Screen};
use gradients::Gradients;
pub use host::{Alpha, Host};
pub use list::{DrawList, Quad};
use plan::Plan;
pub use runs::{Run, TextureTable};
use shadow::Lie;
use spans::{Segment, Track};
use store::{Purpose, Store, Variant};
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
        let lister = Lister { host, hiding: true, ..Lister::default() };
        Ok(Self { placer: Placer::default(), lister, dropped: Vec::new() })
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
        let Lister { store, gradients, textures, .. } = &mut self.lister;
        // They hold on to images.
        textures.clear();
        gradients.sweep(store.frame);
        self.placer.sweep();
        self.dropped.clear();
        store.sweep(&mut self.dropped);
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
                .foresee(backdrop, view, layers, &mut |placed| lister.take(placed, output, true));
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

    /// The bytes of all textures that the host holds now, at four to a texel.
    pub fn texture_bytes(&self) -> u64 {
        self.lister.store.pages.bytes
    }
}

/// A placement, with the texels that it is drawn from.
struct Item {
    variant: usize,
    axes: [Axis; 2],
    clip: Clip,
    paint: Paint,
}

/// Turns placements into a draw list.
#[derive(Default)]
struct Lister {
    host: Host,
    hiding: bool,
    store: Store,
    gradients: Gradients,
    /// The placements of this draw, back to front.
    items: Vec<Item>,
    parts: Vec<Part>,
    segments: [Vec<Segment>; 2],
    textures: Vec<Texture>,
    quads: Vec<Quad>,
}

impl Lister {
    /// Adds a placement to the draw or, if it is only `foreseen`, gets its texels ready.
    fn take(&mut self, placed: &Placement<'_>, output: [u32; 2], foreseen: bool) {
        let (stamp, purpose) = match &placed.shape {
            Shape::Picture(stamp) => {
                (Some(stamp.clone()), if foreseen { Purpose::Foresight } else { Purpose::Picture })
            }
            Shape::Gradient(stops) => {
                (self.gradients.stamp(stops, output[1], self.store.frame), Purpose::Painting)
            }
        };
        let (Some(stamp), host) = (stamp, &self.host) else { return };
        let plan = Plan::new(&stamp, output, host.texture_limit, host.baked_tint(&placed.paint));
        let variant = self.store.want(stamp.picture, plan, purpose, host);
        if let Some(variant) = variant.filter(|_| !foreseen) {
            self.items.push(Item {
                variant,
                axes: stamp.axes,
                clip: placed.clip.clone(),
                paint: placed.paint,
            });
        }
    }

    fn finish(&mut self, output: [u32; 2]) -> DrawList<'_> {
        self.textures.clear();
        self.quads.clear();

        if self.store.surprised {
            self.store.build(&self.host, &mut self.textures);
        }
        let mut screen = Screen::new(output, self.host.splits_solid, self.hiding);
        let count = self.items.len();
        while let Some(item) = self.items.pop() {
            let Variant { plan, outline, .. } = &self.store.variants[item.variant];
            self.parts.clear();
            if screen.dwarfs(&item.clip) {
                screen.add_whole(&item.clip, &mut self.parts);
            } else {
                let lies = per_axis(|a| Lie::new(&item.axes[a], &plan.axes[a]));
                screen.add(outline, &lies, &item.clip, item.paint.hides(), &mut self.parts);
            }
            if !self.parts.is_empty() {
                self.add_quads(&item);
            }
        }
        self.quads.reverse();
        if !self.textures.is_empty() {
            // Room to spare now, so that a later frame with more in view allocates nothing.
            self.items.reserve(2 * count + 64);
            self.quads.reserve(self.quads.len().max(512));
            self.parts.reserve(256);
            self.segments.iter_mut().for_each(|segments| segments.reserve(64));
        }
        DrawList { textures: &self.textures, quads: &self.quads }
    }

    /// Adds the quads of an item's parts, with the solid ones together so that hosts batch them.
    fn add_quads(&mut self, item: &Item) {
        let Variant { plan, patches, .. } = &self.store.variants[item.variant];
        let tracks = per_axis(|a| Track::new(&item.axes[a], &plan.axes[a], plan.smooth));
        let [columns, rows] = &mut self.segments;
        let (blend, color) = (item.paint.blend, self.host.color(&item.paint, 1.0));
        for (solid, patch) in [false, true]
            .into_iter()
            .flat_map(|solid| patches.iter().map(move |patch| (solid, patch)))
        {
            for (part, _) in self.parts.iter().filter(|part| part.1 == solid) {
                tracks[1].cut(&patch.window[1], &part.0[1], rows);
                if rows.is_empty() {
                    continue;
                }
                tracks[0].cut(&patch.window[0], &part.0[0], columns);
                let [left, top] = patch.shift.map(f64::from);
                for y in rows.iter() {
                    self.quads.extend(columns.iter().map(|x| {
                        let share = x.share * y.share;
                        let source =
                            [x.texels[0] + left, y.texels[0] + top, x.texels[1], y.texels[1]];
                        Quad {
                            texture: patch.texture,
                            source: source.map(|texels| texels as f32),
                            dest: [x.pixels[0], y.pixels[0], x.pixels[1], y.pixels[1]],
                            color: if share < 1.0 {
                                self.host.color(&item.paint, share)
                            } else {
                                color
                            },
                            blend,
                            flip: [x.flip, y.flip],
                            solid: solid && share >= 1.0,
                        }
                    }));
                }
            }
        }
    }
}
