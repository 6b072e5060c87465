//! The pictures of a scatter, as one list.

use std::sync::Arc;

use super::{Axis, Clip, Placement, Plane, Rotation, Scaling, Shape, TiledImage};
use crate::{Filter, Picture, Sprite, per_axis};

/// Pictures that each stand on their own, back to front. Any of them may lie outside the clip.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Sprites<'a> {
    /// What the instances show.
    pub sprites: &'a [Sprite],
    /// At least one.
    pub instances: &'a [Instance],
    /// How pixels are taken from them.
    pub filter: Filter,
    /// Whether all instances of a sprite have one scale, which stays.
    pub scaling: Scaling,
}

/// One picture of [`Sprites`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Instance {
    /// Where its middle lies on the output.
    pub center: [f64; 2],
    /// Pixels to a texel, along its own axes.
    pub texel: [f64; 2],
    /// How it is turned about its middle.
    pub rotation: Rotation,
    /// Which of the sprites it shows.
    pub sprite: u16,
    /// Which frame of that sprite.
    pub frame: u16,
    /// Whether it runs backwards along each of its own axes.
    pub flip: [bool; 2],
    /// From 1 to 255, for [`Paint::faded`](super::Paint::faded).
    pub opacity: u8,
}

impl Instance {
    /// A frame of the first sprite, opaque and not flipped.
    pub(crate) fn new(center: [f64; 2], texel: [f64; 2], rotation: Rotation, frame: usize) -> Self {
        Self {
            center,
            texel,
            rotation,
            sprite: 0,
            frame: frame as u16,
            flip: [false; 2],
            opacity: 255,
        }
    }
}

impl<'a> Sprites<'a> {
    /// The picture that `instance` shows.
    #[inline]
    pub fn picture(&self, instance: &Instance) -> &'a Arc<Picture> {
        &self.sprites[usize::from(instance.sprite)].frames()[usize::from(instance.frame)]
    }

    /// One `instance` of `whole` as a placement of its own, if any of it shows. A turned one gets
    /// a plane that just holds it; its pixels outside the clip of `whole` are not to be drawn.
    pub fn placement(&self, instance: &Instance, whole: &Placement<'_>) -> Option<Placement<'a>> {
        let (picture, Instance { center, texel, rotation, flip, .. }) =
            (self.picture(instance), *instance);
        let half = per_axis(|a| texel[a] * f64::from(picture.size()[a]) / 2.0);
        let plane = (rotation != Rotation::IDENTITY).then(|| {
            // The plane holds the picture with a pixel around it, as far as the clip can show it.
            let size = whole.clip.0.clone().map(|pixels| pixels.len() as f64);
            let middle = per_axis(|a| f64::from(whole.clip.0[a].start) + size[a] / 2.0 - center[a]);
            let (middle, bounds) = (rotation.inverse().apply(middle), rotation.bounds(size));
            let start = per_axis(|a| {
                let unseen = (middle[a] - bounds[a] / 2.0 + half[a]).floor().max(0.0);
                unseen - half[a] - 1.0
            });
            let end = per_axis(|a| half[a].min(middle[a] + bounds[a] / 2.0) + 1.0);
            let corner = rotation.apply(start);
            let size = per_axis(|a| (end[a] - start[a]).ceil() as u32);
            (Plane { size, origin: per_axis(|a| center[a] + corner[a]), rotation }, start)
        });
        let (center, clip, slack) = match plane {
            Some((plane, start)) => (start.map(|at| -at), Clip::whole(plane.size), 1.0),
            None => (center, whole.clip.clone(), 0.0),
        };
        let axes = per_axis(|a| Axis::centered(center[a], texel[a], picture.size()[a], flip[a]));
        let image = TiledImage { picture, axes, filter: self.filter, scaling: self.scaling };
        let clip = image.reach(&clip, slack);
        (!clip.is_empty()).then(|| Placement {
            layer: whole.layer,
            shape: Shape::Picture(image),
            clip,
            paint: whole.paint.faded(instance.opacity),
            plane: plane.map(|(plane, _)| plane),
        })
    }
}
