//! Raw heightmaps: little-endian samples with no header.

use super::field::{Image, Samples, check_size};
use crate::import::assembly::Assembly;
use crate::import::{Cause, Warning};
use alloc::vec::Vec;

/// A byte of a raw sample that takes at least this many distinct values may be noise.
const MIN_NOISE_VALUES: usize = 64;

pub fn decode_raw_integers(bytes: &[u8], columns: Option<usize>, assembly: &mut Assembly) -> Result<Image, Cause> {
    let (words, columns) = split_samples(bytes, columns)?;
    let values: Vec<u16> = words.iter().copied().map(u16::from_le_bytes).collect();
    check_byte_order(&values, assembly)?;
    Ok(Image { columns, samples: Samples::Unsigned { values, white: u16::MAX } })
}

pub fn decode_raw_floats(bytes: &[u8], columns: Option<usize>) -> Result<Image, Cause> {
    let (words, columns) = split_samples(bytes, columns)?;
    // In the wrong byte order, the exponent comes from the low bits of the mantissa, and is zero or random.
    let count_plausible = |decode: fn([u8; 4]) -> f32| {
        words.iter().filter(|&&word| word == [0; 4] || (1e-9..1e9).contains(&decode(word).abs())).count()
    };
    if count_plausible(f32::from_be_bytes) > count_plausible(f32::from_le_bytes) {
        return Err(Cause::RawBigEndian);
    }
    Ok(Image { columns, samples: Samples::Real(words.iter().copied().map(f32::from_le_bytes).collect()) })
}

/// Returns the samples of `N` bytes, and the number in each row: `columns`, or else the side of a square.
fn split_samples<const N: usize>(bytes: &[u8], columns: Option<usize>) -> Result<(&[[u8; N]], usize), Cause> {
    let (words, remainder) = bytes.as_chunks();
    let column_count = columns.unwrap_or(words.len().isqrt()).max(1);
    let row_count = words.len() / column_count;
    let has_whole_rows = remainder.is_empty() && row_count * column_count == words.len();
    match columns {
        None if !has_whole_rows || row_count != column_count => Err(Cause::RawNotSquare { bytes: bytes.len() }),
        Some(columns) if !has_whole_rows => Err(Cause::RawRows { bytes: bytes.len(), columns }),
        _ => Ok(check_size(column_count, row_count).map(|()| (words, column_count))?),
    }
}

/// Detects big-endian samples, which a raw file does not mark: terrain is smooth, and with its bytes swapped it is noise.
fn check_byte_order(samples: &[u16], assembly: &mut Assembly) -> Result<(), Cause> {
    let measure_roughness = |read: fn(u16) -> u16| -> u64 {
        samples.windows(2).map(|pair| u64::from(read(pair[0]).abs_diff(read(pair[1])))).sum()
    };
    if measure_roughness(u16::swap_bytes) * 4 >= measure_roughness(u16::from) {
        return Ok(());
    }
    let count_distinct = |byte_index: usize| {
        let mut is_present = [false; 256];
        samples.iter().for_each(|sample| is_present[usize::from(sample.to_le_bytes()[byte_index])] = true);
        is_present.into_iter().filter(|&is_present| is_present).count()
    };
    // Little-endian data is also smoother when swapped if it was scaled up from 8 bits, which leaves one or two distinct
    // low bytes, or if it is a few flat terraces, which leaves few distinct high bytes.
    if count_distinct(0) > 2 && count_distinct(1) >= MIN_NOISE_VALUES {
        return Err(Cause::RawBigEndian);
    }
    if samples.iter().any(|sample| sample & 0xFF != 0) {
        assembly.warn(Warning::ByteOrder);
    }
    Ok(())
}
