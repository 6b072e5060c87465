//! WebP, MP4 and WebM, encoded by the user's own `ffmpeg`.

mod planes;

use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use anyhow::{Context, Result, anyhow, bail};
use crankie_tools::encode::{Footage, Pass, Survey};

use self::planes::Planes;
use super::raw;
use crate::cleanup::Cleanup;

/// What [`Planes`] holds. Some versions of ffmpeg take this from the frames, others from the options.
const COLOR_TAGS: &str = "-vf setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv \
    -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv";

/// A format that `ffmpeg` writes for us.
#[derive(Clone, Copy, PartialEq)]
pub enum Codec {
    /// Animated WebP, with alpha.
    Webp,
    /// H.264 in MP4, which ignores alpha.
    Mp4,
    /// VP9 in WebM, with alpha.
    Webm,
}

impl Codec {
    /// The size of the video for frames of `size`. Players need an MP4's sides even.
    pub fn size(self, size: [u32; 2]) -> [u32; 2] {
        size.map(|side| if self == Self::Mp4 { side.next_multiple_of(2) } else { side })
    }
}

/// What a user may set.
#[derive(Clone, Copy)]
pub struct Settings {
    /// From 0, the smallest file, to 100, the best picture.
    pub quality: u8,
    /// The encoder's threads, if not its own choice.
    pub threads: Option<u16>,
}

/// Streams the frames through `ffmpeg` into `path`.
pub fn write(
    footage: &mut dyn Footage,
    codec: Codec,
    settings: Settings,
    path: &Path,
) -> Result<()> {
    let size @ [width, height] = codec.size(footage.size());
    let planes = match codec {
        Codec::Webp => None,
        Codec::Mp4 => Some(Planes::new(size, false)),
        Codec::Webm => Some(Planes::new(size, !Survey::of(footage).is_opaque())),
    };
    let mut command = Command::new("ffmpeg");
    command
        .args("-hide_banner -loglevel error -xerror -f rawvideo".split(' '))
        .args(["-pixel_format", planes.as_ref().map_or("rgba", Planes::name)])
        .args([
            "-video_size",
            &format!("{width}x{height}"),
            "-framerate",
            &footage.fps().to_string(),
        ])
        .args(["-i", "pipe:0"])
        .args(output_options(footage, codec, settings.quality).split(' '));
    if let Some(threads) = settings.threads {
        command.args(["-threads", &threads.to_string()]);
    }
    // An absolute path cannot be taken for an option or a protocol.
    command.arg(std::path::absolute(path)?);
    feed(command, |input| match planes {
        Some(planes) => write_planes(footage, planes, input),
        None => raw::write(footage, input),
    })
}

fn write_planes(
    footage: &mut dyn Footage,
    mut planes: Planes,
    out: &mut dyn Write,
) -> io::Result<()> {
    let width = footage.size()[0] as usize;
    for (done, number) in (1..).zip(footage.numbers()) {
        out.write_all(planes.convert(footage.frame(number), width))?;
        footage.progress(Pass::Encode, done);
    }
    Ok(())
}

fn output_options(footage: &mut dyn Footage, codec: Codec, quality: u8) -> String {
    let rate_factor =
        |worst: f32, best: f32| (worst + (best - worst) * f32::from(quality) / 100.0).round();
    match codec {
        Codec::Mp4 => {
            let factor = rate_factor(45.0, 12.0);
            // Looking ahead the usual 40 frames takes most of the encoder's memory.
            format!(
                "{COLOR_TAGS} -c:v libx264 -crf {factor} -rc-lookahead 15 -movflags +faststart -f mp4"
            )
        }
        Codec::Webm => {
            let factor = rate_factor(63.0, 15.0);
            format!(
                "{COLOR_TAGS} -c:v libvpx-vp9 -crf {factor} -b:v 0 -row-mt 1 -cpu-used 4 -f webm"
            )
        }
        Codec::Webp => {
            // Art of few colours is smaller without loss, and lossy coding would smear it.
            let coding = if quality == 100 || Survey::of(footage).has_few_colors() {
                "-lossless 1".to_owned()
            } else {
                format!("-quality {quality}")
            };
            format!("-pix_fmt bgra -c:v libwebp_anim {coding} -loop 0 -f webp")
        }
    }
}

/// Runs `command` with what `send` writes on its standard input.
fn feed(mut command: Command, send: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let started =
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn();
    let mut child = started.map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => anyhow!(
            "WebP, MP4 and WebM need ffmpeg, which is not on the PATH; install it, or write .gif or .apng"
        ),
        _ => anyhow!(error).context("cannot start ffmpeg"),
    })?;
    let (mut input, mut errors) =
        child.stdin.take().zip(child.stderr.take()).context("ffmpeg has no pipes")?;
    #[cfg(target_os = "linux")]
    raw::widen_pipe(&input);

    let child = Arc::new(Mutex::new(child));
    let doomed = Arc::clone(&child);
    let _stop = Cleanup::new(move || {
        let mut child = doomed.lock().unwrap_or_else(PoisonError::into_inner);
        _ = child.kill().and_then(|()| child.wait());
    });

    let listener = thread::spawn(move || {
        let mut said = Vec::new();
        _ = errors.read_to_end(&mut said);
        String::from_utf8_lossy(&said).into_owned()
    });
    let sent = send(&mut input);
    drop(input);
    let said = listener.join().unwrap_or_default();
    let status = child.lock().unwrap_or_else(PoisonError::into_inner).wait()?;
    // Some versions exit with 0 after failing to finish the file; at this log level they are silent otherwise.
    if !status.success() || said.contains("Error") {
        bail!("ffmpeg failed ({status})\n{}", said.trim_end());
    }
    sent.map_err(|_| anyhow!("ffmpeg stopped before it had read every frame\n{}", said.trim_end()))
}
