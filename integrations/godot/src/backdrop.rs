//! The node `CrankieBackdrop`: its properties, its clock and its frames.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use crankie_core::{Backdrop, Error, Param, Scene, Setting, Speed};
use godot::classes::{Engine, RenderingServer};
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};

use crate::files::Watch;
use crate::framing::Framing;
use crate::parts::{CrankieLayers, CrankieSprite, parts_of};
use crate::preload::Preload;
use crate::render::Renderer;
use crate::values::{self, from_param, to_pair};

const PARAMS: &str = "params/";
/// The seconds between two looks at a scene's files.
const WATCH_INTERVAL: f64 = 0.25;

/// An endless scrolling background that fills the viewport, and follows its `Camera2D`.
#[derive(GodotClass)]
#[class(init, tool, base = Node2D)]
pub struct CrankieBackdrop {
    /// A scene file. Unless the game is exported, saving it or its art reloads it with no jump.
    #[export(file = "*.toml,*.json")]
    #[var(set = set_scene)]
    scene: GString,
    /// Whether time passes in the game. It also stops while the node is paused.
    #[export]
    #[init(val = true)]
    playing: bool,
    /// Whether time passes in the editor.
    #[export]
    preview: bool,
    /// A factor on all motion. Changing it makes nothing jump.
    #[export]
    #[var(set = set_speed_scale)]
    #[init(val = 1.0)]
    speed_scale: f64,
    /// The node's units to a scene unit, with the scene's origin at the node. With 0, the scene is
    /// fitted to the viewport by its own `fit` and `align`.
    #[export(range = (0.0, 8.0, 0.01, or_greater))]
    unit_size: f64,
    pub(crate) backdrop: Option<Backdrop>,
    /// The parameters that have been set. Only these are saved.
    params: BTreeMap<String, Param>,
    watch: Watch,
    watched_for: f64,
    pub(crate) preload: Option<Preload>,
    /// The zoom and angle last taken from Godot. At rest, the scene's own hold.
    #[init(val = [1.0, 0.0])]
    followed: [f64; 2],
    renderer: Renderer,
    /// What has gone wrong in a frame, which is said once.
    reported: HashSet<String>,
    base: Base<Node2D>,
}

#[godot_api]
impl INode2D for CrankieBackdrop {
    // Cameras, tweens and physics have all moved by the time of this signal.
    fn enter_tree(&mut self) {
        RenderingServer::singleton()
            .connect("frame_pre_draw", &self.base().callable("_draw_frame"));
    }

    fn exit_tree(&mut self) {
        RenderingServer::singleton()
            .disconnect("frame_pre_draw", &self.base().callable("_draw_frame"));
        self.renderer = Renderer::default();
    }

    fn process(&mut self, seconds: f64) {
        self.watched_for += seconds;
        if self.watched_for >= WATCH_INTERVAL {
            self.watched_for = 0.0;
            if self.watch.has_changed() {
                self.reload();
            }
        }
        let runs = if Engine::singleton().is_editor_hint() { self.preview } else { self.playing };
        if runs && self.backdrop.is_some() {
            self.change(|backdrop| backdrop.step(seconds));
        }
    }

    fn on_get_property_list(&mut self) -> Vec<PropertyInfo> {
        let params = self.backdrop.iter().flat_map(|backdrop| backdrop.scene().params());
        let properties = params.map(|param| {
            let name = format!("{PARAMS}{}", param.name);
            let of_its_type = if param.is_color {
                PropertyInfo::new_export::<Color>
            } else {
                PropertyInfo::new_export::<f64>
            };
            let usage = match self.params.contains_key(&param.name) {
                true => PropertyUsageFlags::DEFAULT,
                false => PropertyUsageFlags::EDITOR,
            };
            PropertyInfo { usage, ..of_its_type(&name) }
        });
        properties.collect()
    }

    fn on_get(&self, property: StringName) -> Option<Variant> {
        let property = property.to_string();
        self.backdrop.as_ref()?.param(property.strip_prefix(PARAMS)?).ok().map(from_param)
    }

    fn on_set(&mut self, property: StringName, value: Variant) -> bool {
        let property = property.to_string();
        let name = property.strip_prefix(PARAMS);
        name.map(|name| self.override_param(name, &value, 0.0)).is_some()
    }

    fn on_property_get_revert(&self, property: StringName) -> Option<Variant> {
        self.params.get(property.to_string().strip_prefix(PARAMS)?).map(|_| Variant::nil())
    }
}

#[godot_api]
impl CrankieBackdrop {
    #[func]
    fn set_scene(&mut self, path: GString) {
        let (scene, watch) = self.load(&path.to_string());
        self.backdrop = None;
        if let Some(scene) = scene {
            self.begin(Backdrop::new(scene));
        }
        self.adopt(path, watch);
    }

    #[func]
    fn set_speed_scale(&mut self, factor: f64) {
        if self.backdrop.is_none() || self.change(|it| it.set_speed(factor, Speed::default())) {
            self.speed_scale = factor;
        }
    }

    /// Reads the scene's files again. Nothing jumps, and if they are broken the old scene plays on.
    #[func]
    fn reload(&mut self) -> bool {
        let path = self.scene.to_string();
        let loaded = if path.is_empty() { None } else { self.watch.load(&path) };
        let succeeded = loaded.is_some();
        match (loaded, &mut self.backdrop) {
            (Some(scene), Some(backdrop)) => backdrop.reload(scene),
            (Some(scene), None) => self.begin(Backdrop::new(scene)),
            (None, _) => {}
        }
        self.scene_changed();
        succeeded
    }

    #[func]
    fn _draw_frame(&mut self) {
        self.renderer.begin_frame();
        let drawn = if self.backdrop.is_some() { self.draw_parts() } else { Ok(()) };
        if let Err(error) = drawn.and(self.advance_preload())
            && self.reported.insert(error.to_string())
        {
            godot_error!("{}: {error}", self.base().get_path());
        }
        self.renderer.end_frame();
    }
}

impl CrankieBackdrop {
    /// Applies `change`, or says in Godot's output why it cannot.
    pub(crate) fn change(
        &mut self,
        change: impl FnOnce(&mut Backdrop) -> Result<(), Error>,
    ) -> bool {
        let outcome = self.backdrop.as_mut().ok_or_else(no_scene).and_then(change);
        // The editor draws only when something has changed.
        self.base_mut().queue_redraw();
        self.answer(outcome).is_some()
    }

    /// Reads something of the backdrop as its viewport shows it now.
    pub(crate) fn query<T: Default>(
        &mut self,
        read: impl FnOnce(&mut Backdrop, &Framing) -> Result<T, Error>,
    ) -> T {
        let framing = self.follow();
        let outcome =
            framing.and_then(|at| read(self.backdrop.as_mut().ok_or_else(no_scene)?, &at));
        self.answer(outcome).unwrap_or_default()
    }

    pub(crate) fn answer<T>(&self, outcome: Result<T, Error>) -> Option<T> {
        outcome.inspect_err(|error| godot_error!("{}: {error}", self.base().get_name())).ok()
    }

    pub(crate) fn override_param(&mut self, name: &str, value: &Variant, ramp: f64) -> bool {
        let Some(value) = self.answer(values::param(value)) else { return false };
        // It waits for a scene that is still broken.
        if self.backdrop.is_some() && !self.change(|it| it.set(Setting::Param(name, value), ramp)) {
            return false;
        }
        match value {
            Some(value) => self.params.insert(name.to_owned(), value),
            None => self.params.remove(name),
        };
        true
    }

    /// Gives a new scene what the node has been set to.
    pub(crate) fn prepare(&self, backdrop: &mut Backdrop) {
        self.answer(backdrop.set_speed(self.speed_scale, Speed::default()));
        for (name, &value) in &self.params {
            // It may lack those of the scene before.
            backdrop.set_param(name, value).ok();
        }
    }

    /// The scene at `path`, which may have been preloaded, and its files.
    pub(crate) fn load(&mut self, path: &str) -> (Option<Arc<Scene>>, Watch) {
        let preloaded = self.preload.as_mut().filter(|preload| preload.is_of(path));
        if let Some((Some(scene), watch)) = preloaded.map(Preload::wait) {
            return (Some(scene), watch.clone());
        }
        let mut watch = Watch::default();
        (if path.is_empty() { None } else { watch.load(path) }, watch)
    }

    /// Makes `path` the node's `scene`, once the backdrop shows it.
    pub(crate) fn adopt(&mut self, path: GString, watch: Watch) {
        self.preload.take_if(|preload| preload.is_of(&path.to_string()));
        (self.scene, self.watch) = (path, watch);
        self.scene_changed();
    }

    fn scene_changed(&mut self) {
        self.reported.clear();
        self.base_mut().notify_property_list_changed();
        self.base_mut().queue_redraw();
    }

    fn begin(&mut self, mut backdrop: Backdrop) {
        self.prepare(&mut backdrop);
        (self.backdrop, self.followed) = (Some(backdrop), [1.0, 0.0]);
    }

    fn follow(&mut self) -> Result<Framing, Error> {
        let node = self.to_gd().upcast();
        let backdrop = self.backdrop.as_mut().ok_or_else(no_scene)?;
        let framing = Framing::new(&node, backdrop.scene(), self.unit_size)?;
        let (Framing { offset: [x, y], zoom, angle, .. }, before) = (framing, self.followed);
        backdrop.set_camera_offset(x, y)?;
        if zoom != before[0] {
            backdrop.set(Setting::Zoom((zoom != 1.0).then_some(zoom)), 0.0)?;
        }
        if angle != before[1] {
            backdrop.set(Setting::CameraAngle((angle != 0.0).then_some(angle)), 0.0)?;
        }
        self.followed = [zoom, angle];
        Ok(framing)
    }

    /// Makes some of the preloaded scene's textures, for the camera of the one that plays.
    fn advance_preload(&mut self) -> Result<(), Error> {
        let Some(scene) = self.preload.as_mut().and_then(Preload::poll) else { return Ok(()) };
        let made = self.backdrop.clone().map_or(Ok(false), |mut after_cut| {
            after_cut.fade_to(&Backdrop::new(scene), 0.0)?;
            let view = self.follow()?.view;
            self.renderer.preload(&after_cut, &view)
        });
        if let Some(preload) = &mut self.preload {
            preload.is_uploading = matches!(made, Ok(true));
        }
        made.map(drop)
    }

    /// Draws all that it can, and gives the last error.
    fn draw_parts(&mut self) -> Result<(), Error> {
        let Framing { view, node_from_view, target_from_view, .. } = self.follow()?;
        let this: Gd<Node2D> = self.to_gd().upcast();
        let (Some(backdrop), mut outcome) = (&self.backdrop, Ok(())) else { return Ok(()) };

        let mut runs = vec![(0, this.clone())];
        for part in
            parts_of::<CrankieLayers>(&this.clone().upcast(), |it| it.bind().backdrop.clone())
        {
            let name = part.bind().first_layer.to_string();
            match backdrop.scene().layer_index(&name) {
                Ok(first) => runs.push((first, part.upcast())),
                Err(_) if name.is_empty() => {}
                Err(error) => outcome = Err(error),
            }
        }
        runs.sort_by_key(|(first, _)| *first);
        for (index, (first, node)) in runs.iter().enumerate() {
            let layers = *first..runs.get(index + 1).map_or(usize::MAX, |(next, _)| *next);
            if !layers.is_empty() {
                let drawn = self
                    .renderer
                    .draw(node, target_from_view, |it| it.list(backdrop, &view, layers));
                outcome = drawn.and(outcome);
            }
        }

        let view_from_world =
            (this.get_global_transform_with_canvas() * node_from_view).affine_inverse();
        for part in parts_of::<CrankieSprite>(&this.upcast(), |it| it.bind().backdrop.clone()) {
            let (name, frame) = (part.bind().sprite.to_string(), part.bind().frame as usize);
            let pixel = to_pair(view_from_world * part.get_global_transform_with_canvas().origin);
            if !name.is_empty() {
                let drawn = self.renderer.draw(&part.upcast(), target_from_view, |it| {
                    it.sprite(
                        backdrop,
                        &view,
                        &name,
                        backdrop.from_screen(&view, None, pixel)?,
                        frame,
                    )
                });
                outcome = drawn.and(outcome);
            }
        }
        outcome
    }
}

pub(crate) fn no_scene() -> Error {
    Error::new("no scene is loaded")
}
