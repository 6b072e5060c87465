//! Where a host keeps its textures.

use std::ops::Index;

use super::texture::TextureId;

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

    /// Drops the textures that [`begin_frame`](crate::quads::Tessellator::begin_frame) has listed.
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
