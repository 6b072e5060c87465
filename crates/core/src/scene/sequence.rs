//! Pictures that follow one another.

use super::{Library, main_axis};
use crate::blur::Blur;
use crate::checker::Checker;
use crate::spec::LayerSpec;
use crate::{Picture, Sprite, limits, per_axis};

/// Pictures end to end along one axis.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sequence {
    /// The lead-in and then the pictures that repeat, all padded to one size across the axis.
    pub sprites: Vec<Sprite>,
    /// How many of `sprites` are the lead-in.
    pub lead_in: usize,
    /// 0 if they run along x, 1 if along y.
    pub axis: usize,
    /// Whether they run left or up. A lead-in comes first, so the rest lies where art arrives from.
    pub backwards: bool,
    /// The seed of their order, if they are shuffled.
    pub shuffle: Option<i64>,
    /// The share of the most pictures in a frame that one of its bands may have.
    pub(crate) share: f64,
    /// If the pictures are blurred and touch: what they were before, and the blur.
    pub(crate) sharp: Option<(Vec<Sprite>, Blur)>,
}

impl Sequence {
    pub(super) fn new(
        images: &[String],
        spec: &LayerSpec,
        repeat: [bool; 2],
        library: &mut Library<'_>,
        check: &mut Checker,
    ) -> Option<Self> {
        let mut sprites = match spec.lead_in.as_deref() {
            None | Some([]) => Vec::new(),
            Some(names) => library.list("lead_in", names, check)?,
        };
        let lead_in = sprites.len();
        sprites.append(&mut library.list("images", images, check)?);
        let form = |sprite: &Sprite| (sprite.density(), sprite.margin());
        if sprites.iter().any(|sprite| form(sprite) != form(&sprites[0])) {
            return check
                .fail_at("images", "pictures that join need the same `density` and `margin`");
        }
        let velocity = spec.velocity.unwrap_or_default();
        let axis = main_axis(repeat, velocity);
        let across = 1 - axis;
        let breadth = sprites.iter().fold(0, |max, sprite| sprite.texels()[across].max(max));
        let lineup = spec.anchor.map_or(0.0, |anchor| anchor.fractions()[across]);
        for sprite in &mut sprites {
            let size = per_axis(|a| if a == axis { sprite.texels()[a] } else { breadth });
            let at = per_axis(|a| (f64::from(size[a] - sprite.texels()[a]) * lineup) as u32);
            *sprite = sprite.padded(size, at);
        }
        let backwards = lead_in > 0 && repeat[axis] && velocity[axis] > 0.0;
        Some(Self {
            sprites,
            lead_in,
            axis,
            backwards,
            shuffle: spec.shuffle.map(|seed| seed.0),
            share: 1.0,
            sharp: None,
        })
    }

    /// All of its pictures as one, if that looks the same.
    pub(super) fn joined(&self, spec: &LayerSpec) -> Option<Sprite> {
        let (a, first) = (self.axis, &self.sprites[0]);
        let is_plain = self.lead_in == 0
            && self.shuffle.is_none()
            && spec.spacing.is_none_or(|gap| gap.0[a] == 0.0)
            && spec.mirror.is_none_or(|axes| !axes.or([true; 2])[a])
            && spec.flip.is_none_or(|axes| !axes.or([true, false])[a])
            && first.margin() == [0; 2]
            && self.sprites.iter().all(|sprite| sprite.frames().len() == 1);
        let mut size = first.texels();
        size[a] = 0;
        let mut parts = Vec::new();
        for sprite in self.sprites.iter().filter(|_| is_plain) {
            parts.push((
                Picture::clone(&sprite.frames()[0]),
                per_axis(|axis| if axis == a { size[a] } else { 0 }),
            ));
            size[a] += sprite.texels()[a];
        }
        let fits = (1..=limits::SIDE).contains(&size[a]);
        fits.then(|| {
            Sprite::still(Picture::joined(size, parts)).with_density(first.density()).ok()
        })?
    }

    /// The pictures that repeat.
    pub fn round(&self) -> &[Sprite] {
        &self.sprites[self.lead_in..]
    }

    /// The pictures that make up the layer's tile: the first of a lead-in, or else one round.
    pub(crate) fn in_tile(&self) -> &[Sprite] {
        if self.lead_in > 0 { &self.sprites[..1] } else { &self.sprites }
    }

    pub(super) fn tile(&self) -> [f64; 2] {
        let mut size = self.sprites[0].size();
        size[self.axis] = self.in_tile().iter().map(|sprite| sprite.size()[self.axis]).sum();
        size
    }
}
