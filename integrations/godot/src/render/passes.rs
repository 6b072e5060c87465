//! Blend modes as Godot's render modes, which have no choice of factors.

use crankie_core::quads::{BlendMode, Vertex};

/// One way to draw a batch's colour `s`: a render mode, and what the shader puts out.
pub struct Pass(&'static str, &'static str);

pub const PASSES: [Pass; 5] = [
    Pass("blend_premul_alpha", "s"),
    Pass("blend_disabled", "s"),
    Pass("blend_premul_alpha", "vec4(s.rgb, 0.0)"),
    Pass("blend_mul, unshaded", "vec4(s.rgb + 1.0 - s.a, 1.0)"),
    Pass("blend_mul, unshaded", "vec4(1.0 - s.rgb, 1.0)"),
];

/// The longest run that is searched for overlaps, so that the search stays linear.
const MAX_DISJOINT_QUADS: usize = 64;

impl Pass {
    pub fn code(&self) -> String {
        let (Self(mode, output), body) = (self, include_str!("batch.gdshader"));
        let head = format!("shader_type canvas_item;\nrender_mode skip_vertex_transform, {mode};");
        format!("{head}\n{}", body.replace("OUTPUT", output))
    }
}

/// The indices into [`PASSES`] that give `blend`. `screen` darkens by 1 − s, and then adds s.
pub fn passes_of(blend: BlendMode) -> &'static [usize] {
    match blend {
        BlendMode::Normal => &[0],
        BlendMode::Opaque => &[1],
        BlendMode::Add => &[2],
        BlendMode::Multiply => &[3],
        BlendMode::Screen => &[4, 2],
    }
}

/// How many of the first `vertices` two passes can take at once: those of quads that do not overlap.
pub fn disjoint_run(vertices: &[Vertex]) -> usize {
    let mut boxes: Vec<[[f32; 2]; 2]> = Vec::new();
    for quad in vertices.chunks(4).take(MAX_DISJOINT_QUADS) {
        let new = [0, 1].map(|axis| {
            let along = quad.iter().map(|corner| corner.position[axis]);
            [along.clone().fold(f32::MAX, f32::min), along.fold(f32::MIN, f32::max)]
        });
        let meets =
            |old: &[[f32; 2]; 2]| (0..2).all(|a| old[a][0] < new[a][1] && new[a][0] < old[a][1]);
        if boxes.iter().any(meets) {
            break;
        }
        boxes.push(new);
    }
    4 * boxes.len()
}
