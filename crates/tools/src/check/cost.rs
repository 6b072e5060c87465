//! What the scene costs a host that draws quads.

use std::fmt;
use std::ops::Range;

use bytesize::ByteSize;
use crankie::quads::{Capabilities, Tessellator};
use crankie::spec::SceneSpec;
use crankie::{Backdrop, Error, View};
use serde::Serialize;

use super::finding::{Finding, label};
use super::heat_map;
use crate::canvas::Canvas;
use crate::wording::{counted, short};

/// Past these, a background alone takes much of a cheap phone's frame or memory.
const MANY_QUADS: usize = 2000;
const MUCH_OVERDRAW: f64 = 4.0;
const MANY_BYTES: u64 = 128_000_000;

/// The cost of the first frame. If hosts refuse the scene, it has no figures.
#[derive(Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Cost {
    /// The output that it is counted for.
    pub size: [u32; 2],
    /// How many quads are drawn.
    pub quads: Option<usize>,
    /// The area of the quads over that of the output.
    pub overdraw: Option<f64>,
    /// The memory that the textures take.
    pub texture_bytes: Option<u64>,
    /// Why hosts draw nothing, if they do.
    #[serde(skip)]
    refusal: Option<Error>,
    #[serde(skip)]
    corners: Vec<[[f32; 2]; 4]>,
    /// The figures of each layer alone, if the whole is costly.
    #[serde(skip)]
    shares: Vec<[f64; 3]>,
}

impl Cost {
    pub(super) fn new(backdrop: &Backdrop, view: View) -> Self {
        let count = backdrop.scene().layers().len();
        let measure = |tessellator: &mut _, layers| {
            Self::of_layers(tessellator, backdrop, view, layers).unwrap_or_else(|error| Self {
                size: view.size(),
                refusal: Some(error),
                ..Self::default()
            })
        };
        let new = || Tessellator::new(Capabilities::default()).expect("the defaults are valid");
        let mut tessellator = new();
        let mut cost = measure(&mut tessellator, 0..count);
        let excesses @ [.., has_many_bytes] = cost.excesses();
        if count == 1 {
            cost.shares = vec![cost.figures()];
        } else if excesses.contains(&true) {
            for layer in 0..count {
                // Only a new one tells a layer's own textures, but it has to look at them again.
                if has_many_bytes {
                    tessellator = new();
                }
                cost.shares.push(measure(&mut tessellator, layer..layer + 1).figures());
            }
        }
        cost
    }

    fn of_layers(
        tessellator: &mut Tessellator,
        backdrop: &Backdrop,
        view: View,
        layers: Range<usize>,
    ) -> Result<Self, Error> {
        let data = tessellator.list(backdrop, &view, layers)?;
        let corners: Vec<_> = (0..data.quad_count()).map(|quad| data.corners(quad)).collect();
        Ok(Self {
            size: view.size(),
            quads: Some(corners.len()),
            overdraw: Some(short(data.overdraw(&view))),
            texture_bytes: Some(tessellator.texture_bytes()),
            corners,
            ..Self::default()
        })
    }

    fn figures(&self) -> [f64; 3] {
        let bytes = self.texture_bytes.map(|bytes| bytes as f64);
        [self.quads.map(|quads| quads as f64), self.overdraw, bytes].map(Option::unwrap_or_default)
    }

    fn excesses(&self) -> [bool; 3] {
        let [quads, overdraw, bytes] = self.figures();
        [quads > MANY_QUADS as f64, overdraw > MUCH_OVERDRAW, bytes > MANY_BYTES as f64]
    }

    pub(super) fn findings(&self, spec: &SceneSpec) -> Vec<Finding> {
        if let Some(refusal) = &self.refusal {
            let fix = "Until then, hosts that draw quads refuse it.";
            return vec![Finding::new(None, refusal.to_string(), fix, ())];
        }
        let advice = [
            (
                format!("{MANY_QUADS} quads"),
                "Use fewer `bands`, or scatter fewer and larger pictures.",
            ),
            (
                format!("{MUCH_OVERDRAW} screens of overdraw"),
                "Merge layers that move alike, and make nearly solid art solid and nearly clear art clear.",
            ),
            (
                format!("{} MB of textures", MANY_BYTES / 1_000_000),
                "Use smaller pictures with a larger `scale`, or narrower ones that repeat.",
            ),
        ];
        let finding = |(kind, (limit, fix)): (usize, (String, &str))| {
            let share = |&layer: &usize| self.shares[layer][kind];
            let layer = (0..self.shares.len()).max_by(|a, b| share(a).total_cmp(&share(b)))?;
            let message =
                format!("a frame takes over {limit}; alone, {} takes the most", label(spec, layer));
            self.excesses()[kind].then(|| Finding::new(Some(layer), message, fix, ()))
        };
        advice.into_iter().enumerate().filter_map(finding).collect()
    }

    /// How often each pixel is drawn, in the colours of [`HEAT_LEGEND`](super::HEAT_LEGEND).
    pub fn heat_map(&self) -> Canvas {
        heat_map::draw(self.size, &self.corners)
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [width, height] = self.size;
        let (Some(quads), Some(overdraw), Some(bytes)) =
            (self.quads, self.overdraw, self.texture_bytes)
        else {
            return write!(f, "At {width}×{height} it is too much for hosts that draw quads.");
        };
        write!(
            f,
            "At {width}×{height} it takes {}, {overdraw:.2} screens of overdraw and {} of textures.",
            counted(quads, "quad"),
            ByteSize(bytes).display().si(),
        )
    }
}
