//! Frames as batches of textured quads. The batches, vertices and rectangles are the core's own.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use crankie_core::quads::{
    Alpha, Batch, Capabilities, DrawData, GLSL_FRAGMENT, Geometry, Rectangle, Tessellator,
    TextureId, Vertex,
};
use crankie_core::{Color, Error};

use crate::error::{Failure, attempt, succeeds};
use crate::pointers::{given, text};
use crate::textures::NewTextures;
use crate::{CrankieBackdrop, CrankieTexture};

/// An `end` for a range of layers that goes on to the frontmost one.
pub const CRANKIE_ALL_LAYERS: u32 = 0x7fff_ffff;

/// The `texture` of a batch of rectangles that reads the scratch canvas, which is then cleared.
pub const CRANKIE_SCRATCH: u32 = 0x7fff_ffff;
const _: () = assert!(CRANKIE_SCRATCH == TextureId::SCRATCH.0);

/// What a host can do. Start from all zeros, which describes a usual GPU and always will.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct CrankieCapabilities {
    /// The longest side of a texture, at least 64. 0 means 4096.
    pub max_texture_size: u32,
    /// No batch crosses a multiple of this many quads, at most 16384. 0 means 8192.
    pub max_batch_quads: u32,
    /// The bits `1 << CrankieBlendMode` of the modes that it cannot draw.
    pub missing_blends: u32,
    /// It draws `rectangles`, and not triangles.
    pub rectangles: bool,
    /// It wants pixels and colours with straight alpha, not premultiplied.
    pub straight_alpha: bool,
    /// It can fade a quad but not tint it, so tints and haze go into the textures.
    pub cannot_tint: bool,
    /// It ignores `added`, so haze goes into the textures.
    pub cannot_add_color: bool,
    /// It turns blending off for opaque batches, so solid parts are worth batches of their own.
    pub splits_solid: bool,
    /// It builds textures from their `passes`, as it must if its images are external.
    pub makes_textures: bool,
}

/// One draw. Everything in it lasts until the next call on its `CrankieTessellator`.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct CrankieDrawData {
    /// Textures to create first. Each is listed once, and never changes.
    pub textures: *const CrankieTexture,
    /// How many there are: none in a steady frame.
    pub texture_count: u32,
    /// The draw calls, back to front.
    pub batches: *const Batch,
    /// How many there are.
    pub batch_count: u32,
    /// Four for each quad, clockwise, unless the host draws `rectangles`.
    pub vertices: *const Vertex,
    /// One for each quad, if the host draws `rectangles`.
    pub rectangles: *const Rectangle,
    /// How many quads there are.
    pub quad_count: u32,
    /// 0, 1, 2, 0, 2, 3, then 4, 5, 6, 4, 6, 7 and so on: the triangles of any batch, counted from
    /// its first vertex. They are the same in every draw.
    pub indices: *const u16,
    /// How many there are: six for each of `max_batch_quads`, or none with `rectangles`.
    pub index_count: u32,
    /// The pixels that the scratch canvas must have, or zeros if no batch uses it.
    pub scratch_size: [u32; 2],
}

/// Textures to destroy. The list lasts until the next call on its `CrankieTessellator`.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct CrankieDropped {
    /// Their ids, which later textures may take.
    pub ids: *const u32,
    /// How many there are.
    pub count: u32,
}

/// Turns frames into batches, and keeps track of their textures. One serves all backdrops on a
/// canvas or a GPU context. If the context is lost, make a new one.
pub struct CrankieTessellator {
    core: Tessellator,
    textures: NewTextures,
}

/// A tessellator for a host with these `capabilities`, or with null for a usual GPU.
#[unsafe(no_mangle)]
pub extern "C" fn crankie_tessellator_new(
    capabilities: Option<&CrankieCapabilities>,
) -> Option<Box<CrankieTessellator>> {
    attempt(|| {
        let host = capabilities.copied().unwrap_or_default();
        let (core, textures) =
            (Tessellator::new(host.into())?, NewTextures::new(host.makes_textures));
        Ok(Box::new(CrankieTessellator { core, textures }))
    })
}

/// Frees a tessellator. The host destroys the textures that it still has. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn crankie_tessellator_free(tessellator: Option<Box<CrankieTessellator>>) {
    drop(tessellator);
}

/// Fails if the scene uses a blend mode that the host lacks, as listing it would.
#[unsafe(no_mangle)]
pub extern "C" fn crankie_tessellator_check(
    tessellator: Option<&CrankieTessellator>,
    backdrop: Option<&CrankieBackdrop>,
) -> bool {
    succeeds(|| {
        let scene = given(backdrop, "backdrop")?.playing.scene();
        Ok(given(tessellator, "tessellator")?.core.capabilities().check(scene)?)
    })
}

/// Sets whether what solid parts hide is left out, as it is at first. Turn it off while the host
/// fades a whole draw by its own means.
#[unsafe(no_mangle)]
pub extern "C" fn crankie_tessellator_set_occlusion(
    tessellator: Option<&mut CrankieTessellator>,
    occlusion: bool,
) -> bool {
    succeeds(|| core(tessellator).map(|core| core.set_occlusion(occlusion)))
}

/// Multiplies every layer of later draws by a colour in straight alpha.
#[unsafe(no_mangle)]
pub extern "C" fn crankie_tessellator_set_color(
    tessellator: Option<&mut CrankieTessellator>,
    red: u8,
    green: u8,
    blue: u8,
    alpha: u8,
) -> bool {
    succeeds(|| core(tessellator).map(|core| core.set_color(Color([red, green, blue, alpha]))))
}

/// Starts a frame, and reads the textures to destroy. Call it once before a frame's draws. No
/// texture that the previous frame drew is dropped.
#[unsafe(no_mangle)]
pub extern "C" fn crankie_tessellator_begin_frame(
    tessellator: Option<&mut CrankieTessellator>,
    dropped: Option<&mut MaybeUninit<CrankieDropped>>,
) -> bool {
    succeeds(|| {
        let (tessellator, dropped) =
            (given(tessellator, "tessellator")?, given(dropped, "dropped")?);
        tessellator.textures.clear();
        let ids = tessellator.core.begin_frame();
        dropped.write(CrankieDropped { ids: ids.as_ptr().cast(), count: ids.len() as u32 });
        Ok(())
    })
}

/// Lists the layers from `start` up to, but without, `end` in the backdrop's view. The scene's
/// `background`, and any scene that a cross-fade is covering, go with layer 0.
#[unsafe(no_mangle)]
pub extern "C" fn crankie_tessellator_list(
    tessellator: Option<&mut CrankieTessellator>,
    backdrop: Option<&CrankieBackdrop>,
    start: u32,
    end: u32,
    data: Option<&mut MaybeUninit<CrankieDrawData>>,
) -> bool {
    succeeds(|| {
        let CrankieBackdrop { playing, view, .. } = given(backdrop, "backdrop")?;
        draw(tessellator, data, &|core| core.list(playing, view, start as usize..end as usize))
    })
}

/// Lists `frame` of the sprite called `name`, with its top left at the world point `x`, `y`. Frames
/// count from 0, and wrap round.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crankie_tessellator_sprite(
    tessellator: Option<&mut CrankieTessellator>,
    backdrop: Option<&CrankieBackdrop>,
    name: *const c_char,
    x: f64,
    y: f64,
    frame: u32,
    data: Option<&mut MaybeUninit<CrankieDrawData>>,
) -> bool {
    succeeds(|| {
        let CrankieBackdrop { playing, view, .. } = given(backdrop, "backdrop")?;
        let name = unsafe { text(name, "name") }?;
        draw(tessellator, data, &|core| core.sprite(playing, view, name, [x, y], frame as usize))
    })
}

/// Lists some of the textures that `backdrop` will need in its view, as a draw with no batches. Call
/// it in each frame before a cut to that scene, until it lists none: the cut then stalls no frame.
#[unsafe(no_mangle)]
pub extern "C" fn crankie_tessellator_preload(
    tessellator: Option<&mut CrankieTessellator>,
    backdrop: Option<&CrankieBackdrop>,
    data: Option<&mut MaybeUninit<CrankieDrawData>>,
) -> bool {
    succeeds(|| {
        let CrankieBackdrop { playing, view, .. } = given(backdrop, "backdrop")?;
        draw(tessellator, data, &|core| core.preload(playing, view))
    })
}

/// Takes back the last draw, for a host that could not make its textures. The host frees those that
/// it did make, and they are all listed again when they are next needed.
#[unsafe(no_mangle)]
pub extern "C" fn crankie_tessellator_cancel(tessellator: Option<&mut CrankieTessellator>) -> bool {
    succeeds(|| core(tessellator).map(Tessellator::cancel))
}

/// The fragment shader for batches, in GLSL ES 1.00 with no `#version`. It reads the sampler `art`
/// and the varyings `v_uv`, `v_color` and `v_added`, at full precision. With `PLAIN` defined, it
/// is the shorter one for a `plain` batch.
#[unsafe(no_mangle)]
pub extern "C" fn crankie_glsl_fragment() -> *const c_char {
    const TEXT: [u8; GLSL_FRAGMENT.len() + 1] = {
        let mut text = [0; _];
        text.split_at_mut(GLSL_FRAGMENT.len()).0.copy_from_slice(GLSL_FRAGMENT.as_bytes());
        text
    };
    let text: &'static [u8] = &TEXT;
    text.as_ptr().cast()
}

impl From<CrankieCapabilities> for Capabilities {
    fn from(host: CrankieCapabilities) -> Self {
        let mut it = Self::default();
        if host.max_texture_size != 0 {
            it.max_texture_size = host.max_texture_size;
        }
        if host.max_batch_quads != 0 {
            it.max_batch_quads = host.max_batch_quads;
        }
        it.blends = std::array::from_fn(|mode| host.missing_blends >> mode & 1 == 0);
        it.geometry = if host.rectangles { Geometry::Rectangles } else { Geometry::Triangles };
        it.alpha = if host.straight_alpha { Alpha::Straight } else { Alpha::Premultiplied };
        it.tints = !host.cannot_tint;
        it.adds_color = !host.cannot_add_color;
        it.splits_solid = host.splits_solid;
        it
    }
}

fn core(tessellator: Option<&mut CrankieTessellator>) -> Result<&mut Tessellator, Failure> {
    Ok(&mut given(tessellator, "tessellator")?.core)
}

fn draw(
    tessellator: Option<&mut CrankieTessellator>,
    place: Option<&mut MaybeUninit<CrankieDrawData>>,
    list: &dyn Fn(&mut Tessellator) -> Result<DrawData<'_>, Error>,
) -> Result<(), Failure> {
    let (CrankieTessellator { core, textures }, place) =
        (given(tessellator, "tessellator")?, given(place, "data")?);
    let data = list(core)?;
    let textures = match textures.describe(data.textures) {
        Ok(textures) => textures,
        Err(why) => {
            core.cancel();
            return Err(why.into());
        }
    };
    place.write(CrankieDrawData {
        textures: textures.as_ptr(),
        texture_count: textures.len() as u32,
        batches: data.batches.as_ptr(),
        batch_count: data.batches.len() as u32,
        vertices: data.vertices.as_ptr(),
        rectangles: data.rectangles.as_ptr(),
        quad_count: data.quad_count() as u32,
        indices: data.indices.as_ptr(),
        index_count: data.indices.len() as u32,
        scratch_size: data.scratch_size,
    });
    Ok(())
}
