//! `crankie check`: what an artist would otherwise find in the running game.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use crankie::View;
use crankie_tools::check::{HEAT_LEGEND, Options, check};
use crankie_tools::paths::has_extension;

use crate::inputs::protect;
use crate::message::{require, say, wrong_call};
use crate::output::OutputFile;
use crate::{source, values};

/// The arguments of `crankie check`.
#[derive(clap::Args)]
pub struct Args {
    /// The scene file
    scene: PathBuf,
    /// Print the findings and the cost as JSON
    #[arg(long)]
    json: bool,
    /// The output size that the cost is counted for [default: the scene's size]
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    size: Option<[u32; 2]>,
    /// Where a game takes the camera, such as 0..5000,-200..100
    #[arg(long, value_name = "X..X,Y..Y", value_parser = values::area, allow_hyphen_values = true)]
    camera: Option<[[f64; 2]; 2]>,
    /// How far a game zooms, such as 0.5..2
    #[arg(long, value_name = "Z..Z", value_parser = values::range)]
    zoom: Option<[f64; 2]>,
    /// How far a game turns the camera, in degrees, such as -10..10
    #[arg(long, value_name = "A..A", value_parser = values::range, allow_hyphen_values = true)]
    camera_angle: Option<[f64; 2]>,
    /// Write a picture of each seam, enlarged
    #[arg(long, value_name = "FILE.png")]
    seams: Option<PathBuf>,
    /// Write a heat map of how often each pixel is drawn
    #[arg(long, value_name = "FILE.png", visible_alias = "heat-map")]
    overdraw: Option<PathBuf>,
}

/// Prints the report. Findings are no failure.
pub fn run(args: Args) -> Result<()> {
    let mut loader = source::open(&args.scene)?;
    let (assets, scene) = source::build(&mut loader)?;
    let prepare = |path: &PathBuf| {
        require!(has_extension(path, &["png"]), "{} must end in .png", path.display());
        protect(path, &loader.paths())?;
        OutputFile::new(path)
    };
    let seam_file = args.seams.as_ref().map(prepare).transpose()?;
    let heat_file = args.overdraw.as_ref().map(prepare).transpose()?;
    if let (Some(seams), Some(heat)) = (&seam_file, &heat_file) {
        require!(!seams.collides_with(heat), "give each picture its own file");
    }

    let [width, height] = args.size.unwrap_or(scene.default_output());
    View::new(width, height).context("give a smaller output with --size")?;
    let mut options = Options::default();
    options.size = args.size;
    (options.ranges.camera, options.ranges.zoom) = (args.camera, args.zoom);
    options.ranges.camera_angle = args.camera_angle;
    let report = check(loader.spec(), &assets, &options).map_err(wrong_call)?;

    if let Some(file) = seam_file {
        file.write(report.seam_picture().into_png())?;
        file.commit()?;
    }
    if let Some(file) = heat_file {
        file.write(report.cost.heat_map().into_png())?;
        file.commit()?;
        say(HEAT_LEGEND);
    }
    let text = if args.json { serde_json::to_string_pretty(&report)? } else { report.to_string() };
    Ok(writeln!(std::io::stdout(), "{text}")?)
}
