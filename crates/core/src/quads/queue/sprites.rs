//! Queues scattered pictures. Small ones take a short way, as there may be very many.

use super::{Content, Queue};
use crate::backend::{Axis, Instance, Placement, Sprites, TiledImage};
use crate::per_axis;
use crate::quads::colors::Colors;
use crate::quads::textures::{BakedColor, Purpose, planned_texel};

/// How many kinds of picture are remembered at once.
const MEMO_SLOTS: usize = 256;

/// A small picture that needs no quads for its edges.
#[derive(Clone, Copy)]
pub struct QueuedSprite {
    pub instance: Instance,
    /// Half of its width and height, in pixels.
    pub half: [f64; 2],
    pub variant: u32,
}

impl QueuedSprite {
    /// The least and the greatest x and y that it may touch.
    #[inline]
    pub fn bounds(&self) -> [[f64; 2]; 2] {
        let Instance { center, rotation, .. } = self.instance;
        let reach = rotation.bounds([self.half[0] + 0.5, self.half[1] + 0.5]);
        per_axis(|a| [center[a] - reach[a], center[a] + reach[a]])
    }
}

/// The variants that one placement's instances have been found to use.
#[derive(Default)]
pub(super) struct Memo {
    slots: Vec<Slot>,
    /// Counts placements. It is part of each key, so nothing needs clearing.
    generation: u32,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    /// The generation, sprite and frame, and then the planned scale along each axis.
    key: (u64, u64, u64),
    /// None if such a picture takes the long way.
    variant: Option<u32>,
    /// Half of the picture's size, in texels.
    half: [f64; 2],
}

impl Queue {
    pub(super) fn add_sprites(
        &mut self,
        placed: &Placement<'_>,
        sprites: &Sprites<'_>,
        purpose: Purpose,
    ) {
        let (baked, colors) = Colors::of_paint(&placed.paint, &self.capabilities);
        self.memo.slots.resize(MEMO_SLOTS, Slot::default());
        self.memo.generation = self.memo.generation.checked_add(1).unwrap_or(1);
        let mut first = self.sprites.len();
        let mut end_item = |queue: &mut Self| {
            let small = std::mem::replace(&mut first, queue.sprites.len())..queue.sprites.len();
            if !small.is_empty() {
                queue.push(placed, &placed.clip, Content::Sprites(small), colors);
            }
        };
        for instance in sprites.instances {
            let &Slot { variant, half, .. } = self.slot_of(sprites, instance, baked, purpose);
            if let Some(variant) = variant {
                let half = per_axis(|a| half[a] * instance.texel[a]);
                self.sprites.push(QueuedSprite { instance: *instance, half, variant });
            } else if let Some(large) = sprites.placement(instance, placed) {
                end_item(self);
                self.add_within(&large, &placed.clip, purpose);
            }
        }
        end_item(self);
    }

    #[inline]
    fn slot_of(
        &mut self,
        sprites: &Sprites<'_>,
        instance: &Instance,
        baked: BakedColor,
        purpose: Purpose,
    ) -> &Slot {
        let kind = u64::from(instance.sprite) << 16 | u64::from(instance.frame);
        let [across, down] =
            per_axis(|a| planned_texel(instance.texel[a], sprites.scaling).to_bits());
        let key = (u64::from(self.memo.generation) << 32 | kind, across, down);
        let hash = (kind << 16 ^ across >> 48).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56;
        let at = hash as usize % MEMO_SLOTS;
        if self.memo.slots[at].key != key {
            self.memo.slots[at] = Slot { key, ..self.find_slot(sprites, instance, baked, purpose) };
        }
        &self.memo.slots[at]
    }

    #[cold]
    fn find_slot(
        &mut self,
        sprites: &Sprites<'_>,
        instance: &Instance,
        baked: BakedColor,
        purpose: Purpose,
    ) -> Slot {
        let (picture, Sprites { filter, scaling, .. }) = (sprites.picture(instance), *sprites);
        let axes = per_axis(|a| Axis::alone(0.0, instance.texel[a], picture.size()[a], false));
        let image = TiledImage { picture, axes, filter, scaling };
        let variant = self.resolve(&image, baked, false, purpose).map(|image| image.variant);
        let variant = variant.filter(|&index| self.cache.variants[index].plan.is_sprite(&axes));
        let half = picture.size().map(|texels| f64::from(texels) / 2.0);
        Slot { key: (0, 0, 0), variant: variant.map(|index| index as u32), half }
    }
}
