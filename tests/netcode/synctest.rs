//! Games with and without hidden state.

use crate::brawler::{self, Brawl, Brawler, empty_arena};
use crate::common::metres;
use serde::{Deserialize, Serialize};
use std::cell::Cell;
use surefoot::math::Vec3;
use surefoot::rollback::{Game, HiddenState, Restored, SyncTestError, Tick, synctest};
use surefoot::{Action, CharacterId, Command, Spawn};

#[test]
fn the_brawler_hides_nothing() {
    let players = |tick| (0..3).map(move |seat| (seat < 2 || tick < 150).then(|| brawler::bot(seat, tick)));
    let end = synctest(&Brawler, Brawl::default(), empty_arena(), 240, 7, |play, inputs| {
        *inputs = players(play.tick()).collect();
    });
    let mut plain = brawler::new_match();
    (0..240).for_each(|tick| plain.advance(&players(tick).collect::<Vec<_>>()));
    assert_eq!(end, Ok(plain.snapshot()));
}

/// Nudges its one character on the fortieth tick, by a count that it keeps in a bad place.
enum Forgetful {
    InTheRules(Cell<u32>),
    LeftOutOfClone,
    LeftOutOfSerde,
}

#[derive(Default, Serialize, Deserialize)]
struct Counts {
    not_cloned: u32,
    #[serde(skip)]
    not_encoded: u32,
}

impl Clone for Counts {
    fn clone(&self) -> Self {
        Self { not_cloned: 0, not_encoded: self.not_encoded }
    }
}

impl Game for Forgetful {
    type Input = ();
    type State = Counts;
    type Event = ();

    fn name(&self) -> &str {
        "forgetful"
    }

    fn tick(&self, counts: &mut Counts, _: &[Option<()>], tick: &mut Tick<'_, ()>) {
        let now = tick.simulation().state().tick();
        if now == 0 {
            tick.command(Command::Spawn(Spawn::new(CharacterId(5), Vec3::Y * metres(1))));
        }
        let bump = |count: &mut u32| std::mem::replace(count, *count + 1);
        let nudge = match self {
            Self::InTheRules(done) => now == 39 && done.replace(1) == 0,
            Self::LeftOutOfClone => now >= 39 && bump(&mut counts.not_cloned) == 0,
            Self::LeftOutOfSerde => bump(&mut counts.not_encoded) == 39,
        };
        if nudge {
            tick.act(CharacterId(5), Action::Translate(Vec3::X));
        }
    }
}

fn found_in(game: &Forgetful) -> HiddenState {
    match synctest(game, Counts::default(), empty_arena(), 60, 3, |_, _| {}) {
        Err(SyncTestError::Hidden(found)) => *found,
        other => panic!("{:?}", other.err()),
    }
}

#[test]
fn state_kept_in_the_rules_is_found_with_its_tick_character_and_field() {
    let found = found_in(&Forgetful::InTheRules(Cell::new(0)));
    assert_eq!((found.tick, found.rolled_back_to, found.restored, found.game), (40, 37, Restored::FromCopy, false));
    assert_eq!(found.movement[0].character, Some(CharacterId(5)));
    assert!(found.to_string().contains("position"), "{found}");
}

#[test]
fn a_field_left_out_of_clone_is_found() {
    let found = found_in(&Forgetful::LeftOutOfClone);
    assert_eq!((found.tick, found.rolled_back_to, found.restored, found.game), (41, 40, Restored::FromCopy, true));
}

#[test]
fn a_field_left_out_of_the_encoding_is_found() {
    let found = found_in(&Forgetful::LeftOutOfSerde);
    assert_eq!((found.tick, found.restored), (40, Restored::FromBytes));
}
