//! The frames of an image file: counting them without decoding, and timing them.

use std::sync::Arc;

use crankie_core::{Error, Image, Picture, Sprite};

/// The decoded frames of a file, each with its seconds. There is at least one.
pub(crate) struct Frames(Vec<(Arc<Image>, f64)>);

impl Frames {
    pub fn still(image: Arc<Image>) -> Self {
        Self(vec![(image, 1.0 / Sprite::DEFAULT_FPS)])
    }

    /// Many files give no delay, and count on browsers to show such frames for 0.1 s.
    pub fn timed(mut frames: Vec<(Arc<Image>, f64)>) -> Result<Self, String> {
        for (_, seconds) in frames.iter_mut().filter(|(_, seconds)| (0.0..0.0105).contains(seconds))
        {
            *seconds = 0.1;
        }
        if frames.is_empty() { Err("has no frames".into()) } else { Ok(Self(frames)) }
    }

    #[cfg(feature = "atlas")]
    pub fn first(&self) -> &Arc<Image> {
        &self.0[0].0
    }

    pub fn sprite(&self) -> Result<Sprite, Error> {
        let frame = |(image, seconds): &(Arc<Image>, f64)| {
            (Arc::new(Picture::whole(image.clone())), *seconds)
        };
        Sprite::animated(self.0.iter().map(frame).collect())
    }
}

/// The frames of an Aseprite tag in playing order. One that `bounces` comes back without repeating its ends.
#[cfg(any(feature = "atlas", feature = "aseprite"))]
pub(crate) fn tag_frames(
    range: std::ops::RangeInclusive<usize>,
    reverse: bool,
    bounces: bool,
) -> Vec<usize> {
    let mut frames: Vec<usize> = range.collect();
    if reverse {
        frames.reverse();
    }
    for back in (1..frames.len() - 1).rev().filter(|_| bounces) {
        frames.push(frames[back]);
    }
    frames
}

/// Whether a file is a GIF, APNG or WebP of more than one frame. It decodes nothing, so a host that
/// decodes images itself can choose between [`provide_image`](crate::Loader::provide_image) and
/// [`provide_frames`](crate::Loader::provide_frames).
pub fn is_animated(bytes: &[u8]) -> bool {
    frame_count(bytes) > 1
}

/// How many frames a file has. What is damaged is left to the decoder to report.
pub(crate) fn frame_count(bytes: &[u8]) -> usize {
    let mut count = 0;
    match bytes {
        [b'G', b'I', b'F', ..] => count_gif(bytes, &mut count),
        [0x89, b'P', b'N', b'G', ..] => count_png(bytes, &mut count),
        [b'R', b'I', b'F', b'F', ..] => count_webp(bytes, &mut count),
        _ => None,
    };
    count.max(1)
}

fn count_gif(gif: &[u8], count: &mut usize) -> Option<()> {
    let palette = |flags: u8| if flags & 0x80 == 0 { 0 } else { 6 << (flags & 7) };
    let mut rest = gif.get(13 + palette(*gif.get(10)?)..)?;
    loop {
        let header = match rest.first()? {
            b'!' => 2,
            b',' => {
                *count += 1;
                11 + palette(*rest.get(9)?)
            }
            _ => return None,
        };
        rest = rest.get(header..)?;
        while let length @ 1.. = *rest.first()? {
            rest = rest.get(1 + usize::from(length)..)?;
        }
        rest = &rest[1..];
    }
}

fn count_png(png: &[u8], count: &mut usize) -> Option<()> {
    let mut rest = png.get(8..)?;
    let number = |bytes: &[u8]| Some(u32::from_be_bytes(*bytes.first_chunk()?) as usize);
    while !matches!(rest.get(4..8)?, b"acTL" | b"IDAT") {
        rest = rest.get(12..)?.get(number(rest)?..)?;
    }
    if &rest[4..8] == b"acTL" {
        *count = number(&rest[8..])?;
    }
    None
}

fn count_webp(webp: &[u8], count: &mut usize) -> Option<()> {
    let mut rest = webp.get(12..)?;
    loop {
        *count += usize::from(rest.starts_with(b"ANMF"));
        let length = u32::from_le_bytes(*rest.get(4..)?.first_chunk()?) as usize;
        rest = rest.get(8 + length % 2..)?.get(length..)?;
    }
}
