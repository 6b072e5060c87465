//! Remembers what each picture looks like and which textures hold it.
//!
//! A draw is a transaction. Until it is committed it only adds variants and logs what it has used,
//! so rolling it back leaves no trace.
//!
//! Variants that would stall a frame come in turn. One that waits is drawn from a variant of nearly
//! the same scale or, if it is only fading in, not at all.

mod eviction;

use std::sync::{Arc, Weak};

use super::blit_list::BlitList;
use super::coverage_grid::CoverageGrid;
use super::pace::{self, Purpose};
use super::pages::{Pages, Wanted};
use super::patch::Patch;
use super::plan::Plan;
use super::texture::{Texture, TextureId};
use crate::backend::TiledImage;
use crate::quads::capabilities::Capabilities;
use crate::{Picture, per_axis};

/// Frames after which all that a layer may show is prefetched again, and so marked as wanted.
const PREFETCH_INTERVAL: u64 = 256;
/// Prefetching makes no more textures in one draw than this many bytes.
const MAX_PREFETCH_BYTES: u64 = 256 << 20;
/// What it has left for later frames is given up once all textures come to this many bytes.
const MAX_BYTES_TO_RESUME: u64 = 512 << 20;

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

/// Why a request gets no variant.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Miss {
    /// It has its turn in a later frame.
    Deferred,
    /// It would pass a budget, or comes after the picture's first frame.
    Refused,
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
    /// Whether what it prefetches may wait.
    is_paced: bool,
    /// Whether anything has.
    has_deferred: bool,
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
    /// The draws of frames before this one go on with a prefetch that was deferred.
    resumes_until: u64,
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

    /// Spreads what the open draw prefetches over frames, if its scene `is_changing` or was lately.
    pub fn pace(&mut self, is_changing: bool) {
        let resumes = self.frame < self.resumes_until;
        self.log.is_paced = is_changing || resumes;
        self.log.needs_prefetch |= resumes;
    }

    /// Gives the open draw a frame's work of its own, so that one which adds nothing has finished.
    pub fn begin_preload(&mut self) {
        (self.work, self.log.is_paced) = (0, true);
    }

    /// Finds or adds a variant, or finds one to stand in for it.
    pub fn want(&mut self, request: Request<'_>, max_texture_size: u32) -> Result<usize, Miss> {
        let mut known = self.variants_of(request.image.picture).iter().copied();
        let index = match known.rfind(|&index| self.variants[index].plan == request.plan) {
            Some(index) => index,
            None => self.supply(request, max_texture_size)?,
        };

        let (variant, log) = (&mut self.variants[index], &mut self.log);
        let purpose = match request.purpose {
            Purpose::FadeIn => Purpose::Draw,
            other => other,
        };
        if variant.pending >= Some(purpose) {
            return Ok(index);
        }
        if purpose == Purpose::Draw && variant.drawn_until <= self.frame {
            if self.drawn_bytes + log.drawn_bytes + variant.bytes > request.max_bytes {
                return Err(Miss::Refused);
            }
            log.drawn_bytes += variant.bytes;
        }
        if variant.pending.replace(purpose).is_none() {
            log.used.push(index);
        }
        log.needs_prefetch |=
            variant.replaced || self.frame - variant.prefetched >= PREFETCH_INTERVAL;
        Ok(index)
    }

    /// Answers a request for a variant that is not there.
    fn supply(&mut self, request: Request<'_>, max_texture_size: u32) -> Result<usize, Miss> {
        let Request { image, plan, purpose, .. } = request;
        let (known, done) = (self.variants_of(image.picture), self.work + self.log.work);
        let is_first = known.first().is_none_or(|&index| self.variants[index].made == self.frame);
        let is_full = purpose == Purpose::Prefetch && self.log.added_bytes >= MAX_PREFETCH_BYTES;
        if is_full || (request.only_at_first && !is_first) {
            return Err(Miss::Refused);
        }
        let stands_in = |&index: &usize| {
            let Variant { plan: own, work, made, .. } = self.variants[index];
            pace::is_too_much(done, work) && made < self.frame && own.stands_in_for(&plan, image)
        };
        if let Some(index) = known.iter().copied().rfind(stands_in) {
            return Ok(index);
        }
        let may_wait = match purpose {
            Purpose::Prefetch => self.log.is_paced,
            // A picture that has shown would flicker.
            Purpose::FadeIn => is_first,
            Purpose::Draw => false,
        };
        // Finding out how much of the picture is clear is a part of the work.
        let area = |size: [u32; 2]| u64::from(size[0]) * u64::from(size[1]);
        let max_work = area(image.picture.size()).max(area(plan.axes.map(|axis| axis.span())));
        if may_wait && pace::is_too_much(done, max_work) {
            self.log.has_deferred = true;
            return Err(Miss::Deferred);
        }
        self.add(request, max_texture_size).ok_or(Miss::Refused)
    }

    fn add(&mut self, request: Request<'_>, max_texture_size: u32) -> Option<usize> {
        let picture = request.image.picture;
        let at = self.entry_of(picture).unwrap_or_else(|at| {
            let (coverage, picture) = (CoverageGrid::new(picture).into(), Arc::downgrade(picture));
            self.entries.insert(at, Entry { picture, coverage, variants: Vec::new() });
            at
        });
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
        log.added.push(Added { index, picture: picture.clone(), painted: request.painted });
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
        if self.log.has_deferred && self.pages.bytes < MAX_BYTES_TO_RESUME {
            self.resumes_until = self.frame + 2;
        }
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
        self.evict(dropped);
    }

    fn variants_of(&self, picture: &Arc<Picture>) -> &[usize] {
        self.entry_of(picture).map_or(&[], |at| &self.entries[at].variants)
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
        (self.is_paced, self.has_deferred) = (false, false);
        (self.needs_prefetch, self.is_built) = (false, false);
    }
}
