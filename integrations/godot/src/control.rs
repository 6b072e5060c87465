//! What a script can change and read. A call that fails says why in Godot's output, changes
//! nothing, and returns false or zero.

use crankie_core::{Backdrop, Error, Setting, Speed};
use godot::prelude::*;

use crate::backdrop::{CrankieBackdrop, no_scene};
use crate::preload::Preload;
use crate::values::{color, from_pair, from_param, named, number, optional, pair, to_pair};

#[godot_api(secondary)]
impl CrankieBackdrop {
    /// Lets time pass, for a game that turns `playing` off and keeps the clock itself.
    #[func]
    fn step(&mut self, seconds: f64) -> bool {
        self.change(|it| it.step(seconds))
    }

    /// Shows the frame at this time as the scene is written. Ramps and fades finish.
    #[func]
    fn seek(&mut self, seconds: f64) -> bool {
        self.change(|it| it.seek(seconds))
    }

    /// Multiplies one layer's motion, with no jump. `speed_scale` does so for all.
    #[func]
    fn set_layer_speed(
        &mut self,
        layer: String,
        factor: f64,
        #[opt(default = 0.0)] ramp: f64,
    ) -> bool {
        self.change(|it| it.set_speed(factor, Speed { layer: Some(&layer), ramp }))
    }

    /// Sets a parameter to a number or a colour, evenly over `ramp` seconds. Here and in the other
    /// setters, null restores what the scene has written.
    #[func]
    fn set_param(&mut self, name: String, value: Variant, #[opt(default = 0.0)] ramp: f64) -> bool {
        self.override_param(&name, &value, ramp)
    }

    /// Moves the scene's camera, in scene units. The movement of a `Camera2D` adds to it.
    #[func]
    fn set_camera(&mut self, position: Variant, #[opt(default = 0.0)] ramp: f64) -> bool {
        self.apply(pair(&position).map(Setting::Camera), ramp)
    }

    /// Zooms about the middle of the view, until a `Camera2D`'s zoom changes.
    #[func]
    fn set_zoom(&mut self, zoom: Variant, #[opt(default = 0.0)] ramp: f64) -> bool {
        self.apply(number(&zoom).map(Setting::Zoom), ramp)
    }

    /// Turns the camera clockwise, in degrees, until a `Camera2D`'s rotation changes.
    #[func]
    fn set_camera_angle(&mut self, degrees: Variant, #[opt(default = 0.0)] ramp: f64) -> bool {
        self.apply(number(&degrees).map(Setting::CameraAngle), ramp)
    }

    /// Replaces a layer's `opacity`, from 0 to 1.
    #[func]
    fn set_layer_opacity(
        &mut self,
        layer: String,
        opacity: Variant,
        #[opt(default = 0.0)] ramp: f64,
    ) -> bool {
        self.apply(number(&opacity).map(|opacity| Setting::Opacity(&layer, opacity)), ramp)
    }

    /// Replaces a layer's `tint`.
    #[func]
    fn set_layer_tint(
        &mut self,
        layer: String,
        tint: Variant,
        #[opt(default = 0.0)] ramp: f64,
    ) -> bool {
        self.apply(color(&tint).map(|tint| Setting::Tint(&layer, tint)), ramp)
    }

    /// Replaces a layer's `haze`, whose alpha says how far the art is mixed toward it.
    #[func]
    fn set_layer_haze(
        &mut self,
        layer: String,
        haze: Variant,
        #[opt(default = 0.0)] ramp: f64,
    ) -> bool {
        self.apply(color(&haze).map(|haze| Setting::Haze(&layer, haze)), ramp)
    }

    /// Replaces a layer's `offset`, in scene units.
    #[func]
    fn set_layer_offset(
        &mut self,
        layer: String,
        offset: Variant,
        #[opt(default = 0.0)] ramp: f64,
    ) -> bool {
        self.apply(pair(&offset).map(|offset| Setting::Offset(&layer, offset)), ramp)
    }

    /// Shows or hides a layer. A hidden one goes on moving.
    #[func]
    fn set_layer_visible(&mut self, layer: String, visible: Variant) -> bool {
        self.apply(optional(&visible, "a bool").map(|shown| Setting::Visible(&layer, shown)), 0.0)
    }

    /// Replaces the seed of a layer's `scatter` or `shuffle`.
    #[func]
    fn set_layer_seed(&mut self, layer: String, seed: Variant) -> bool {
        self.apply(optional(&seed, "an int").map(|seed| Setting::Seed(&layer, seed)), 0.0)
    }

    /// Gets the scene file at `path` ready over the coming frames, in place of any earlier one.
    /// Setting `scene` to it, `fade_to` and `hand_over` then stall no frame.
    #[func]
    fn preload_scene(&mut self, path: String) -> bool {
        let Some(preload) = Preload::start(&path) else { return false };
        self.preload = Some(preload);
        true
    }

    /// Whether `preload_scene` has nothing left to do.
    #[func]
    fn is_preloaded(&self) -> bool {
        self.preload.as_ref().is_none_or(Preload::is_done)
    }

    /// Cross-fades to the scene file at `path`, which becomes the `scene`.
    #[func]
    fn fade_to(&mut self, path: String, seconds: f64) -> bool {
        let (Some(scene), watch) = self.load(&path) else { return false };
        let mut next = Backdrop::new(scene);
        self.prepare(&mut next);
        let faded = self.change(|it| it.fade_to(&next, seconds));
        if faded {
            self.adopt(GString::from(&path), watch);
        }
        faded
    }

    /// Continues `layer` with `art` from the next tile that is out of view. `art` is a sprite or a
    /// layer of this scene, or of the scene file at `source`.
    #[func]
    fn hand_over(
        &mut self,
        layer: String,
        art: String,
        #[opt(default = "")] source: GString,
    ) -> bool {
        let source = (!source.is_empty()).then(|| self.load(&source.to_string()).0);
        !matches!(source, Some(None))
            && self.query(|it, framing| {
                let art = source.flatten().as_ref().unwrap_or(it.scene()).art(&art)?;
                it.hand_over(&framing.view, &layer, &art).map(|()| true)
            })
    }

    /// Whether the art that `layer` was last handed is all that shows of it.
    #[func]
    fn is_handed_over(&mut self, layer: String) -> bool {
        self.query(|it, framing| it.is_handed_over(&framing.view, &layer))
    }

    /// The scene's time, in seconds.
    #[func]
    fn get_time(&self) -> f64 {
        self.backdrop.as_ref().map_or(0.0, |it| it.time().seconds())
    }

    /// Whether a cross-fade is under way.
    #[func]
    fn is_fading(&self) -> bool {
        self.backdrop.as_ref().is_some_and(Backdrop::is_fading)
    }

    /// The value that a parameter has now.
    #[func]
    fn get_param(&self, name: String) -> Variant {
        let param = self.backdrop.as_ref().ok_or_else(no_scene).and_then(|it| it.param(&name));
        self.answer(param).map(from_param).unwrap_or_default()
    }

    /// The factor that `set_layer_speed` has reached.
    #[func]
    fn get_layer_speed(&mut self, layer: String) -> f64 {
        self.query(|it, _| it.speed(Some(&layer)))
    }

    /// How far its velocity has taken a layer, in the node's units.
    #[func]
    fn get_travelled(&mut self, layer: String) -> Vector2 {
        self.query(|it, at| Ok(from_pair(it.travelled(&layer)?.map(|units| units * at.unit_size))))
    }

    /// The global position at which a point of the scene shows, or one that travels with `layer`.
    #[func]
    fn scene_to_global(&mut self, point: Vector2, #[opt(default = "")] layer: GString) -> Vector2 {
        let (world, layer) = (self.base().get_global_transform(), layer.to_string());
        self.query(|it, at| {
            let pixel = it.to_screen(&at.view, named(&layer), to_pair(point))?;
            Ok(world * at.node_from_view * from_pair(pixel))
        })
    }

    /// The inverse of `scene_to_global`.
    #[func]
    fn global_to_scene(
        &mut self,
        position: Vector2,
        #[opt(default = "")] layer: GString,
    ) -> Vector2 {
        let (world, layer) = (self.base().get_global_transform(), layer.to_string());
        self.query(|it, at| {
            let pixel = (world * at.node_from_view).affine_inverse() * position;
            it.from_screen(&at.view, named(&layer), to_pair(pixel)).map(from_pair)
        })
    }

    /// What the viewport shows of the scene, or of `layer`, in scene units.
    #[func]
    fn get_visible_rect(&mut self, #[opt(default = "")] layer: GString) -> Rect2 {
        self.query(|it, at| {
            let [x, y, width, height] = it.visible_rect(&at.view, named(&layer.to_string()))?;
            Ok(Rect2::new(from_pair([x, y]), from_pair([width, height])))
        })
    }
}

impl CrankieBackdrop {
    fn apply(&mut self, setting: Result<Setting<'_>, Error>, ramp: f64) -> bool {
        self.change(|it| it.set(setting?, ramp))
    }
}
