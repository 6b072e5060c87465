//! Fills: colours that change from top to bottom.

/// One colour of a gradient.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stop {
    /// Premultiplied RGBA, from 0 to 255 and not yet rounded.
    pub color: [f64; 4],
    /// From 0 at the top to 1 at the bottom.
    pub position: f64,
}

/// Colours that mix premultiplied. The first holds above its stop, and the last below.
#[derive(Clone, Copy, Debug)]
pub struct Gradient<'a> {
    /// At least one, with positions that never fall. A track may change them in every frame.
    pub stops: &'a [Stop],
    /// The y of position 0, in pixels. On the output it is 0.
    pub top: f64,
    /// The pixels from there to position 1: the output's height.
    pub height: f64,
}

impl Gradient<'_> {
    /// The premultiplied colour at `y`, not yet rounded. The middle of the first row is 0.5.
    pub fn color_at(&self, y: f64) -> [f64; 4] {
        let position = (y - self.top) / self.height;
        let next = self.stops.partition_point(|stop| stop.position <= position);
        let from = &self.stops[next.saturating_sub(1)];
        let Some(to) = self.stops.get(next).filter(|_| next > 0) else { return from.color };
        let share = (position - from.position) / (to.position - from.position);
        std::array::from_fn(|c| from.color[c] + (to.color[c] - from.color[c]) * share)
    }
}
