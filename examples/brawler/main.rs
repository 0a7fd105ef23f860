//! Four bots brawl with no network, and one of them disconnects. Three send their inputs six ticks late, so the history
//! predicts and rolls back. The confirmed ticks are recorded, and then verified with and without the rules.
//!
//! ```sh
//! cargo run --example brawler
//! ```

mod rules;

use rules::{Brawl, Brawler, Moment};
use std::error::Error;
use surefoot::replay::{GameRecorder, Verifier};
use surefoot::rollback::{EventStatus, History, MatchEvent, synctest};

const SEATS: usize = 4;
const TICKS: u32 = 600;
const LAG: u32 = 6;

/// The last player's seat is empty for the second half.
fn input(seat: usize, tick: u32) -> Option<rules::Controls> {
    (seat < SEATS - 1 || tick < TICKS / 2).then(|| rules::bot(seat, tick))
}

fn main() -> Result<(), Box<dyn Error>> {
    synctest(&Brawler, Brawl::default(), rules::empty_arena(), TICKS, 8, |play, players| {
        *players = (0..SEATS).map(|seat| input(seat, play.tick())).collect();
    })?;
    println!("synctest found no hidden state");

    let mut history = History::new(rules::new_match(), SEATS, 8);
    let mut recorder = GameRecorder::of_match(Vec::new(), history.present())?;
    let mut cancelled = 0;
    for now in 0..TICKS {
        history.set_input(now, 0, input(0, now))?;
        if let Some(late) = now.checked_sub(LAG) {
            for seat in 1..SEATS {
                history.set_input(late, seat, input(seat, late))?;
            }
        }
        history.advance()?;
        while let Some(frame) = history.confirm() {
            recorder.record(frame)?;
        }
        for update in history.settle() {
            match (update.status, &update.event) {
                (EventStatus::Cancelled, _) => cancelled += 1,
                (EventStatus::Confirmed, MatchEvent::Game(moment @ (Moment::KnockedOut { .. } | Moment::Left(_)))) => {
                    println!("tick {}: {moment:?}", update.tick);
                }
                _ => {}
            }
        }
    }
    println!("{} ticks were re-simulated, and {cancelled} events cancelled", history.resimulated());

    let replay = recorder.finish()?;
    for verifier in [Verifier::new(), Verifier::new().game(&Brawler)] {
        let verdict = verifier.verify(&replay[..])?;
        let checked = if verdict.checked_game { "movement and rules" } else { "movement" };
        println!("{checked}: {:?} for {} ticks", verdict.outcome, verdict.ticks);
    }
    Ok(())
}
