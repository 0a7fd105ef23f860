//! A decoded heightmap, and its conversion to a heightfield.

use crate::import::assembly::Assembly;
use crate::import::{Cause, Counts, Options, Part, Warning};
use crate::limits::MAX_HEIGHTFIELD_SIDE;
use crate::math::Scalar;
use crate::{Heightfield, Shape, ShapeError};
use alloc::vec::Vec;

const DEFAULT_CELL_SIZE: f64 = 1.0;
const DEFAULT_MAX_HEIGHT: f64 = 32.0;
/// The weights of red, green and blue in luma (ITU-R BT.601), in 65,536ths.
const LUMA_WEIGHTS: [u32; 3] = [19_595, 38_470, 7_471];
/// The largest magnitude of a normalised sample. Filters overshoot the nominal range of 0 to 1.
const MAX_NORMALISED_SAMPLE: f32 = 2.0;

pub struct Image {
    pub columns: usize,
    pub samples: Samples,
}

/// The samples of an image, row by row.
pub enum Samples {
    /// Fractions of `white`.
    Unsigned { values: Vec<u16>, white: u16 },
    /// Either normalised values, as terrain tools write, or heights, as elevation models have.
    Real(Vec<f32>),
}

/// Refuses a size before memory is allocated for it.
pub fn check_size(columns: usize, rows: usize) -> Result<(), ShapeError> {
    if columns.max(rows) <= MAX_HEIGHTFIELD_SIDE { Ok(()) } else { Err(ShapeError::GridSize { columns, rows }) }
}

/// The grey level of a pixel, which is greyscale if `channel_count` is below 3 and RGB otherwise.
pub fn compute_luma(channel_count: usize, get_channel: impl Fn(usize) -> u16) -> u16 {
    if channel_count < 3 {
        return get_channel(0);
    }
    let weighted_sum: u32 = (0..3).map(|channel| u32::from(get_channel(channel)) * LUMA_WEIGHTS[channel]).sum();
    ((weighted_sum + (1 << 15)) >> 16) as u16
}

pub fn add_heightfield(
    Image { columns, samples }: Image,
    options: &Options,
    assembly: &mut Assembly,
) -> Result<(), Cause> {
    let mut assume = |option, value| {
        assembly.imported.noticed.push(Warning::AssumedSize { option, value });
        value
    };
    let cell_size = options.cell_size.unwrap_or_else(|| [assume("cell_size", DEFAULT_CELL_SIZE); 2]);
    let mut get_max_height = || options.max_height.unwrap_or_else(|| assume("max_height", DEFAULT_MAX_HEIGHT));
    // A value that overflows a scalar is also too large for the heightfield, which reports it.
    let to_metres = |units: f64| Scalar::from_f64(units * assembly.scale).unwrap_or(Scalar::MAX);
    let cell_size = cell_size.map(to_metres);

    let field = match samples {
        Samples::Unsigned { values, white } => {
            let max_height = get_max_height();
            let heights: Vec<Scalar> =
                (0..=white).map(|value| to_metres(f64::from(value) * max_height / f64::from(white))).collect();
            let get_height = |column: usize, row: usize| heights[usize::from(values[row * columns + column])];
            Heightfield::from_fn(columns, values.len() / columns, cell_size, get_height)?
        }
        Samples::Real(values) => {
            if let Some(index) = values.iter().position(|value| value.is_nan()) {
                return Err(Cause::MissingSample { column: index % columns, row: index / columns });
            }
            let factor = match values.iter().find(|value| value.abs() > MAX_NORMALISED_SAMPLE) {
                None => get_max_height(),
                Some(&sample) if options.max_height.is_some() => return Err(Cause::AbsoluteHeights { sample }),
                Some(_) => 1.0,
            };
            let get_height = |column: usize, row: usize| to_metres(f64::from(values[row * columns + column]) * factor);
            Heightfield::from_fn(columns, values.len() / columns, cell_size, get_height)?
        }
    };
    assembly.add_part(Part::new("", "", Shape::heightfield(field)))?;
    assembly.imported.counts = Counts::of(&assembly.imported.parts);
    Ok(())
}
