//! `EXT_meshopt_compression` and `KHR_meshopt_compression`: decodes a buffer view.

use super::schema::MeshoptView;
use crate::import::Cause;
use crate::import::limits::Budget;
use alloc::format;
use alloc::vec::Vec;
use core::f64::consts::FRAC_1_SQRT_2;
use core::fmt::Debug;
use meshopt_rs::index::DecodeError;
use meshopt_rs::index::buffer::decode_index_buffer;
use meshopt_rs::index::sequence::decode_index_sequence;
use meshopt_rs::vertex::buffer::decode_vertex_buffer;
use meshopt_rs::vertex::filter::decode_filter_exp;

type AttributeDecoder = fn(&mut [u8], &[u8]) -> Result<(), Cause>;

macro_rules! list_decoders {
    ($($word_count:literal)+) => {
        [$(decode_attributes::<{ 4 * $word_count }>),+]
    };
}

/// `meshopt-rs` takes the stride as a type, so this has a decoder for each valid stride: 4, 8 and so on to 256.
const ATTRIBUTE_DECODERS: [AttributeDecoder; 64] = list_decoders!(
    1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32
    33 34 35 36 37 38 39 40 41 42 43 44 45 46 47 48 49 50 51 52 53 54 55 56 57 58 59 60 61 62 63 64
);

const INVALID_STRIDE: Cause = Cause::InvalidField { field: "byteStride" };

fn report_failure(error: impl Debug) -> Cause {
    Cause::Compression { codec: "meshopt", message: format!("{error:?}") }
}

pub fn decode_meshopt(stream: &[u8], view: &MeshoptView, decoded_bytes: &mut Budget) -> Result<Vec<u8>, Cause> {
    let (count, stride) = (view.count.0, view.byte_stride.0);
    decoded_bytes.spend(count.saturating_mul(stride.max(size_of::<u32>())))?;
    if &*view.mode != "ATTRIBUTES" {
        if !matches!(stride, 2 | 4) {
            return Err(INVALID_STRIDE);
        }
        let indices = decode_indices(stream, &view.mode, count)?;
        return Ok(indices.into_iter().flat_map(|index| index.to_le_bytes().into_iter().take(stride)).collect());
    }
    let decode =
        ATTRIBUTE_DECODERS.get((stride / 4).wrapping_sub(1)).filter(|_| stride % 4 == 0).ok_or(INVALID_STRIDE)?;
    let mut bytes = alloc::vec![0; count * stride];
    decode(&mut bytes, stream)?;
    match view.filter.as_deref() {
        None | Some("NONE") => {}
        Some("EXPONENTIAL") => bytes.as_chunks_mut().0.iter_mut().for_each(decode_exponential),
        Some("QUATERNION") if stride == 8 => bytes.as_chunks_mut().0.iter_mut().for_each(decode_quaternion),
        // The other filters are for normals and colours, whose views are never opened.
        Some(_) => return Err(Cause::InvalidField { field: "filter" }),
    }
    Ok(bytes)
}

fn decode_attributes<const STRIDE: usize>(bytes: &mut [u8], stream: &[u8]) -> Result<(), Cause> {
    decode_vertex_buffer(bytes.as_chunks_mut::<STRIDE>().0, stream).map_err(report_failure)
}

fn decode_indices(stream: &[u8], mode: &str, count: usize) -> Result<Vec<u32>, Cause> {
    let mut indices = alloc::vec![0; count];
    let result = match mode {
        "TRIANGLES" if count.is_multiple_of(3) => decode_index_buffer(&mut indices, stream),
        "TRIANGLES" => return Err(Cause::InvalidField { field: "count" }),
        // `meshopt-rs` panics if the stream runs out. After the header, each index ends with a byte below 128.
        "INDICES" if stream.iter().skip(1).filter(|&&byte| byte < 128).count() < count => {
            Err(DecodeError::UnexpectedEof)
        }
        "INDICES" => decode_index_sequence(&mut indices, stream),
        _ => return Err(Cause::InvalidField { field: "mode" }),
    };
    result.map(|()| indices).map_err(report_failure)
}

fn decode_exponential(bytes: &mut [u8; 4]) {
    let mut word = u32::from_le_bytes(*bytes);
    decode_filter_exp(core::iter::once(&mut word));
    *bytes = word.to_le_bytes();
}

/// The quaternion filter of the extension's appendix B. The one in `meshopt-rs` 0.2 reads negative components as positive.
///
/// Three components are stored, in units of 1/√2. The last word holds the value of that unit and, in its two low bits,
/// the index of the omitted component.
fn decode_quaternion(bytes: &mut [u8; 8]) {
    let words = bytes.as_chunks_mut().0;
    let [x, y, z, last] = [0, 1, 2, 3].map(|index| i16::from_le_bytes(words[index]));
    let [x, y, z] = [x, y, z].map(|value| f64::from(value) / f64::from(last | 3) * FRAC_1_SQRT_2);
    let omitted = (1.0 - x * x - y * y - z * z).max(0.0).sqrt();
    for (offset, value) in [omitted, x, y, z].into_iter().enumerate() {
        words[((last & 3) as usize + offset) % 4] = ((value * f64::from(i16::MAX)).round() as i16).to_le_bytes();
    }
}
