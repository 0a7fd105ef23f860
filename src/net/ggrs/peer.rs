//! One machine's part in a GGRS match.

use super::config::{Config, StampedInput};
use super::router::SharedRouter;
use crate::Digest;
use crate::rollback::{EventUpdate, Frame, Game, History, HistoryError, Match, limit_input};
use alloc::vec::Vec;
use core::fmt::Debug;
use core::hash::Hash;
use core::net::SocketAddr;
use core::ops::Range;
use ggrs::{
    DesyncDetection, GgrsError, GgrsEvent, GgrsRequest, NonBlockingSocket, P2PSession, SessionBuilder, SessionState,
};

/// A stamp is compared an input delay after it is made, which GGRS keeps under 128 ticks, and at most a window later.
const KEPT_TICKS: usize = 160;
/// How far the history's window exceeds GGRS's, for ticks that wait for the other peers to report receiving them.
const AGREEMENT_TICKS: usize = 32;
/// GGRS's input queues hold 128 frames, from just before its prediction window.
const INPUT_QUEUE_FRAMES: usize = 120;
/// Marks the stamp that identifies the rules. No checksum is stamped for this tick, because no frame follows it.
const HANDSHAKE_TICK: u32 = u32::MAX;

/// Why a [`Peer`] cannot go on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PeerError {
    /// Another peer's state differs. Write a dump of [`Peer::history`] on each, and `diff` them.
    #[error("desync: another peer's state differs at tick {tick}")]
    Desync {
        /// The first tick at which the checksums were seen to differ.
        tick: u32,
    },
    /// Another peer's rules have a different [name](Game::name) or [tuning fingerprint](Game::tuning_fingerprint).
    #[error("the game's name or tuning fingerprint differs on the peer of seat {seat}")]
    OtherRules {
        /// A seat of that peer.
        seat: usize,
    },
    /// There must be one input for each local player.
    #[error("{given} inputs were given for {players} local players")]
    Inputs {
        /// How many inputs there were.
        given: usize,
        /// How many there should be.
        players: usize,
    },
    /// GGRS refused the session or the frame.
    #[error(transparent)]
    Ggrs(#[from] GgrsError),
    /// The match has reached its last tick.
    #[error(transparent)]
    History(#[from] HistoryError),
}

/// One machine's part in a GGRS match. GGRS's player handles are the game's seats.
pub struct Peer<G, A = SocketAddr>
where
    G: Game<Input: Copy + Send + Sync> + 'static,
    A: Clone + Eq + Hash + Debug + Send + Sync + 'static,
{
    session: P2PSession<Config<G, A>>,
    router: SharedRouter<G::Input, A>,
    history: History<G>,
    window: usize,
    /// The tick of GGRS's frame 0.
    first_tick: u32,
    local_seats: Vec<usize>,
    /// The stamp for the current frame. Its tick rises by at most one a frame, so that every tick is compared.
    stamp: (u32, u64),
    just_confirmed: Range<u32>,
    frames_to_skip: u32,
    events: Vec<GgrsEvent<Config<G, A>>>,
    desync: Option<u32>,
    /// A hash of the game's name and tuning fingerprint, which each peer sends with its first input.
    rules_hash: u64,
    /// The first seat whose peer sent a different hash.
    other_rules_seat: Option<usize>,
}

impl<G, A> Peer<G, A>
where
    G: Game<Input: Copy + Send + Sync> + 'static,
    A: Clone + Eq + Hash + Debug + Send + Sync + 'static,
{
    /// Starts the session, at the match's tick rate and with a checksum on every tick. A prediction window of 0 is
    /// lockstep. Every peer must start from the same match.
    ///
    /// # Errors
    ///
    /// If GGRS refuses the builder, as when a seat has no player, or if the builder has spectators.
    pub fn start(
        mut play: Match<G>,
        builder: SessionBuilder<Config<G, A>>,
        socket: impl NonBlockingSocket<A> + 'static,
    ) -> Result<Self, PeerError> {
        let router = SharedRouter::new(socket);
        let mut session = builder
            .with_fps(play.simulation().state().tick_rate() as usize)?
            // GGRS would compare frames that a disconnection can still change. The stamps replace it.
            .with_desync_detection_mode(DesyncDetection::Off)
            // Without this, GGRS panics on loading the current frame when a peer that has caught up disconnects.
            .with_sparse_saving_mode(true)
            .start_p2p_session(router.clone())?;
        if session.num_spectators() > 0 {
            return Err(GgrsError::InvalidRequest { info: "a `Peer` does not support GGRS spectators".into() }.into());
        }
        // The first poll shows the router the remote addresses, and the second delivers what `start` queues.
        session.poll_remote_clients();
        let get_seats = |address: &A| session.handles_by_address(address.clone());
        router.lock().start(session.num_players(), session.in_lockstep_mode(), get_seats);
        session.poll_remote_clients();

        let mut local_seats = session.local_player_handles();
        local_seats.sort_unstable();
        let (first_tick, window) = (play.tick(), session.max_prediction() + AGREEMENT_TICKS);
        Ok(Self {
            stamp: (first_tick, play.checksums().combined()),
            rules_hash: Digest::of(&(play.game().name(), play.game().tuning_fingerprint())).short(),
            history: History::new(play, session.num_players(), window).keeping(KEPT_TICKS + window),
            session,
            router,
            window,
            first_tick,
            local_seats,
            just_confirmed: 0..0,
            frames_to_skip: 0,
            events: Vec::new(),
            desync: None,
            other_rules_seat: None,
        })
    }

    /// The match. Draw [`History::present`].
    pub fn history(&self) -> &History<G> {
        &self.history
    }

    /// The session, for its statistics, or to poll it or disconnect a player. Leave its frames and events to the peer.
    pub fn session(&mut self) -> &mut P2PSession<Config<G, A>> {
        &mut self.session
    }

    /// The ticks that the last [`advance`](Self::advance) made final. Record them.
    pub fn confirmed(&self) -> impl Iterator<Item = &Frame<G>> {
        self.just_confirmed.clone().filter_map(|tick| self.history.frame(tick))
    }

    /// What the last [`advance`](Self::advance) learnt of the other peers, such as a disconnection.
    pub fn network_events(&self) -> &[GgrsEvent<Config<G, A>>] {
        &self.events
    }

    /// Call this once a tick, with an input for each local player in the order of their seats. It rolls back if need be,
    /// and moves on one tick unless it is waiting for the others. Returns the news of events.
    ///
    /// # Errors
    ///
    /// On a desync, or if another peer has different rules. Further calls keep the connection alive and go on playing,
    /// so that the other peers find it too.
    pub fn advance(&mut self, inputs: &[G::Input]) -> Result<&[EventUpdate<G::Event>], PeerError> {
        if inputs.len() != self.local_seats.len() {
            return Err(PeerError::Inputs { given: inputs.len(), players: self.local_seats.len() });
        }
        let (oldest_tick, tick) = (self.history.confirmed_tick(), self.history.tick());
        let lookahead = INPUT_QUEUE_FRAMES.saturating_sub(self.session.max_prediction());
        self.router.lock().max_frame = self.session.current_frame().saturating_add(lookahead as i32);
        let is_running = self.session.current_state() == SessionState::Running;
        if is_running && self.frames_to_skip == 0 && ((tick - oldest_tick) as usize) < self.window {
            self.advance_session(inputs)?;
        } else {
            self.frames_to_skip = self.frames_to_skip.saturating_sub(1);
            self.session.poll_remote_clients();
        }
        self.take_events();
        self.synchronize_disconnections();
        self.router.lock().repeat_input_packets();

        let has_new_frame = self.session.current_frame() > self.to_frame(tick);
        self.set_remote_inputs(oldest_tick..tick + u32::from(has_new_frame))?;
        if has_new_frame {
            self.history.advance()?;
        }
        self.confirm_agreed_ticks();
        // Frame 0 carried the handshake, so the initial stamp has not been sent yet.
        if has_new_frame && self.to_frame(tick) > 0 && self.stamp.0 < self.history.confirmed_tick() {
            let stamp_tick = self.stamp.0 + 1;
            self.stamp = (stamp_tick, self.get_checksum(stamp_tick).expect("the history keeps more than a window"));
        }
        self.just_confirmed = oldest_tick..self.history.confirmed_tick();
        let updates = self.history.settle();
        match (self.other_rules_seat, self.desync) {
            (Some(seat), _) => Err(PeerError::OtherRules { seat }),
            (None, Some(tick)) => Err(PeerError::Desync { tick }),
            (None, None) => Ok(updates),
        }
    }

    /// Gives GGRS the local `inputs`. If it moves on a frame, gives the history the delayed local inputs for that frame.
    fn advance_session(&mut self, inputs: &[G::Input]) -> Result<(), PeerError> {
        let stamp = if self.session.current_frame() == 0 { (HANDSHAKE_TICK, self.rules_hash) } else { self.stamp };
        for (&seat, input) in self.local_seats.iter().zip(inputs) {
            self.session.add_local_input(seat, StampedInput { input: limit_input(input), stamp })?;
        }
        let (previous_frame, mut last_inputs) = (self.session.current_frame(), Vec::new());
        for request in self.session.advance_frame()? {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => cell.save(frame, None, None),
                GgrsRequest::LoadGameState { .. } => {}
                GgrsRequest::AdvanceFrame { inputs } => last_inputs = inputs,
            }
        }
        if self.session.current_frame() > previous_frame {
            for &seat in &self.local_seats {
                self.history.set_input(self.history.tick(), seat, Some(last_inputs[seat].0.input))?;
            }
        }
        Ok(())
    }

    fn take_events(&mut self) {
        self.events.clear();
        self.events.extend(self.session.events());
        for event in &self.events {
            if let GgrsEvent::WaitRecommendation { skip_frames } = *event {
                self.frames_to_skip = skip_frames;
            }
        }
    }

    /// Makes the router and the session agree on who is disconnected. The session learns it from a timeout or from
    /// `disconnect_player`, and the router from another peer's report.
    fn synchronize_disconnections(&mut self) {
        let router = &mut *self.router.lock();
        for remote in &router.remotes {
            let peer = remote.seats[0];
            // This error is the only way in which a session shows that a peer is disconnected.
            if matches!(self.session.network_stats(peer), Err(GgrsError::NotSynchronized)) {
                router.membership.disconnect(peer);
            } else if router.get_status(remote).is_disconnected && self.session.disconnect_player(peer).is_ok() {
                self.events.push(GgrsEvent::Disconnected { addr: remote.address.clone() });
            }
        }
    }

    fn set_remote_inputs(&mut self, ticks: Range<u32>) -> Result<(), HistoryError> {
        let router = self.router.lock();
        for tick in ticks {
            for (seat, stamped) in router.iter_inputs(self.to_frame(tick)) {
                self.history.set_input(tick, seat, stamped.map(|stamped| stamped.input))?;
            }
        }
        Ok(())
    }

    /// Confirms the ticks that have every input and that no disconnection can change, and compares their stamps.
    fn confirm_agreed_ticks(&mut self) {
        let shared_router = self.router.clone();
        let mut router = shared_router.lock();
        for frame in self.to_frame(self.history.confirmed_tick())..=router.membership.find_last_agreed_frame() {
            if self.history.confirm().is_none() {
                break;
            }
            let stamps = router.iter_inputs(frame).filter_map(|(seat, stamped)| Some((seat, stamped?.stamp)));
            for (seat, (tick, checksum)) in stamps {
                if tick == HANDSHAKE_TICK {
                    self.other_rules_seat = self.other_rules_seat.or((checksum != self.rules_hash).then_some(seat));
                } else if (tick, checksum) != (0, 0) && self.get_checksum(tick).is_some_and(|own| own != checksum) {
                    self.desync = Some(self.desync.map_or(tick, |first_tick| first_tick.min(tick)));
                }
            }
        }
        router.discard_inputs_before(self.to_frame(self.history.confirmed_tick()));
    }

    fn to_frame(&self, tick: u32) -> ggrs::Frame {
        (tick - self.first_tick) as ggrs::Frame
    }

    fn get_checksum(&mut self, tick: u32) -> Option<u64> {
        self.history.checksums_at(tick).map(|checksums| checksums.combined())
    }
}
