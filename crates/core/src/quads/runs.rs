//! What every host on a GPU does with a draw list: it keeps the textures, and batches the quads.

use std::ops::Index;

use super::{DrawList, Quad, TextureId};
use crate::{Blend, View};

/// Neighbouring quads that one draw call can take.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Run<'a> {
    /// The texture of them all.
    pub texture: TextureId,
    /// How they blend, or `None` if they are solid and may be drawn with blending off.
    pub blend: Option<Blend>,
    /// At least one, back to front.
    pub quads: &'a [Quad],
}

impl<'a> DrawList<'a> {
    /// The quads as the fewest draw calls, back to front.
    pub fn runs(&self) -> impl Iterator<Item = Run<'a>> + use<'a> {
        let state = |quad: &Quad| (quad.texture, (!quad.solid).then_some(quad.blend));
        self.quads.chunk_by(move |one, next| state(one) == state(next)).map(move |quads| {
            let (texture, blend) = state(&quads[0]);
            Run { texture, blend, quads }
        })
    }

    /// Whether a host may blend the quads on a clear texture, and lay that over its target.
    /// `screen` and `multiply` need the target itself, unless the scene brings a ground of its own.
    /// On that texture only `normal` may change alpha, or added light would hide the target.
    pub fn stands_alone(&self, view: &View) -> bool {
        let ([width, height], quads) = (view.size(), self.quads);
        let normal = quads.iter().filter(|quad| quad.blend == Blend::Normal);
        let area = || normal.map(|quad| u64::from(quad.dest[2] * quad.dest[3])).sum::<u64>();
        quads.iter().all(|quad| matches!(quad.blend, Blend::Normal | Blend::Add))
            || (area() >= u64::from(width * height) && quads.iter().any(|quad| quad.solid))
    }
}

/// A host's own textures, by their ids.
#[derive(Clone, Debug)]
pub struct TextureTable<T>(Vec<Option<T>>);

impl<T> TextureTable<T> {
    /// Keeps the texture that was made for `id`.
    pub fn insert(&mut self, id: TextureId, texture: T) {
        let index = id.0 as usize;
        self.0.resize_with(self.0.len().max(index + 1), || None);
        self.0[index] = Some(texture);
    }

    /// Drops the textures that [`Quads::begin_frame`](super::Quads::begin_frame) has listed.
    pub fn remove(&mut self, ids: &[TextureId]) {
        ids.iter().for_each(|id| self.0[id.0 as usize] = None);
    }
}

impl<T> Default for TextureTable<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Index<TextureId> for TextureTable<T> {
    type Output = T;

    fn index(&self, id: TextureId) -> &T {
        self.0[id.0 as usize].as_ref().expect("a texture is created before it is drawn")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn quad(texture: u32, blend: Blend, solid: bool) -> Quad {
        let (source, dest, color, flip) =
            ([0.0, 0.0, 1.0, 1.0], [0, 0, 4, 4], [255; 4], [false; 2]);
        Quad { texture: TextureId(texture), source, dest, color, blend, flip, solid }
    }

    #[test]
    fn a_run_ends_where_the_texture_or_the_blending_changes() {
        use Blend::{Add, Normal};
        let quads = [(0, Normal, true), (0, Normal, false), (0, Normal, false), (1, Normal, false)];
        let quads: Vec<_> =
            quads.into_iter().chain([(1, Add, false)]).map(|(t, b, s)| quad(t, b, s)).collect();
        let runs = DrawList { textures: &[], quads: &quads }.runs();
        let runs: Vec<_> = runs.map(|run| (run.texture.0, run.blend, run.quads.len())).collect();
        assert_eq!(
            runs,
            [(0, None, 1), (0, Some(Normal), 2), (1, Some(Normal), 1), (1, Some(Add), 1)]
        );
    }
}
