//! Tessellation of Quake III's biquadratic Bézier patches.

use super::coordinates::convert_point;
use super::parser::Patch;
use crate::import::Cause;
use crate::import::assembly::Assembly;
use crate::import::vector::{Vector, add, cross, dot, length, normalize, sub, times};
use crate::import::welded_mesh::WeldedMesh;
use alloc::vec::Vec;

/// The target for the distance between a patch and its triangles, in metres, along each of its two parameters.
const TOLERANCE: f64 = 0.01;
/// The most segments for one quadratic span. It meets `TOLERANCE` for a quarter circle with a radius of 29 m.
const MAX_SEGMENT_COUNT: usize = 32;

pub fn tessellate(Patch { rows, .. }: &Patch<'_>, assembly: &mut Assembly) -> Result<WeldedMesh, Cause> {
    let scale = assembly.scale;
    rows.iter().flatten().try_for_each(|&point| convert_point(point, scale).map(drop))?;
    let row_segments = count_segments(rows, scale);
    let column_segments = count_segments(&transpose(rows), scale);
    let [width, height] = [&row_segments, &column_segments].map(|counts| counts.iter().sum::<usize>());
    assembly.count_triangles(width.saturating_mul(height).saturating_mul(2))?;

    let sampled_rows: Vec<_> = rows.iter().map(|row| sample_curve(row, &row_segments)).collect();
    let mut mesh = WeldedMesh::default();
    let mut previous_column = Vec::new();
    for controls in transpose(&sampled_rows) {
        let column = sample_curve(&controls, &column_segments).into_iter().map(|point| convert_point(point, scale));
        let column = column.collect::<Result<Vec<_>, _>>()?;
        for (left, right) in previous_column.windows(2).zip(column.windows(2)) {
            mesh.push([left[0], left[1], right[0]]);
            mesh.push([left[1], right[1], right[0]]);
        }
        previous_column = column;
    }
    Ok(mesh)
}

fn transpose(rows: &[Vec<Vector>]) -> Vec<Vec<Vector>> {
    (0..rows[0].len()).map(|column| rows.iter().map(|row| row[column]).collect()).collect()
}

/// The number of segments for each span along the rows. All rows share it, so the mesh has no cracks.
///
/// With n segments, a quadratic curve is within |p₀ − 2p₁ + p₂| / 4n² of its chords. A twisted quad has straight
/// rows, and is within |twist| / 4n² of its triangles. Counts are powers of two, so that the vertices of a coarser
/// neighbouring patch are also vertices of this one.
fn count_segments(rows: &[Vec<Vector>], scale: f64) -> Vec<usize> {
    let count_for_span = |first: usize| {
        let get_chord = |row: &[Vector]| sub(row[first + 2], row[first]);
        let bends = rows.iter().map(|row| sub(get_chord(row), times(sub(row[first + 1], row[first]), 2.0)));
        let twists = rows.windows(3).step_by(2).map(|span| {
            let (near, far) = (get_chord(&span[0]), get_chord(&span[2]));
            measure_out_of_plane(sub(far, near), near, sub(span[2][first], span[0][first]))
        });
        let deviation = bends.map(length).chain(twists).fold(0.0, f64::max) * scale / 4.0;
        ((deviation / TOLERANCE).sqrt().ceil() as usize).clamp(1, MAX_SEGMENT_COUNT).next_power_of_two()
    };
    (0..rows[0].len() - 1).step_by(2).map(count_for_span).collect()
}

/// The length of the component of `vector` that is perpendicular to `first` and `second`, or 0 if they are parallel.
fn measure_out_of_plane(vector: Vector, first: Vector, second: Vector) -> f64 {
    normalize(cross(first, second)).map_or(0.0, |normal| dot(vector, normal).abs())
}

/// Samples the quadratic spans of `controls` at equal steps, with both ends included.
fn sample_curve(controls: &[Vector], segment_counts: &[usize]) -> Vec<Vector> {
    let mut points = alloc::vec![controls[0]];
    for (span, &count) in controls.windows(3).step_by(2).zip(segment_counts) {
        points.extend((1..=count).map(|step| {
            let (t, s) = (step as f64 / count as f64, (count - step) as f64 / count as f64);
            // The outer terms are added first, so that a curve gives the same points in both directions.
            add(add(times(span[0], s * s), times(span[2], t * t)), times(span[1], 2.0 * s * t))
        }));
    }
    points
}
