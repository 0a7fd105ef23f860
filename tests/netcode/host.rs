//! Many matches on one loopback port.

use crate::brawler::empty_arena;
use crate::common::{ANY_PORT, TIMEOUT, movement, wait_until, wander};
use std::convert::Infallible;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Barrier, mpsc};
use std::thread::{self, JoinHandle};
use std::time::Duration;
use surefoot::Input;
use surefoot::net::{
    Access, Client, ClientError, Dismissal, Grant, Host, HostConfig, HostError, HostEvent, Key, MatchFailure, MatchId,
    MatchPhase, PlayerId, Served, Server, ServerConfig, ServerEvent, UdpClient, UdpError,
};
use surefoot::replay::{self, GameRecorder, Outcome, Verdict};
use surefoot::rollback::{Game, Match, Movement, SpawnPoints, Tick};

const FAULT_TICK: u32 = 20;

/// Plain movement, until its fault at `FAULT_TICK`.
enum Rules {
    Sound,
    Panicking,
    /// Blocks until the test waits on the barrier too.
    Stalling(Arc<Barrier>),
}

impl Game for Rules {
    type Input = Input;
    type State = SpawnPoints;
    type Event = Infallible;

    fn name(&self) -> &str {
        Movement.name()
    }

    fn tick(&self, points: &mut SpawnPoints, players: &[Option<Input>], tick: &mut Tick<'_, Infallible>) {
        match (self, tick.simulation().state().tick()) {
            (Self::Panicking, FAULT_TICK) => panic!("deliberate fault"),
            (Self::Stalling(barrier), FAULT_TICK) => _ = barrier.wait(),
            _ => Movement.tick(points, players, tick),
        }
    }
}

struct Fixture {
    host: Host<Rules>,
    key: Key,
}

impl Fixture {
    fn bind(stall_timeout: Duration) -> Self {
        let (key, config) = (Key::generate(), HostConfig { stall_timeout, ..HostConfig::default() });
        Self { host: Host::bind(ANY_PORT, Access::Tokens { key: key.clone(), public: None }, config).unwrap(), key }
    }

    /// A match for one player, with no tick limit. The receiver yields the verdict on its finished replay.
    fn create_match(&self, id: u32, rules: Rules) -> Result<mpsc::Receiver<Verdict>, HostError> {
        let play = Match::new(rules, movement().state().clone(), empty_arena());
        let (mut recorder, (sender, receiver)) =
            (Some(GameRecorder::of_match(Vec::new(), &play).unwrap()), mpsc::channel());
        let server = Server::new(play, ServerConfig { patience: TIMEOUT, ..ServerConfig::new(1) }).unwrap();
        let observe = move |served: Served<'_, Rules>| {
            match served {
                Served::Tick(frame) => recorder.as_mut().unwrap().record(frame)?,
                Served::Event(ServerEvent::Ended) => {
                    _ = sender.send(replay::verify(&recorder.take().unwrap().finish()?[..])?)
                }
                Served::Event(_) => {}
            }
            Ok(())
        };
        self.host.create_match(MatchId(id), server, observe).map(|()| receiver)
    }

    /// Plays match `id` on another thread.
    fn spawn_player(&self, id: u32) -> JoinHandle<Result<bool, UdpError>> {
        let token = self.key.issue_grant(
            Grant { match_id: MatchId(id), ..Grant::new(PlayerId(1)) },
            self.host.address(),
            TIMEOUT,
        );
        thread::spawn(move || {
            let mut client = Client::new(Movement, None);
            UdpClient::connect(token)?.run(&mut client, &AtomicBool::new(false), |tick| wander(0, tick), |_| Ok(()))
        })
    }

    fn wait_for_ticks(&self, id: u32, tick_count: u32) {
        let get_tick = || self.host.list_matches()[&MatchId(id)].tick;
        let target = get_tick() + tick_count;
        wait_until(|| (get_tick() >= target).then_some(()));
    }

    fn wait_for_ids(&self, expected: &[u32]) {
        wait_until(|| self.host.list_matches().keys().map(|id| &id.0).eq(expected).then_some(()));
    }
}

#[track_caller]
fn assert_dismissed(player: JoinHandle<Result<bool, UdpError>>, expected: Dismissal) {
    let result = player.join().unwrap();
    assert!(
        matches!(result, Err(UdpError::Client(ClientError::Dismissed(reason))) if reason == expected),
        "{result:?}"
    );
}

#[test]
fn a_match_that_panics_or_stalls_ends_alone_with_its_replay_finished() {
    let (fixture, barrier) = (Fixture::bind(Duration::from_secs(4)), Arc::new(Barrier::new(2)));
    let [sound, panicking, stalling] =
        [(0, Rules::Sound), (1, Rules::Panicking), (2, Rules::Stalling(barrier.clone()))]
            .map(|(id, rules)| (fixture.create_match(id, rules).unwrap(), fixture.spawn_player(id)));
    for (verdicts, player) in [panicking, stalling] {
        let verdict = verdicts.recv_timeout(TIMEOUT).unwrap();
        assert_eq!((verdict.outcome, verdict.ticks), (Outcome::Verified, FAULT_TICK));
        assert_dismissed(player, Dismissal::MatchFailed);
    }
    fixture.wait_for_ids(&[0]);

    // The abandoned thread resumes, and must not disturb a new match that has its id.
    let reused = (fixture.create_match(2, Rules::Sound).unwrap(), fixture.spawn_player(2));
    barrier.wait();
    [0, 2].into_iter().for_each(|id| fixture.wait_for_ticks(id, 10));
    let mut failures: Vec<_> = std::iter::from_fn(|| fixture.host.next_event(Duration::ZERO))
        .filter_map(|event| {
            if let HostEvent::Ended(MatchId(id), result) = event { Some((id, result.unwrap_err())) } else { None }
        })
        .collect();
    failures.sort_by_key(|&(id, _)| id);
    assert!(
        matches!(&failures[..], [(1, MatchFailure::Panicked(message)), (2, MatchFailure::Stalled)] if message == "deliberate fault"),
        "{failures:?}"
    );
    drop(fixture);
    for (verdicts, player) in [sound, reused] {
        assert_eq!(verdicts.try_recv().unwrap().outcome, Outcome::Verified);
        assert!(player.join().unwrap().unwrap());
    }
}

#[test]
fn a_token_selects_its_match_and_a_drain_lets_only_running_matches_continue() {
    let fixture = Fixture::bind(TIMEOUT);
    let [waiting, running] = [5, 6].map(|id| fixture.create_match(id, Rules::Sound).unwrap());
    assert!(matches!(fixture.create_match(6, Rules::Sound), Err(HostError::DuplicateMatch(MatchId(6)))));
    assert_dismissed(fixture.spawn_player(7), Dismissal::NoSuchMatch);
    let replaced = fixture.spawn_player(6);
    fixture.wait_for_ticks(6, 1);
    let statuses = fixture.host.list_matches().into_values().map(|status| (status.phase, status.player_count));
    assert!(statuses.eq([(MatchPhase::Waiting, 0), (MatchPhase::Running, 1)]));

    fixture.host.drain();
    assert!(matches!(fixture.create_match(7, Rules::Sound), Err(HostError::Draining)));
    assert_eq!(waiting.recv_timeout(TIMEOUT).unwrap().ticks, 0);
    fixture.wait_for_ids(&[6]);
    let player = fixture.spawn_player(6);
    assert_dismissed(replaced, Dismissal::Replaced);
    wait_until(|| (fixture.host.list_matches()[&MatchId(6)].player_count == 1).then_some(()));
    fixture.wait_for_ticks(6, 120);
    fixture.host.end_match(MatchId(6)).unwrap();
    assert!(player.join().unwrap().unwrap());
    assert_eq!(running.recv_timeout(TIMEOUT).unwrap().outcome, Outcome::Verified);
    fixture.wait_for_ids(&[]);
}
