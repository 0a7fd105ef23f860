//! Records to frames.

use super::bits::BitWriter;
use super::field_set::FieldSet;
use super::layout::write_edits;
use super::record::Record;
use alloc::vec::Vec;
use core::convert::Infallible;
use core::mem;

/// Encodes each [`Record`] as its difference from those before it. Its first frame is a key frame.
#[derive(Clone, Debug, Default)]
pub struct Encoder {
    fields: FieldSet,
    previous: Record,
    /// False if the next frame is a key frame.
    has_started: bool,
    listed_indices: Vec<usize>,
    frame: BitWriter,
}

impl Encoder {
    /// Makes the next frame a key frame, which depends on no earlier one. Running decoders need no notice.
    pub fn reset(&mut self) {
        self.fields.take_fields();
        self.previous.clear();
        self.has_started = false;
    }

    /// Appends the frame of `record` to `output`. It is a whole number of bytes, and the decoder finds its end.
    pub fn encode(&mut self, record: &Record, output: &mut Vec<u8>) {
        let mut frame = mem::take(&mut self.frame);
        self.write_frame(record, &mut frame);
        frame.drain_into(output);
        self.frame = frame;
    }

    /// As [`Self::encode`], without padding.
    pub(crate) fn write_frame(&mut self, record: &Record, bits: &mut BitWriter) {
        let Self { fields, previous, has_started, listed_indices, .. } = self;
        bits.write_flag(!mem::replace(has_started, true));
        write_edits(previous, record, fields, bits);
        previous.copy_from(record);

        fields.find_listed_indices(record.as_bytes(), listed_indices);
        bits.write_indices(listed_indices);
        let Ok(()) = fields.advance::<Infallible>(listed_indices, |field, code| {
            let delta = field.compute_delta(record.as_bytes());
            code.write(delta, bits);
            Ok(delta)
        });
    }
}
