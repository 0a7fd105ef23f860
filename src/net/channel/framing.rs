//! The integers of the channel's framing.

use alloc::vec::Vec;

pub(super) const INDEX_BYTES: usize = size_of::<u16>();

pub(super) fn write_length(length: usize, bytes: &mut Vec<u8>) {
    let mut buffer = [0; 8];
    let mut writer = octets::OctetsMut::with_slice(&mut buffer);
    writer.put_varint(length as u64).expect("8 bytes hold any length");
    let byte_count = writer.off();
    bytes.extend(&buffer[..byte_count]);
}

/// The bytes that a message of `length` takes in a datagram.
pub(super) fn get_framed_length(length: usize) -> usize {
    octets::varint_len(length as u64) + length
}

/// How far `index` is past `reference`: negative if it is before it.
pub(super) fn get_offset(index: u16, reference: u16) -> i16 {
    index.wrapping_sub(reference) as i16
}
