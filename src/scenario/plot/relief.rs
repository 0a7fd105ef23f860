//! The level as a shaded image, whose size does not depend on the level's.
//!
//! As in a floor plan, what is overhead is cut away. The cut follows the paths: each pixel takes the head height of the
//! nearest one, so every storey shows where it was walked.

use super::chart::{Axes, Span};
use super::samples::Scene;
use crate::math::{Direction, Vec3};
use crate::{Collider, Form, Motion, Shape};
use alloc::collections::VecDeque;
use alloc::vec;
use alloc::vec::Vec;

const PIXELS_IN_UNIT: f64 = 1.5;
/// A rise of less than this many metres gets no outline.
const LEDGE: f32 = 0.08;

const LOW: [u8; 3] = [247, 245, 238];
const HIGH: [u8; 3] = [150, 158, 160];
const OUTLINE: [u8; 3] = [60, 64, 70];
const MOVER: [u8; 3] = [238, 196, 120];
const SENSOR: [u8; 3] = [150, 214, 200];

#[derive(Clone, Copy, Default)]
struct Pixel {
    /// Surfaces above this are overhead.
    cut: Option<f32>,
    ground: Option<Ground>,
    /// The top of the tallest upright face here that starts below the cut.
    wall: Option<f32>,
    sensor: bool,
}

#[derive(Clone, Copy)]
struct Ground {
    height: f32,
    overhead: bool,
    light: f32,
    mover: bool,
}

impl Ground {
    /// The highest surface below the cut is shown, or where there is none, the lowest above it.
    fn hides(&self, other: &Self) -> bool {
        match (self.overhead, other.overhead) {
            (false, false) => self.height > other.height,
            (true, true) => self.height < other.height,
            (overhead, _) => !overhead,
        }
    }
}

pub(super) struct Relief {
    columns: usize,
    rows: usize,
    across: Span,
    down: Span,
    pixels: Vec<Pixel>,
    /// The heights at the two ends of the colour scale.
    pub heights: Option<Span>,
}

impl Relief {
    pub fn new(scene: &Scene<'_>, axes: &Axes) -> Self {
        let [columns, rows] = [axes.frame.width, axes.frame.height].map(|units| (units * PIXELS_IN_UNIT) as usize);
        let pixels = vec![Pixel::default(); columns * rows];
        let mut relief = Self { columns, rows, across: axes.across, down: axes.vertical, pixels, heights: None };
        relief.find_cut(scene);
        let level = scene.level;
        for collider in level.colliders().iter().filter(|collider| collider.enabled) {
            let (origin, turn) = ((scene.view * collider.pose.position).to_f64(), scene.view * collider.pose.rotation);
            let [x, y, z] = [Direction::X, Direction::Y, Direction::Z].map(|axis| (turn * axis).to_f64());
            let to_view = |point: Vec3| {
                let [a, b, c] = point.to_f64();
                [0, 1, 2].map(|axis| origin[axis] + a * x[axis] + b * y[axis] + c * z[axis])
            };
            relief.add_collider(collider, level.shape_of(collider.shape), to_view);
        }
        relief.heights = relief.usual_heights();
        relief
    }

    /// A point as its column, height and row.
    fn locate(&self, [x, y, z]: [f64; 3]) -> [f64; 3] {
        [self.across.fraction(x) * self.columns as f64, y, self.down.fraction(z) * self.rows as f64]
    }

    fn index(&self, column: f64, row: f64) -> Option<usize> {
        let inside = (0.0..self.columns as f64).contains(&column) && (0.0..self.rows as f64).contains(&row);
        inside.then(|| row as usize * self.columns + column as usize)
    }

    /// Spreads each path's head height outwards, breadth first.
    fn find_cut(&mut self, scene: &Scene<'_>) {
        let mut queue = VecDeque::new();
        for sample in scene.paths.iter().flat_map(|path| &path.samples).filter(|sample| sample.grounded) {
            let [column, feet, row] = self.locate(sample.feet);
            let Some(index) = self.index(column, row) else { continue };
            let (cut, head) = (&mut self.pixels[index].cut, (feet + 0.9 * sample.body_height) as f32);
            *cut = Some(cut.map_or(head, |cut| cut.max(head)));
            queue.push_back(index);
        }
        while let Some(index) = queue.pop_front() {
            for next in self.neighbours(index) {
                if self.pixels[next].cut.is_none() {
                    self.pixels[next].cut = self.pixels[index].cut;
                    queue.push_back(next);
                }
            }
        }
    }

    fn neighbours(&self, index: usize) -> impl Iterator<Item = usize> + use<> {
        let (column, row, columns) = (index % self.columns, index / self.columns, self.columns);
        let left_and_right = [(column > 0).then(|| index - 1), (column + 1 < columns).then(|| index + 1)];
        let above_and_below = [(row > 0).then(|| index - columns), (row + 1 < self.rows).then(|| index + columns)];
        left_and_right.into_iter().chain(above_and_below).flatten()
    }

    fn add_collider(&mut self, collider: &Collider, shape: &Shape, to_view: impl Fn(Vec3) -> [f64; 3]) {
        // A solid that reaches below the cut is seen from its top, or it would be hollow.
        let mut bottom = f64::INFINITY;
        match shape.form() {
            Form::Mesh { .. } => {}
            Form::Heightfield(field) => bottom = if field.is_solid() { f64::NEG_INFINITY } else { bottom },
            _ => shape.for_each_triangle(|corners| corners.iter().for_each(|&at| bottom = bottom.min(to_view(at)[1]))),
        }
        // A mover is never part of the roof.
        let (sensor, mover) = (!collider.surface.is_solid(), collider.motion != Motion::Fixed);
        shape.for_each_triangle(|corners| {
            let corners = corners.map(&to_view);
            let Some([east, up, south]) = normal(corners) else { return };
            let corners = corners.map(|corner| self.locate(corner));
            let is_overhead =
                |pixel: &Pixel, height: f64| !mover && pixel.cut.is_some_and(|cut| height.min(bottom) as f32 > cut);
            if sensor {
                self.fill(corners, |pixel, height| pixel.sensor |= !is_overhead(pixel, height));
            } else if up > 0.02 {
                // The light comes from the top left, and leaves level ground as it is.
                let light = (0.3 * (up - 1.0) - 0.22 * (east + south)) as f32;
                self.fill(corners, |pixel, height| {
                    let ground = Ground { height: height as f32, overhead: is_overhead(pixel, height), light, mover };
                    if pixel.ground.is_none_or(|shown| ground.hides(&shown)) {
                        pixel.ground = Some(ground);
                    }
                });
            } else if let Some(rise) =
                Span::of(corners.map(|corner| corner[1])).filter(|rise| rise.length() as f32 > LEDGE)
            {
                self.stroke(corners, |pixel| {
                    if !is_overhead(pixel, rise.low) {
                        pixel.wall = Some(pixel.wall.map_or(rise.high as f32, |top| top.max(rise.high as f32)));
                    }
                });
            }
        });
    }

    /// Visits each pixel whose centre is in the triangle, with the height there.
    fn fill(&mut self, corners: [[f64; 3]; 3], mut visit: impl FnMut(&mut Pixel, f64)) {
        let centres =
            |span: Span, count: usize| (span.low - 0.5).ceil() as usize..((span.high + 0.5) as usize).min(count);
        let Some(rows) = Span::of(corners.map(|corner| corner[2])) else { return };
        for row in centres(rows, self.rows) {
            let at = row as f64 + 0.5;
            let mut crossings = (0..3).filter_map(|edge| {
                let (a, b) = (corners[edge], corners[(edge + 1) % 3]);
                // Both triangles on an edge take it the same way round, so no pixel falls between them.
                let (a, b) = if a[2] < b[2] { (a, b) } else { (b, a) };
                let share = (at - a[2]) / (b[2] - a[2]);
                (a[2] <= at && at < b[2]).then(|| [0, 1].map(|axis| a[axis] + share * (b[axis] - a[axis])))
            });
            let Some((a, b)) = crossings.next().zip(crossings.next()).filter(|(a, b)| a[0] != b[0]) else { continue };
            let slope = (b[1] - a[1]) / (b[0] - a[0]);
            for column in centres(Span { low: a[0].min(b[0]), high: a[0].max(b[0]) }, self.columns) {
                visit(&mut self.pixels[row * self.columns + column], a[1] + slope * (column as f64 + 0.5 - a[0]));
            }
        }
    }

    /// Visits the pixels under an upright triangle, which is a line from above.
    fn stroke(&mut self, [a, b, c]: [[f64; 3]; 3], mut visit: impl FnMut(&mut Pixel)) {
        for (from, to) in [(a, b), (b, c)] {
            let (major, count) =
                if (to[0] - from[0]).abs() > (to[2] - from[2]).abs() { (0, self.columns) } else { (2, self.rows) };
            for step in
                from[major].min(to[major]).round() as usize..(from[major].max(to[major]).round() as usize).min(count)
            {
                let share = (step as f64 + 0.5 - from[major]) / (to[major] - from[major]);
                let [column, row] = [0, 2].map(|axis| from[axis] + share * (to[axis] - from[axis]));
                self.index(column, row).into_iter().for_each(|index| visit(&mut self.pixels[index]));
            }
        }
    }

    /// Leaves out the few highest and lowest pixels, so that one tower does not flatten the scale.
    fn usual_heights(&self) -> Option<Span> {
        let mut heights: Vec<f32> = self.pixels.iter().filter_map(|pixel| Some(pixel.ground?.height)).collect();
        let last = heights.len().checked_sub(1)?;
        let mut ranked = |rank| f64::from(*heights.select_nth_unstable_by(rank, f32::total_cmp).1);
        let (low, high) = (ranked(last / 100), ranked(last - last / 100));
        Some(Span { low, high: high.max(low + 1.0) })
    }

    /// The special colours that the image has, and what they mean.
    pub fn marked(&self) -> impl Iterator<Item = (&'static str, [u8; 3])> {
        let sensors = self.pixels.iter().any(|pixel| pixel.sensor);
        let movers = self.pixels.iter().any(|pixel| pixel.ground.is_some_and(|ground| ground.mover));
        [sensors.then_some(("sensor", SENSOR)), movers.then_some(("mover", MOVER))].into_iter().flatten()
    }

    fn colour(&self, index: usize) -> [u8; 3] {
        let Pixel { ground, wall, sensor, .. } = self.pixels[index];
        let mut colour = ground.zip(self.heights).map_or([255; 3], |(ground, heights)| {
            let colour = if ground.mover { MOVER } else { ground_colour(heights.fraction(ground.height.into())) };
            mix(colour, [if ground.light > 0.0 { 255 } else { 0 }; 3], ground.light.abs().into())
        });
        if sensor {
            colour = mix(colour, SENSOR, 0.7);
        }
        // Between two pixels, a slope of 85° is still not a drop.
        let drop = LEDGE + 12.0 * (self.across.length() / self.columns as f64) as f32;
        let around = self.neighbours(index).map(|next| self.pixels[next].ground.map_or(f32::MIN, |next| next.height));
        let outlined = ground.map_or(wall.is_some(), |Ground { height, overhead, .. }| {
            let lowest = around.fold(height, f32::min);
            height - lowest > drop || wall.is_some_and(|top| overhead || (top > lowest + LEDGE && top > height - LEDGE))
        });
        if outlined { mix(colour, OUTLINE, 0.75) } else { colour }
    }

    pub fn to_png(&self) -> Vec<u8> {
        let colours: Vec<u8> = (0..self.pixels.len()).flat_map(|index| self.colour(index)).collect();
        let mut png = Vec::new();
        let mut encoder = png::Encoder::new(&mut png, self.columns as u32, self.rows as u32);
        encoder.set_color(png::ColorType::Rgb);
        let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(&colours));
        written.expect("the image has the size that it declares, and goes to memory");
        png
    }
}

/// The unit normal on the upper side, or none for a triangle with no area.
fn normal([a, b, c]: [[f64; 3]; 3]) -> Option<[f64; 3]> {
    let [u, v] = [b, c].map(|corner| [0, 1, 2].map(|axis| corner[axis] - a[axis]));
    let normal = [(1, 2), (2, 0), (0, 1)].map(|(i, j)| u[i] * v[j] - u[j] * v[i]);
    let length = normal.iter().map(|part| part * part).sum::<f64>().sqrt().copysign(normal[1]);
    (length != 0.0).then(|| normal.map(|part| part / length))
}

/// The colour of level ground, from 0 at the lowest to 1 at the highest.
pub(super) fn ground_colour(fraction: f64) -> [u8; 3] {
    mix(LOW, HIGH, fraction)
}

fn mix(from: [u8; 3], to: [u8; 3], share: f64) -> [u8; 3] {
    let channel = |from: f64, to: f64| (from + (to - from) * share.clamp(0.0, 1.0)).round() as u8;
    [0, 1, 2].map(|index| channel(from[index].into(), to[index].into()))
}
