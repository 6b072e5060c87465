//! `crankie check`: what an artist would otherwise find in the running game.

mod close_ups;
mod cost;
mod gaps;
mod joins;
mod screens;
mod unseen;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use bytesize::ByteSize;
use crankie::assets::shown_path;
use crankie::spec::SceneSpec;
use crankie::{Assets, Backdrop, Loader, Renderer, Scene, View};
use serde::Serialize;

use crate::inputs::protect;
use crate::message::{require, say};
use crate::output::{OutputFile, cannot_write};
use crate::values;
use cost::Cost;
use crankie_tools::canvas::Canvas;
use crankie_tools::{paths::has_extension, wording::counted};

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
    /// Write a picture of each seam, enlarged
    #[arg(long, value_name = "FILE.png")]
    seams: Option<PathBuf>,
    /// Write a heat map of how often each pixel is drawn
    #[arg(long, value_name = "FILE.png", visible_alias = "heat-map")]
    overdraw: Option<PathBuf>,
}

/// Something to put right, with the details that its kind has.
#[derive(Serialize)]
struct Finding<T = ()> {
    /// The index of the layer, if one is at fault.
    layer: Option<usize>,
    message: String,
    /// What to change.
    fix: String,
    #[serde(flatten)]
    details: T,
}

#[derive(Serialize)]
struct Report {
    seams: Vec<Finding<joins::Join>>,
    gaps: Vec<Finding<gaps::Gap>>,
    unseen: Vec<Finding>,
    costly: Vec<Finding>,
    #[serde(flatten)]
    cost: Cost,
}

/// Prints the report. Findings are no failure.
pub fn run(args: Args) -> Result<()> {
    let mut loader = Loader::open(&args.scene)?;
    loader.read_files(|_| {});
    let supplies = loader.supplies()?;
    let spec = loader.spec();
    let scene = Scene::new(spec, supplies.clone()).map_err(|error| loader.explain(&error))?;
    let prepare = |path: &PathBuf| {
        require!(has_extension(path, &["png"]), "{} must end in .png", path.display());
        protect(path, &loader.paths())?;
        Ok((OutputFile::new(path)?, path.clone()))
    };
    require!(args.seams.is_none() || args.seams != args.overdraw, "give each picture its own file");
    let seam_file = args.seams.as_ref().map(prepare).transpose()?;
    let heat_file = args.overdraw.as_ref().map(prepare).transpose()?;

    let [width, height] = args.size.unwrap_or(scene.default_output());
    let view = View::new(width, height).context("give a smaller output with --size")?;
    let mut subject = Subject::new(spec, supplies)?;
    let (seams, cost) =
        rayon::join(|| joins::find(spec, &scene), || Cost::new(&subject.backdrop, view));
    let (cost, (gaps, unseen)) = (cost?, screens::inspect(&mut subject, spec)?);
    let report = Report { seams, gaps, unseen, costly: cost.findings(spec), cost };

    if let Some((file, path)) = seam_file {
        save(close_ups::picture(&report.seams), file, &path)?;
    }
    if let Some((file, path)) = heat_file {
        save(report.cost.heat_map(), file, &path)?;
        say(cost::LEGEND);
    }
    let text = if args.json { serde_json::to_string_pretty(&report)? } else { report.text() };
    Ok(writeln!(std::io::stdout(), "{text}")?)
}

fn save(picture: Canvas, file: OutputFile, path: &Path) -> Result<()> {
    std::fs::write(file.draft(), picture.into_png()).with_context(|| cannot_write(path))?;
    file.commit()
}

impl Report {
    fn text(&self) -> String {
        fn lines<'a, T>(kind: &'a str, all: &'a [Finding<T>]) -> impl Iterator<Item = String> + 'a {
            all.iter().map(move |found| format!("{kind}: {}\n  {}\n", found.message, found.fix))
        }
        let findings = lines("seam", &self.seams).chain(lines("gap", &self.gaps));
        let findings: Vec<String> = findings
            .chain(lines("unseen", &self.unseen))
            .chain(lines("cost", &self.costly))
            .collect();
        let Cost { size: [width, height], quads, overdraw, texture_bytes, .. } = self.cost;
        format!(
            "{}{}. At {width}×{height} it takes {}, {overdraw:.2} screens of overdraw and {} of textures.",
            findings.concat(),
            if findings.is_empty() {
                "No findings".into()
            } else {
                counted(findings.len(), "finding")
            },
            counted(quads, "quad"),
            ByteSize(texture_bytes).display().si(),
        )
    }
}

/// The scene in play, with each layer named by its index so that any can be hidden.
struct Subject {
    backdrop: Backdrop,
    renderer: Renderer,
}

impl Subject {
    fn new(spec: &SceneSpec, supplies: Assets) -> Result<Self> {
        let mut spec = spec.clone();
        (0..).zip(&mut spec.layers).for_each(|(index, layer)| layer.name = Some(index.to_string()));
        Ok(Self {
            backdrop: Backdrop::new(Scene::new(&spec, supplies)?),
            renderer: Renderer::new(),
        })
    }

    /// The present frame, with the `hidden` layers left out.
    fn frame(&mut self, view: View, hidden: &[usize]) -> Result<crankie::Frame> {
        let mut backdrop = self.backdrop.clone();
        hidden.iter().try_for_each(|layer| backdrop.set_visible(&layer.to_string(), false))?;
        let mut frame = crankie::Frame::new(view);
        self.renderer.render(&backdrop, &mut frame.target());
        Ok(frame)
    }
}

/// How messages refer to a layer.
fn label(spec: &SceneSpec, index: usize) -> String {
    let layer = &spec.layers[index];
    let name = layer.name.as_deref().or(layer.image.as_deref().map(shown_path));
    name.map_or(format!("layer[{index}]"), |name| format!("layer[{index}] `{name}`"))
}
