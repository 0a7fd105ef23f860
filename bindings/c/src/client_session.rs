//! One frame of a client, with what a C caller reads afterwards in place of Rust's borrowed events.

use crate::history::SfEventUpdate;
use crate::replay::Sink;
use crate::rules::NetworkRules;
use crate::scalar::SfScalar;
use crate::status::{Error, Result};
use crate::token::convert_to_seconds;
use std::ffi::c_void;
use std::time::Instant;
use surefoot::Level;
use surefoot::net::{Client, ClientError, ClientEvent, Dismissal, UdpClient, UdpError};
use surefoot::replay::{self, GameRecorder};
use surefoot::rollback::History;

/// In `SfClientStatus.seat`: the client is a spectator, or has not been admitted yet.
pub const SF_NO_SEAT: u32 = 0xFFFFFFFF;

/// How far a client's connection has got.
#[repr(u32)]
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SfClientPhase {
    /// It is connecting, loading the level, or waiting for the match to start.
    Connecting,
    /// The match is running.
    Playing,
    /// The match is over, and the server has kept the connection for another.
    BetweenMatches,
    /// The last match is over. Its final state can still be read.
    Ended,
    /// The connection was refused or lost.
    Disconnected,
}

/// The state of a client.
#[repr(C)]
pub struct SfClientStatus {
    pub phase: SfClientPhase,
    /// The player's seat, or `SF_NO_SEAT`. With the built-in rules it is also their character's id.
    pub seat: u32,
    /// The tick of `sf_client_world`.
    pub tick: u32,
    /// The oldest tick that the server has not confirmed.
    pub confirmed_tick: u32,
    /// How many ticks took the input of the last update. If it is 0, keep a button press for the next.
    pub input_tick_count: u32,
    /// How many times the client's state has differed from the server's.
    pub desync_count: u32,
    /// How many matches have ended on this client.
    pub ended_match_count: u32,
    /// 1 if the last confirmed state is the server's.
    pub is_in_sync: u8,
    /// 1 if the client is disconnected for a reason that `sf_client_reconnect` may overcome.
    pub can_reconnect: u8,
    /// How much of the next tick has passed, from 0 to 1, for `sf_smoother_pose`.
    pub fraction: SfScalar,
    /// The smoothed round-trip time, in seconds.
    pub round_trip: SfScalar,
}

pub(crate) struct Session<G: NetworkRules> {
    rules: G,
    socket: UdpClient,
    client: Client<G>,
    phase: SfClientPhase,
    /// `None` until an update has found the match running, so that the wait for its start is not taken for ticks.
    last_update: Option<Instant>,
    input_tick_count: u32,
    desync_count: u32,
    ended_match_count: u32,
    is_in_sync: bool,
    can_reconnect: bool,
    /// True while the confirmed ticks follow on from the start of the last recorder.
    is_recording: bool,
    pub events: Vec<SfEventUpdate>,
    pub desync_dump: Option<Vec<u8>>,
}

impl<G: NetworkRules> Session<G> {
    pub fn new(socket: UdpClient, rules: G, level: Option<Level>) -> Self {
        Self {
            client: Client::new(rules.clone(), level),
            rules,
            socket,
            phase: SfClientPhase::Connecting,
            last_update: None,
            input_tick_count: 0,
            desync_count: 0,
            ended_match_count: 0,
            is_in_sync: true,
            can_reconnect: false,
            is_recording: false,
            events: Vec::new(),
            desync_dump: None,
        }
    }

    pub fn get_history(&self) -> Result<&History<G>> {
        self.client.history().ok_or(Error::NotNow("the client's match has not started"))
    }

    pub fn start_recording(&mut self, open_sink: impl FnOnce() -> Result<Sink>) -> Result<GameRecorder<Sink>> {
        if self.phase != SfClientPhase::Playing || !self.is_in_sync {
            return Err(Error::NotNow("a client can start a recording only while it is playing and in sync"));
        }
        let recorder = GameRecorder::of_history(open_sink()?, self.get_history()?)?;
        self.is_recording = true;
        Ok(recorder)
    }

    pub fn reconnect(&mut self) -> Result {
        self.socket.reconnect(&mut self.client)?;
        (self.phase, self.last_update, self.can_reconnect) = (SfClientPhase::Connecting, None, false);
        Ok(())
    }

    pub unsafe fn update(&mut self, input: *const c_void, recorder: Option<&mut GameRecorder<Sink>>) -> Result {
        let input = unsafe { self.rules.convert_input(input) }?;
        self.events.clear();
        self.input_tick_count = 0;
        match self.phase {
            SfClientPhase::Disconnected => return Err(Error::NotNow("the client is disconnected")),
            SfClientPhase::Ended => {
                // This acknowledges the last messages. The server then closes the connection, which is no error.
                let _ = self.socket.receive().and_then(|_| self.socket.send(&mut self.client));
                return Ok(());
            }
            _ => {}
        }
        let mut recording_result = Ok(());
        let result = self.receive_messages(recorder, &mut recording_result).and_then(|()| self.predict_ticks(&input));
        match result {
            Err(UdpError::Client(ClientError::Dismissed(Dismissal::Over)))
                if self.phase == SfClientPhase::BetweenMatches =>
            {
                self.phase = SfClientPhase::Ended;
            }
            Err(error) => {
                (self.phase, self.can_reconnect) = (SfClientPhase::Disconnected, error.allows_reconnect());
                return Err(error.into());
            }
            Ok(()) => {}
        }
        recording_result
    }

    /// A failure to record or to dump goes into `recording_result`, so that no message is lost to it.
    fn receive_messages(
        &mut self,
        mut recorder: Option<&mut GameRecorder<Sink>>,
        recording_result: &mut Result,
    ) -> Result<(), UdpError> {
        for message in self.socket.receive()? {
            let client = &mut self.client;
            let result = match self.rules.run_receiver(|| client.receive(&message))? {
                Some(ClientEvent::Confirmed(frame)) => {
                    recorder.as_mut().filter(|_| self.is_recording).map_or(Ok(()), |recorder| recorder.record(frame))
                }
                Some(ClientEvent::Synchronised(_)) => {
                    (self.phase, self.is_in_sync, self.is_recording) = (SfClientPhase::Playing, true, false);
                    Ok(())
                }
                Some(ClientEvent::Desynced(history)) => {
                    (self.is_in_sync, self.desync_count) = (false, self.desync_count.saturating_add(1));
                    replay::write_dump(Vec::new(), history).map(|dump| self.desync_dump = Some(dump))
                }
                Some(ClientEvent::Ended { in_sync }) => {
                    (self.is_in_sync, self.last_update) = (in_sync, None);
                    self.ended_match_count = self.ended_match_count.saturating_add(1);
                    let expects_next_match = self.client.expects_next_match();
                    self.phase = if expects_next_match { SfClientPhase::BetweenMatches } else { SfClientPhase::Ended };
                    Ok(())
                }
                None => Ok(()),
            };
            if let Err(error) = result {
                (*recording_result, self.is_recording) = (Err(error.into()), false);
            }
            if self.client.history().is_none() {
                self.phase = SfClientPhase::Connecting;
            }
        }
        Ok(())
    }

    fn predict_ticks(&mut self, input: &G::Input) -> Result<(), UdpError> {
        let now = Instant::now();
        let elapsed = now - self.last_update.unwrap_or(now);
        self.last_update = (self.phase == SfClientPhase::Playing).then_some(now);
        let updates = self.client.update(elapsed, |_| {
            self.input_tick_count += 1;
            input.clone()
        });
        self.events.extend(updates.iter().map(SfEventUpdate::new::<G>));
        self.socket.send(&mut self.client)
    }

    pub fn compute_status(&self) -> SfClientStatus {
        let history = self.client.history();
        SfClientStatus {
            phase: self.phase,
            seat: self.client.seat().map_or(SF_NO_SEAT, |seat| seat as u32),
            tick: history.map_or(0, |history| history.present().tick()),
            confirmed_tick: history.map_or(0, History::confirmed_tick),
            input_tick_count: self.input_tick_count,
            desync_count: self.desync_count,
            ended_match_count: self.ended_match_count,
            is_in_sync: self.is_in_sync.into(),
            can_reconnect: self.can_reconnect.into(),
            fraction: self.client.fraction().to_bits(),
            round_trip: convert_to_seconds(self.socket.round_trip()),
        }
    }
}
