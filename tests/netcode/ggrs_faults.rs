//! GGRS matches on an in-memory network with latency, loss, disconnections and modified peers.

use crate::brawler::{self, Brawler, Controls};
use crate::common::{SeededRng, TIMEOUT, wait_until};
use crate::limited_inputs::{get_max_speed, measure_motion};
use ggrs::Message;
use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};
use std::time::Duration;
use surefoot::math::Vec3;
use surefoot::net::ggrs::{Config, GgrsEvent, NonBlockingSocket, Peer, PlayerType, SessionBuilder};
use surefoot::rollback::{Checksums, Game};
use surefoot::{Input, codec};

const ROLLBACK: usize = 8;
const LOCKSTEP: usize = 0;

/// Time is counted in steps, in each of which every running peer advances once. A peer's address is its seat.
struct Network {
    step: u32,
    latency_steps: u32,
    loss_percent: u32,
    /// Pairs of source and destination that lose everything.
    blocked_routes: BTreeSet<(usize, usize)>,
    rng: SeededRng,
    /// The arrival step, source, destination and message.
    in_flight: Vec<(u32, usize, usize, Message)>,
}

struct MemorySocket(usize, Arc<Mutex<Network>>);

impl NonBlockingSocket<usize> for MemorySocket {
    fn send_to(&mut self, message: &Message, &destination: &usize) {
        let network = &mut *self.1.lock().unwrap();
        if network.rng.below(100) >= network.loss_percent && !network.blocked_routes.contains(&(self.0, destination)) {
            let arrival = network.step + network.latency_steps + network.rng.below(1 + network.latency_steps / 2);
            network.in_flight.push((arrival, self.0, destination, message.clone()));
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, Message)> {
        let Network { step, in_flight, .. } = &mut *self.1.lock().unwrap();
        let arrived =
            in_flight.extract_if(.., |(arrival, _, destination, _)| arrival <= step && *destination == self.0);
        arrived.map(|(_, source, _, message)| (source, message)).collect()
    }
}

fn create_builder<C: ggrs::Config<Address = usize>>(seat: usize, peer_count: usize) -> SessionBuilder<C> {
    let builder = SessionBuilder::new().with_num_players(peer_count).unwrap().with_disconnect_timeout(TIMEOUT);
    (0..peer_count).fold(builder, |builder, other| {
        builder.add_player(if other == seat { PlayerType::Local } else { PlayerType::Remote(other) }, other).unwrap()
    })
}

type Builder = SessionBuilder<Config<Brawler, usize>>;

struct Mesh {
    network: Arc<Mutex<Network>>,
    /// Peers are stopped from the end.
    peers: Vec<Peer<Brawler, usize>>,
    /// Each running peer's confirmed ticks: which seats had players, and the checksums.
    logs: Vec<Vec<(Vec<bool>, Checksums)>>,
    disconnection_counts: Vec<usize>,
    bot: fn(usize, u32) -> Controls,
}

impl Mesh {
    fn new(peer_count: usize, seed: u64, configure: impl Fn(Builder) -> Builder) -> Self {
        let (blocked_routes, in_flight) = Default::default();
        let rng = SeededRng::new(seed);
        let network = Network { step: 0, latency_steps: 0, loss_percent: 0, blocked_routes, rng, in_flight };
        let network = Arc::new(Mutex::new(network));
        let start_peer = |seat| {
            let socket = MemorySocket(seat, network.clone());
            Peer::start(brawler::new_match(), configure(create_builder(seat, peer_count)), socket).unwrap()
        };
        let peers = (0..peer_count).map(start_peer).collect();
        let (logs, disconnection_counts) = (vec![Vec::new(); peer_count], vec![0; peer_count]);
        Self { network, peers, logs, disconnection_counts, bot: brawler::bot }
    }

    /// Completes the handshake, whose retries follow the wall clock, before the network degrades.
    fn start_degraded(peer_count: usize, window: usize, seed: u64, latency_steps: u32, loss_percent: u32) -> Self {
        let mut mesh =
            Self::new(peer_count, seed, |builder| builder.with_max_prediction_window(window).with_input_delay(4));
        mesh.confirm_ticks(5);
        let mut network = mesh.network.lock().unwrap();
        (network.latency_steps, network.loss_percent) = (latency_steps, loss_percent);
        drop(network);
        mesh
    }

    fn advance_peer(&mut self, seat: usize) {
        let peer = &mut self.peers[seat];
        peer.advance(&[(self.bot)(seat, peer.history().tick())]).unwrap();
        let frames =
            peer.confirmed().map(|frame| (frame.players.iter().map(Option::is_some).collect(), frame.checksums));
        self.logs[seat].extend(frames);
        let is_disconnection = |event: &&GgrsEvent<_>| matches!(event, GgrsEvent::Disconnected { .. });
        self.disconnection_counts[seat] += peer.network_events().iter().filter(is_disconnection).count();
    }

    fn step(&mut self) {
        self.network.lock().unwrap().step += 1;
        (0..self.peers.len()).for_each(|seat| self.advance_peer(seat));
    }

    fn stop_last_peer(&mut self) {
        self.peers.pop();
        self.logs.pop();
    }

    /// Steps until every running peer has confirmed `tick_count` more ticks, and checks that their logs are equal.
    /// Returns the number of steps, and which seats have players at the end.
    fn confirm_ticks(&mut self, tick_count: usize) -> (usize, Vec<bool>) {
        let length = self.logs.iter().map(Vec::len).max().unwrap() + tick_count;
        let step_count = (1..2000).find(|_| {
            self.step();
            self.logs.iter().all(|log| log.len() >= length)
        });
        let step_count = step_count.expect("the match stalled");
        self.logs.iter().for_each(|log| assert_eq!(log[..length], self.logs[0][..length]));
        (step_count, self.logs[0][length - 1].0.clone())
    }
}

#[test]
fn survivors_agree_when_the_leavers_last_packets_reach_only_one_of_them() {
    for (seed, (peer_count, window)) in (0..16).zip([(3, ROLLBACK), (4, ROLLBACK), (3, LOCKSTEP), (4, 1)].repeat(4)) {
        let (mut mesh, leaver) = (Mesh::start_degraded(peer_count, window, seed, 3, 10), peer_count - 1);
        mesh.confirm_ticks(20);
        mesh.network.lock().unwrap().blocked_routes.extend((1..leaver).map(|survivor| (leaver, survivor)));
        (0..6).for_each(|_| mesh.step());
        mesh.stop_last_peer();
        (0..seed).for_each(|_| mesh.step());
        // The others learn it from this one: the survivor with the most inputs, or one with fewer.
        mesh.peers[seed as usize / 4 % 2].session().disconnect_player(leaver).unwrap();
        let (_, occupied) = mesh.confirm_ticks(40);
        assert_eq!(occupied, (0..peer_count).map(|seat| seat != leaver).collect::<Vec<_>>());
        assert_eq!(mesh.disconnection_counts[..leaver].iter().sum::<usize>(), leaver - 1);
    }
}

#[test]
fn survivors_agree_when_two_peers_leave_in_quick_succession() {
    for gap_steps in 0..8 {
        let mut mesh = Mesh::start_degraded(4, ROLLBACK, gap_steps, 3, 10);
        mesh.confirm_ticks(10);
        for (leaver, deprived) in [(3, 2), (2, 1)] {
            mesh.network.lock().unwrap().blocked_routes.insert((leaver, deprived));
            (0..gap_steps).for_each(|_| mesh.step());
            mesh.stop_last_peer();
            mesh.peers[deprived].session().disconnect_player(leaver).unwrap();
        }
        // Peer 2 may have left before it told anyone about peer 3. This stands for the timeout that then follows.
        let _ = mesh.peers[0].session().disconnect_player(3);
        assert_eq!(mesh.confirm_ticks(40).1, [true, true, false, false]);
    }
}

#[test]
fn survivors_play_on_after_a_timeout() {
    for window in [LOCKSTEP, 1, ROLLBACK] {
        let timeout = Duration::from_millis(300);
        let mut mesh =
            Mesh::new(3, 0, |builder| builder.with_max_prediction_window(window).with_disconnect_timeout(timeout));
        mesh.confirm_ticks(10);
        mesh.network.lock().unwrap().blocked_routes.insert((2, 1));
        (0..3).for_each(|_| mesh.step());
        mesh.stop_last_peer();
        wait_until(|| {
            mesh.step();
            mesh.disconnection_counts[..2].iter().all(|&count| count > 0).then_some(())
        });
        assert_eq!(mesh.confirm_ticks(20).1, [true, true, false]);
    }
}

#[test]
fn a_peer_can_be_disconnected_at_any_lead_including_when_caught_up() {
    for (window, lead) in
        [LOCKSTEP, 1, 2, ROLLBACK].into_iter().flat_map(|window| (0..10).map(move |lead| (window, lead)))
    {
        let mut mesh = Mesh::new(2, 0, |builder| builder.with_max_prediction_window(window));
        mesh.confirm_ticks(10);
        (0..3).for_each(|_| mesh.advance_peer(1));
        (0..lead).for_each(|_| mesh.advance_peer(0));
        mesh.stop_last_peer();
        mesh.peers[0].session().disconnect_player(1).unwrap();
        assert_eq!(mesh.confirm_ticks(20).1, [true, false]);
    }
}

#[test]
fn a_peer_that_never_arrives_can_be_disconnected() {
    for window in [LOCKSTEP, ROLLBACK] {
        let mut mesh = Mesh::new(3, 0, |builder| builder.with_max_prediction_window(window));
        mesh.stop_last_peer();
        mesh.peers.iter_mut().for_each(|peer| peer.session().disconnect_player(2).unwrap());
        mesh.confirm_ticks(10);
        assert!(mesh.logs[0].iter().all(|(occupied, _)| occupied == &[true, true, false]));
    }
}

#[test]
fn lockstep_keeps_its_tick_rate_under_latency_and_loss() {
    for peer_count in [2, 4] {
        let mut mesh = Mesh::start_degraded(peer_count, LOCKSTEP, 1, 2, 5);
        let (step_count, _) = mesh.confirm_ticks(200);
        assert!(step_count < 240, "200 ticks took {step_count} steps");
        assert!(mesh.peers.iter().all(|peer| peer.history().resimulated() == 0));
    }
}

#[test]
fn a_peers_own_input_is_limited() {
    let mut mesh = Mesh::new(2, 0, |builder| builder);
    mesh.bot = |_, _| Controls { walk: Input::displacement(Vec3::from_ints(0, 1, 2)), ..Controls::default() };
    mesh.confirm_ticks(20);
    assert!(measure_motion(mesh.peers[0].history().present().simulation()).1 < 0.11);
}

/// A bare GGRS session with the wire format of a `Peer`.
struct ModifiedPeer;

impl ggrs::Config for ModifiedPeer {
    type Input = (<Brawler as Game>::Input, (u32, u64));
    type InputPredictor = ggrs::PredictRepeatLast;
    type State = ();
    type Address = usize;
}

#[test]
fn a_modified_peer_cannot_fly_or_exceed_max_speed() {
    let walk = Input::displacement(Vec3::from_ints(0, 1, 2));
    let mut mesh = Mesh::new(2, 0, |builder| builder);
    mesh.peers.remove(0);
    let builder = create_builder::<ModifiedPeer>(0, 2).with_max_prediction_window(LOCKSTEP).with_input_delay(2);
    let mut modified = builder.start_p2p_session(MemorySocket(0, mesh.network.clone())).unwrap();
    wait_until(|| {
        modified.add_local_input(0, (Controls { walk, ..Controls::default() }, (0, 0))).unwrap();
        let _ = modified.advance_frame();
        mesh.advance_peer(0);
        (mesh.logs[0].len() > 20).then_some(())
    });
    let history = mesh.peers[0].history();
    let (speed, height) = measure_motion(history.present().simulation());
    assert!(speed > 1.0 && speed < get_max_speed() + 0.001 && height < 0.11, "{speed} m/s at {height} m");
    let received = history.confirmed_frames().last().unwrap().players[0].unwrap().walk;
    assert_eq!(codec::encode(&received), codec::encode(&walk.limited()));
}
