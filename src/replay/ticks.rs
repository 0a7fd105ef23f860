//! The body of a chunk of ticks: their hashes, a stream of bits, and a stream of encoded values.

use super::chunk::{Compression, TickChunk};
use super::error::malformed;
use super::inputs::{InputDecoder, InputEncoder};
use super::inputs_v1::InputDecoderV1;
use super::{Header, Keyframe, ReplayError};
use crate::delta::{BitReader, BitWriter, Record};
use crate::format::FormatVersion;
use crate::format::record::{self, EncodedInput};
use crate::{CharacterId, Command, DecodeError, Input, codec};
use core::ops::Range;
use std::boxed::Box;
use std::sync::Arc;
use std::vec::Vec;

/// A chunk is compressed only if its commands take this many bytes. The rest of it is incompressible.
const MIN_COMPRESSED_COMMAND_BYTES: usize = 128;

/// One recorded step, and the hashes of the state that it left.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TickRecord {
    /// The tick of the state after the step.
    pub tick: u32,
    /// The first eight bytes of that state's hash.
    pub hash: u64,
    /// The inputs that changed, in order of id.
    pub inputs: Vec<(CharacterId, Input)>,
    /// The commands.
    pub commands: Vec<Command>,
    /// The game's own input, or nothing.
    pub game_input: Vec<u8>,
    /// The game's checksum after the step, or 0.
    pub game_checksum: u64,
}

/// Accumulates ticks into a chunk of the current format version.
#[derive(Default)]
pub(super) struct TickEncoder {
    hashes: Vec<u8>,
    bits: BitWriter,
    values: Vec<u8>,
    /// How many bytes of `values` are commands.
    command_length: usize,
    input_encoder: InputEncoder,
    inputs: Vec<(u32, EncodedInput)>,
    game_checksum: u64,
    /// The last tick's inputs and commands, as [`record::decode_step`] reads them.
    pub step: Vec<u8>,
}

impl TickEncoder {
    pub fn tick_count(&self) -> u32 {
        (self.hashes.len() / 8) as u32
    }

    /// True if the chunk is too large to take another tick.
    pub fn is_full(&self) -> bool {
        self.bits.len() + self.values.len() >= 1 << 20
    }

    /// True if a reader could not keep track of any more characters.
    pub fn needs_keyframe(&self) -> bool {
        self.input_encoder.is_full()
    }

    pub fn select_compression(&self) -> Compression {
        if self.command_length >= MIN_COMPRESSED_COMMAND_BYTES { Compression::Try } else { Compression::Skip }
    }

    /// Adds a tick. `game` holds the game's input and checksum.
    pub fn push(
        &mut self,
        hash: u64,
        inputs: impl Iterator<Item = (CharacterId, Input)>,
        commands: &[Command],
        game: Option<(&Record, u64)>,
    ) {
        self.hashes.extend_from_slice(&hash.to_le_bytes());
        self.inputs.clear();
        self.inputs.extend(inputs.map(|(id, input)| (id.0, record::encode_input(&input))));
        self.input_encoder.write_inputs(&self.inputs, game.map(|(input, _)| input), &mut self.bits);
        self.step.clear();
        record::encode_step_inputs(&self.inputs, &mut self.step);

        self.bits.write_number(commands.len() as u32);
        self.step.extend_from_slice(&(commands.len() as u64).to_le_bytes());
        let commands_start = self.step.len();
        commands.iter().for_each(|command| record::encode_command(command, &mut self.step));
        self.values.extend_from_slice(&self.step[commands_start..]);
        self.command_length += self.step.len() - commands_start;

        if let Some((_, checksum)) = game
            && self.bits.write_flag(checksum != self.game_checksum)
        {
            codec::encode_into(&checksum, &mut self.values);
            self.game_checksum = checksum;
        }
    }

    /// Moves the chunk's body to the end of `out`, and starts another.
    pub fn drain_into(&mut self, out: &mut Vec<u8>) {
        out.append(&mut self.hashes);
        codec::encode_into(&(self.bits.len() as u32), out);
        self.bits.drain_into(out);
        out.append(&mut self.values);
        self.command_length = 0;
    }

    /// Makes the next chunk independent of earlier ones, so that reading can start at the keyframe before it.
    pub fn reset_deltas(&mut self) {
        self.input_encoder = InputEncoder::default();
        self.game_checksum = 0;
    }
}

enum VersionedInputDecoder {
    V1(InputDecoderV1),
    V2(Box<InputDecoder>),
}

impl VersionedInputDecoder {
    fn new(version: FormatVersion, has_game: bool) -> Self {
        match version {
            FormatVersion::V1 => Self::V1(InputDecoderV1::new()),
            FormatVersion::V2 => Self::V2(InputDecoder::new(has_game).into()),
        }
    }
}

/// Decodes chunks of any format version, one tick at a time.
pub(super) struct TickDecoder {
    /// The tick that was decoded last. Its `inputs` and `commands` are set only by [`Self::advance`].
    pub record: TickRecord,
    /// That tick's inputs and commands in the replay's format version, as [`record::decode_step`] reads them.
    pub step: Vec<u8>,
    version: FormatVersion,
    has_game: bool,
    chunk: Arc<TickChunk>,
    bits: Range<usize>,
    bit_position: u64,
    value_position: usize,
    input_decoder: VersionedInputDecoder,
}

impl TickDecoder {
    /// A decoder that is at `keyframe`, ready to load the chunk after it.
    pub fn new(header: &Header, keyframe: &Keyframe) -> Self {
        let Keyframe { tick, hash, game_checksum, version, .. } = *keyframe;
        Self {
            record: TickRecord { tick, hash: hash.short(), game_checksum, ..TickRecord::default() },
            step: Vec::new(),
            version,
            has_game: header.game.is_some(),
            chunk: Arc::default(),
            bits: 0..0,
            bit_position: 0,
            value_position: 0,
            input_decoder: VersionedInputDecoder::new(version, header.game.is_some()),
        }
    }

    /// True if the loaded chunk has no more ticks.
    pub fn is_exhausted(&self) -> bool {
        self.record.tick >= self.chunk.to
    }

    /// The stored length of the loaded chunk if the last tick decoded was its first, and otherwise 0.
    pub fn count_new_bytes(&self) -> usize {
        if self.record.tick == self.chunk.from + 1 { self.chunk.stored_length } else { 0 }
    }

    /// Loads a chunk, which must start where the last one ended.
    pub fn load(&mut self, chunk: Arc<TickChunk>) -> Result<(), ReplayError> {
        let edited = |cause| ReplayError::Edited { tick: chunk.from + 1, cause };
        let mut rest = chunk.body.get(8 * (chunk.to - chunk.from) as usize..).unwrap_or_default();
        let length: u32 = codec::decode_prefix(&mut rest).map_err(edited)?;
        let values = rest.get(length as usize..).ok_or_else(|| edited(DecodeError::Truncated))?;
        self.value_position = chunk.body.len() - values.len();
        self.bits = chunk.body.len() - rest.len()..self.value_position;
        self.bit_position = 0;
        if chunk.after_keyframe {
            self.input_decoder = VersionedInputDecoder::new(self.version, self.has_game);
            self.record.game_input.clear();
            self.record.game_checksum = 0;
        }
        self.chunk = chunk;
        Ok(())
    }

    /// Decodes the next tick of a chunk that is not exhausted.
    pub fn advance(&mut self) -> Result<(), ReplayError> {
        self.advance_encoded()?;
        let TickRecord { tick, inputs, commands, .. } = &mut self.record;
        record::decode_step(self.version, &self.step, inputs, commands)
            .map_err(|cause| ReplayError::Edited { tick: *tick, cause })
    }

    /// As [`Self::advance`], but leaves the inputs and commands encoded in [`Self::step`].
    pub fn advance_encoded(&mut self) -> Result<(), ReplayError> {
        self.decode_tick().map_err(|cause| ReplayError::Edited { tick: self.record.tick, cause })
    }

    fn decode_tick(&mut self) -> Result<(), DecodeError> {
        let (record, step, body) = (&mut self.record, &mut self.step, &self.chunk.body);
        let mut bits = BitReader { bytes: &body[self.bits.clone()], position: self.bit_position };
        let mut values = &body[self.value_position..];
        record.hash = u64::from_le_bytes(body.as_chunks().0[(record.tick - self.chunk.from) as usize]);
        record.tick += 1;

        step.clear();
        match &mut self.input_decoder {
            VersionedInputDecoder::V1(decoder) => decoder.read_inputs(&mut bits, step)?,
            VersionedInputDecoder::V2(decoder) => decoder.read_inputs(&mut bits, &mut record.game_input, step)?,
        }

        let (command_count, commands) = (bits.read_number()?, values);
        (0..command_count).try_for_each(|_| record::decode_command(self.version, &mut values).map(drop))?;
        step.extend_from_slice(&u64::from(command_count).to_le_bytes());
        step.extend_from_slice(&commands[..commands.len() - values.len()]);

        if self.has_game {
            if let VersionedInputDecoder::V1(decoder) = &mut self.input_decoder {
                decoder.read_game_input(&mut bits, &mut record.game_input)?;
            }
            if bits.read_flag()? {
                record.game_checksum = codec::decode_prefix(&mut values)?;
            }
        }
        if record.tick == self.chunk.to && !(bits.read_padding()?.is_empty() && values.is_empty()) {
            return Err(malformed("data follows the chunk's last tick"));
        }
        (self.bit_position, self.value_position) = (bits.position, body.len() - values.len());
        Ok(())
    }
}
