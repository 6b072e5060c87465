//! Keeps the prepared forms of pictures from frame to frame.

mod bitmaps;

use std::sync::{Arc, Weak};

use crankie_core::backend::{Axis, Scaling};
use crankie_core::resample::MAX_CELLS_PER_PIXEL;
use crankie_core::{Filter, Picture, View};
use rustc_hash::FxHashMap;

use super::bitmap::Bitmap;
use super::builder::BitmapBuilder;
use super::cells::Cells;
use super::pace::{Pace, cost};
use super::pages::Pages;
use super::rle_sprite::{RleKey, RleSprite};
use super::texture::{Resolution, Texture, TextureKey};
use crate::target::Order;

/// A form makes way for a new one once its picture was in this many draws without it.
const DRAWS_TO_GO_STALE: u64 = 6;
/// How often the forms of dropped pictures are looked for, in draws, if no new picture comes.
const DRAWS_TO_SWEEP: u64 = 16;

/// Past this many bytes the cache starts afresh, as a short scene can ask for one large image in
/// thousands of ways. All of a scene's images fit.
const MAX_BYTES: usize = 3 << 29;

/// A picture, prepared for one way of drawing it.
enum Form {
    Bitmap(Arc<Bitmap>),
    Unfinished(Box<BitmapBuilder>),
    /// A bitmap of one copy that is not worth making yet, and the draws that have wanted it.
    Wanted([Cells; 2], u32),
    Texture(TextureKey, Arc<Texture>),
    Sprite(Arc<RleSprite>),
}

/// The forms of one picture.
struct Entry {
    /// Held weakly, it keeps its address from being used again.
    picture: Weak<Picture>,
    /// The last draw that it was in, and how many it was in.
    last_draw: u64,
    uses: u64,
    /// Each with the value of `uses` when it was last wanted.
    forms: Vec<(Form, u64)>,
}

#[derive(Default)]
pub struct Cache {
    entries: FxHashMap<usize, Entry>,
    /// The bytes of the forms, or more if some were dropped since the last sweep.
    bytes: usize,
    draw: u64,
    last_sweep: u64,
    height: u32,
    pub pace: Pace,
}

impl Cache {
    pub fn begin_draw(&mut self, view: &View, zoom: f64, is_fading: bool) {
        self.pace.begin_draw(view.size(), zoom, is_fading);
        (self.draw, self.height) = (self.draw + 1, view.size()[1]);
        if self.draw - self.last_sweep >= DRAWS_TO_SWEEP {
            self.sweep();
        }
    }

    /// Begins a draw that only prepares. It returns the pace of the scene in play, to be put back.
    pub fn begin_preload(&mut self, view: &View) -> Pace {
        (self.draw, self.height) = (self.draw + 1, view.size()[1]);
        std::mem::replace(&mut self.pace, Pace::preloading())
    }

    /// The texture that suits a picture along `axes`, however it is turned.
    pub fn fitted_texture(
        &mut self,
        picture: &Arc<Picture>,
        axes: &[Axis; 2],
        (filter, scaling): (Filter, Scaling),
        order: Order,
    ) -> Arc<Texture> {
        if filter != Filter::Nearest
            && scaling == Scaling::Fixed
            && let Some(exact) = TextureKey::exact(axes, filter, order)
            && (self.find_texture(picture, &exact).is_some() || self.pace.may_scale())
        {
            return self.texture(picture, &exact);
        }
        self.texture(picture, &TextureKey::halved(axes, [max_step(filter); 2], order))
    }

    pub fn texture(&mut self, picture: &Arc<Picture>, key: &TextureKey) -> Arc<Texture> {
        self.find_texture(picture, key).unwrap_or_else(|| {
            let parent = key.parent().map(|parent| self.texture(picture, &parent));
            let make = || match parent {
                Some(parent) => Texture::halved(&parent, key),
                None => Texture::new(picture, key),
            };
            self.add(picture, make, |texture| Form::Texture(*key, texture))
        })
    }

    pub fn sprite(&mut self, picture: &Arc<Picture>, key: RleKey, lanes: usize) -> Arc<RleSprite> {
        let found = self.find(picture, |form| match form {
            Form::Sprite(sprite) if sprite.key == key => Some(sprite.clone()),
            _ => None,
        });
        found.unwrap_or_else(|| {
            self.add(picture, || RleSprite::new(picture, key, lanes), Form::Sprite)
        })
    }

    /// Whether it may hold too much.
    pub fn is_full(&self) -> bool {
        self.bytes > MAX_BYTES
    }

    /// Forgets everything if it holds too much, and says whether it did.
    pub fn shed(&mut self) -> bool {
        if self.is_full() {
            self.sweep();
        }
        let excessive = self.is_full();
        if excessive {
            (self.entries, self.bytes) = Default::default();
        }
        excessive
    }

    fn find_texture(&mut self, picture: &Arc<Picture>, key: &TextureKey) -> Option<Arc<Texture>> {
        self.find(picture, |form| match form {
            Form::Texture(own, texture) if own == key => Some(texture.clone()),
            _ => None,
        })
    }

    /// The first that `pick` makes of a picture's forms.
    fn find<T>(&mut self, picture: &Arc<Picture>, pick: impl Fn(&Form) -> Option<T>) -> Option<T> {
        let entry = self.entries.get_mut(&Arc::as_ptr(picture).addr())?;
        entry.uses += u64::from(std::mem::replace(&mut entry.last_draw, self.draw) != self.draw);
        entry
            .forms
            .iter_mut()
            .find_map(|(form, wanted)| pick(form).inspect(|_| *wanted = entry.uses))
    }

    /// Makes a new form, after letting go of what it may take the place of.
    fn add<T>(
        &mut self,
        picture: &Arc<Picture>,
        make: impl FnOnce() -> T,
        wrap: impl FnOnce(Arc<T>) -> Form,
    ) -> Arc<T> {
        self.tidy(picture);
        let made = Arc::new(make());
        let form = wrap(made.clone());
        self.pace.work += cost::STORE * (form.bytes() / 4);
        self.keep(picture, form);
        made
    }

    /// Lets go of dropped pictures, and of the stale forms of this one.
    fn tidy(&mut self, picture: &Arc<Picture>) {
        if self.last_sweep != self.draw {
            self.sweep();
        }
        let Entry { forms, uses, .. } = self.entry(picture);
        forms.retain(|(form, wanted)| *uses - wanted < DRAWS_TO_GO_STALE || form.lasts());
    }

    fn keep(&mut self, picture: &Arc<Picture>, form: Form) {
        self.bytes += form.bytes();
        let entry = self.entry(picture);
        entry.forms.push((form, entry.uses));
    }

    fn entry(&mut self, picture: &Arc<Picture>) -> &mut Entry {
        self.entries.entry(Arc::as_ptr(picture).addr()).or_insert_with(|| Entry {
            picture: Arc::downgrade(picture),
            last_draw: self.draw,
            uses: 0,
            forms: Vec::new(),
        })
    }

    fn sweep(&mut self) {
        self.last_sweep = self.draw;
        self.entries.retain(|_, entry| entry.picture.strong_count() > 0);
        let forms = self.entries.values().flat_map(|entry| &entry.forms);
        self.bytes = forms.map(|(form, _)| form.bytes()).sum();
    }
}

/// The most cells to a pixel in a texture that serves a range of scales.
pub fn max_step(filter: Filter) -> f64 {
    if filter == Filter::Nearest { f64::INFINITY } else { MAX_CELLS_PER_PIXEL }
}

impl Form {
    fn bytes(&self) -> usize {
        match self {
            Self::Bitmap(bitmap) => bitmap.bytes().len(),
            Self::Unfinished(builder) => builder.bitmap.bytes().len(),
            Self::Wanted(..) => 0,
            Self::Texture(_, texture) => 4 * texture.pixels.len(),
            Self::Sprite(sprite) => 4 * sprite.pixels.capacity(),
        }
    }

    /// Halved copies stay: a zoom comes back to them, and they add up to little.
    fn lasts(&self) -> bool {
        let halved = |cells: &Cells| cells.size.log2().fract() == 0.0 && cells.phase == 0.0;
        match self {
            Self::Bitmap(bitmap) => bitmap.pages == Pages::ALL && bitmap.cells.iter().all(halved),
            Self::Unfinished(_) | Self::Wanted(..) => false,
            Self::Texture(key, _) => matches!(key.resolution, Resolution::Halved(_)),
            Self::Sprite(sprite) => sprite.key.zoom == [1; 2],
        }
    }
}
