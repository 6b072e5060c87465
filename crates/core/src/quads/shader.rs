//! The shaders that hosts on a GPU share.

use crate::View;

/// The WGSL module that draws batches.
///
/// | Part | Is |
/// |---|---|
/// | `vertex` | the vertex stage |
/// | `fragment`, `fragment_linear`, `fragment_oklab` | for a target that holds sRGB, linear light or Oklab |
/// | group 0 | the texture at binding 0, and its sampler at 1 |
/// | locations 0 to 3 | a [`Vertex`](super::Vertex): `Float32x2`, `Float32x2`, `Unorm8x4`, `Unorm8x4` |
/// | locations 4 and 5 | a [`ClipTransform`], by instance: `Float32x4`, `Float32x3` |
pub const WGSL: &str = include_str!("quads.wgsl");

/// The fragment shader in GLSL ES 1.00, with no `#version`. It reads the sampler `art`, and the
/// varyings `v_uv`, `v_color` and `v_added`. With `PLAIN` defined, it is for a batch that is
/// [`plain`](super::Batch::plain), and reads only `v_uv` of them.
pub const GLSL_FRAGMENT: &str = include_str!("quads.frag");

/// From a view's pixels to clip space.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "bytemuck", derive(bytemuck::Pod, bytemuck::Zeroable))]
pub struct ClipTransform {
    /// The step of one pixel along x, and then that of one along y.
    pub matrix: [f32; 4],
    /// Where the view's top-left goes, and the depth.
    pub offset: [f32; 3],
}

impl ClipTransform {
    /// The transform with which `view` fills the viewport.
    pub fn of_view(view: &View) -> Self {
        let [across, down] = view.size().map(|pixels| 2.0 / pixels as f32);
        Self { matrix: [across, 0.0, 0.0, -down], offset: [-1.0, 1.0, 0.0] }
    }
}
