//! Gives patches their places in textures. Small ones share a page, so that hosts can batch them.

use super::plan::BakedColor;
use super::texture::{Texture, TextureId};
use crate::quads::capabilities::Capabilities;

/// Patches of up to this many texels share pages.
const SHARED_AREA: u32 = 1 << 17;
/// Patches taller than this do not share with shorter ones, which would leave their shelf empty.
const TALL: u32 = 400;
/// The longest side of a shared page, unless a patch is wider.
const SHARED_SIDE: u32 = 2048;

/// A patch that needs a place.
pub struct Wanted {
    pub size: [u32; 2],
    pub smooth: bool,
    pub color: BakedColor,
    /// The variant, and which of its patches it is.
    pub owner: [usize; 2],
}

impl Wanted {
    /// Patches of one kind may share a page, and the first kind never does.
    fn kind(&self) -> u64 {
        let BakedColor { tint: [red, green, blue], added: [r, g, b] } = self.color;
        // The rows of a floor are wide, and each of its scales would be a draw call.
        let (is_wide, is_tall) = (self.size[0] > SHARED_SIDE, self.size[1] > TALL);
        let class = 1 + u8::from(self.smooth) + 2 * u8::from(is_tall) + 4 * u8::from(is_wide);
        let is_small = self.area() <= SHARED_AREA && self.size[1] <= SHARED_SIDE;
        if is_small { u64::from_le_bytes([red, green, blue, r, g, b, class, 0]) } else { 0 }
    }

    fn area(&self) -> u32 {
        self.size[0] * self.size[1]
    }

    /// Adds it to `queue`, which keeps each kind together with the tallest first.
    pub fn join(self, queue: &mut Vec<Self>) {
        let rank = |patch: &Self| (patch.kind(), patch.size[1]);
        queue.insert(queue.partition_point(|queued| rank(queued) >= rank(&self)), self);
    }
}

/// The textures that a host holds.
#[derive(Default)]
pub struct Pages {
    /// By id: how many patches each holds, and its bytes.
    held: Vec<(usize, u64)>,
    pub bytes: u64,
}

impl Pages {
    /// Opens a page for the first patches of `queue`, on shelves. Returns it, with no passes
    /// yet, and the top-left corners of as many patches as fit.
    pub fn open(&mut self, queue: &[Wanted], host: &Capabilities) -> (Texture, Vec<[u32; 2]>) {
        let (first, side) = (&queue[0], host.max_texture_size.min(SHARED_SIDE));
        let alike = match first.kind() {
            0 => &queue[..1],
            kind => &queue[..queue.partition_point(|patch| patch.kind() >= kind)],
        };
        let area: f64 = alike.iter().map(|patch| f64::from(patch.area())).sum();
        let width = alike
            .iter()
            .fold((area.sqrt() * 1.2) as u32, |widest, patch| widest.max(patch.size[0]));
        let (mut corners, mut size, mut next) = (Vec::new(), first.size, [0, 0]);
        for patch in alike {
            if next[0] > 0 && next[0] + patch.size[0] > width.min(side) {
                next = [0, size[1]];
            }
            if next[1] > 0 && next[1] + patch.size[1] > side {
                break;
            }
            corners.push(next);
            next[0] += patch.size[0];
            size = [size[0].max(next[0]), size[1].max(next[1] + patch.size[1])];
        }
        let free = self.held.iter().position(|page| page.0 == 0).unwrap_or(self.held.len());
        self.held.resize(self.held.len().max(free + 1), (0, 0));
        self.held[free] = (corners.len(), 4 * u64::from(size[0]) * u64::from(size[1]));
        self.bytes += self.held[free].1;
        let texture = Texture {
            id: TextureId(free as u32),
            size,
            smooth: first.smooth,
            tint: first.color.tint,
            added: first.color.added,
            passes: Vec::new(),
            blits: Vec::new(),
            images: Vec::new(),
            alpha: host.alpha,
        };
        (texture, corners)
    }

    /// Takes one patch off a page, and says whether that was its last.
    pub fn release(&mut self, id: TextureId) -> bool {
        let (patches, bytes) = &mut self.held[id.0 as usize];
        *patches -= 1;
        if *patches == 0 {
            self.bytes -= *bytes;
        }
        *patches == 0
    }
}
