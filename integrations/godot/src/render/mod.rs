//! Hands batches to Godot's `RenderingServer`, each as a canvas item under the node that draws it.

mod passes;

use crankie_core::quads::{
    Batch, BlendMode, Capabilities, DrawData, Tessellator, Texture, TextureTable, Vertex,
};
use crankie_core::{Backdrop, Error, View};
use godot::classes::rendering_server::CanvasItemTextureFilter;
use godot::classes::{CanvasItem, ClassDb, RenderingServer};
use godot::prelude::*;

use passes::{PASSES, disjoint_run, passes_of};

/// `Image.FORMAT_RGBA8`.
const RGBA8: i32 = 5;
/// Godot must not cull an item by its vertices, which are not in the node's space.
const EVERYWHERE: Rect2 = Rect2::new(Vector2::splat(-1e12), Vector2::splat(2e12));

/// Something of the server's, which is freed with this.
struct Owned(Rid);

impl Drop for Owned {
    fn drop(&mut self) {
        RenderingServer::singleton().free_rid(self.0);
    }
}

struct Item {
    canvas_item: Owned,
    material: Owned,
}

/// Draws one backdrop, and keeps its textures.
pub struct Renderer {
    tessellator: Tessellator,
    painter: Painter,
}

#[derive(Default)]
struct Painter {
    items: Vec<Item>,
    items_used: usize,
    shaders: [Option<Owned>; PASSES.len()],
    textures: TextureTable<Owned>,
}

/// Where the batches of one draw go.
struct Surface {
    parent: Rid,
    visibility_layer: u32,
    light_mask: i32,
    target_from_view: Transform2D,
    /// The alpha that Godot will multiply by, as if colours were not premultiplied.
    inherited_alpha: f32,
}

impl Default for Renderer {
    fn default() -> Self {
        let tessellator =
            Tessellator::new(Capabilities::default()).expect("the defaults are valid");
        Self { tessellator, painter: Painter::default() }
    }
}

impl Renderer {
    pub fn begin_frame(&mut self) {
        self.painter.textures.remove(self.tessellator.begin_frame());
        self.painter.items_used = 0;
    }

    /// Draws what `list` gives in the place of `node`, with its `modulate`.
    pub fn draw(
        &mut self,
        node: &Gd<Node2D>,
        target_from_view: Transform2D,
        list: impl FnOnce(&mut Tessellator) -> Result<DrawData<'_>, Error>,
    ) -> Result<(), Error> {
        let inherited_alpha = inherited_alpha(&node.clone().upcast());
        if !node.is_visible_in_tree() || inherited_alpha <= 0.0 {
            return Ok(());
        }
        let own = node.get_self_modulate();
        self.tessellator
            .set_color(crate::values::to_color(own.with_alpha(own.a * inherited_alpha)));
        let on = Surface {
            parent: node.get_canvas_item(),
            visibility_layer: node.get_visibility_layer(),
            light_mask: node.get_light_mask(),
            target_from_view,
            inherited_alpha,
        };
        self.painter.paint(list(&mut self.tessellator)?, &on);
        Ok(())
    }

    /// Makes some of the textures that `backdrop` will need, and says whether there were any.
    pub fn preload(&mut self, backdrop: &Backdrop, view: &View) -> Result<bool, Error> {
        let textures = self.tessellator.preload(backdrop, view)?.textures;
        self.painter.upload(textures);
        Ok(!textures.is_empty())
    }

    pub fn end_frame(&mut self) {
        self.painter.items.truncate(self.painter.items_used);
    }
}

impl Painter {
    fn upload(&mut self, textures: &[Texture]) {
        textures.iter().for_each(|texture| self.textures.insert(texture.id, create(texture)));
    }

    fn paint(&mut self, data: DrawData<'_>, on: &Surface) {
        self.upload(data.textures);
        for batch in data.batches {
            let mut rest = data.vertices_of(batch);
            while !rest.is_empty() {
                let count = match batch.blend {
                    BlendMode::Screen => disjoint_run(rest),
                    _ => rest.len(),
                };
                for &pass in passes_of(batch.blend) {
                    self.add(batch, pass, &rest[..count], &data.indices[..count / 4 * 6], on);
                }
                rest = &rest[count..];
            }
        }
    }

    fn add(
        &mut self,
        batch: &Batch,
        pass: usize,
        vertices: &[Vertex],
        indices: &[u16],
        on: &Surface,
    ) {
        let mut server = RenderingServer::singleton();
        if self.items.len() == self.items_used {
            self.items.push(Item::new(&mut server));
        }
        let Item { canvas_item: Owned(item), material: Owned(material) } =
            self.items[self.items_used];
        let shader = self.shaders[pass].get_or_insert_with(|| {
            let shader = Owned(server.shader_create());
            server.shader_set_code(shader.0, &PASSES[pass].code());
            shader
        });
        let [red, green, blue, _] = batch.added.map(|level| f32::from(level) / 255.0);
        let filter = match batch.smooth {
            true => CanvasItemTextureFilter::LINEAR,
            false => CanvasItemTextureFilter::NEAREST,
        };
        server.material_set_shader(material, shader.0);
        server.material_set_param(material, "added", &Vector3::new(red, green, blue).to_variant());
        server.canvas_item_clear(item);
        server.canvas_item_set_parent(item, on.parent);
        // Behind the node's own children, whose indices start at 0.
        server.canvas_item_set_draw_index(item, i32::MIN + self.items_used as i32);
        server.canvas_item_set_visibility_layer(item, on.visibility_layer);
        server.canvas_item_set_light_mask(item, on.light_mask);
        server.canvas_item_set_modulate(item, Color::WHITE.with_alpha(1.0 / on.inherited_alpha));
        server.canvas_item_set_default_texture_filter(item, filter);

        let point = |vertex: &Vertex| on.target_from_view * Vector2::from_array(vertex.position);
        let color = |&Vertex { color: [r, g, b, a], .. }: &Vertex| Color::from_rgba8(r, g, b, a);
        let indices: PackedInt32Array = indices.iter().map(|&index| i32::from(index)).collect();
        let points: PackedVector2Array = vertices.iter().map(point).collect();
        let colors: PackedColorArray = vertices.iter().map(color).collect();
        let uvs: PackedVector2Array =
            vertices.iter().map(|at| Vector2::from_array(at.uv)).collect();
        server
            .canvas_item_add_triangle_array_ex(item, &indices, &points, &colors)
            .uvs(&uvs)
            .texture(self.textures[batch.texture].0)
            .done();
        self.items_used += 1;
    }
}

impl Item {
    fn new(server: &mut Gd<RenderingServer>) -> Self {
        let (item, material) = (server.canvas_item_create(), server.material_create());
        server.canvas_item_set_material(item, material);
        server.canvas_item_set_custom_rect_ex(item, true).rect(EVERYWHERE).done();
        Self { canvas_item: Owned(item), material: Owned(material) }
    }
}

fn create(texture: &Texture) -> Owned {
    let ([width, height], pixels) = (texture.size, PackedByteArray::from(texture.pixels()));
    let image = ClassDb::singleton().instantiate("Image");
    image.call("set_data", vslice![width, height, false, RGBA8, pixels]);
    Owned(RenderingServer::singleton().call("texture_2d_create", &[image]).to())
}

fn inherited_alpha(node: &Gd<CanvasItem>) -> f32 {
    let parent = node.get_parent().filter(|_| !node.is_set_as_top_level());
    let parent = parent.and_then(|parent| parent.try_cast::<CanvasItem>().ok());
    node.get_modulate().a * parent.map_or(1.0, |parent| inherited_alpha(&parent))
}
