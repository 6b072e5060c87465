//! What each scattered picture does on its own: it falls, turns, flutters and twinkles.

use std::f64::consts::TAU;

use super::grid::{Choice, Seeded};
use crate::backend::{Instance, Rotation};
use crate::layout::{LayerTransform, Pose};
use crate::place::emitter::level;
use crate::scene::Scatter;
use crate::{Time, per_axis};

/// A scatter at one moment.
pub(super) struct Weather<'a> {
    scatter: &'a Scatter,
    transform: &'a LayerTransform<'a>,
    time: Time,
    /// The seconds of the layer's motion.
    clock: f64,
    /// Pictures of a lower rank than this show.
    shown: u32,
    /// How far any picture reaches from where it stands, in art units.
    pub reach: [f64; 2],
}

impl<'a> Weather<'a> {
    pub fn new(
        scatter: &'a Scatter,
        pose: &Pose<'_>,
        transform: &'a LayerTransform<'a>,
        amount: f64,
        time: Time,
    ) -> Self {
        let LayerTransform { unit, scale, .. } = *transform;
        let mut reach = per_axis(|a| {
            let side = |sprite: &crate::Sprite| f64::from(sprite.texels()[a]) / sprite.density();
            scatter.sprites.iter().map(side).fold(0.0, f64::max) * scatter.scale[1] / 2.0
        });
        if scatter.turns() {
            let radius = (reach[0] * unit[0]).hypot(reach[1] * unit[1]);
            reach = unit.map(|unit| radius / unit);
        }
        let flutter = scatter.flutter.map_or([0.0; 2], |flutter| flutter.by);
        let reach = per_axis(|a| reach[a] + flutter[a].abs() / scale[a]);
        let shown = (amount * f64::from(scatter.count)).round() as u32;
        Self { scatter, transform, time, clock: pose.clock, shown, reach }
    }

    #[inline]
    pub fn shows(&self, picture: &Seeded) -> bool {
        picture.rank < self.shown
    }

    /// How far its own speed has taken a picture ahead of the layer, in art units. The layer looks
    /// the same again after `laps`.
    #[inline]
    pub fn drift(&self, picture: &Seeded, laps: [f64; 2]) -> [f64; 2] {
        let LayerTransform { layer, travel, scale, .. } = *self.transform;
        let factor = picture.between(Choice::Speed, self.scatter.speed);
        let Some(length) = self.scatter.loop_length else {
            return travel.map(|travel| (factor - 1.0) * travel);
        };
        let wanted = per_axis(|a| factor * layer.velocity[a] / scale[a] * length / laps[a]);
        // Along the axis on which it comes farthest, it does not stand still.
        let main = usize::from(wanted[1].abs() > wanted[0].abs());
        per_axis(|a| {
            if !layer.repeat[a] {
                return (factor - 1.0) * travel[a];
            }
            let min = f64::from(u8::from(a == main && wanted[a] != 0.0));
            wanted[a].abs().round().max(min).copysign(wanted[a]) * laps[a] * self.clock / length
                - travel[a]
        })
    }

    /// A picture whose middle is at `position`, in art units, unless it is faded out.
    #[inline]
    pub fn instance(&self, picture: &Seeded, mut position: [f64; 2]) -> Option<Instance> {
        let Self { scatter, transform, .. } = *self;
        let swing = |choice, cycles: f64| (TAU * (cycles.fract() + picture.roll(choice))).sin();
        let mut opacity = picture.between(Choice::Opacity, scatter.opacity);
        if let Some(twinkle) = scatter.twinkle {
            opacity *= 1.0
                - twinkle.depth
                    * (0.5 + swing(Choice::Twinkle, self.time.seconds() / twinkle.period) / 2.0);
        }
        if let Some(flutter) = scatter.flutter {
            let sine = swing(Choice::Flutter, self.clock / flutter.period);
            position = per_axis(|a| position[a] + sine * flutter.by[a] / transform.scale[a]);
        }
        let mut rotation = Rotation::IDENTITY;
        if scatter.turns() {
            let mut spin = picture.between(Choice::Spin, scatter.spin);
            if let Some(length) = scatter.loop_length {
                spin = (spin * length / 360.0).round() * 360.0 / length;
            }
            rotation = Rotation::from_degrees(
                picture.between(Choice::Angle, scatter.angle) + spin * self.clock,
            );
        }
        let sprite = &scatter.sprites[usize::from(picture.sprite)];
        let is_animated = sprite.frames().len() > 1;
        let frame = if is_animated {
            sprite.frame_index(self.time, picture.roll(Choice::Phase))
        } else {
            0
        };
        let opacity = level(opacity);
        (opacity > 0).then(|| Instance {
            center: per_axis(|a| transform.pixel(a, position[a])),
            texel: transform.unit.map(|unit| unit * picture.scale / sprite.density()),
            rotation,
            sprite: picture.sprite,
            frame: frame as u16,
            flip: picture.flip,
            opacity,
        })
    }
}
