//! The trace: every character on every tick, as CSV.

use crate::math::{Scalar, shift};
use crate::schema::Choice;
use crate::{Footing, State};
use alloc::vec::Vec;
use std::io::{self, Write};

/// Seven decimals parse back to the same bits.
const DECIMALS: usize = 7;

/// Writes a row for each character of each state that it is given.
#[derive(Debug)]
pub struct Trace<W> {
    writer: W,
    rows: Vec<u8>,
}

impl<W: Write> Trace<W> {
    /// Writes the header.
    pub fn new(mut writer: W) -> io::Result<Self> {
        writer.write_all(b"tick,character,x,y,z,vx,vy,vz,state,flags,height,mode\n")?;
        Ok(Self { writer, rows: Vec::new() })
    }

    /// Writes one tick, in one call to the writer.
    pub fn write(&mut self, state: &State) -> io::Result<()> {
        let rows = &mut self.rows;
        rows.clear();
        for character in state.characters() {
            push_whole(rows, state.tick().into(), b',');
            push_whole(rows, character.id().0.into(), b',');
            for vector in [character.position(), character.velocity()] {
                vector.to_array().into_iter().for_each(|value| push_decimal(rows, value, b','));
            }
            rows.extend_from_slice(match character.footing() {
                Footing::Grounded => b"grounded,",
                Footing::Sliding => b"sliding,",
                Footing::Airborne => b"airborne,",
            });
            push_whole(rows, character.flags().bits().into(), b',');
            push_decimal(rows, character.height(), b',');
            rows.extend_from_slice(character.mode().name().as_bytes());
            rows.push(b'\n');
        }
        self.writer.write_all(rows)
    }

    /// Gives the writer back, unflushed.
    pub fn into_inner(self) -> W {
        self.writer
    }
}

fn push_whole(row: &mut Vec<u8>, value: u64, end: u8) {
    row.extend_from_slice(itoa::Buffer::new().format(value).as_bytes());
    row.push(end);
}

fn push_decimal(row: &mut Vec<u8>, value: Scalar, end: u8) {
    const SCALE: i64 = 10_i64.pow(DECIMALS as u32);
    let (magnitude, one) = (value.abs().to_bits(), Scalar::ONE.to_bits());
    if value < Scalar::ZERO {
        row.push(b'-');
    }
    push_whole(row, (magnitude / one) as u64, b'.');
    // The greatest fraction rounds to below one, so nothing carries. A leading 1 keeps the zeros that follow it.
    let fraction = SCALE + shift(magnitude % one * SCALE, one.ilog2());
    row.extend_from_slice(&itoa::Buffer::new().format(fraction as u32).as_bytes()[1..]);
    row.push(end);
}
