//! Remembers what each picture looks like and which textures hold it, and when to let them go.

use std::sync::{Arc, Weak};

use super::outline::Outline;
use super::pages::{Pages, Wanted};
use super::patch::Patch;
use super::plan::Plan;
use super::recipe::Recipe;
use super::{Host, Sheet, Texture, TextureId};
use crate::{Picture, per_axis};

/// Frames after which all that a layer may show is marked as wanted again.
const REMINDER: u64 = 256;
/// Frames after which a variant that nothing has wanted is idle.
const PATIENCE: u64 = 600;
/// Idle variants of up to this many bytes are kept, for sprites that show now and then.
const IDLE_BYTES: u64 = 8 << 20;
/// Replaced variants are kept in case the zoom turns back: up to this many times the bytes in use,
/// which is what the next finer level takes.
const REPLACED_SHARE: u64 = 4;
/// Looking ahead makes no more textures in one draw than this many bytes.
const FORESEEN_BYTES: u64 = 256 << 20;

/// Past this many bytes, all that the last frame did not draw is dropped.
const MOST_HELD_BYTES: u64 = 1280 << 20;

/// A picture as the texels of one plan.
pub(super) struct Variant {
    pub plan: Plan,
    pub outline: Arc<Outline>,
    pub patches: Vec<Patch>,
    bytes: u64,
    /// The last frame that drew or foresaw it.
    wanted: u64,
    /// The frame after the last that drew it, or 0.
    drawn_until: u64,
    /// The last frame in which its layer was looked over.
    reminded: u64,
    /// Whether the picture has got another variant since this one was last wanted.
    replaced: bool,
}

struct Entry {
    /// Held weakly, it keeps its address from being used again.
    picture: Weak<Picture>,
    outline: Arc<Outline>,
    variants: Vec<usize>,
}

/// Why a variant is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// To draw a picture now.
    Picture,
    /// To draw a picture that the core has painted.
    Painting,
    /// To have it ready.
    Foresight,
}

#[derive(Default)]
pub(super) struct Store {
    pub frame: u64,
    /// Whether a draw has met something new, or long not looked over, and should look ahead.
    pub surprised: bool,
    pub pages: Pages,
    /// Those in `vacant` are dropped.
    pub variants: Vec<Variant>,
    vacant: Vec<usize>,
    /// In the order of their pictures' addresses.
    entries: Vec<Entry>,
    /// The variants that this draw has added, of whose textures the host has not heard.
    added: Vec<(usize, Arc<Picture>, Purpose)>,
    added_bytes: u64,
    /// The bytes of the variants that this frame has drawn so far.
    drawn_bytes: u64,
}

impl Store {
    /// Finds or adds the variant of `picture` for `plan`, unless with it the frame would draw from
    /// more than `most_bytes`, or foresight has made enough.
    pub fn want(
        &mut self,
        picture: &Arc<Picture>,
        plan: Plan,
        purpose: Purpose,
        most_bytes: u64,
        host: &Host,
    ) -> Option<usize> {
        let (frame, foreseen) = (self.frame, purpose == Purpose::Foresight);
        let may_add = !foreseen || self.added_bytes < FORESEEN_BYTES;
        let at = position(&self.entries, picture);
        if self.entries.get(at).is_none_or(|entry| entry.picture.as_ptr() != Arc::as_ptr(picture)) {
            let outline = may_add.then(|| Arc::new(Outline::new(picture)))?;
            let picture = Arc::downgrade(picture);
            self.entries.insert(at, Entry { picture, outline, variants: Vec::new() });
        }
        let entry = &mut self.entries[at];
        if let Some(&index) =
            entry.variants.iter().rfind(|&&index| self.variants[index].plan == plan)
        {
            let variant = &mut self.variants[index];
            if !foreseen && variant.drawn_until <= frame {
                self.drawn_bytes =
                    Some(self.drawn_bytes + variant.bytes).filter(|&sum| sum <= most_bytes)?;
                variant.drawn_until = frame + 1;
            }
            if foreseen || variant.replaced || frame - variant.reminded >= REMINDER {
                variant.reminded = frame;
                self.surprised = true;
            }
            (variant.wanted, variant.replaced) = (frame, false);
            return Some(index);
        }
        let patches = may_add.then(|| Patch::cut(&entry.outline, &plan, host.texture_limit))?;
        let area =
            |patch: &Patch| patch.held(&plan).iter().map(|side| side.len() as u64).product::<u64>();
        let bytes = 4 * patches.iter().map(area).sum::<u64>();
        let drawn_bytes = Some(self.drawn_bytes + bytes).filter(|&sum| sum <= most_bytes)?;
        if !foreseen {
            self.drawn_bytes = drawn_bytes;
        }
        for &index in &entry.variants {
            let earlier = &mut self.variants[index];
            earlier.replaced |= earlier.wanted < frame;
        }
        let outline = entry.outline.clone();
        let variant = Variant {
            plan,
            outline,
            patches,
            bytes,
            wanted: frame,
            drawn_until: if foreseen { 0 } else { frame + 1 },
            reminded: frame,
            replaced: false,
        };
        let index = self.vacant.pop().unwrap_or(self.variants.len());
        match self.variants.get_mut(index) {
            Some(vacant) => *vacant = variant,
            None => self.variants.push(variant),
        }
        entry.variants.push(index);
        self.added.push((index, picture.clone(), purpose));
        self.added_bytes += bytes;
        self.surprised = true;
        Some(index)
    }

    /// Describes the textures of the variants that this draw has added.
    pub fn build(&mut self, host: &Host, textures: &mut Vec<Texture>) {
        let mut queue = Vec::new();
        for (job, (index, ..)) in self.added.iter().enumerate() {
            let Variant { plan, patches, .. } = &self.variants[*index];
            for (part, patch) in patches.iter().enumerate() {
                let size = patch.held(plan).map(|side| side.len() as u32);
                Wanted { size, smooth: plan.smooth, tint: plan.tint, owner: [job, part] }
                    .join(&mut queue);
            }
        }
        let mut rest = &queue[..];
        while !rest.is_empty() {
            let (mut texture, corners) = self.pages.open(rest, host);
            let mut copies = Vec::new();
            for (&Wanted { owner: [job, part], .. }, &corner) in rest.iter().zip(&corners) {
                let (index, picture, purpose) = &self.added[job];
                let Variant { plan, patches, .. } = &mut self.variants[*index];
                let (patch, sheets) = (&mut patches[part], &mut texture.sheets);
                let held = patch.held(plan);
                patch.texture = texture.id;
                patch.shift = per_axis(|a| corner[a] as i32 - held[a].start);
                let (painted, texture_limit) = (*purpose == Purpose::Painting, host.texture_limit);
                Recipe { picture, painted, plan, texture_limit, sheets }.write(
                    &held,
                    corner,
                    &mut copies,
                );
            }
            texture.sheets.push(Sheet { size: texture.size, copies });
            textures.push(texture);
            rest = &rest[corners.len()..];
        }
    }

    /// Takes back the variants that this draw has added and built.
    pub fn take_back(&mut self) {
        for &(index, ref picture, _) in &self.added {
            let variant = &self.variants[index];
            for patch in &variant.patches {
                self.pages.release(patch.texture);
            }
            if variant.drawn_until > self.frame {
                self.drawn_bytes -= variant.bytes;
            }
            let at = position(&self.entries, picture);
            // Those of this draw are the last.
            self.entries[at].variants.pop();
            self.vacant.push(index);
        }
    }

    pub fn end_draw(&mut self) {
        self.added.clear();
        (self.added_bytes, self.surprised) = (0, false);
    }

    /// Starts a frame, and lists the textures that are no longer worth keeping.
    pub fn sweep(&mut self, dropped: &mut Vec<TextureId>) {
        (self.frame, self.drawn_bytes) = (self.frame + 1, 0);
        let frame = self.frame;
        let is_resting = |variant: &Variant| frame - variant.wanted > 1;
        let is_idle = |variant: &Variant| frame - variant.wanted > PATIENCE;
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
        let overfull = self.pages.bytes > MOST_HELD_BYTES;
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
}

/// Where the entry of `picture` is, or belongs.
fn position(entries: &[Entry], picture: &Arc<Picture>) -> usize {
    entries.partition_point(|entry| entry.picture.as_ptr() < Arc::as_ptr(picture))
}
