//! Decides when textures go.

use super::{Cache, Variant};
use crate::limits;
use crate::quads::textures::TextureId;

/// Frames after which a variant that nothing has wanted is idle.
const IDLE_FRAMES: u64 = 600;
/// Idle variants of up to this many bytes are kept, for sprites that show now and then.
const IDLE_BYTES: u64 = 8 << 20;
/// Replaced variants are kept in case the zoom turns back: up to this many times the bytes in use,
/// which is what the next finer level takes.
const REPLACED_SHARE: u64 = 4;

impl Cache {
    /// Drops the variants that are no longer worth keeping, and lists the textures that go with them.
    pub(super) fn evict(&mut self, dropped: &mut Vec<TextureId>) {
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
}
