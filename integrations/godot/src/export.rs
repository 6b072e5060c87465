//! Puts scenes and their art into an exported game. Godot by itself leaves out files that it does
//! not know, and replaces images with textures of its own.

use std::collections::BTreeSet;
use std::fs;

use godot::classes::{EditorExportPlugin, EditorPlugin, IEditorExportPlugin, IEditorPlugin};
use godot::prelude::*;

use crate::files::{bytes_of, on_disk, read};

#[derive(GodotClass)]
#[class(init, tool, internal, base = EditorPlugin)]
struct CrankieEditorPlugin {
    exporter: Option<Gd<CrankieExporter>>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for CrankieEditorPlugin {
    fn enter_tree(&mut self) {
        let exporter = CrankieExporter::new_gd();
        self.base_mut().add_export_plugin(&exporter);
        self.exporter = Some(exporter);
    }

    fn exit_tree(&mut self) {
        if let Some(exporter) = self.exporter.take() {
            self.base_mut().remove_export_plugin(&exporter);
        }
    }
}

#[derive(GodotClass)]
#[class(init, tool, internal, base = EditorExportPlugin)]
struct CrankieExporter {
    base: Base<EditorExportPlugin>,
}

#[godot_api]
impl IEditorExportPlugin for CrankieExporter {
    fn get_name(&self) -> GString {
        "crankie".into()
    }

    // A script may name any scene, so every one in the project goes.
    fn export_begin(&mut self, _features: PackedStringArray, _debug: bool, _to: GString, _: u32) {
        let mut files = BTreeSet::new();
        find_scenes("res://", &mut files);
        for file in files {
            if let Some(bytes) = bytes_of(&file) {
                self.base_mut().add_file(&file, &bytes, false);
            }
        }
    }

    // Godot asks for these only from a plugin that has said that it customises.
    fn customize_resource(&mut self, _: Gd<Resource>, _: GString) -> Option<Gd<Resource>> {
        None
    }

    fn customize_scene(&mut self, _: Gd<Node>, _: GString) -> Option<Gd<Node>> {
        None
    }

    fn get_customization_configuration_hash(&self) -> u64 {
        0
    }
}

/// Adds the scenes within `folder`, and all that they name. It passes over what Godot ignores.
fn find_scenes(folder: &str, files: &mut BTreeSet<String>) {
    let place = on_disk(folder);
    if place.join(".gdignore").exists() {
        return;
    }
    for entry in fs::read_dir(place).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let (path, lowercase) = (format!("{folder}{name}"), name.to_lowercase());
        if name.starts_with('.') {
            continue;
        } else if entry.path().is_dir() {
            find_scenes(&format!("{path}/"), files);
        } else if (lowercase.ends_with(".toml") || lowercase.ends_with(".json"))
            && let Ok((loader, named)) = read(&path)
            && !(loader.spec().layers.is_empty() && named.is_empty())
        {
            files.extend(named.into_iter().chain([path]));
        }
    }
}
