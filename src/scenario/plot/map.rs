//! The level from above, with each path on it.

use super::chart::{Axes, Span};
use super::relief::{self, Relief};
use super::samples::{Sample, Scene};
use super::style::{COLOURS, INNER_WIDTH, LEFT, OTHERS};
use super::svg::{Rect, Svg};
use crate::math::{Rotation, Vec3};
use alloc::format;

const HEIGHTS: Span = Span { low: 240.0, high: 860.0 };
/// The least that is shown round the paths when the level is too large to show whole, in metres.
const SURROUNDINGS: f64 = 10.0;

/// Draws the map with its top at `y`, and returns where it ends.
pub(super) fn draw(svg: &mut Svg, scene: &Scene<'_>, y: f64) -> f64 {
    let ([across, down], whole) = region(scene);
    let height = (INNER_WIDTH * down.length() / across.length()).clamp(HEIGHTS.low, HEIGHTS.high).round();
    let metres_in_unit = (across.length() / INNER_WIDTH).max(down.length() / height);
    let axes = Axes {
        frame: Rect { x: LEFT, y, width: INNER_WIDTH, height },
        across: across.at_least(INNER_WIDTH * metres_in_unit),
        vertical: down.at_least(height * metres_in_unit),
        downward: true,
    };

    let relief = Relief::new(scene, &axes);
    svg.image(axes.frame, &relief.to_png());
    let heading = if whole { "The level from above" } else { "Part of the level from above" };
    let upright = scene.view == Rotation::IDENTITY;
    axes.draw(
        svg,
        heading,
        Some(if upright { "x (m), with z downwards" } else { "m, at right angles to the first up" }),
    );
    draw_key(svg, &relief, axes.frame);

    for (index, path) in scene.paths.iter().enumerate().rev() {
        let point = |sample: &Sample| axes.point(sample.feet[0], sample.feet[2]);
        let (colour, width, opacity) = COLOURS.get(index).map_or((OTHERS, 0.8, 0.55), |colour| (*colour, 2.0, 1.0));
        svg.line(path.samples.iter().map(|sample| (point(sample), sample.joined)), colour, width, opacity);
        if let (Some(first), Some(last)) = (path.samples.first(), path.samples.last()) {
            svg.dot(point(first), 2.0 * width, "#fff", colour);
            svg.dot(point(last), 1.5 * width, colour, colour);
        }
    }
    axes.frame.bottom()
}

/// What to show along X and Z, and whether that is all of the level.
fn region(scene: &Scene<'_>) -> ([Span; 2], bool) {
    let spans = |points: &dyn Fn(usize) -> Option<Span>| points(0).zip(points(2)).map(<[Span; 2]>::from);
    let samples = scene.paths.iter().flat_map(|path| &path.samples);
    let paths = spans(&|axis| Span::of(samples.clone().map(|sample| sample.feet[axis])));
    let level = scene.level;
    let corners = level.colliders().iter().flat_map(|collider| {
        let (bounds, pose) = (level.shape_of(collider.shape).bounds(), collider.pose);
        (0..8).map(move |corner| {
            let side = |bit: u32| if corner >> bit & 1 == 0 { bounds.min } else { bounds.max };
            (scene.view * pose.transform_point(Vec3::new(side(0).x, side(1).y, side(2).z))).to_f64()
        })
    });
    let level = spans(&|axis| Span::of(corners.clone().map(|corner| corner[axis])));

    let longest = |[x, z]: [Span; 2]| x.length().max(z.length());
    let (shown, whole) = match (paths, level) {
        (Some(paths), Some(level)) => {
            let near = paths.map(|span| span.grown(SURROUNDINGS.max(longest(paths) / 8.0)));
            let all = [0, 1].map(|axis| level[axis].union(paths[axis]));
            if longest(all) <= 2.5 * longest(near) { (all, true) } else { (near, false) }
        }
        (paths, level) => (paths.or(level).unwrap_or([Span { low: 0.0, high: 0.0 }; 2]), true),
    };
    (shown.map(|span| span.grown(longest(shown) / 50.0).at_least(2.0)), whole)
}

/// Draws, from the right and above the frame, what the marks and colours mean.
fn draw_key(svg: &mut Svg, relief: &Relief, frame: Rect) {
    let (mut x, y) = (frame.right(), frame.y - 9.0);
    let mut label = |svg: &mut Svg, text: &str, mark_width: f64| {
        let start = x - 6.2 * text.len() as f64;
        svg.text([start, y], "", text);
        x = start - mark_width - 19.0;
        start - mark_width - 5.0
    };
    let swatch = |svg: &mut Svg, x, width, [red, green, blue]: [u8; 3]| {
        svg.rect(Rect { x, y: y - 10.0, width, height: 11.0 }, &format!("#{red:02x}{green:02x}{blue:02x}"), "none");
    };
    if let Some(Span { low, high }) = relief.heights {
        let left = label(svg, &format!("{low:.1} to {high:.1} m high"), 48.0);
        (0..8).for_each(|step| {
            swatch(svg, left + 6.0 * f64::from(step), 6.5, relief::ground_colour(f64::from(step) / 7.0))
        });
    }
    for (text, colour) in relief.marked() {
        let left = label(svg, text, 11.0);
        swatch(svg, left, 11.0, colour);
    }
    for (text, fill) in [("end", "#444"), ("start", "#fff")] {
        let left = label(svg, text, 8.0);
        svg.dot([left + 4.0, y - 4.0], 3.5, fill, "#444");
    }
}
