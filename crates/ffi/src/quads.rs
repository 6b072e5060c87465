//! Frames as lists of textured rectangles, for any host that can draw a sprite.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use crankie_core::Blend;
use crankie_core::quads::{Alpha, DrawList, Host, Quad, Quads};

use crate::error::{Failure, attempt, succeeds};
use crate::pointers::{given, text};
use crate::textures::NewTextures;
use crate::{CrankieBackdrop, CrankieTexture};

/// An `end` for `crankie_quads_list` that goes on to the frontmost layer.
pub const CRANKIE_ALL_LAYERS: u32 = 0x7fff_ffff;

/// How a premultiplied source `s` goes over the destination `d`, and OpenGL's factors for it.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CrankieBlend {
    /// `s + d*(1 - sa)`: `ONE`, `ONE_MINUS_SRC_ALPHA`.
    Normal,
    /// `s + d`: `ONE`, `ONE`.
    Add,
    /// `s + d - s*d`: `ONE`, `ONE_MINUS_SRC_COLOR`.
    Screen,
    /// `s*d + d*(1 - sa)`: `DST_COLOR`, `ONE_MINUS_SRC_ALPHA`.
    Multiply,
}

/// What a host can do. All zeros describes a usual GPU.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct CrankieHost {
    /// The longest side of a texture, at least 64. 0 means 4096.
    pub texture_limit: u32,
    /// The bits `1 << CrankieBlend` of the modes that it cannot draw.
    pub missing_blends: u32,
    /// It wants pixels and colours with straight alpha, not premultiplied.
    pub straight_alpha: bool,
    /// It can fade a quad but not tint it, so tints go into the textures.
    pub cannot_tint: bool,
    /// It turns blending off for `solid` quads, so solid parts are worth quads of their own.
    pub splits_solid: bool,
    /// It builds textures from their `sheets`, as it must if its images are external.
    pub makes_textures: bool,
}

/// One rectangle of a texture, drawn to one rectangle of the view.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CrankieQuad {
    /// The `id` of a `CrankieTexture`.
    pub texture: u32,
    /// How it goes over what is there.
    pub blend: CrankieBlend,
    /// x, y, width and height in the view, in whole pixels from the top left.
    pub dest: [u32; 4],
    /// x, y, width and height in the texture, in texels. Fractions matter.
    pub source: [f32; 4],
    /// The same as texture coordinates, flipped already: left, top, right and bottom.
    pub uv: [f32; 4],
    /// RGBA to multiply by, with the host's kind of alpha.
    pub color: [u8; 4],
    /// Whether `source` is mirrored in x, and in y.
    pub flip: [bool; 2],
    /// Whether it may be drawn with blending off. Blending it is right too.
    pub solid: bool,
}

/// One draw. Everything in it lasts until the next call on its `CrankieQuads`.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct CrankieDrawList {
    /// Textures to create first. Each is listed once, and never changes.
    pub textures: *const CrankieTexture,
    /// How many there are: none in a steady frame.
    pub texture_count: u32,
    /// Quads to draw, back to front.
    pub quads: *const CrankieQuad,
    /// How many there are.
    pub quad_count: u32,
}

/// Textures to destroy. The list lasts until the next call on its `CrankieQuads`.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct CrankieDropped {
    /// Their ids, which later textures may take.
    pub ids: *const u32,
    /// How many there are.
    pub count: u32,
}

/// Lists quads and keeps track of their textures. One serves all backdrops on a canvas or a GPU
/// context. If the context is lost, make a new one.
pub struct CrankieQuads {
    lister: Quads,
    shown: Shown,
}

/// What the host has last been shown.
struct Shown {
    textures: NewTextures,
    quads: Vec<CrankieQuad>,
    dropped: Vec<u32>,
}

/// Starts listing for `host`, or with null for a usual GPU.
#[unsafe(no_mangle)]
pub extern "C" fn crankie_quads_new(host: Option<&CrankieHost>) -> Option<Box<CrankieQuads>> {
    attempt(|| {
        let host = host.copied().unwrap_or_default();
        let lister = Quads::new(Host {
            texture_limit: match host.texture_limit {
                0 => Host::default().texture_limit,
                limit => limit,
            },
            alpha: if host.straight_alpha { Alpha::Straight } else { Alpha::Premultiplied },
            tints: !host.cannot_tint,
            blends: std::array::from_fn(|mode| host.missing_blends >> mode & 1 == 0),
            splits_solid: host.splits_solid,
        })?;
        let textures = NewTextures::new(host.makes_textures);
        let shown = Shown { textures, quads: Vec::new(), dropped: Vec::new() };
        Ok(Box::new(CrankieQuads { lister, shown }))
    })
}

/// Frees the lister. The host destroys the textures that it still has. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn crankie_quads_free(quads: Option<Box<CrankieQuads>>) {
    drop(quads);
}

/// Fails if the scene uses a blend mode that the host lacks, as listing it would.
#[unsafe(no_mangle)]
pub extern "C" fn crankie_quads_check(
    quads: Option<&CrankieQuads>,
    backdrop: Option<&CrankieBackdrop>,
) -> bool {
    succeeds(|| {
        let scene = given(backdrop, "backdrop")?.playing.scene();
        Ok(given(quads, "quads")?.lister.host().check(scene)?)
    })
}

/// Sets whether parts that other layers hide are left out, as they are at first. Turn it off while
/// the host fades a whole draw.
#[unsafe(no_mangle)]
pub extern "C" fn crankie_quads_set_hiding(quads: Option<&mut CrankieQuads>, hiding: bool) -> bool {
    succeeds(|| given(quads, "quads").map(|quads| quads.lister.set_hiding(hiding)))
}

/// Starts a frame, and reads the textures to destroy. Call it once before a frame's draws. No
/// texture that the previous frame drew is dropped.
#[unsafe(no_mangle)]
pub extern "C" fn crankie_quads_begin_frame(
    quads: Option<&mut CrankieQuads>,
    dropped: Option<&mut MaybeUninit<CrankieDropped>>,
) -> bool {
    succeeds(|| {
        let (quads, dropped) = (given(quads, "quads")?, given(dropped, "dropped")?);
        let ids = &mut quads.shown.dropped;
        ids.clear();
        ids.extend(quads.lister.begin_frame().iter().map(|id| id.0));
        dropped.write(CrankieDropped { ids: ids.as_ptr(), count: ids.len() as u32 });
        Ok(())
    })
}

/// Lists the layers from `start` up to, but without, `end` in the backdrop's view. The scene's
/// `background`, and any scene that a cross-fade is covering, go with layer 0.
#[unsafe(no_mangle)]
pub extern "C" fn crankie_quads_list(
    quads: Option<&mut CrankieQuads>,
    backdrop: Option<&CrankieBackdrop>,
    start: u32,
    end: u32,
    list: Option<&mut MaybeUninit<CrankieDrawList>>,
) -> bool {
    succeeds(|| {
        let (CrankieQuads { lister, shown }, list) = (given(quads, "quads")?, given(list, "list")?);
        let CrankieBackdrop { playing, view, .. } = given(backdrop, "backdrop")?;
        lister.host().check(playing.scene())?;
        let drawn = shown.draw(lister.list(playing, view, start as usize..end as usize));
        lister.check_draws()?;
        list.write(drawn?);
        Ok(())
    })
}

/// Lists `frame` of the sprite called `name`, with its top left at the world point `x`, `y`. Frames
/// count from 0, and wrap round.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crankie_quads_sprite(
    quads: Option<&mut CrankieQuads>,
    backdrop: Option<&CrankieBackdrop>,
    name: *const c_char,
    x: f64,
    y: f64,
    frame: u32,
    list: Option<&mut MaybeUninit<CrankieDrawList>>,
) -> bool {
    succeeds(|| {
        let (CrankieQuads { lister, shown }, list) = (given(quads, "quads")?, given(list, "list")?);
        let CrankieBackdrop { playing, view, .. } = given(backdrop, "backdrop")?;
        let name = unsafe { text(name, "name") }?;
        let drawn = shown.draw(lister.sprite(playing, view, name, [x, y], frame as usize)?);
        lister.check_draws()?;
        list.write(drawn?);
        Ok(())
    })
}

impl Shown {
    fn draw(&mut self, list: DrawList<'_>) -> Result<CrankieDrawList, Failure> {
        let textures = self.textures.describe(list.textures)?;
        let (texture_count, textures) = (textures.len() as u32, textures.as_ptr());
        self.quads.clear();
        self.quads.extend(list.quads.iter().map(|quad| for_c(quad, &self.textures)));
        let (quads, quad_count) = (self.quads.as_ptr(), self.quads.len() as u32);
        Ok(CrankieDrawList { textures, texture_count, quads, quad_count })
    }
}

fn for_c(quad: &Quad, textures: &NewTextures) -> CrankieQuad {
    CrankieQuad {
        texture: quad.texture.0,
        blend: match quad.blend {
            Blend::Normal => CrankieBlend::Normal,
            Blend::Add => CrankieBlend::Add,
            Blend::Screen => CrankieBlend::Screen,
            Blend::Multiply => CrankieBlend::Multiply,
        },
        dest: quad.dest,
        source: quad.source,
        uv: quad.uv(textures.size(quad.texture)),
        color: quad.color,
        flip: quad.flip,
        solid: quad.solid,
    }
}
