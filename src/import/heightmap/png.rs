//! PNG heightmaps of any depth and colour type.

use super::field::{Image, Samples, check_size, compute_luma};
use crate::import::Cause;
use alloc::boxed::Box;
use std::io::Cursor;

pub fn decode_png(bytes: &[u8]) -> Result<Image, Cause> {
    let invalid = |error: png::DecodingError| Cause::Png(Box::new(error));
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    // Palettes and depths below 8 become plain 8-bit channels.
    decoder.set_transformations(png::Transformations::EXPAND);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let (columns, rows) = decoder.read_header_info().map_err(invalid)?.size();
    let (columns, rows) = (columns as usize, rows as usize);
    check_size(columns, rows)?;

    let mut reader = decoder.read_info().map_err(invalid)?;
    let (colour, depth) = reader.output_color_type();
    let (channel_bytes, white) = if depth == png::BitDepth::Sixteen { (2, u16::MAX) } else { (1, u8::MAX.into()) };
    let pixel_bytes = colour.samples() * channel_bytes;
    let mut pixels = alloc::vec![0; columns * rows * pixel_bytes];
    let frame = reader.next_frame(&mut pixels).map_err(invalid)?;
    if frame.buffer_size() != pixels.len() {
        return Err(Cause::Truncated { what: "the PNG's first frame" });
    }
    reader.finish().map_err(invalid)?;

    let read_big_endian = |bytes: &[u8]| bytes.iter().fold(0, |value, &byte| value << 8 | u16::from(byte));
    let convert_pixel = |pixel: &[u8]| {
        compute_luma(colour.samples(), |channel| read_big_endian(&pixel[channel * channel_bytes..][..channel_bytes]))
    };
    let values = pixels.chunks_exact(pixel_bytes).map(convert_pixel).collect();
    Ok(Image { columns, samples: Samples::Unsigned { values, white } })
}
