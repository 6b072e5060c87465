//! Hands a layer over to new art, which scrolls in behind the last tile in view.

use std::sync::Arc;

use super::Backdrop;
use crate::layout::{LayerTransform, Pose, tile_edge};
use crate::scene::{Content, main_axis};
use crate::stage::{Handover, Stretch};
use crate::{Error, Scene, Sprite, View};

/// What a layer can be handed over to: one picture or animation, or a sequence of them.
#[derive(Clone, Debug)]
pub struct Art(Arc<Content>);

impl From<Sprite> for Art {
    fn from(sprite: Sprite) -> Self {
        Self(Arc::new(Content::Image(sprite)))
    }
}

impl Scene {
    /// The sprite called `name` or, failing that, what the layer of that name shows.
    pub fn art(&self, name: &str) -> Result<Art, Error> {
        match (self.sprite(name), self.layer_index(name)) {
            (Ok(sprite), _) => Ok(sprite.clone().into()),
            (_, Ok(index)) => Ok(Art(Arc::new(self.layers()[index].content.clone()))),
            (Err(unknown), _) => Err(unknown),
        }
    }
}

impl Backdrop {
    /// Continues `layer` with `art` from the first tile boundary that `view` does not show yet.
    /// The layer keeps its other keys.
    pub fn hand_over(&mut self, view: &View, layer: &str, art: &Art) -> Result<(), Error> {
        let index = self.scene().layer_index(layer)?;
        let keys = &self.scene().layers()[index];
        let axis = match &keys.content {
            Content::Sequence(sequence) => sequence.axis,
            _ => main_axis(keys.repeat, keys.velocity),
        };
        let joins = |content: &Content| match content {
            Content::Image(_) => true,
            Content::Sequence(sequence) => sequence.axis == axis,
            Content::Fill(_) | Content::Scatter(_) | Content::Map(_) => false,
        };
        if !(keys.repeat[axis] && joins(&keys.content) && joins(&art.0)) {
            return Err(Error::new(format!(
                "to hand over layer `{layer}`, it and the new art must be `image` or `images` \
                 that repeat along the same axis"
            )));
        }
        let state = &self.stage.layers[index];
        let forwards = keys.velocity[axis] * self.stage.pace(index) <= 0.0;
        let mut stretches = match &state.handover {
            Some(handover) => handover.stretches.clone(),
            None => vec![Stretch {
                content: Arc::new(keys.content.clone()),
                start: f64::NEG_INFINITY,
                corner: 0.0,
            }],
        };
        let [near, far] = self.span_in_view(view, index, axis);
        stretches.retain(|stretch| stretch.start < far);
        stretches.drain(..stretches.partition_point(|stretch| stretch.start <= near) - 1);
        stretches[0].start = f64::NEG_INFINITY;

        let pose = Pose::new(&self.stage, index, &self.framing(&self.stage, view));
        let own_unit = pose.transform(0).unit[axis];
        let transform = |content| LayerTransform::new(&pose, content, 0);
        let edge_of = |old: &Stretch, beyond: f64| {
            let transform = LayerTransform::new(&pose, &old.content, 0);
            let ratio = transform.unit[axis] / own_unit;
            let from = (beyond - old.corner) / ratio;
            old.corner
                + ratio * tile_edge(&old.content, &transform, state.seed, axis, from, forwards)
        };
        let content = art.0.clone();
        if forwards {
            let edge = edge_of(&stretches[stretches.len() - 1], far);
            stretches.push(Stretch { content, start: edge, corner: edge });
        } else {
            let (edge, new) = (edge_of(&stretches[0], near), transform(&art.0));
            let period = (new.tile[axis] + new.gap[axis]) * new.unit[axis] / own_unit;
            stretches[0].start = edge;
            stretches
                .insert(0, Stretch { content, start: f64::NEG_INFINITY, corner: edge - period });
        }
        self.stage.layers[index].handover = Some(Handover { axis, stretches, forwards });
        Ok(())
    }

    /// Whether the art that `layer` was last handed is all that `view` shows of it. It is also
    /// true of a layer that was never handed over.
    pub fn is_handed_over(&self, view: &View, layer: &str) -> Result<bool, Error> {
        let index = self.scene().layer_index(layer)?;
        let Some(handover) = &self.stage.layers[index].handover else { return Ok(true) };
        let [near, far] = self.span_in_view(view, index, handover.axis);
        let stretches = &handover.stretches;
        Ok(match handover.forwards {
            true => stretches[stretches.len() - 1].start <= near,
            false => stretches[1].start >= far,
        })
    }

    /// From where to where along `axis` the view shows a layer, in the units of a [`Stretch`].
    fn span_in_view(&self, view: &View, layer: usize, axis: usize) -> [f64; 2] {
        let pose = Pose::new(&self.stage, layer, &self.framing(&self.stage, view));
        let [top, bottom] = [0, pose.layer.bands.count - 1].map(|band| {
            let transform = pose.transform(band);
            pose.flat_view().map(|corner| transform.position(axis, corner[axis]))
        });
        // So far out that the view has no width left in these numbers, it must still have some.
        let near = top[0].min(bottom[0]);
        [near, top[1].max(bottom[1]).max(near.next_up())]
    }
}
