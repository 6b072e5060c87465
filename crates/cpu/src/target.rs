//! The pixels that a renderer draws into.

use crankie_core::backend::Paint;
use crankie_core::{Error, View};

use crate::Pixel;

/// A caller's buffer of four bytes a pixel, with alpha last. It is premultiplied, unless
/// [`Target::straight_alpha`] says otherwise.
#[derive(Debug)]
pub struct Target<'a> {
    /// From the first pixel of the first row to the last pixel of the last.
    pub(crate) bytes: &'a mut [u8],
    pub(crate) stride: usize,
    pub(crate) order: Order,
    pub(crate) is_straight: bool,
    pub(crate) view: View,
}

/// The order of the colour channels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Order {
    #[default]
    Rgba,
    Bgra,
}

impl Order {
    pub fn arrange(self, [red, green, blue, alpha]: Pixel) -> Pixel {
        if self == Self::Bgra { [blue, green, red, alpha] } else { [red, green, blue, alpha] }
    }

    /// Appends `rgba` to `pixels`, in this order.
    pub fn extend(self, pixels: &mut Vec<Pixel>, rgba: &[Pixel]) {
        let swapped = |word: u32| word & 0xff00_ff00 | (word & 0x00ff_00ff).rotate_left(16);
        match self {
            Self::Rgba => pixels.extend_from_slice(rgba),
            Self::Bgra => pixels
                .extend(rgba.iter().map(|&pixel| swapped(u32::from_le_bytes(pixel)).to_le_bytes())),
        }
    }

    pub fn arrange_paint(self, paint: &Paint) -> Paint {
        let mut paint = *paint;
        paint.multiply = self.arrange(paint.multiply);
        if self == Self::Bgra {
            paint.add.reverse();
        }
        paint
    }
}

impl<'a> Target<'a> {
    /// RGBA rows that follow one another with no gap.
    pub fn new(bytes: &'a mut [u8], view: View) -> Result<Self, Error> {
        Self::with_stride(bytes, view, view.size()[0] as usize * 4)
    }

    /// RGBA rows that start `stride` bytes apart. The bytes between rows are left alone.
    pub fn with_stride(bytes: &'a mut [u8], view: View, stride: usize) -> Result<Self, Error> {
        let [width, height] = view.size().map(|side| side as usize);
        if stride < width * 4 {
            let message = format!("a stride of {stride} bytes is too short for {width} pixels");
            return Err(Error::new(message));
        }
        let (needed, given) =
            (stride.saturating_mul(height - 1).saturating_add(width * 4), bytes.len());
        let bytes = bytes.get_mut(..needed).ok_or_else(|| {
            Error::new(format!(
                "{width}×{height} pixels take {needed} bytes, and the buffer has {given}"
            ))
        })?;
        Ok(Self { bytes, stride, order: Order::Rgba, is_straight: false, view })
    }

    /// The same buffer with blue first, as most windows want it.
    pub fn bgra(self) -> Self {
        Self { order: Order::Bgra, ..self }
    }

    /// The same buffer with straight alpha, as image files and pygame hold it. It is converted only
    /// where it shows through.
    pub fn straight_alpha(self) -> Self {
        Self { is_straight: true, ..self }
    }

    /// The output that this buffer holds.
    pub fn view(&self) -> &View {
        &self.view
    }
}

/// An RGBA buffer of its own, aligned for the fastest drawing.
#[derive(Debug)]
pub struct Frame {
    storage: Vec<u8>,
    view: View,
}

const CACHE_LINE: usize = 64;

impl Frame {
    /// A transparent frame.
    pub fn new(view: View) -> Self {
        let [width, height] = view.size().map(|side| side as usize);
        Self { storage: vec![0; width * height * 4 + CACHE_LINE], view }
    }

    /// The output that this frame holds.
    pub fn view(&self) -> &View {
        &self.view
    }

    /// The frame as something to draw into.
    pub fn target(&mut self) -> Target<'_> {
        let (span, stride) = (self.span(), self.view.size()[0] as usize * 4);
        Target {
            bytes: &mut self.storage[span],
            stride,
            order: Order::Rgba,
            is_straight: false,
            view: self.view,
        }
    }

    /// The pixels, row by row from the top.
    pub fn bytes(&self) -> &[u8] {
        &self.storage[self.span()]
    }

    fn span(&self) -> std::ops::Range<usize> {
        let start = self.storage.as_ptr().addr().wrapping_neg() % CACHE_LINE;
        start..start + self.storage.len() - CACHE_LINE
    }
}
