//! A predicting client of `surefoot serve`.

use super::recording::FrameRecording;
use crate::error::log_error;
use std::convert::Infallible;
use std::error::Error;
use std::time::Duration;
use surefoot::net::{Client, ClientEvent, UdpClient};
use surefoot::rollback::{EventUpdate, Movement};
use surefoot::{Input, Level};

/// A change in the state of the connection.
pub enum ConnectionEvent {
    Synchronized,
    Desynced { tick: u32 },
    Ended { is_in_sync: bool },
    Failed(String),
}

/// What one poll produced.
#[derive(Default)]
pub struct ClientUpdate {
    pub connection_events: Vec<ConnectionEvent>,
    pub event_updates: Vec<EventUpdate<Infallible>>,
}

pub struct ClientSession {
    pub client: Client<Movement>,
    pub recording: FrameRecording,
    /// `None` once the match has ended or the connection has failed. The last state stays readable.
    socket: Option<UdpClient>,
}

impl ClientSession {
    pub fn new(socket: UdpClient, level: Option<Level>) -> Self {
        Self { client: Client::new(Movement, level), recording: FrameRecording::default(), socket: Some(socket) }
    }

    /// Receives, predicts the ticks that are due after `elapsed` with `input`, and sends. It never blocks.
    pub fn poll(&mut self, elapsed: Duration, input: Input) -> ClientUpdate {
        let mut update = ClientUpdate::default();
        if let Err(error) = self.exchange_messages(elapsed, input, &mut update) {
            update.connection_events.push(ConnectionEvent::Failed(error.to_string()));
            self.socket = None;
            self.recording.finish().unwrap_or_else(log_error);
        }
        update
    }

    fn exchange_messages(
        &mut self,
        elapsed: Duration,
        input: Input,
        update: &mut ClientUpdate,
    ) -> Result<(), Box<dyn Error>> {
        let Some(socket) = &mut self.socket else { return Ok(()) };
        let mut has_ended = false;
        for message in socket.receive()? {
            match self.client.receive(&message)? {
                None => {}
                Some(ClientEvent::Confirmed(frame)) => self.recording.record(frame),
                Some(ClientEvent::Synchronised(_)) => update.connection_events.push(ConnectionEvent::Synchronized),
                Some(ClientEvent::Desynced(history)) => {
                    self.recording.finish().unwrap_or_else(log_error);
                    update.connection_events.push(ConnectionEvent::Desynced { tick: history.confirmed_tick() });
                }
                Some(ClientEvent::Ended { in_sync }) => {
                    self.recording.finish().unwrap_or_else(log_error);
                    update.connection_events.push(ConnectionEvent::Ended { is_in_sync: in_sync });
                    has_ended = true;
                    break;
                }
            }
        }
        update.event_updates = self.client.update(elapsed, |_| input).to_vec();
        if has_ended {
            self.socket = None;
        } else {
            socket.send(&mut self.client)?;
        }
        Ok(())
    }
}
