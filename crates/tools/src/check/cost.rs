//! What the scene costs a host that draws quads.

use std::fmt;
use std::ops::Range;

use bytesize::ByteSize;
use crankie::quads::{Host, Quads};
use crankie::spec::SceneSpec;
use crankie::{Backdrop, Error, View};
use serde::Serialize;

use super::finding::{Finding, label};
use crate::canvas::{Canvas, Texel};
use crate::wording::{counted, short};

/// Past these, a background alone takes much of a cheap phone's frame or memory.
const MANY_QUADS: usize = 2000;
const MUCH_OVERDRAW: f64 = 4.0;
const MANY_BYTES: u64 = 128_000_000;

/// The colours of the heat map, by how often a pixel is drawn.
const HEAT: [Texel; 7] = [
    [0, 0, 0, 255],
    [30, 60, 170, 255],
    [30, 170, 90, 255],
    [240, 220, 50, 255],
    [245, 140, 30, 255],
    [220, 40, 40, 255],
    [255, 255, 255, 255],
];
/// What the colours of [`Cost::heat_map`] mean.
pub const HEAT_LEGEND: &str = "In the heat map, a pixel is drawn: black never, blue once, green twice, \
                          yellow 3 times, orange 4, red 5, white more often.";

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
    places: Vec<[u32; 4]>,
    /// The figures of each layer alone, if the whole is costly.
    #[serde(skip)]
    shares: Vec<[f64; 3]>,
}

impl Cost {
    pub(super) fn new(backdrop: &Backdrop, view: View) -> Self {
        let measure = |layers| {
            Self::of_layers(backdrop, view, layers).unwrap_or_else(|error| Self {
                size: view.size(),
                refusal: Some(error),
                ..Self::default()
            })
        };
        let layers = 0..backdrop.scene().layers().len();
        let mut cost = measure(layers.clone());
        if cost.excesses().contains(&true) {
            cost.shares = layers.map(|layer| measure(layer..layer + 1).figures()).collect();
        }
        cost
    }

    fn of_layers(backdrop: &Backdrop, view: View, layers: Range<usize>) -> Result<Self, Error> {
        let mut quads = Quads::new(Host::default())?;
        let list = quads.list(backdrop, &view, layers);
        let places: Vec<[u32; 4]> = list.quads.iter().map(|quad| quad.dest).collect();
        let overdraw = Some(short(list.overdraw(&view)));
        quads.check_draws()?;
        Ok(Self {
            size: view.size(),
            quads: Some(places.len()),
            overdraw,
            texture_bytes: Some(quads.texture_bytes()),
            places,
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
            let message = refusal.to_string();
            let fix = "Until then, hosts that draw quads refuse it.".into();
            return vec![Finding { layer: None, message, fix, edits: Vec::new(), details: () }];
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
            self.excesses()[kind].then(|| Finding {
                layer: Some(layer),
                message,
                fix: fix.into(),
                edits: Vec::new(),
                details: (),
            })
        };
        advice.into_iter().enumerate().filter_map(finding).collect()
    }

    /// How often each pixel is drawn, in the colours of [`HEAT_LEGEND`].
    pub fn heat_map(&self) -> Canvas {
        let mut map = Canvas::new(self.size, [0; 4]);
        for &[left, top, width, height] in &self.places {
            for y in top..top + height {
                for [count, ..] in &mut map.row_from([left, y])[..width as usize] {
                    *count = count.saturating_add(1);
                }
            }
        }
        map.texels
            .iter_mut()
            .for_each(|texel| *texel = HEAT[usize::from(texel[0]).min(HEAT.len() - 1)]);
        map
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
