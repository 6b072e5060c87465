//! What drawing an SVG file takes, worked out by walking it as the renderer will.
//!
//! A unit of work is about a nanosecond of one core. The weights were measured on `resvg`.

use crankie_core::limits::PIXEL_BYTES;
use resvg::tiny_skia::{Point, Rect, Transform};
use resvg::usvg::filtra_types::Primitive;
use resvg::usvg::{ClipPath, Group, Image, ImageKind, Node, Paint, Path, Tree};

/// The work for each node that is drawn, for each point of a path, and for each dash.
const NODE: f64 = 8000.0;
const POINT: f64 = 200.0;
const DASH: f64 = 4000.0;
/// For each row that an edge crosses, and for each time that two edges trade places.
const EDGE_ROW: f64 = 50.0;
const CROSSING: f64 = 10.0;
/// For each pixel of a layer of its own, of a clip or a mask, and of a decoded image.
const LAYER: f64 = 4.0;
const MASK: f64 = 15.0;
const DECODE: f64 = 20.0;
/// For each pixel that is filled from a pattern or an image.
const SAMPLE: f64 = 50.0;
/// The renderer draws a path with more dashes than this not at all.
const MAX_DASHES: f64 = 1e6;

const TOO_SLOW: &str = "would take over half a minute to draw, with the scene's other SVG \
    pictures; make it smaller, use fewer filters, masks or patterns, or export it as PNG";
const TOO_LARGE: &str = "needs more than 1 GB to draw; use fewer filters, masks or nested groups";

/// What has been counted so far.
pub(super) struct Estimate {
    /// The work that may still be added.
    work_left: f64,
    pub nodes: u64,
    /// The pixels that are held at one time, at most.
    pub peak: f64,
    /// How far beyond a surface the renderer keeps what a filter may need.
    margin: [f32; 2],
}

/// What a node is drawn on.
#[derive(Clone, Copy)]
struct Surface {
    bounds: Rect,
    transform: Transform,
    /// The pixels of this surface, and of all that wait for it.
    held: f64,
}

/// Refusals go on from the file's name.
type Counted = Result<(), &'static str>;

impl Estimate {
    /// For `tree`, drawn on all of `canvas`. Its work is taken from `budget`, also if it is refused.
    pub fn of(
        tree: &Tree,
        canvas: Rect,
        transform: Transform,
        budget: &mut u64,
    ) -> Result<Self, &'static str> {
        let margin = [2.0 * canvas.width(), 2.0 * canvas.height()];
        let mut estimate = Self { work_left: *budget as f64, nodes: 0, peak: 0.0, margin };
        let nothing = Surface { bounds: canvas, transform, held: 0.0 };
        let surface = estimate.surface(nothing, canvas, 1.0, 0.0)?;
        let counted = estimate.children(tree.root(), surface);
        *budget = estimate.work_left as u64;
        counted.map(|()| estimate)
    }

    fn add(&mut self, work: f64) -> Counted {
        self.work_left -= work;
        if self.work_left >= 0.0 { Ok(()) } else { Err(TOO_SLOW) }
    }

    /// A surface of `bounds` that takes memory for so many `copies`, and `work` for each pixel.
    fn surface(
        &mut self,
        under: Surface,
        bounds: Rect,
        copies: f64,
        work: f64,
    ) -> Result<Surface, &'static str> {
        let held = under.held + copies * area(bounds);
        self.peak = self.peak.max(held);
        if 4.0 * held > PIXEL_BYTES as f64 {
            return Err(TOO_LARGE);
        }
        self.add(work * area(bounds)).map(|()| Surface { bounds, held, ..under })
    }

    fn children(&mut self, group: &Group, surface: Surface) -> Counted {
        group.children().iter().try_for_each(|node| {
            self.nodes += 1;
            self.add(NODE)?;
            match node {
                Node::Group(group) => self.group(group, surface.moved(group.transform())),
                Node::Path(path) if path.is_visible() => self.path(path, surface),
                Node::Image(image) => self.image(image, surface),
                _ => Ok(()),
            }
        })
    }

    fn group(&mut self, group: &Group, surface: Surface) -> Counted {
        if !group.should_isolate() {
            return self.children(group, surface);
        }
        let [x, y] = if group.filters().is_empty() { [0.0; 2] } else { self.margin };
        let visible = || {
            let own = group.layer_bounding_box()?.transform(surface.transform)?.to_rect();
            own.outset(2.0, 2.0)?.intersect(&surface.bounds.outset(x, y)?)
        };
        let Some(bounds) = visible() else { return Ok(()) };
        let copies = if group.filters().is_empty() { 1.0 } else { 4.0 };
        let layer = self.surface(surface, bounds, copies, LAYER)?;
        self.children(group, layer)?;
        for step in group.filters().iter().flat_map(|filter| filter.nodes()) {
            let each = match &step.primitive {
                Primitive::ConvolveMatrix(matrix) => 10.0 + 0.3 * matrix.kernel.len() as f64,
                Primitive::Turbulence(noise) => 6.0 * f64::from(noise.num_octaves.clamp(1, 24)),
                Primitive::Image(root) => self.children(root, layer).map(|()| LAYER)?,
                _ => 10.0 + 5.0 * step.inputs.len() as f64,
            };
            self.add(POINT + each * area(bounds))?;
        }
        for clip in std::iter::successors(group.clip_path(), |clip: &&ClipPath| clip.clip_path()) {
            let sheet = self.surface(layer, bounds, 1.0, MASK)?;
            self.children(clip.root(), sheet.moved(clip.transform()))?;
        }
        for mask in std::iter::successors(group.mask(), |mask| mask.mask()) {
            let sheet = self.surface(layer, bounds, 1.0, MASK)?;
            self.children(mask.root(), sheet)?;
        }
        Ok(())
    }

    fn path(&mut self, path: &Path, surface: Surface) -> Counted {
        let metrics = PathMetrics::of(path.data().points(), surface);
        self.add(POINT * path.data().points().len() as f64)?;
        if let Some(fill) = path.fill() {
            let pixels = metrics.area.min(surface.pixels_in(path.data().bounds()));
            self.add(metrics.scanning)?;
            self.paint(fill.paint(), pixels, surface)?;
        }
        if let Some(stroke) = path.stroke() {
            let (x, y) = surface.transform.get_scale();
            let (scale, width) = (f64::from(x.max(y)), f64::from(stroke.width().get()));
            let period = |lengths: &[f32]| f64::from(lengths.iter().sum::<f32>()) * scale;
            let count = |lengths: &[f32]| metrics.length / period(lengths) * lengths.len() as f64;
            let dashes = stroke.dasharray().map_or(0.0, |lengths| count(lengths) / 2.0);
            let (dashes, width) = (dashes.min(MAX_DASHES), width * scale + 2.0);
            // A stroke has two sides, and one more edge across each of its corners and dashes.
            let ends = dashes + path.data().points().len() as f64;
            let across = ends * width.min(f64::from(surface.bounds.height()));
            self.add(DASH * dashes + 2.0 * metrics.scanning + EDGE_ROW * across)?;
            let boxed = path.stroke_bounding_box().map_or(0.0, |it| surface.pixels_in(it));
            self.paint(stroke.paint(), boxed.min((metrics.length + width) * width), surface)?;
        }
        Ok(())
    }

    fn paint(&mut self, paint: &Paint, pixels: f64, surface: Surface) -> Counted {
        let gradient = |stops: usize| 8.0 + 0.15 * stops as f64;
        let each = match paint {
            Paint::Color(_) => 1.5,
            Paint::LinearGradient(linear) => gradient(linear.stops().len()),
            Paint::RadialGradient(radial) => gradient(radial.stops().len()),
            Paint::Pattern(pattern) => {
                // Its tile is drawn anew for each use.
                let (x, y) = surface.moved(pattern.transform()).transform.get_scale();
                let (width, height) = (pattern.rect().width() * x, pattern.rect().height() * y);
                let bounds = Rect::from_xywh(0.0, 0.0, width, height).ok_or(TOO_LARGE)?;
                let tile = self.surface(surface, bounds, 1.0, LAYER)?;
                let transform = Transform::from_scale(x, y);
                self.children(pattern.root(), Surface { transform, ..tile }).map(|()| SAMPLE)?
            }
        };
        self.add(each * pixels)
    }

    fn image(&mut self, image: &Image, surface: Surface) -> Counted {
        if let ImageKind::SVG(tree) = image.kind() {
            let sheet = self.surface(surface, surface.bounds, 1.0, LAYER)?;
            return self.children(tree.root(), sheet);
        }
        let own = Rect::from_xywh(0.0, 0.0, image.size().width(), image.size().height());
        let own = own.ok_or(TOO_LARGE)?;
        self.surface(surface, own, 3.0, DECODE)?;
        self.add(SAMPLE * surface.pixels_in(own))
    }
}

impl Surface {
    fn moved(self, by: Transform) -> Self {
        Self { transform: self.transform.pre_concat(by), ..self }
    }

    /// How many of its pixels a rectangle of the current user space may touch.
    fn pixels_in(&self, rect: Rect) -> f64 {
        rect.transform(self.transform).and_then(|it| it.intersect(&self.bounds)).map_or(0.0, area)
    }
}

/// The polygon through a path's points, in pixels.
struct PathMetrics {
    length: f64,
    /// No less than what it covers.
    area: f64,
    /// The work of finding its spans, row by row.
    scanning: f64,
}

impl PathMetrics {
    fn of(points: &[Point], Surface { bounds, transform, .. }: Surface) -> Self {
        let mut points = points.to_vec();
        transform.map_points(&mut points);
        let (mut length, mut area, mut travel) = (0.0, 0.0, [0.0; 2]);
        for (&from, &to) in points.iter().zip(points.iter().cycle().skip(1)) {
            length += f64::from(from.distance(to));
            area += f64::from((from - points[0]).cross(to - points[0]).abs()) / 2.0;
            let x = |point: Point| point.x.clamp(bounds.left(), bounds.right());
            let y = |point: Point| point.y.clamp(bounds.top(), bounds.bottom());
            travel[0] += f64::from((x(from) - x(to)).abs());
            travel[1] += f64::from((y(from) - y(to)).abs());
        }
        let seen = Rect::from_points(&points).and_then(|all| all.intersect(&bounds));
        let crossings = travel[0] * travel[1] / seen.map_or(1.0, self::area).max(1.0);
        Self { length, area, scanning: EDGE_ROW * travel[1] + CROSSING * crossings }
    }
}

fn area(rect: Rect) -> f64 {
    f64::from(rect.width()) * f64::from(rect.height())
}
