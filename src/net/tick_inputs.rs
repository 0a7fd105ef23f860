//! The payload of a tick message: one [`delta`] frame with each seat's `Option<Input>`, and then each released seat.

use super::protocol::{MAX_CLIENT_MESSAGE, MAX_SEATS};
use crate::{DecodeError, Input, codec, delta};
use alloc::vec::Vec;
use serde::Serialize;
use serde::de::DeserializeOwned;

const MAX_RECORD_BYTES: usize = 2 * MAX_SEATS * MAX_CLIENT_MESSAGE;

#[derive(Default)]
pub(super) struct TickEncoder {
    encoder: delta::Encoder,
    record: delta::Record,
}

impl TickEncoder {
    /// Makes the next tick a key frame, at which a client can start.
    pub fn reset(&mut self) {
        self.encoder.reset();
    }

    pub fn encode<I: Serialize>(&mut self, players: &[Option<I>], released_seats: &[u16]) -> Vec<u8> {
        self.record.clear();
        players.iter().for_each(|player| self.record.push(player));
        released_seats.iter().for_each(|seat| self.record.push(seat));
        let mut bytes = Vec::new();
        self.encoder.encode(&self.record, &mut bytes);
        bytes
    }
}

pub(super) struct TickDecoder(delta::Decoder);

impl TickDecoder {
    pub fn new() -> Self {
        Self(delta::Decoder::new(MAX_RECORD_BYTES))
    }

    /// Sets `players` to [limited](Input::limited) inputs, and returns the released seats.
    pub fn decode<I: DeserializeOwned>(
        &mut self,
        mut bytes: &[u8],
        players: &mut [Option<I>],
    ) -> Result<Vec<u16>, DecodeError> {
        let mut record = self.0.decode(&mut bytes)?;
        codec::expect_end(bytes)?;
        for player in players {
            *player = Input::limit_while_decoding(|| codec::decode_prefix(&mut record))?;
        }
        record.chunks(size_of::<u16>()).map(codec::decode).collect()
    }
}
