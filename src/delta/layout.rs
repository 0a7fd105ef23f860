//! Changes to a record's list of fields, as when an `Option` or an enum changes its variant.

use super::bits::{BitReader, BitWriter};
use super::field::Field;
use super::field_set::FieldSet;
use super::record::Record;
use crate::codec::DecodeError;
use alloc::format;
use alloc::vec::Vec;
use core::mem;

/// Keeps `kept_count` fields after the previous edit, and then replaces `removed_count` fields.
struct Edit<'a> {
    kept_count: usize,
    removed_count: usize,
    inserted_widths: &'a [u8],
}

fn count_equal<'a>(left: impl Iterator<Item = &'a u8>, right: impl Iterator<Item = &'a u8>) -> usize {
    left.zip(right).take_while(|(left, right)| left == right).count()
}

/// One edit for each part whose widths differ. It covers what is between their common prefix and their common suffix.
fn find_edits<'a>(previous: &Record, current: &'a Record) -> Vec<Edit<'a>> {
    let (mut edits, mut kept_count) = (Vec::new(), 0);
    if previous.widths() == current.widths() {
        return edits;
    }
    for index in 0..previous.part_count().max(current.part_count()) {
        let (old, new) = (previous.get_part_widths(index), current.get_part_widths(index));
        let prefix_length = count_equal(old.iter(), new.iter());
        kept_count += prefix_length;
        let (old, new) = (&old[prefix_length..], &new[prefix_length..]);
        if old.is_empty() && new.is_empty() {
            continue;
        }
        let suffix_length = count_equal(old.iter().rev(), new.iter().rev());
        edits.push(Edit {
            kept_count: mem::replace(&mut kept_count, suffix_length),
            removed_count: old.len() - suffix_length,
            inserted_widths: &new[..new.len() - suffix_length],
        });
    }
    edits
}

/// Writes the edits that turn the layout of `previous` into that of `current`, and applies them to `set`.
pub(super) fn write_edits(previous: &Record, current: &Record, set: &mut FieldSet, bits: &mut BitWriter) {
    let edits = find_edits(previous, current);
    bits.write_number(edits.len() as u32);
    if edits.is_empty() {
        return;
    }
    let (mut old_fields, mut fields) = (set.take_fields().into_iter(), Vec::new());
    for Edit { kept_count, removed_count, inserted_widths } in edits {
        for count in [kept_count, removed_count, inserted_widths.len()] {
            bits.write_number(count as u32);
        }
        inserted_widths.iter().for_each(|width| bits.write_bits(width.ilog2(), 2));
        fields.extend(old_fields.by_ref().take(kept_count));
        old_fields.by_ref().take(removed_count).for_each(drop);
        fields.extend(inserted_widths.iter().map(|&width| Field::new(width, set.frame())));
    }
    fields.extend(old_fields);
    set.set_fields(fields);
}

/// Reads edits and applies them to `set`, whose record must not exceed `max_length` bytes.
pub(super) fn read_edits(set: &mut FieldSet, max_length: usize, bits: &mut BitReader) -> Result<(), DecodeError> {
    let edit_count = bits.read_number()?;
    if edit_count == 0 {
        return Ok(());
    }
    let too_long = || DecodeError::Malformed(format!("the record exceeds the limit of {max_length} bytes"));
    let (mut old_fields, mut fields) = (set.take_fields().into_iter(), Vec::new());
    for _ in 0..edit_count {
        let (kept_count, removed_count) = (bits.read_number()? as usize, bits.read_number()? as usize);
        if kept_count.saturating_add(removed_count) > old_fields.len() {
            return Err(DecodeError::Malformed("a layout edit is past the last field".into()));
        }
        fields.extend(old_fields.by_ref().take(kept_count));
        old_fields.by_ref().take(removed_count).for_each(drop);
        let inserted_count = bits.read_number()? as usize;
        if fields.len().saturating_add(inserted_count) > max_length {
            return Err(too_long());
        }
        for _ in 0..inserted_count {
            fields.push(Field::new(1 << bits.read_bits(2)?, set.frame()));
        }
    }
    fields.extend(old_fields);
    let length: u64 = fields.iter().map(|field| u64::from(field.width)).sum();
    if length > max_length as u64 {
        return Err(too_long());
    }
    set.set_fields(fields);
    Ok(())
}
