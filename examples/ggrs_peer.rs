//! One side of a peer-to-peer brawl between two bots. Run both at once; each prints the same hash.
//!
//! ```sh
//! cargo run --features ggrs --example ggrs_peer -- 0 127.0.0.1:7000 127.0.0.1:7001 &
//! cargo run --features ggrs --example ggrs_peer -- 1 127.0.0.1:7001 127.0.0.1:7000
//! ```

#[path = "brawler/rules.rs"]
mod rules;

use std::error::Error;
use std::fs::File;
use std::time::Duration;
use surefoot::net::ggrs::{Peer, PeerError, PeerSocket, PlayerType, SessionBuilder};
use surefoot::replay::{self, GameRecorder};

const TICKS: u32 = 5 * rules::TICK_RATE;
/// The other peer still needs this one's inputs for a moment after it has finished.
const LINGER: u32 = rules::TICK_RATE / 2;
const GIVE_UP_AFTER: u32 = 60 * rules::TICK_RATE;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [seat, here, there] = &arguments[..] else {
        return Err("usage: ggrs_peer 0|1 OWN_ADDRESS OTHER_ADDRESS".into());
    };
    let (seat, here, there): (usize, _, _) = (seat.parse()?, here.parse()?, there.parse()?);

    let session = SessionBuilder::new()
        .with_input_delay(2)
        .add_player(PlayerType::Local, seat)?
        .add_player(PlayerType::Remote(there), 1 - seat)?;
    let mut peer = Peer::start(rules::new_match(), session, PeerSocket::bind(here)?)?;
    let mut recorder = GameRecorder::of_match(File::create(format!("peer-{seat}.replay"))?, peer.history().present())?;

    for _ in 0..GIVE_UP_AFTER {
        if let Err(error) = peer.advance(&[rules::bot(seat, peer.history().tick())]) {
            if let PeerError::Desync { .. } = error {
                replay::write_dump(File::create(format!("peer-{seat}.dump"))?, peer.history())?;
            }
            return Err(error.into());
        }
        for frame in peer.confirmed().filter(|frame| frame.tick() < TICKS) {
            recorder.record(frame)?;
        }
        if peer.history().confirmed_tick() >= TICKS + LINGER {
            recorder.finish()?;
            println!("final hash {}", peer.history().state_at(TICKS).ok_or("the last tick is gone")?.movement.hash());
            return Ok(());
        }
        std::thread::sleep(Duration::from_secs(1) / rules::TICK_RATE);
    }
    Err("the other peer never came".into())
}
