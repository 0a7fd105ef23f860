//! References from a character's input to the game's input, so that a replay stores the players' input once.
//!
//! Most rules pass a player's [`Input`](crate::Input) to a character unchanged, or build one around the player's yaw.

use super::error::malformed;
use crate::DecodeError;
use crate::delta::Record;
use crate::format::record::EncodedInput;
use core::ops::Range;
use std::vec::Vec;

/// The bytes of an encoded input that a link can supply: all of them, or the yaw.
const LINKED_RANGES: [Range<usize>; 2] = [0..16, 12..14];

/// 0 for no link. Otherwise it is 1 + 2 × an offset in the game's input + an index in [`LINKED_RANGES`].
#[derive(Clone, Copy, Default)]
pub(super) struct Link(pub u32);

impl Link {
    /// The linked range of the character's input, and the bytes of `game_input` that it is equal to.
    fn resolve(self, game_input: &[u8]) -> Option<(Range<usize>, &[u8])> {
        let code = self.0.checked_sub(1)? as usize;
        let range = LINKED_RANGES[code % 2].clone();
        game_input.get(code / 2..)?.get(..range.len()).map(|source| (range, source))
    }

    /// True if there is a link, but it no longer gives the bytes of `input`.
    pub fn is_broken(self, input: &EncodedInput, game_input: &[u8]) -> bool {
        self.0 != 0 && self.resolve(game_input).is_none_or(|(range, source)| input[range] != *source)
    }

    /// `input` with its linked bytes set to zero.
    pub fn strip(self, mut input: EncodedInput, game_input: &[u8]) -> EncodedInput {
        self.resolve(game_input).into_iter().for_each(|(range, _)| input[range].fill(0));
        input
    }

    /// Reverses [`Self::strip`].
    pub fn restore(self, mut input: EncodedInput, game_input: &[u8]) -> Result<EncodedInput, DecodeError> {
        match self.resolve(game_input) {
            Some((range, source)) => input[range].copy_from_slice(source),
            None if self.0 == 0 => {}
            None => return Err(malformed("a link is past the end of the game's input")),
        }
        Ok(input)
    }
}

/// Finds links in one tick's game input.
pub(super) struct LinkFinder<'a> {
    game_input: &'a Record,
    /// Up to one input's length from the start of each field, and its offset. It is sorted, and built on first use.
    windows: Vec<(&'a [u8], usize)>,
}

impl<'a> LinkFinder<'a> {
    pub fn new(game_input: &'a Record) -> Self {
        Self { game_input, windows: Vec::new() }
    }

    /// The link that supplies the most bytes of `input`, if there is any.
    pub fn find_link(&mut self, input: &EncodedInput) -> Link {
        if self.windows.is_empty() {
            let (bytes, mut offset) = (self.game_input.as_bytes(), 0);
            for &width in self.game_input.widths() {
                self.windows.push((&bytes[offset..bytes.len().min(offset + input.len())], offset));
                offset += usize::from(width);
            }
            self.windows.sort_unstable();
        }
        let mut links = LINKED_RANGES.into_iter().enumerate().filter_map(|(index, range)| {
            let target = &input[range];
            let (window, offset) = self.windows.get(self.windows.partition_point(|(window, _)| *window < target))?;
            window.starts_with(target).then_some(Link((1 + 2 * offset + index) as u32))
        });
        links.next().unwrap_or_default()
    }
}
