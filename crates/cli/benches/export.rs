//! Times GIF and MP4 export beside ffmpeg on the same frames.
//!
//! ```sh
//! cargo bench -p crankie-cli --bench export -- [SCENE]
//! ```
//!
//! crankie's times include loading and drawing; ffmpeg is handed the finished frames in a file.
//! A relative path starts at `crates/cli`. With no scene, the built-in one is used.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};

const CLIP: &str = "--size 960x540 --fps 30 --duration 10";
const FRAMES: &str = "-f rawvideo -pix_fmt rgba -s 960x540 -r 30 -i frames.raw";
const PALETTE: &str = "-vf split[a][b];[a]palettegen[p];[b][p]paletteuse";
/// The encoder settings that crankie uses, after ffmpeg's quickest conversion to the same matrix.
const H264: &str = "-vf scale=out_color_matrix=bt709 -pix_fmt yuv420p -c:v libx264 -crf 19 -rc-lookahead 15 -movflags +faststart";
const ROUNDS: usize = 3;

fn main() -> Result<()> {
    let scene = std::env::args().skip(1).find(|argument| !argument.starts_with("--"));
    let scene = scene.map(std::path::absolute).transpose()?;
    let folder = tempfile::tempdir()?;
    let folder = folder.path();
    let crankie = |output: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_crankie"));
        command
            .current_dir(folder)
            .arg("render")
            .args(&scene)
            .args(CLIP.split(' '))
            .args(["-o", output]);
        command
    };
    seconds(crankie("-").stdout(std::fs::File::create(folder.join("frames.raw"))?))?;

    for (format, settings) in [("gif", PALETTE), ("mp4", H264)] {
        let names = ["crankie", "ffmpeg"].map(|maker| format!("{maker}.{format}"));
        let mut commands =
            [crankie(&names[0]), ffmpeg(folder, &format!("{FRAMES} {settings} {}", names[1]))];
        let mut times = [f64::INFINITY; 2];
        for turn in (0..2).cycle().take(2 * ROUNDS) {
            times[turn] = times[turn].min(seconds(&mut commands[turn])?);
        }
        let mut sizes = Vec::new();
        for (name, time) in names.iter().zip(times) {
            let megabytes = folder.join(name).metadata()?.len() as f64 / 1e6;
            println!("{name:<12} {time:6.2} s {megabytes:7.2} MB {:6.2} dB", psnr(folder, name)?);
            sizes.push(megabytes);
        }
        println!(
            "{format}: {:.2}x ffmpeg's time, {:.2}x its size\n",
            times[0] / times[1],
            sizes[0] / sizes[1]
        );
    }
    Ok(())
}

fn ffmpeg(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new("ffmpeg");
    command
        .current_dir(folder)
        .args(["-hide_banner", "-nostdin", "-y"])
        .args(arguments.split_whitespace());
    command
}

fn seconds(command: &mut Command) -> Result<f64> {
    let began = Instant::now();
    let output = command.output().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    Ok(began.elapsed().as_secs_f64())
}

/// The peak signal-to-noise ratio in RGB over all frames, paired by number and not by time.
fn psnr(folder: &Path, name: &str) -> Result<f64> {
    let paired = "settb=1/30,setpts=N,scale=in_color_matrix=bt709,format=gbrp";
    let arguments =
        format!("-i {name} {FRAMES} -lavfi [0]{paired}[a];[1]{paired}[b];[a][b]psnr -f null -");
    let log = String::from_utf8(ffmpeg(folder, &arguments).output()?.stderr)?;
    let average = log.split_whitespace().find_map(|word| word.strip_prefix("average:"));
    Ok(average.with_context(|| format!("ffmpeg gave no PSNR:\n{log}"))?.parse()?)
}
