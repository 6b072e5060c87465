//! Finds what an artist would otherwise find in the running game.

mod cost;
mod edges;
mod finding;
mod heat_map;
mod holes;
mod joins;
mod probe;
mod samples;
mod subject;
mod text;
mod unseen;

use std::fmt;

use crankie::spec::SceneSpec;
use crankie::{Assets, Backdrop, Error, Scene, View};
use serde::Serialize;

use crate::canvas::Canvas;
use crate::parallel;
use crate::wording::counted;
pub use cost::Cost;
pub use finding::{Finding, Gap, Place};
pub use heat_map::HEAT_LEGEND;
pub use joins::Join;
use probe::Probe;
pub use samples::Ranges;
use samples::Sample;
use subject::Subject;
pub use text::CutText;

/// What may be set.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The output that the cost is counted for. Default: the scene's own.
    pub size: Option<[u32; 2]>,
    /// Where a game takes the camera.
    pub ranges: Ranges,
}

/// All that was found. It prints as the command's report.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// Edges that touch and do not meet, and hairlines.
    pub seams: Vec<Finding<Join>>,
    /// Places where the art runs out.
    pub gaps: Vec<Finding<Gap>>,
    /// Text that does not fit some screens.
    pub cut_off: Vec<Finding<CutText>>,
    /// Layers that change no pixel.
    pub unseen: Vec<Finding>,
    /// What is too much for a cheap phone.
    pub costly: Vec<Finding>,
    /// What the first frame takes.
    #[serde(flatten)]
    pub cost: Cost,
}

/// Checks a scene as written, with its art.
pub fn check(spec: &SceneSpec, assets: &Assets, options: &Options) -> Result<Report, Error> {
    let backdrop = Backdrop::new(Scene::new(spec, assets.clone())?);
    let [width, height] = options.size.unwrap_or(backdrop.scene().default_output());
    let view = View::new(width, height)?;
    let subject = Subject::new(spec, assets)?;
    // On a floor, a list of pictures may have been joined into one.
    let flat =
        subject.variant(|spec| spec.layers.iter_mut().for_each(|it| it.perspective = None))?;
    let (seams, cost) =
        parallel::join(|| joins::find(spec, flat.scene()), || Cost::new(&backdrop, view));
    let samples = samples::all(subject.scene(), &options.ranges, cost.quads);
    let probe = &mut Probe::default();
    let seams = joins::keep_visible(seams, flat.scene(), &subject, &samples, probe)?;

    let start = Sample::default();
    let designed = subject.as_designed(&start)?;
    let mut edges = edges::Edges::new(&subject, &designed, probe)?;
    let mut holes = holes::Holes::default();
    let mut texts = text::Texts::new(&subject);
    let mut unseen = unseen::Unseen::new(spec);
    for shot in subject.shots(&samples) {
        let shot = shot?;
        edges.look(&subject, &shot, probe)?;
        holes.look(&shot, probe);
        texts.look(&shot);
        unseen.look(&subject, &shot, probe)?;
    }
    unseen.look(&subject, &designed, probe)?;
    Ok(Report {
        seams,
        gaps: holes.finding(spec).into_iter().chain(edges.findings(spec)).collect(),
        cut_off: texts.findings(spec),
        unseen: unseen.findings(spec, subject.scene()),
        costly: cost.findings(spec),
        cost,
    })
}

impl Report {
    /// A close-up of each seam, in the order of the findings.
    pub fn seam_picture(&self) -> Canvas {
        joins::close_ups(&self.seams)
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fn list<T>(
            f: &mut fmt::Formatter<'_>,
            kind: &str,
            all: &[Finding<T>],
        ) -> Result<usize, fmt::Error> {
            all.iter().try_for_each(|one| writeln!(f, "{kind}: {}\n  {}", one.message, one.fix))?;
            Ok(all.len())
        }
        let count = list(f, "seam", &self.seams)?
            + list(f, "gap", &self.gaps)?
            + list(f, "cut off", &self.cut_off)?
            + list(f, "unseen", &self.unseen)?
            + list(f, "cost", &self.costly)?;
        let findings = if count == 0 { "No findings".into() } else { counted(count, "finding") };
        write!(f, "{findings}. {}", self.cost)
    }
}
