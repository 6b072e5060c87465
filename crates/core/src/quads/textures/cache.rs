//! Remembers what each picture looks like and which textures hold it, and when to let them go.
//!
//! A draw is a transaction. Until it is committed it only adds variants and logs what it has used,
//! so rolling it back leaves no trace.
//!
//! A zoom takes all layers across a step at once. So that no frame stalls, large pictures then get
//! their new texels in turn, and those that wait are drawn from a variant of nearly the same scale.

use std::sync::{Arc, Weak};

use super::blit_list::BlitList;
use super::coverage_grid::CoverageGrid;
use super::pages::{Pages, Wanted};
use super::patch::Patch;
use super::plan::Plan;
use super::texture::{Texture, TextureId};
use crate::backend::TiledImage;
use crate::quads::capabilities::Capabilities;
use crate::{Picture, limits, per_axis};

/// Frames after which all that a layer may show is prefetched again, and so marked as wanted.
const PREFETCH_INTERVAL: u64 = 256;
/// Frames after which a variant that nothing has wanted is idle.
const IDLE_FRAMES: u64 = 600;
/// Idle variants of up to this many bytes are kept, for sprites that show now and then.
const IDLE_BYTES: u64 = 8 << 20;
/// Replaced variants are kept in case the zoom turns back: up to this many times the bytes in use,
/// which is what the next finer level takes.
const REPLACED_SHARE: u64 = 4;
/// Prefetching makes no more textures in one draw than this many bytes.
const MAX_PREFETCH_BYTES: u64 = 256 << 20;
/// A variant that takes less work than this never waits: small ones must come together to share pages.
const MIN_WAITING_WORK: u64 = 1 << 18;
/// The work of a frame beyond which variants wait, if they can. The first large one never does.
const MAX_FRAME_WORK: u64 = 1 << 21;

/// A picture as the texels of one plan.
pub struct Variant {
    pub plan: Plan,
    pub coverage: Arc<CoverageGrid>,
    pub patches: Vec<Patch>,
    bytes: u64,
    /// The texels that making it reads or writes, whichever are more.
    work: u64,
    /// The frame that made it.
    made: u64,
    /// The last frame that drew or prefetched it.
    wanted: u64,
    /// The frame after the last that drew it, or 0.
    drawn_until: u64,
    /// The last frame in which its layer was prefetched.
    prefetched: u64,
    /// Whether the picture has got another variant since this one was last wanted.
    replaced: bool,
    /// What the open draw wants it for.
    pending: Option<Purpose>,
}

struct Entry {
    /// Held weakly, it keeps its address from being used again.
    picture: Weak<Picture>,
    coverage: Arc<CoverageGrid>,
    variants: Vec<usize>,
}

/// Why a variant is wanted.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Purpose {
    /// To have it ready.
    Prefetch,
    /// To draw it now.
    Draw,
}

/// A variant to find or add.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub image: &'a TiledImage<'a>,
    /// Whether the picture is a fill that the core has painted.
    pub painted: bool,
    pub plan: Plan,
    pub purpose: Purpose,
    /// Whether it is added only in the frame in which the picture first shows.
    pub only_at_first: bool,
    /// It is refused if the frame would then draw from more bytes than this.
    pub max_bytes: u64,
}

/// A variant of whose textures the host has not heard.
struct Added {
    index: usize,
    picture: Arc<Picture>,
    painted: bool,
}

/// What the open draw has done.
#[derive(Default)]
struct Log {
    used: Vec<usize>,
    added: Vec<Added>,
    added_bytes: u64,
    drawn_bytes: u64,
    work: u64,
    /// Whether it only gets a scene ready, and so adds little at a time.
    is_preload: bool,
    /// Whether it has met something new, or long not prefetched.
    needs_prefetch: bool,
    /// Whether the added variants have their places on pages.
    is_built: bool,
}

#[derive(Default)]
pub struct Cache {
    pub frame: u64,
    /// Those in `vacant` are dropped.
    pub variants: Vec<Variant>,
    vacant: Vec<usize>,
    pages: Pages,
    /// In the order of their pictures' addresses.
    entries: Vec<Entry>,
    /// The bytes of the variants that this frame's committed draws have drawn.
    drawn_bytes: u64,
    /// The work of the variants that they have added.
    work: u64,
    log: Log,
}

impl Cache {
    /// The bytes of all textures.
    pub fn bytes(&self) -> u64 {
        self.pages.bytes
    }

    pub fn needs_prefetch(&self) -> bool {
        self.log.needs_prefetch
    }

    /// Makes the open draw one that stops adding after its first large variant.
    pub fn begin_preload(&mut self) {
        self.log.is_preload = true;
    }

    /// Finds or adds a variant, or finds one to stand in for it, unless that passes a budget.
    pub fn want(&mut self, request: Request<'_>, max_texture_size: u32) -> Option<usize> {
        let Request { image: &TiledImage { picture, .. }, plan, purpose, .. } = request;
        let is_full = self.log.added_bytes >= MAX_PREFETCH_BYTES
            || (self.log.is_preload && self.log.work >= MIN_WAITING_WORK);
        let may_add = purpose == Purpose::Draw || !is_full;
        let at = match self.entry_of(picture) {
            Ok(at) => at,
            Err(at) => {
                let coverage = may_add.then(|| Arc::new(CoverageGrid::new(picture)))?;
                let picture = Arc::downgrade(picture);
                self.entries.insert(at, Entry { picture, coverage, variants: Vec::new() });
                at
            }
        };
        let mut known = self.entries[at].variants.iter().copied();
        let is_first =
            known.clone().next().is_none_or(|index| self.variants[index].made == self.frame);
        let may_add = may_add && (is_first || !request.only_at_first);
        let index = match known.rfind(|&index| self.variants[index].plan == plan) {
            Some(index) => index,
            None if may_add => {
                self.stand_in(at, &request).or_else(|| self.add(at, request, max_texture_size))?
            }
            None => return None,
        };

        let (variant, log) = (&mut self.variants[index], &mut self.log);
        if variant.pending >= Some(purpose) {
            return Some(index);
        }
        if purpose == Purpose::Draw && variant.drawn_until <= self.frame {
            let fits = |&sum: &u64| self.drawn_bytes + sum <= request.max_bytes;
            log.drawn_bytes = Some(log.drawn_bytes + variant.bytes).filter(fits)?;
        }
        if variant.pending.replace(purpose).is_none() {
            log.used.push(index);
        }
        log.needs_prefetch |=
            variant.replaced || self.frame - variant.prefetched >= PREFETCH_INTERVAL;
        Some(index)
    }

    /// A variant from an earlier frame that will do for now, if this frame has done enough work.
    fn stand_in(&self, at: usize, request: &Request<'_>) -> Option<usize> {
        let done = self.work + self.log.work;
        self.entries[at].variants.iter().copied().rfind(|&index| {
            let Variant { plan, work, made, .. } = self.variants[index];
            let waits = done.min(work) >= MIN_WAITING_WORK && done + work > MAX_FRAME_WORK;
            waits && made < self.frame && plan.stands_in_for(&request.plan, request.image)
        })
    }

    fn add(&mut self, at: usize, request: Request<'_>, max_texture_size: u32) -> Option<usize> {
        let (entry, log, plan) = (&mut self.entries[at], &mut self.log, request.plan);
        let patches = Patch::cut(&entry.coverage, &plan, max_texture_size);
        let area =
            |patch: &Patch| patch.held(&plan).iter().map(|side| side.len() as u64).product::<u64>();
        let bytes = 4 * patches.iter().map(area).sum::<u64>();
        if self.drawn_bytes + log.drawn_bytes + bytes > request.max_bytes {
            return None;
        }
        // A colour that is changing would have all of a layer's frames baked again and again.
        let is_recolored = |&index: &usize| self.variants[index].plan.has_texels_of(&plan);
        log.needs_prefetch |= !entry.variants.iter().any(is_recolored);
        let shrunk =
            per_axis(|a| f64::from(entry.coverage.size[a]) / f64::from(plan.axes[a].span()));
        let work = ((bytes / 4) as f64 * (shrunk[0] * shrunk[1]).max(1.0)) as u64;
        let variant = Variant {
            plan,
            coverage: entry.coverage.clone(),
            patches,
            bytes,
            work,
            made: self.frame,
            wanted: self.frame,
            drawn_until: 0,
            prefetched: self.frame,
            replaced: false,
            pending: None,
        };
        let index = self.vacant.pop().unwrap_or(self.variants.len());
        match self.variants.get_mut(index) {
            Some(vacant) => *vacant = variant,
            None => self.variants.push(variant),
        }
        entry.variants.push(index);
        let picture = request.image.picture.clone();
        log.added.push(Added { index, picture, painted: request.painted });
        log.added_bytes += bytes;
        log.work += work;
        Some(index)
    }

    /// Describes the textures of the variants that the open draw has added.
    pub fn build(&mut self, capabilities: &Capabilities, textures: &mut Vec<Texture>) {
        let mut queue = Vec::new();
        for (job, added) in self.log.added.iter().enumerate() {
            let Variant { plan, patches, .. } = &self.variants[added.index];
            for (part, patch) in patches.iter().enumerate() {
                let size = patch.held(plan).map(|side| side.len() as u32);
                Wanted { size, smooth: plan.smooth, color: plan.color, owner: [job, part] }
                    .join(&mut queue);
            }
        }
        let mut rest = &queue[..];
        while !rest.is_empty() {
            let (mut texture, corners) = self.pages.open(rest, capabilities);
            let mut blits = Vec::new();
            for (&Wanted { owner: [job, part], .. }, &corner) in rest.iter().zip(&corners) {
                let &Added { index, ref picture, painted } = &self.log.added[job];
                let Variant { plan, patches, .. } = &mut self.variants[index];
                let (patch, max_texture_size) = (&mut patches[part], capabilities.max_texture_size);
                let held = patch.held(plan);
                patch.texture = texture.id;
                patch.shift = per_axis(|a| f64::from(corner[a] as i32 - held[a].start));
                patch.uv_per_texel = texture.size.map(|side| 1.0 / f64::from(side));
                BlitList { picture, painted, plan, max_texture_size, texture: &mut texture }
                    .write(&held, corner, &mut blits);
            }
            texture.add_pass(texture.size, blits);
            textures.push(texture);
            rest = &rest[corners.len()..];
        }
        self.log.is_built = true;
        self.log.used.reserve(self.variants.len() - self.log.used.len());
    }

    /// Ends the open draw, whose textures the host now has.
    pub fn commit(&mut self) {
        for &index in &self.log.used {
            let variant = &mut self.variants[index];
            if variant.pending.take() == Some(Purpose::Draw) {
                variant.drawn_until = self.frame + 1;
            }
            if self.log.needs_prefetch {
                variant.prefetched = self.frame;
            }
            (variant.wanted, variant.replaced) = (self.frame, false);
        }
        for added in &self.log.added {
            let Ok(at) = self.entry_of(&added.picture) else { continue };
            for &index in &self.entries[at].variants {
                let earlier = &mut self.variants[index];
                earlier.replaced |= earlier.wanted < self.frame;
            }
        }
        self.drawn_bytes += self.log.drawn_bytes;
        self.work += self.log.work;
        self.log.clear();
    }

    /// Ends the open draw as if it had not been.
    pub fn roll_back(&mut self) {
        self.log.used.iter().for_each(|&index| self.variants[index].pending = None);
        for added in self.log.added.iter().rev() {
            for patch in self.variants[added.index].patches.drain(..) {
                if self.log.is_built {
                    self.pages.release(patch.texture);
                }
            }
            if let Ok(at) = self.entry_of(&added.picture) {
                self.entries[at].variants.pop();
            }
            self.vacant.push(added.index);
        }
        self.log.clear();
    }

    /// Starts a frame, and lists the textures that are no longer worth keeping.
    pub fn sweep(&mut self, dropped: &mut Vec<TextureId>) {
        (self.frame, self.drawn_bytes, self.work) = (self.frame + 1, 0, 0);
        let frame = self.frame;
        let is_resting = |variant: &Variant| frame - variant.wanted > 1;
        let is_idle = |variant: &Variant| frame - variant.wanted > IDLE_FRAMES;
        let [mut idle, mut replaced, mut in_use] = [0; 3];
        for &index in self.entries.iter().flat_map(|entry| &entry.variants) {
            let variant = &self.variants[index];
            *match variant {
                _ if variant.replaced && is_resting(variant) => &mut replaced,
                _ if is_idle(variant) => &mut idle,
                _ => &mut in_use,
            } += variant.bytes;
        }
        let too_many_replaced = replaced > IDLE_BYTES + REPLACED_SHARE * in_use;
        let overfull = self.pages.bytes > limits::HELD_TEXTURE_BYTES;
        self.entries.retain_mut(|entry| {
            let is_gone = entry.picture.strong_count() == 0;
            entry.variants.retain(|&index| {
                let variant = &mut self.variants[index];
                let unwanted = match variant.replaced {
                    true => too_many_replaced || is_idle(variant),
                    false => idle > IDLE_BYTES && is_idle(variant),
                };
                let goes = is_resting(variant) && (is_gone || unwanted || overfull);
                if goes {
                    let textures = variant.patches.drain(..).map(|patch| patch.texture);
                    dropped.extend(textures.filter(|&id| self.pages.release(id)));
                    self.vacant.push(index);
                }
                !goes
            });
            !is_gone || !entry.variants.is_empty()
        });
    }

    /// Where the entry of `picture` is, or belongs.
    fn entry_of(&self, picture: &Arc<Picture>) -> Result<usize, usize> {
        self.entries.binary_search_by_key(&Arc::as_ptr(picture), |entry| entry.picture.as_ptr())
    }
}

impl Log {
    fn clear(&mut self) {
        self.used.clear();
        self.added.clear();
        (self.added_bytes, self.drawn_bytes, self.work) = (0, 0, 0);
        (self.needs_prefetch, self.is_preload, self.is_built) = (false, false, false);
    }
}
