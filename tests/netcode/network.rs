//! A server and its clients in one process, on a simulated network with a simulated clock.

use crate::common::SeededRng;
use std::collections::BTreeMap;
use std::time::Duration;
use surefoot::Level;
use surefoot::net::{
    Client, ClientError, ClientEvent, ConnectionId, Link, Output, PlayerId, Role, Server, ServerConfig, ServerEvent,
};
use surefoot::replay::{GameRecorder, write_dump};
use surefoot::rollback::{Game, Match};

pub const STEP: Duration = Duration::from_millis(4);

/// What happens to each packet, in each direction.
#[derive(Clone, Copy)]
pub struct Conditions {
    pub delay_ms: u32,
    /// Up to this much is added to each delay, which also reorders packets.
    pub jitter_ms: u32,
    pub loss_percent: u32,
    pub repeat_percent: u32,
}

impl Conditions {
    pub const LOSSLESS: Self = Self { delay_ms: 20, jitter_ms: 0, loss_percent: 0, repeat_percent: 0 };
    pub const LOSSY: Self = Self { delay_ms: 150, jitter_ms: 40, loss_percent: 10, repeat_percent: 5 };
}

/// One direction of a connection.
pub struct Wire {
    pub conditions: Conditions,
    /// In bytes a second. A packet that would queue for over 100 ms is dropped.
    pub rate_limit: u32,
    busy_until: Duration,
    pub packets: usize,
    pub bytes: usize,
    rng: SeededRng,
    now: Duration,
    in_flight: Vec<(Duration, Vec<u8>)>,
}

impl Wire {
    pub fn new(conditions: Conditions, seed: u64) -> Self {
        Self {
            conditions,
            rate_limit: u32::MAX,
            busy_until: Duration::ZERO,
            packets: 0,
            bytes: 0,
            rng: SeededRng::new(seed),
            now: Duration::ZERO,
            in_flight: Vec::new(),
        }
    }

    /// Lets one step of time pass between two links.
    pub fn carry(&mut self, from: &mut Link, to: &mut Link) {
        let Conditions { delay_ms, jitter_ms, loss_percent, repeat_percent } = self.conditions;
        self.now += STEP;
        for packet in from.flush(STEP).unwrap() {
            (self.packets, self.bytes) = (self.packets + 1, self.bytes + packet.len());
            if self.busy_until > self.now + Duration::from_millis(100) {
                continue;
            }
            let transmit_time = Duration::from_micros(1_000_000 * packet.len() as u64 / u64::from(self.rate_limit));
            self.busy_until = self.busy_until.max(self.now) + transmit_time;
            for _ in 0..1 + u32::from(self.rng.below(100) < repeat_percent) {
                let delay = Duration::from_millis((delay_ms + self.rng.below(jitter_ms + 1)).into());
                if self.rng.below(100) >= loss_percent {
                    self.in_flight.push((self.busy_until + delay, packet.clone()));
                }
            }
        }
        for (_, packet) in self.in_flight.extract_if(.., |(arrival, _)| *arrival <= self.now) {
            to.receive(&packet).unwrap();
        }
    }
}

pub struct Remote<G: Game> {
    pub client: Client<G>,
    pub up: Wire,
    pub down: Wire,
    /// How fast its clock runs, in thousandths of the server's.
    pub pace: u32,
    /// The tick of each state that it was sent.
    pub synchronised: Vec<u32>,
    pub dumps: Vec<Vec<u8>>,
    /// What it has confirmed since the last state.
    pub recorder: Option<GameRecorder<Vec<u8>>>,
    /// Whether it ended in sync, or why it could not go on.
    pub outcome: Option<Result<bool, ClientError>>,
    own_link: Link,
    servers_link: Link,
}

pub struct Network<G: Game> {
    pub server: Server<G>,
    pub remotes: Vec<Remote<G>>,
    pub events: Vec<ServerEvent>,
    pub recorder: GameRecorder<Vec<u8>>,
    /// The inputs that the server used, by tick.
    pub used: BTreeMap<u32, Vec<Option<G::Input>>>,
    /// What each seat's player presses on each tick.
    pub bot: fn(usize, u32) -> G::Input,
    conditions: Conditions,
    seed: u64,
}

impl<G: Game + Clone> Network<G> {
    /// A server that `config.players` clients with no level are about to join.
    pub fn new(
        play: Match<G>,
        config: ServerConfig,
        bot: fn(usize, u32) -> G::Input,
        conditions: Conditions,
        seed: u64,
    ) -> Self {
        let recorder = GameRecorder::of_match(Vec::new(), &play).unwrap();
        let server = Server::new(play, config).unwrap();
        let (remotes, events, used) = Default::default();
        let mut network = Self { server, remotes, events, recorder, used, bot, conditions, seed };
        for player in 0..config.players {
            network.join(PlayerId(player as u64), None);
        }
        network
    }

    /// Connects a client, and returns its index, which is also its connection's id.
    pub fn join(&mut self, player: PlayerId, level: Option<Level>) -> usize {
        self.connect(player, Role::Player, Client::new(self.server.present().game().clone(), level))
    }

    pub fn spectate(&mut self, spectator: PlayerId) -> usize {
        self.connect(spectator, Role::Spectator, Client::new(self.server.present().game().clone(), None))
    }

    /// Hands the connections to a new server, and returns the replay of the previous one.
    pub fn start_next_match(&mut self, play: Match<G>, config: ServerConfig) -> Vec<u8> {
        let recorder = std::mem::replace(&mut self.recorder, GameRecorder::of_match(Vec::new(), &play).unwrap());
        let mut previous = std::mem::replace(&mut self.server, Server::new(play, config).unwrap());
        self.server.adopt_connections(&mut previous);
        recorder.finish().unwrap()
    }

    pub fn connect(&mut self, player: PlayerId, role: Role, client: Client<G>) -> usize {
        let index = self.remotes.len();
        let wire = |direction| Wire::new(self.conditions, self.seed << 32 | (index as u64) << 1 | direction);
        self.remotes.push(Remote {
            client,
            up: wire(0),
            down: wire(1),
            pace: 1000,
            synchronised: Vec::new(),
            dumps: Vec::new(),
            recorder: None,
            outcome: None,
            own_link: Link::to_server(),
            servers_link: Link::to_client(),
        });
        match role {
            Role::Player => self.server.connect(ConnectionId(index as u64), player),
            Role::Spectator => self.server.connect_spectator(ConnectionId(index as u64), player),
        }
        index
    }

    pub fn step(&mut self) {
        for (id, remote) in (0..).map(ConnectionId).zip(&mut self.remotes) {
            remote.step(self.bot);
            while let Some(message) = remote.servers_link.next_message() {
                self.server.receive(id, &message);
            }
        }
        self.server.update(STEP);
        while let Some(frame) = self.server.next_tick() {
            self.recorder.record(frame).unwrap();
            self.used.insert(frame.tick(), frame.players.clone());
        }
        while let Some(output) = self.server.next_output() {
            match output {
                Output::Send(ConnectionId(index), message) => {
                    if let Some(remote) = self.remotes.get_mut(index as usize) {
                        remote.servers_link.send(message);
                    }
                }
                Output::Event(event) => self.events.push(event),
                Output::Close(_) => {}
            }
        }
    }

    pub fn run_until(&mut self, done: impl Fn(&Self) -> bool) {
        for _ in 0..Duration::from_secs(700).div_duration_f64(STEP) as u32 {
            if done(self) {
                return;
            }
            self.step();
        }
        panic!("still waiting at tick {}, after {:?}", self.server.present().tick(), self.events);
    }

    pub fn run_to(&mut self, tick: u32) {
        self.run_until(|network| network.server.present().tick() >= tick);
    }

    /// Plays to the end, and checks that these clients have the server's state.
    pub fn finish_in_sync(&mut self, indices: &[usize]) {
        self.run_until(|network| indices.iter().all(|&index| network.remotes[index].outcome.is_some()));
        for remote in indices.iter().map(|&index| &self.remotes[index]) {
            assert!(matches!(remote.outcome, Some(Ok(true))), "{:?}", remote.outcome);
            let state = remote.client.history().unwrap().present().simulation().state();
            assert_eq!(state.hash(), self.server.present().simulation().state().hash());
        }
    }
}

impl<G: Game + Clone> Remote<G> {
    /// Pulls the cable out, and tells neither end.
    pub fn cut(&mut self) {
        self.up.conditions.loss_percent = 100;
        self.down.conditions.loss_percent = 100;
    }

    fn step(&mut self, bot: fn(usize, u32) -> G::Input) {
        self.down.carry(&mut self.servers_link, &mut self.own_link);
        while let Some(message) = self.own_link.next_message() {
            match self.client.receive(&message) {
                Ok(None) => {}
                Ok(Some(ClientEvent::Synchronised(history))) => {
                    self.outcome = None;
                    self.synchronised.push(history.confirmed_tick());
                    self.recorder = Some(GameRecorder::of_match(Vec::new(), history.present()).unwrap());
                }
                Ok(Some(ClientEvent::Confirmed(frame))) => self.recorder.as_mut().unwrap().record(frame).unwrap(),
                Ok(Some(ClientEvent::Desynced(history))) => self.dumps.push(write_dump(Vec::new(), history).unwrap()),
                Ok(Some(ClientEvent::Ended { in_sync })) => self.outcome = Some(Ok(in_sync)),
                Err(error) => self.outcome = Some(Err(error)),
            }
        }
        let seat = self.client.seat().unwrap_or_default();
        self.client.update(STEP * self.pace / 1000, |tick| bot(seat, tick));
        while let Some(message) = self.client.next_message() {
            self.own_link.send(message);
        }
        self.up.carry(&mut self.own_link, &mut self.servers_link);
    }
}
