//! Axes, and the charts of height and speed.

use super::samples::{Path, Sample};
use super::style::{COLOURS, INNER_WIDTH, LEFT};
use super::svg::{Rect, Svg};
use alloc::format;
use alloc::string::String;

/// A range of values.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub low: f64,
    pub high: f64,
}

impl Span {
    /// The least span that holds the values, or none if there are none.
    pub fn of(values: impl IntoIterator<Item = f64>) -> Option<Self> {
        values.into_iter().map(|value| Self { low: value, high: value }).reduce(Self::union)
    }

    pub fn union(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn length(self) -> f64 {
        self.high - self.low
    }

    pub fn grown(self, margin: f64) -> Self {
        Self { low: self.low - margin, high: self.high + margin }
    }

    pub fn at_least(self, length: f64) -> Self {
        self.grown((length - self.length()).max(0.0) / 2.0)
    }

    /// 0 at the low end and 1 at the high.
    pub fn fraction(self, value: f64) -> f64 {
        (value - self.low) / self.length()
    }

    /// Round values within the span, at least `gap` apart, and their labels.
    fn marks(self, gap: f64) -> impl Iterator<Item = (f64, String)> {
        let power = 10_f64.powf(gap.log10().floor());
        let step = power * [1.0, 2.0, 5.0].into_iter().find(|factor| power * factor >= gap).unwrap_or(10.0);
        let decimals = (-step.log10() - 1e-9).ceil().max(0.0) as usize;
        let steps = (self.low / step - 1e-9).ceil() as i64..=(self.high / step + 1e-9).floor() as i64;
        steps.map(move |index| index as f64 * step).map(move |value| (value, format!("{value:.decimals$}")))
    }
}

/// A frame, and the values across it and up or down it.
#[derive(Clone, Copy)]
pub(super) struct Axes {
    pub frame: Rect,
    pub across: Span,
    pub vertical: Span,
    pub downward: bool,
}

impl Axes {
    pub fn point(&self, across: f64, vertical: f64) -> [f64; 2] {
        let (Rect { x, y, width, height }, fraction) = (self.frame, self.vertical.fraction(vertical));
        [x + width * self.across.fraction(across), y + height * if self.downward { fraction } else { 1.0 - fraction }]
    }

    /// Without `across_label`, the values across are left for a chart below to give.
    pub fn draw(&self, svg: &mut Svg, heading: &str, across_label: Option<&str>) {
        let frame = self.frame;
        let rule = |svg: &mut Svg, from, to| svg.line([(from, false), (to, true)], "#000", 1.0, 0.08);
        for (value, label) in self.across.marks(self.across.length() * 56.0 / frame.width) {
            let [x, _] = self.point(value, 0.0);
            rule(svg, [x, frame.y], [x, frame.bottom()]);
            svg.text([x, frame.bottom() + 16.0], "middle", across_label.map_or("", |_| &label));
        }
        let gap = if self.downward { 56.0 } else { 15.0 };
        for (value, label) in self.vertical.marks(self.vertical.length() * gap / frame.height) {
            let [_, y] = self.point(0.0, value);
            rule(svg, [frame.x, y], [frame.right(), y]);
            svg.text([frame.x - 7.0, y + 4.0], "end", &label);
        }
        svg.rect(frame, "none", "#999");
        svg.text([frame.x, frame.y - 9.0], "heading", heading);
        svg.text([frame.x + frame.width / 2.0, frame.bottom() + 33.0], "middle", across_label.unwrap_or_default());
    }
}

const HEIGHT_CHART: f64 = 170.0;
const SPEED_CHART: f64 = 52.0;
const SPEED_GAP: f64 = 14.0;

/// Draws every path's height in one chart with its top at `y`, and returns where it ends.
pub(super) fn draw_heights(svg: &mut Svg, y: f64, time: Span, paths: &[Path]) -> f64 {
    let samples = || paths.iter().flat_map(|path| &path.samples);
    let height = |sample: &Sample| sample.height;
    // One fall out of the level would flatten everything else.
    let walked = Span::of(samples().filter(|sample| sample.grounded).map(height));
    let floor = walked.map_or(f64::MIN, |walked| walked.low - walked.length().max(10.0));
    let heights = Span::of(samples().map(|sample| height(sample).max(floor))).unwrap_or(Span { low: 0.0, high: 1.0 });
    let frame = Rect { x: LEFT, y, width: INNER_WIDTH, height: HEIGHT_CHART };
    let axes =
        Axes { frame, across: time, vertical: heights.grown(heights.length() / 16.0).at_least(0.2), downward: false };
    let heading =
        if heights.low > floor { "Height of the feet (m)" } else { "Height of the feet (m), with long falls cut off" };
    axes.draw(svg, heading, Some("time (s)"));
    // The first character is drawn last, on top.
    for (path, colour) in paths.iter().zip(COLOURS).rev() {
        let point = |sample: &Sample| {
            (axes.point(sample.seconds, height(sample).max(floor)), sample.joined && height(sample) >= floor)
        };
        svg.line(path.samples.iter().map(point), colour, 1.4, 0.9);
    }
    frame.bottom()
}

/// Draws each path's speed in a strip of its own, since speeds mostly share one or two values. Returns where they end.
pub(super) fn draw_speeds(svg: &mut Svg, y: f64, time: Span, paths: &[Path]) -> f64 {
    let fastest = paths.iter().flat_map(|path| &path.samples).map(|sample| sample.speed).fold(0.2, f64::max);
    let height = SPEED_CHART.max(HEIGHT_CHART / paths.len().max(1) as f64);
    let mut bottom = y - SPEED_GAP;
    for (index, (path, colour)) in paths.iter().zip(COLOURS).enumerate() {
        let frame = Rect { x: LEFT, y: bottom + SPEED_GAP, width: INNER_WIDTH, height };
        let vertical = Span { low: 0.0, high: fastest }.grown(fastest / 10.0);
        let axes = Axes { frame, across: time, vertical, downward: false };
        let heading = if index == 0 { "Speed across up (m/s)" } else { "" };
        axes.draw(svg, heading, (index + 1 == paths.len()).then_some("time (s)"));
        let point = |sample: &Sample| (axes.point(sample.seconds, sample.speed), sample.joined);
        svg.line(path.samples.iter().map(point), colour, 1.4, 1.0);
        bottom = frame.bottom();
    }
    bottom
}
