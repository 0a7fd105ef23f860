//! TIFF heightmaps, including GeoTIFF elevation models. Only the first image of a file is read.

use super::field::{Image, Samples, check_size, compute_luma};
use crate::import::Cause;
use crate::limits::MAX_HEIGHTFIELD_SIDE;
use alloc::format;
use alloc::string::ToString;
use std::io::Cursor;
use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::tags::Tag;
use tiff::{ColorType, TiffError};

/// The most bytes of decoded pixels: the largest heightfield, with four 16-bit channels.
const MAX_PIXEL_BYTES: usize = 8 * MAX_HEIGHTFIELD_SIDE * MAX_HEIGHTFIELD_SIDE;

fn report_invalid(error: TiffError) -> Cause {
    Cause::Tiff(error.to_string())
}

fn report_unsupported(feature: &str) -> Cause {
    Cause::Tiff(format!("{feature} is not supported; export a greyscale image of 8, 16 or 32 bits"))
}

pub fn decode_tiff(bytes: &[u8]) -> Result<Image, Cause> {
    let mut limits = Limits::default();
    (limits.decoding_buffer_size, limits.intermediate_buffer_size) = (MAX_PIXEL_BYTES, MAX_PIXEL_BYTES);
    let mut decoder = Decoder::new(Cursor::new(bytes)).map_err(report_invalid)?.with_limits(limits);
    let (columns, rows) = decoder.dimensions().map_err(report_invalid)?;
    let (columns, rows) = (columns as usize, rows as usize);
    check_size(columns, rows)?;
    if let Some(orientation @ 2..) = decoder.find_tag_unsigned::<u16>(Tag::Orientation).map_err(report_invalid)? {
        return Err(report_unsupported(&format!("orientation {orientation}")));
    }
    // GDAL stores the value that marks a missing sample as text.
    let no_data = decoder.get_tag_ascii_string(Tag::GdalNodata).ok().and_then(|text| text.trim().parse::<f32>().ok());
    let colour = decoder.colortype().map_err(report_invalid)?;
    let colour_channel_count = match colour {
        ColorType::Gray(8 | 16 | 32 | 64) | ColorType::Multiband { bit_depth: 8 | 16 | 32 | 64, .. } => 1,
        ColorType::RGB(8 | 16 | 32) | ColorType::RGBA(8 | 16 | 32) => 3,
        _ => return Err(report_unsupported(&format!("the colour type {colour:?}"))),
    };

    let mut pixels = DecodingResult::U8(alloc::vec![]);
    let buffer_layout = decoder.read_image_to_buffer(&mut pixels).map_err(report_invalid)?;
    let layout = Layout { pixel_count: columns * rows, is_planar: buffer_layout.planes > 1, colour_channel_count };
    if pixels.as_buffer(0).byte_len() < buffer_layout.complete_len {
        return Err(report_invalid(TiffError::LimitsExceeded));
    }
    let samples = match &pixels {
        DecodingResult::U8(values) => layout.read_unsigned(values, u8::MAX),
        DecodingResult::U16(values) => layout.read_unsigned(values, u16::MAX),
        DecodingResult::U32(values) => layout.read_real(values),
        DecodingResult::I16(values) => layout.read_real(values),
        DecodingResult::I32(values) => layout.read_real(values),
        DecodingResult::F16(values) => layout.read_real(values),
        DecodingResult::F32(values) => layout.read_real(values),
        DecodingResult::F64(values) => layout.read_real(values),
        _ => return Err(report_unsupported(&format!("the sample type {:?}", buffer_layout.sample_type))),
    };
    if let (Samples::Real(values), Some(no_data)) = (&samples, no_data)
        && let Some(index) = values.iter().position(|value| *value == no_data)
    {
        return Err(Cause::MissingSample { column: index % columns, row: index / columns });
    }
    Ok(Image { columns, samples })
}

/// The order of the channels in a decoded image.
struct Layout {
    pixel_count: usize,
    is_planar: bool,
    /// 1 for greyscale and 3 for RGB. Any further channels are ignored.
    colour_channel_count: usize,
}

impl Layout {
    fn get_channel<T: Copy>(&self, values: &[T], pixel: usize, channel: usize) -> T {
        let channel_count = values.len() / self.pixel_count;
        values[if self.is_planar { channel * self.pixel_count + pixel } else { pixel * channel_count + channel }]
    }

    fn read_unsigned<T: Copy + Into<u16>>(&self, values: &[T], white: T) -> Samples {
        let read =
            |pixel| compute_luma(self.colour_channel_count, |channel| self.get_channel(values, pixel, channel).into());
        Samples::Unsigned { values: (0..self.pixel_count).map(read).collect(), white: white.into() }
    }

    /// Reads the first channel.
    fn read_real<T: Copy + Into<f64>>(&self, values: &[T]) -> Samples {
        Samples::Real((0..self.pixel_count).map(|pixel| self.get_channel(values, pixel, 0).into() as f32).collect())
    }
}
