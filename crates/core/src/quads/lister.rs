//! From placements to quads: picks each one's texels, culls it, and cuts it at its copies.

use super::cull::{Part, Screen};
use super::gradients::Gradients;
use super::plan::{Plan, nearest_to_sharp};
use super::shadow::Lie;
use super::spans::{Segment, Track};
use super::store::{Purpose, Store, Variant};
use super::{DrawList, Host, Quad, Texture, TextureId};
use crate::backend::{Axis, Clip, Paint, Placement, Shape, TiledImage};
use crate::{Filter, per_axis};

/// A frame draws from at most this many bytes of textures: all of a scene's images, with gutters.
const MOST_BYTES: u64 = 1152 << 20;
/// `sharp` art is enlarged only within the first so many.
const MOST_BYTES_TO_ENLARGE: u64 = 512 << 20;
/// A draw has at most this many quads. No host could draw more.
const MOST_QUADS: usize = 1 << 22;

const TOO_MANY_BYTES: &str =
    "a frame needs over 1.1 GB of textures; use smaller pictures, or fewer tints and scales";
const TOO_MANY_QUADS: &str = "a draw needs over 4 million quads; use fewer `bands` or pictures";

/// A placement, with the texels that it is drawn from.
struct Item {
    variant: usize,
    axes: [Axis; 2],
    clip: Clip,
    paint: Paint,
}

/// Turns placements into a draw list.
#[derive(Default)]
pub(super) struct Lister {
    pub host: Host,
    pub hiding: bool,
    pub store: Store,
    /// Why a draw was refused, until the host asks.
    pub refusal: Option<&'static str>,
    /// The bound that this draw has passed.
    excess: Option<&'static str>,
    gradients: Gradients,
    /// The placements of this draw, back to front.
    items: Vec<Item>,
    parts: Vec<Part>,
    segments: [Vec<Segment>; 2],
    textures: Vec<Texture>,
    quads: Vec<Quad>,
}

impl Lister {
    pub fn new(host: Host) -> Self {
        Self { host, hiding: true, ..Self::default() }
    }

    /// Starts a frame, and adds the textures that are no longer worth keeping to `dropped`.
    pub fn sweep(&mut self, dropped: &mut Vec<TextureId>) {
        // They hold on to images.
        self.textures.clear();
        self.gradients.sweep(self.store.frame);
        self.store.sweep(dropped);
    }

    /// Adds a placement to the draw or, if it is only `foreseen`, gets its texels ready.
    pub fn take(&mut self, placed: &Placement<'_>, output: [u32; 2], foreseen: bool) {
        if self.excess.is_some() {
            return;
        }
        let (stamp, purpose) = match &placed.shape {
            Shape::Picture(stamp) => {
                (Some(stamp.clone()), if foreseen { Purpose::Foresight } else { Purpose::Picture })
            }
            Shape::Sprites(sprites) => {
                let each =
                    sprites.instances.iter().filter_map(|one| sprites.placement(one, placed));
                return each.for_each(|one| self.take(&one, output, foreseen));
            }
            Shape::Gradient(gradient) => (
                self.gradients.stamp(gradient.stops, output[1], self.store.frame),
                Purpose::Painting,
            ),
        };
        let (Some(stamp), host) = (stamp, &self.host) else { return };
        let mut want = |stamp: &TiledImage<'_>, most_bytes| {
            let plan = Plan::new(stamp, output, host.texture_limit, host.baked_tint(&placed.paint));
            self.store.want(stamp.picture, plan, purpose, most_bytes, host)
        };
        let enlarges =
            stamp.filter == Filter::Sharp && stamp.axes.iter().any(|axis| axis.texel > 1.0);
        let variant = match want(&stamp, if enlarges { MOST_BYTES_TO_ENLARGE } else { MOST_BYTES })
        {
            None if enlarges && !foreseen => {
                want(&TiledImage { filter: nearest_to_sharp(&stamp), ..stamp }, MOST_BYTES)
            }
            variant => variant,
        };
        match variant {
            _ if foreseen => {}
            Some(variant) => self.items.push(Item {
                variant,
                axes: stamp.axes,
                clip: placed.clip.clone(),
                paint: placed.paint,
            }),
            None => self.excess = Some(TOO_MANY_BYTES),
        }
    }

    /// Culls the draw from front to back, and lists it. Past a bound, it lists nothing.
    pub fn finish(&mut self, output: [u32; 2]) -> DrawList<'_> {
        self.textures.clear();
        self.quads.clear();

        if self.store.surprised {
            self.store.build(&self.host, &mut self.textures);
        }
        let mut screen = Screen::new(output, self.host.splits_solid, self.hiding);
        let count = self.items.len();
        while self.excess.is_none()
            && let Some(item) = self.items.pop()
        {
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
            if self.quads.len() > MOST_QUADS {
                self.excess = Some(TOO_MANY_QUADS);
            }
        }
        if self.excess.is_some() {
            self.refusal = self.excess.take();
            self.store.take_back();
            self.items.clear();
            self.textures.clear();
            self.quads.clear();
        }
        self.store.end_draw();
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
