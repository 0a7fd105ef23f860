//! Encodes a client's inputs as messages.

use crate::delta;
use crate::net::ClientMessage;
use alloc::vec::Vec;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// A longer input is sent whole, because the worst-case delta of it could exceed `MAX_CLIENT_MESSAGE`.
const MAX_DELTA_CODED_BYTES: usize = 256;

#[derive(Default)]
pub(super) struct InputEncoder {
    encoder: delta::Encoder,
    record: delta::Record,
    /// The tick that the server will assume for a delta-coded input.
    next_tick: Option<u32>,
}

impl InputEncoder {
    pub fn encode<I: Serialize + DeserializeOwned>(&mut self, tick: u32, input: I) -> Vec<u8> {
        let is_consecutive = self.next_tick.replace(tick + 1) == Some(tick);
        self.record.clear();
        self.record.push(&input);
        if !is_consecutive || self.record.as_bytes().len() > MAX_DELTA_CODED_BYTES {
            return ClientMessage::Input(tick, input).encode();
        }
        let mut frame = Vec::new();
        self.encoder.encode(&self.record, &mut frame);
        ClientMessage::<I>::NextInput(&frame).encode()
    }
}
