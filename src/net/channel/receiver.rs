//! Yields each message once and in order, from whichever copy arrives first.

use super::framing::get_offset;
use crate::net::LinkError;
use alloc::collections::VecDeque;
use alloc::vec::Vec;
use octets::Octets;

/// A copy that is this many messages early is dropped. The stream delivers its message later.
pub(super) const MAX_REORDER_COUNT: usize = 256;

pub(super) struct Receiver {
    max_message_bytes: usize,
    /// The start of a stream record whose end has not arrived.
    partial_record: Vec<u8>,
    /// The index of the first missing message, which belongs in `early_messages[0]`.
    next_index: u16,
    early_messages: VecDeque<Option<Vec<u8>>>,
    ready_messages: VecDeque<Vec<u8>>,
}

impl Receiver {
    pub fn new(max_message_bytes: usize) -> Self {
        let (partial_record, early_messages, ready_messages) = Default::default();
        Self { max_message_bytes, partial_record, next_index: 0, early_messages, ready_messages }
    }

    pub fn next_index(&self) -> u16 {
        self.next_index
    }

    pub fn pop_message(&mut self) -> Option<Vec<u8>> {
        self.ready_messages.pop_front()
    }

    pub fn push_stream_bytes(&mut self, bytes: &[u8]) -> Result<(), LinkError> {
        let mut buffer = core::mem::take(&mut self.partial_record);
        buffer.extend_from_slice(bytes);
        let (mut reader, mut consumed_count) = (Octets::with_slice(&buffer), 0);
        while let Ok(index) = reader.get_u16()
            && let Some(message) = self.read_message(&mut reader)?
        {
            // The sender skips only messages that were acknowledged.
            if get_offset(index, self.next_index) > 0 {
                return Err(LinkError::Malformed);
            }
            self.insert(index, message);
            consumed_count = reader.off();
        }
        // The copy frees the capacity that a level took.
        self.partial_record = if consumed_count == 0 { buffer } else { buffer[consumed_count..].into() };
        Ok(())
    }

    /// `reader` is at the first message index of a datagram.
    pub fn push_datagram_messages(&mut self, reader: &mut Octets<'_>) -> Result<(), LinkError> {
        let mut index = reader.get_u16().map_err(|_| LinkError::Malformed)?;
        while reader.cap() > 0 {
            let message = self.read_message(reader)?.ok_or(LinkError::Malformed)?;
            self.insert(index, message);
            index = index.wrapping_add(1);
        }
        Ok(())
    }

    /// Returns `None` if `reader` ends before the message does.
    fn read_message<'a>(&self, reader: &mut Octets<'a>) -> Result<Option<&'a [u8]>, LinkError> {
        match reader.get_varint() {
            Ok(length) if length > self.max_message_bytes as u64 => Err(LinkError::Oversized),
            Ok(length) => Ok(reader.get_bytes(length as usize).ok().map(|message| message.buf())),
            Err(_) => Ok(None),
        }
    }

    fn insert(&mut self, index: u16, message: &[u8]) {
        let Ok(offset @ ..MAX_REORDER_COUNT) = usize::try_from(get_offset(index, self.next_index)) else { return };
        self.early_messages.resize(self.early_messages.len().max(offset + 1), None);
        self.early_messages[offset].get_or_insert_with(|| message.into());
        while let Some(message) = self.early_messages.pop_front_if(|slot| slot.is_some()) {
            self.ready_messages.extend(message);
            self.next_index = self.next_index.wrapping_add(1);
        }
    }
}
