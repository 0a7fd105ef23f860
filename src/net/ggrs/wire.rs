//! The contents of a [`Message`], which GGRS 0.13.0 exposes only through serde.

use crate::codec;
use alloc::vec::Vec;
use ggrs::{Frame, Message, NULL_FRAME};
use serde::{Deserialize, Serialize};

/// Room for GGRS's 128 unacknowledged frames of 2 KiB each.
const MAX_DECOMPRESSED_BYTES: usize = 256 << 10;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Packet {
    /// Identifies the sender's session.
    pub magic: u16,
    pub body: Body,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) enum Body {
    SyncRequest(u32),
    SyncReply(u32),
    Input(InputBody),
    InputAck(Frame),
    QualityReport(i16, u128),
    QualityReply(u128),
    ChecksumReport(u128, Frame),
    KeepAlive,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct InputBody {
    pub statuses: Vec<SeatStatus>,
    pub disconnect_requested: bool,
    pub start_frame: Frame,
    pub ack_frame: Frame,
    /// The frames from `start_frame` on, as [`compress_deltas`] writes them.
    pub compressed_deltas: Vec<u8>,
}

/// What one peer knows of one seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct SeatStatus {
    pub is_disconnected: bool,
    pub last_frame: Frame,
}

impl SeatStatus {
    pub const INITIAL: Self = Self { is_disconnected: false, last_frame: NULL_FRAME };
}

impl Packet {
    pub fn from_message(message: &Message) -> Self {
        codec::decode(&codec::encode(message)).expect("`Packet` has the layout of `Message`")
    }

    pub fn to_message(&self) -> Message {
        codec::decode(&codec::encode(self)).expect("`Packet` has the layout of `Message`")
    }
}

/// The bytes of a frame, given its `delta` and the `previous` frame's bytes. A delta is their exclusive or.
pub(super) fn apply_delta(previous: &[u8], delta: &[u8]) -> Vec<u8> {
    delta.iter().enumerate().map(|(index, byte)| byte ^ previous.get(index).unwrap_or(&0)).collect()
}

/// Writes each delta after its length as a `u16`, all in one literal run.
pub(super) fn compress_deltas(deltas: impl Iterator<Item = Vec<u8>>) -> Vec<u8> {
    let run: Vec<u8> = deltas.flat_map(|delta| (delta.len() as u16).to_le_bytes().into_iter().chain(delta)).collect();
    let (mut bytes, mut header) = (Vec::new(), run.len() << 1);
    while header >= 0x80 {
        bytes.push(header as u8 | 0x80);
        header >>= 7;
    }
    bytes.push(header as u8);
    bytes.extend(run);
    bytes
}

pub(super) fn decompress_deltas(bytes: &[u8]) -> Option<Vec<Vec<u8>>> {
    let expanded = expand_runs(bytes)?;
    let (mut rest, mut deltas) = (&expanded[..], Vec::new());
    while let Some((&length, after)) = rest.split_first_chunk() {
        let (delta, after) = after.split_at_checked(u16::from_le_bytes(length).into())?;
        deltas.push(delta.into());
        rest = after;
    }
    rest.is_empty().then_some(deltas)
}

/// Decodes the format of the `bitfield-rle` crate, whose own decoder panics on truncated input and allocates any size
/// that the input claims. Each run has a LEB128 header: `length << 1` before literal bytes, or `length << 2 | bit << 1 | 1`
/// for bytes in which every bit is `bit`.
fn expand_runs(mut bytes: &[u8]) -> Option<Vec<u8>> {
    let mut expanded = Vec::new();
    while !bytes.is_empty() {
        let header_length = 1 + bytes.iter().take(4).position(|byte| byte & 0x80 == 0)?;
        let header_bytes = bytes.split_off(..header_length)?;
        let header = header_bytes.iter().rfold(0, |header, byte| header << 7 | usize::from(byte & 0x7f));
        if header & 1 == 0 {
            expanded.extend_from_slice(bytes.split_off(..header >> 1)?);
        } else {
            let length = Some(expanded.len() + (header >> 2)).filter(|&length| length <= MAX_DECOMPRESSED_BYTES)?;
            expanded.resize(length, if header & 2 == 0 { 0 } else { 0xff });
        }
    }
    Some(expanded)
}

#[cfg(test)]
mod tests {
    use super::*;
    use alloc::vec;

    #[test]
    fn deltas_round_trip_and_malformed_runs_are_refused() {
        let deltas = vec![vec![7; 200], vec![], vec![1]];
        assert_eq!(decompress_deltas(&compress_deltas(deltas.iter().cloned())), Some(deltas));
        assert_eq!(expand_runs(&[2 << 2 | 1, 1 << 1, 9, 1 << 2 | 3]), Some(vec![0, 0, 9, 0xff]));
        let (truncated_header, truncated_literal, huge_run) = ([0x80], [4, 0], [0xfd, 0xff, 0xff, 0x7f]);
        for bytes in [&truncated_header[..], &truncated_literal, &huge_run, &[0xff; 9], &[4, 9, 0]] {
            assert_eq!(decompress_deltas(bytes), None);
        }
    }
}
