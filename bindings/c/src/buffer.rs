//! Lists and texts in the caller's memory.

use crate::status::{Error, Result};
use std::ffi::{CStr, c_char};
use std::fmt::Display;
use std::mem::MaybeUninit;

/// The caller's list. An empty one may be null.
#[inline]
pub(crate) unsafe fn list<'a, T>(name: &'static str, items: *const T, count: u32) -> Result<&'a [T]> {
    match count {
        0 => Ok(&[]),
        _ if items.is_null() => Err(Error::Null(name)),
        _ => Ok(unsafe { std::slice::from_raw_parts(items, count as usize) }),
    }
}

/// The caller's text.
pub(crate) unsafe fn text<'a>(field: &'static str, text: *const c_char) -> Result<&'a str> {
    unsafe { optional_text(field, text) }?.ok_or(Error::Null(field))
}

pub(crate) unsafe fn optional_text<'a>(field: &'static str, text: *const c_char) -> Result<Option<&'a str>> {
    let text = (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) }.to_str());
    text.transpose().map_err(|_| Error::Malformed { field, expected: "UTF-8" })
}

/// Stores how many items there are and, if they all fit, copies them.
#[inline]
pub(crate) unsafe fn fill<T>(
    buffer: *mut T,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
    items: impl ExactSizeIterator<Item = T>,
) -> Result {
    let too_many = |_| Error::Count { field: "count", value: items.len(), min: 0, max: u32::MAX as usize };
    let needed = *need!(count).write(items.len().try_into().map_err(too_many)?);
    if buffer.is_null() {
        return if capacity == 0 { Ok(()) } else { Err(Error::Null("buffer")) };
    }
    if needed > capacity {
        return Err(Error::BufferTooSmall { capacity, needed });
    }
    (0..needed as usize).zip(items).for_each(|(index, item)| unsafe { buffer.add(index).write(item) });
    Ok(())
}

pub(crate) unsafe fn fill_bytes(
    buffer: *mut u8,
    capacity: u32,
    size: Option<&mut MaybeUninit<u32>>,
    bytes: &[u8],
) -> Result {
    unsafe { fill(buffer, capacity, Some(need!(size)), bytes.iter().copied()) }
}

pub(crate) unsafe fn fill_text(
    buffer: *mut c_char,
    capacity: u32,
    size: Option<&mut MaybeUninit<u32>>,
    text: impl Display,
) -> Result {
    unsafe { fill_bytes(buffer.cast(), capacity, size, format!("{text}\0").as_bytes()) }
}

/// As much of `text` as fits before a terminating zero.
pub(crate) fn copy_to_array<const N: usize>(text: &str) -> [c_char; N] {
    let mut array = [0; N];
    let fitting = &text[..text.floor_char_boundary(N - 1)];
    array.iter_mut().zip(fitting.bytes()).for_each(|(slot, byte)| *slot = byte as c_char);
    array
}
