//! Peer-to-peer brawls on loopback.

use crate::brawler::{self, Brawl, Brawler, Controls, Moment, empty_arena};
use crate::common::{ANY_PORT, Process, TIMEOUT, wait_until};
use crate::tuning::Tuned;
use std::fs::File;
use std::io::{self, Write};
use std::net::SocketAddr;
use std::process::Command;
use std::{env, thread};
use surefoot::CharacterId;
use surefoot::net::ggrs::{Peer, PeerError, PeerSocket, PlayerType, SessionBuilder};
use surefoot::replay::{self, Cause, GameRecorder, Outcome, Verifier};
use surefoot::rollback::{EventStatus, Game, Match, MatchEvent, Tick};

const ROLLBACK: usize = 8;
const LOCKSTEP: usize = 0;
const INPUT_DELAY: u32 = 2;

fn start<G>(game: G, seat: usize, window: usize, socket: PeerSocket, other: SocketAddr) -> Peer<G>
where
    G: Game<Input = Controls, State = Brawl> + 'static,
{
    let builder = SessionBuilder::new()
        .with_max_prediction_window(window)
        .with_input_delay(INPUT_DELAY as usize)
        .with_disconnect_timeout(TIMEOUT)
        .add_player(PlayerType::Local, seat)
        .and_then(|builder| builder.add_player(PlayerType::Remote(other), 1 - seat));
    Peer::start(Match::new(game, Brawl::default(), empty_arena()), builder.unwrap(), socket).unwrap()
}

fn pair<G: Game<Input = Controls, State = Brawl> + 'static>([first, second]: [G; 2], window: usize) -> [Peer<G>; 2] {
    let [left, right] = [(); 2].map(|()| PeerSocket::bind(ANY_PORT).unwrap());
    let (to_left, to_right) = (left.address().unwrap(), right.address().unwrap());
    [start(first, 0, window, left, to_right), start(second, 1, window, right, to_left)]
}

fn play<G: Game<Input = Controls> + 'static>(peer: &mut Peer<G>, seat: usize) -> Result<(), PeerError> {
    peer.advance(&[brawler::bot(seat, peer.history().tick() + INPUT_DELAY)]).map(drop)
}

/// The match that the two bots play when nothing is late.
fn reference(ticks: u32) -> Match<Brawler> {
    let mut play = brawler::new_match();
    for tick in 0..ticks {
        play.advance(
            &[0, 1].map(|seat| Some(if tick < INPUT_DELAY { Controls::default() } else { brawler::bot(seat, tick) })),
        );
    }
    play
}

#[test]
fn peers_confirm_every_tick_as_it_would_have_been_with_no_network() {
    for window in [ROLLBACK, LOCKSTEP] {
        let (mut peers, mut confirmed) = (pair([Brawler; 2], window), [Vec::new(), Vec::new()]);
        wait_until(|| {
            // Each runs several ticks before it hears from the other, and so mispredicts.
            for seat in [0, 1].into_iter().flat_map(|seat| [seat; 7]) {
                play(&mut peers[seat], seat).unwrap();
                confirmed[seat].extend(peers[seat].confirmed().map(|frame| (frame.tick(), frame.checksums)));
            }
            confirmed.iter().all(|ticks| ticks.len() >= 300).then_some(())
        });
        assert_eq!(confirmed[0][..300], confirmed[1][..300]);
        assert_eq!(confirmed[0][299], (299, reference(300).checksums()));
        assert_eq!(peers.iter().any(|peer| peer.history().resimulated() > 0), window == ROLLBACK);
    }
}

#[test]
fn both_peers_report_different_tuning_in_either_mode() {
    for window in [ROLLBACK, LOCKSTEP] {
        let mut peers = pair([Tuned(Some(14)), Tuned(Some(15))], window);
        let errors = wait_until(|| {
            let [first, second] = [0, 1].map(|seat| play(&mut peers[seat], seat).err());
            first.zip(second)
        });
        assert_eq!(errors, (PeerError::OtherRules { seat: 1 }, PeerError::OtherRules { seat: 0 }));
    }
}

/// The brawler, with a fault on some machines.
struct Faulty(bool);

impl Game for Faulty {
    type Input = Controls;
    type State = Brawl;
    type Event = Moment;

    fn name(&self) -> &str {
        Brawler.name()
    }

    fn tick(&self, brawl: &mut Brawl, players: &[Option<Controls>], tick: &mut Tick<'_, Moment>) {
        Brawler.tick(brawl, players, tick);
        if self.0 && tick.simulation().state().tick() == 39 {
            brawl.fighters[1].as_mut().unwrap().health -= 1;
        }
    }
}

#[test]
fn both_peers_catch_a_desync_in_either_mode_and_their_dumps_explain_it() {
    for window in [ROLLBACK, LOCKSTEP] {
        let (mut peers, mut dumps) = (pair([Faulty(false), Faulty(true)], window), [None, None]);
        let [left, right] = wait_until(|| {
            for (seat, peer) in peers.iter_mut().enumerate() {
                if let Err(error) = play(peer, seat) {
                    assert_eq!(error, PeerError::Desync { tick: 40 });
                    dumps[seat].get_or_insert_with(|| replay::write_dump(Vec::new(), peer.history()).unwrap());
                }
            }
            Some([dumps[0].clone()?, dumps[1].clone()?])
        });
        let comparison = replay::diff_game(&Brawler, &left[..], &right[..]).unwrap();
        assert!(comparison.to_string().contains("health"), "{comparison}");
        assert_eq!(comparison.parting.map(|parting| (parting.tick, parting.cause)), Some((40, Cause::GameState)));
    }
}

#[test]
fn a_disconnected_player_leaves_the_brawl_and_the_other_plays_on() {
    for window in [ROLLBACK, LOCKSTEP] {
        let [mut stayer, mut leaver] = pair([Brawler; 2], window);
        wait_until(|| {
            play(&mut stayer, 0).and(play(&mut leaver, 1)).unwrap();
            (stayer.history().confirmed_tick() > 30).then_some(())
        });
        (0..30).for_each(|_| play(&mut stayer, 0).unwrap());
        stayer.session().disconnect_player(1).unwrap();
        let left = MatchEvent::Game(Moment::Left(CharacterId(1)));
        wait_until(|| {
            let news = stayer.advance(&[Controls::default()]).unwrap();
            news.iter().any(|update| update.status == EventStatus::Confirmed && update.event == left).then_some(())
        });
        assert_eq!(stayer.history().confirmed().movement.characters().len(), 1);
    }
}

#[test]
fn two_processes_finish_with_equal_hashes_and_replays_that_verify() {
    const NAME: &str = "ggrs::two_processes_finish_with_equal_hashes_and_replays_that_verify";
    const TICKS: u32 = 300;
    if let Ok(seat) = env::var("SUREFOOT_TEST_SEAT") {
        return play_as_process(seat.parse().unwrap(), TICKS);
    }
    let folder = tempfile::tempdir().unwrap();
    let mut processes = ["0", "1"].map(|seat| {
        let mut command = Command::new(env::current_exe().unwrap());
        Process::spawn(
            command.args([NAME, "--exact", "--nocapture"]).env("SUREFOOT_TEST_SEAT", seat).current_dir(&folder),
        )
    });
    for (from, to) in [(0, 1), (1, 0)] {
        let address = processes[from].after("listening on ");
        writeln!(processes[to].child.stdin.as_ref().unwrap(), "{address}").unwrap();
    }
    let hash = reference(TICKS).simulation().state().hash();
    assert_eq!(
        processes.each_mut().map(|process| process.after("final hash ")),
        [hash; 2].map(|hash| hash.to_string())
    );
    for (seat, process) in processes.iter_mut().enumerate() {
        drop(process.child.stdin.take());
        process.exits(0);
        let file = File::open(folder.path().join(format!("{seat}.replay"))).unwrap();
        let verdict = Verifier::new().game(&Brawler).verify(file).unwrap();
        assert_eq!((verdict.outcome, verdict.hash), (Outcome::Verified, Some(hash)));
    }
}

/// Learns the other's address from standard input, and stays in the match until that closes.
fn play_as_process(seat: usize, ticks: u32) {
    let socket = PeerSocket::bind(ANY_PORT).unwrap();
    println!("listening on {}", socket.address().unwrap());
    let other = io::stdin().lines().next().unwrap().unwrap().parse().unwrap();
    let (mut peer, parent) =
        (start(Brawler, seat, ROLLBACK, socket, other), thread::spawn(|| io::stdin().lines().count()));
    let file = File::create(format!("{seat}.replay")).unwrap();
    let mut recorder = GameRecorder::of_match(file, peer.history().present()).unwrap();
    let hash = wait_until(|| {
        play(&mut peer, seat).unwrap();
        peer.confirmed().filter(|frame| frame.tick() < ticks).for_each(|frame| recorder.record(frame).unwrap());
        (peer.history().confirmed_tick() >= ticks).then(|| peer.history().state_at(ticks).unwrap().movement.hash())
    });
    recorder.finish().unwrap();
    println!("final hash {hash}");
    wait_until(|| {
        play(&mut peer, seat).unwrap();
        parent.is_finished().then_some(())
    });
}
