//! Nodes that draw parts of a backdrop elsewhere in the tree, so that others can stand between.

use godot::prelude::*;

/// Every part is in this group, where its backdrop finds it.
pub const GROUP: &str = "_crankie_parts";

/// Draws the layers of a `CrankieBackdrop` from `first_layer` on, up to those of the next such node.
#[derive(GodotClass)]
#[class(init, tool, base = Node2D)]
pub struct CrankieLayers {
    /// The backdrop. If empty, it is this node's parent or sibling.
    #[export]
    pub backdrop: NodePath,
    /// The name of the backmost layer to draw here.
    #[export]
    pub first_layer: GString,
    base: Base<Node2D>,
}

/// Draws one of a `CrankieBackdrop`'s sprites at the scene's scale, with its top left at this node.
#[derive(GodotClass)]
#[class(init, tool, base = Node2D)]
pub struct CrankieSprite {
    /// The backdrop. If empty, it is this node's parent or sibling.
    #[export]
    pub backdrop: NodePath,
    /// The name of a sprite, an atlas frame or an image of the scene.
    #[export]
    pub sprite: GString,
    /// Frames count from 0, and wrap round.
    #[export]
    pub frame: u32,
    base: Base<Node2D>,
}

#[godot_api]
impl INode2D for CrankieLayers {
    fn enter_tree(&mut self) {
        self.base_mut().add_to_group(GROUP);
    }
}

#[godot_api]
impl INode2D for CrankieSprite {
    fn enter_tree(&mut self) {
        self.base_mut().add_to_group(GROUP);
    }
}

/// The parts of one kind that belong to `backdrop`.
pub fn parts_of<T: Inherits<Node>>(
    backdrop: &Gd<Node>,
    path: impl Fn(&Gd<T>) -> NodePath,
) -> Vec<Gd<T>> {
    let belongs = |part: &Gd<T>| {
        let (path, node) = (path(part), part.clone().upcast::<Node>());
        let found =
            if path.is_empty() { nearest_backdrop(&node) } else { node.get_node_or_null(&path) };
        found.as_ref() == Some(backdrop)
    };
    let all = backdrop.get_tree().get_nodes_in_group(GROUP);
    all.iter_shared().filter_map(|node| node.try_cast().ok()).filter(belongs).collect()
}

fn nearest_backdrop(part: &Gd<Node>) -> Option<Gd<Node>> {
    let parent = part.get_parent()?;
    let siblings = (0..parent.get_child_count()).filter_map(|index| parent.get_child(index));
    std::iter::once(parent.clone()).chain(siblings).find(|node| node.is_class("CrankieBackdrop"))
}
