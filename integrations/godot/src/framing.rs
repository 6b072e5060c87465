//! Turns a node's viewport, with its stretch mode and its `Camera2D`, into a view.

use crankie_core::engine::{Camera, Fitting, tidied};
use crankie_core::{Error, Scene, View};
use godot::classes::Engine;
use godot::prelude::*;

use crate::files::project_settings;
use crate::values::{from_pair, to_pair};

/// What a viewport shows of a backdrop.
#[derive(Clone, Copy)]
pub struct Framing {
    pub view: View,
    /// From the view's pixels to the node's own space, and to the render target's pixels.
    pub node_from_view: Transform2D,
    pub target_from_view: Transform2D,
    /// How far the camera has moved, in scene units.
    pub offset: [f64; 2],
    pub zoom: f64,
    pub angle: f64,
    /// The node's units to a scene unit.
    pub unit_size: f64,
}

impl Framing {
    /// With a `unit_size` of 0, the scene is fitted to the viewport.
    pub fn new(node: &Gd<Node2D>, scene: &Scene, unit_size: f64) -> Result<Self, Error> {
        let viewport = node.get_viewport().ok_or_else(|| Error::new("it is not in the tree"))?;
        let (stretch, camera) =
            (viewport.get_stretch_transform(), node.get_global_transform_with_canvas());
        let target_from_node = stretch * viewport.get_global_canvas_transform() * camera;
        // The editor shows the game's window as a rectangle at the node.
        let in_editor = Engine::singleton().is_editor_hint();
        let (logical, pixels, shown, zoom) = if in_editor {
            (window_size(), window_size(), Transform2D::IDENTITY, 1.0)
        } else {
            let logical = viewport.get_visible_rect().size;
            let zoom = tidied(camera.a.length().max(camera.b.length()).into());
            (logical, (logical * stretch.scale()).round(), target_from_node, zoom)
        };

        let parts = Camera::new(to_pair(pixels), [shown.a, shown.b].map(to_pair), zoom)?;
        let ([width, height], at_rest) = (parts.view.size(), parts.scale / zoom);
        let view = View::new(width, height)?.with_pixel_ratio(at_rest)?;
        let is_fitted = unit_size == 0.0;
        let view = if is_fitted { view } else { view.with_engine_scale(at_rest * unit_size)? };
        let fitting = Fitting::new(scene, &view);
        let unit_size = fitting.scale / at_rest;

        let middle = shown.affine_inverse() * (pixels / 2.0);
        let rest = if is_fitted {
            to_pair(logical / 2.0)
        } else {
            fitting.center.map(|at| at * unit_size)
        };
        let [across, down] = parts.pixel_axes.map(from_pair);
        let node_from_view =
            Transform2D::from_cols(across, down, middle + from_pair(parts.offset_of([0.0; 2])));
        let target_from_view = match parts.is_aligned && !in_editor {
            true => Transform2D::IDENTITY,
            false => target_from_node * node_from_view,
        };
        let offset = [0, 1].map(|axis| (to_pair(middle)[axis] - rest[axis]) / unit_size);
        Ok(Self {
            view,
            node_from_view,
            target_from_view,
            offset,
            zoom,
            angle: parts.angle,
            unit_size,
        })
    }
}

fn window_size() -> Vector2 {
    Vector2::from_array(["width", "height"].map(|side| {
        let name = format!("display/window/size/viewport_{side}");
        project_settings("get_setting", &name).try_to_relaxed().unwrap_or(1.0)
    }))
}
