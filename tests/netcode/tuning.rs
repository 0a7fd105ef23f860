//! The tuning fingerprint, in handshakes and replays.

use crate::brawler::{Brawl, Brawler, Controls, Moment, empty_arena};
use surefoot::Digest;
use surefoot::net::{Client, ConnectionId, Dismissal, Output, PlayerId, Server, ServerConfig, ServerEvent};
use surefoot::replay::{self, GameRecorder, Outcome, ReplayError, Verifier};
use surefoot::rollback::{Game, Match, Tick};

/// The brawler, with a constant that no tick reads. So only the fingerprint can reveal a difference.
#[derive(Clone, Copy)]
pub struct Tuned(pub Option<u32>);

impl Game for Tuned {
    type Input = Controls;
    type State = Brawl;
    type Event = Moment;

    fn name(&self) -> &str {
        Brawler.name()
    }

    fn tuning_fingerprint(&self) -> Option<Digest> {
        self.0.as_ref().map(Digest::of)
    }

    fn tick(&self, brawl: &mut Brawl, players: &[Option<Controls>], tick: &mut Tick<'_, Moment>) {
        Brawler.tick(brawl, players, tick);
    }
}

fn start_match(tuning: Option<u32>) -> Match<Tuned> {
    Match::new(Tuned(tuning), Brawl::default(), empty_arena())
}

#[test]
fn the_server_admits_only_a_client_with_its_own_tuning() {
    let tunings = [None, Some(14), Some(15)];
    for (server_tuning, client_tuning) in tunings.into_iter().flat_map(|first| tunings.map(|second| (first, second))) {
        let mut server = Server::new(start_match(server_tuning), ServerConfig::new(1)).unwrap();
        server.connect(ConnectionId(0), PlayerId(0));
        server.receive(ConnectionId(0), &Client::new(Tuned(client_tuning), None).next_message().unwrap());
        let dismissal = std::iter::from_fn(|| server.next_output()).find_map(|output| match output {
            Output::Event(ServerEvent::Dismissed(_, reason)) => Some(reason),
            _ => None,
        });
        assert_eq!(dismissal, (server_tuning != client_tuning).then_some(Dismissal::OtherTuning));
    }
}

#[test]
fn a_replay_is_verified_only_with_the_tuning_that_it_recorded() {
    let record = |tuning| GameRecorder::of_match(Vec::new(), &start_match(tuning)).unwrap().finish().unwrap();
    let verify =
        |bytes: &[u8], tuning| Verifier::new().game(&Tuned(tuning)).verify(bytes).map(|verdict| verdict.outcome);
    let bytes = record(Some(14));
    assert_eq!(verify(&bytes, Some(14)).unwrap(), Outcome::Verified);
    for tuning in [None, Some(15)] {
        assert!(matches!(verify(&bytes, tuning), Err(ReplayError::OtherTuning { .. })), "tuning is {tuning:?}");
    }
    assert_eq!(replay::verify(&bytes[..]).unwrap().outcome, Outcome::Verified, "movement alone needs no rules");
    assert_eq!(verify(&record(None), Some(14)).unwrap(), Outcome::Verified, "it predates the game's fingerprint");
}
