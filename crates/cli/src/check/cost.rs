//! What the scene costs a host that draws quads.

use anyhow::Result;
use crankie::quads::{Host, Quads};
use crankie::spec::SceneSpec;
use crankie::{Backdrop, View};
use serde::Serialize;

use super::{Finding, label};
use crankie_tools::canvas::{Canvas, Texel};
use crankie_tools::wording::short;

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
pub const LEGEND: &str = "In the heat map, a pixel is drawn: black never, blue once, green twice, \
                          yellow 3 times, orange 4, red 5, white more often.";

/// The cost of the first frame.
#[derive(Serialize)]
pub struct Cost {
    pub size: [u32; 2],
    pub quads: usize,
    /// The area of the quads over that of the output.
    pub overdraw: f64,
    pub texture_bytes: u64,
    /// Why hosts draw nothing, if they do.
    #[serde(skip)]
    refusal: Option<String>,
    #[serde(skip)]
    places: Vec<[u32; 4]>,
    /// The quads, overdraw and texture bytes of each layer, if the whole is costly.
    #[serde(skip)]
    shares: Vec<[f64; 3]>,
}

impl Cost {
    pub fn new(backdrop: &Backdrop, view: View) -> Result<Self> {
        let measure = |layers| {
            let mut quads = Quads::new(Host::default())?;
            let list = quads.list(backdrop, &view, layers);
            let places: Vec<[u32; 4]> = list.quads.iter().map(|quad| quad.dest).collect();
            let (size, overdraw) = (view.size(), short(list.overdraw(&view)));
            let texture_bytes = quads.texture_bytes();
            anyhow::Ok(Self {
                size,
                quads: places.len(),
                overdraw,
                texture_bytes,
                refusal: quads.check_draws().err().map(|error| error.to_string()),
                places,
                shares: Vec::new(),
            })
        };
        let layers = 0..backdrop.scene().layers().len();
        let mut cost = measure(layers.clone())?;
        if cost.excesses().contains(&true) {
            for layer in layers {
                let alone = measure(layer..layer + 1)?;
                cost.shares.push([alone.quads as f64, alone.overdraw, alone.texture_bytes as f64]);
            }
        }
        Ok(cost)
    }

    fn excesses(&self) -> [bool; 3] {
        [self.quads > MANY_QUADS, self.overdraw > MUCH_OVERDRAW, self.texture_bytes > MANY_BYTES]
    }

    pub(super) fn findings(&self, spec: &SceneSpec) -> Vec<Finding> {
        if let Some(refusal) = &self.refusal {
            let message = refusal.clone();
            let fix = "Until then, hosts that draw quads refuse it and draw nothing.".into();
            return vec![Finding { layer: None, message, fix, details: () }];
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
                details: (),
            })
        };
        advice.into_iter().enumerate().filter_map(finding).collect()
    }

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
