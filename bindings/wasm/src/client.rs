//! The network client, with no I/O. `js/client.ts` carries its bytes over WebTransport.

use crate::Result;
use crate::convert::must_be;
use crate::game::{BoundGame, ByGame, dispatch, list_updates};
use crate::history::encode_present_state;
use crate::level::Level;
use crate::read::SimulationSource;
use crate::rules::{Callbacks, Rules, with_callbacks};
use crate::smoother::Smoother;
use std::iter;
use std::time::Duration;
use surefoot::net::{self, Channel, ClientError, ClientEvent, Dismissal, Token};
use surefoot::replay::{self, GameRecorder};
use surefoot::rollback::{History, Movement};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// Gives the player's input for a tick, or nothing for an idle one. It does not throw.
    pub type InputSource;

    #[wasm_bindgen(method, js_name = getInput)]
    fn get_input(this: &InputSource, tick: f64) -> Option<Vec<u8>>;
}

/// What a message from the server requires of `js/client.ts`.
#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum ClientSignal {
    Synchronised,
    Desynced,
    EndedInSync,
    EndedOutOfSync,
    /// No match follows the one that has ended.
    Finished,
    /// The server has dropped the connection, and will accept another.
    Dropped,
}

type Recorder = GameRecorder<Vec<u8>>;

#[wasm_bindgen]
pub struct Client {
    client: ByGame<net::Client<Movement>, net::Client<Rules>>,
    callbacks: Option<Callbacks>,
    token: Token,
    reconnect_secret: [u8; 16],
    channel: Channel,
    recorder: Option<Recorder>,
}

/// `js/client.ts` reads a client's match only while `has_match` is true.
fn get_history<G: BoundGame>(client: &net::Client<G>) -> &History<G> {
    client.history().expect("the client is in a match")
}

impl SimulationSource for Client {
    fn read<T>(&self, reader: impl FnOnce(&surefoot::Simulation) -> T) -> T {
        reader(dispatch!(&self.client, client => get_history(client).present().simulation()))
    }
}

#[wasm_bindgen]
impl Client {
    #[wasm_bindgen(constructor)]
    pub fn new(
        token: &[u8],
        reconnect_secret: &[u8],
        level: Option<Level>,
        callbacks: Option<Callbacks>,
    ) -> Result<Self> {
        let token = Token::from_bytes(token)?;
        let reconnect_secret = reconnect_secret.try_into().map_err(|_| must_be("reconnect_secret", "16 bytes long"))?;
        let level = level.map(|level| level.0);
        let client = match callbacks.as_ref().map(Rules::new).transpose()? {
            Some(rules) => ByGame::Rules(net::Client::new(rules, level)),
            None => ByGame::Movement(net::Client::new(Movement, level)),
        };
        let channel = Channel::to_server(&token, reconnect_secret);
        Ok(Self { client, callbacks, token, reconnect_secret, channel, recorder: None })
    }

    pub fn url(&self) -> String {
        self.token.url()
    }

    /// SHA-256 digests, concatenated.
    pub fn certificate_hashes(&self) -> Vec<u8> {
        self.token.certificate_hashes().concat()
    }

    /// Prepares for a new connection.
    pub fn restart(&mut self) {
        self.channel = Channel::to_server(&self.token, self.reconnect_secret);
        dispatch!(&mut self.client, client => client.restart());
    }

    pub fn seat(&self) -> Option<usize> {
        dispatch!(&self.client, client => client.seat())
    }

    pub fn is_spectator(&self) -> bool {
        dispatch!(&self.client, client => client.is_spectator())
    }

    pub fn has_match(&self) -> bool {
        dispatch!(&self.client, client => client.history().is_some())
    }

    pub fn expects_next_match(&self) -> bool {
        dispatch!(&self.client, client => client.expects_next_match())
    }

    pub fn fraction(&self) -> f64 {
        dispatch!(&self.client, client => client.fraction()).to_f64()
    }

    pub fn confirmed_tick(&self) -> f64 {
        dispatch!(&self.client, client => get_history(client).confirmed_tick()).into()
    }

    pub fn game_state(&self) -> Vec<u8> {
        dispatch!(&self.client, client => encode_present_state(get_history(client)))
    }

    pub fn lead(&self, smoother: &mut Smoother) {
        dispatch!(&self.client, client => smoother.0.follow(get_history(client)));
    }

    pub fn receive_stream(&mut self, bytes: &[u8]) -> Result<()> {
        Ok(self.channel.receive_stream(bytes)?)
    }

    pub fn receive_datagram(&mut self, bytes: &[u8]) -> Result<()> {
        Ok(self.channel.receive_datagram(bytes)?)
    }

    /// Processes the messages that have arrived, up to and including the first that gives a signal.
    pub fn next_signal(&mut self) -> Result<Option<ClientSignal>> {
        let Self { client, callbacks, channel, recorder, .. } = self;
        let process = |message: Vec<u8>| {
            dispatch!(&mut *client, client => process_message(client, &message, recorder)).transpose()
        };
        with_callbacks(callbacks.as_ref(), || iter::from_fn(|| channel.next_message()).find_map(process).transpose())
    }

    /// Lets `seconds` pass, predicts the ticks that are due, and queues their inputs. Returns the event updates.
    pub fn update(&mut self, seconds: f64, source: &InputSource) -> Result<Option<String>> {
        let elapsed = Duration::try_from_secs_f64(seconds)?;
        let updates = with_callbacks(
            self.callbacks.as_ref(),
            || dispatch!(&mut self.client, client => predict(client, elapsed, source)),
        )?;
        while let Some(message) = dispatch!(&mut self.client, client => client.next_message()) {
            self.channel.send(message);
        }
        self.channel.update(elapsed)?;
        Ok(updates)
    }

    pub fn next_datagram(&mut self) -> Option<Vec<u8>> {
        self.channel.next_datagram()
    }

    pub fn next_stream_chunk(&mut self) -> Option<Vec<u8>> {
        self.channel.next_stream_chunk().map(Vec::from)
    }

    pub fn write_dump(&self) -> Result<Vec<u8>> {
        Ok(dispatch!(&self.client, client => replay::write_dump(Vec::new(), get_history(client)))?)
    }

    pub fn start_recording(&mut self) -> Result<()> {
        self.recorder =
            Some(dispatch!(&self.client, client => GameRecorder::of_history(Vec::new(), get_history(client)))?);
        Ok(())
    }

    /// The replay, if one is being recorded.
    pub fn finish_recording(&mut self) -> Result<Option<Vec<u8>>> {
        Ok(self.recorder.take().map(GameRecorder::finish).transpose()?)
    }
}

#[wasm_bindgen]
pub fn is_token(bytes: &[u8]) -> bool {
    Token::from_bytes(bytes).is_ok()
}

fn process_message<G: BoundGame>(
    client: &mut net::Client<G>,
    message: &[u8],
    recorder: &mut Option<Recorder>,
) -> Result<Option<ClientSignal>> {
    let is_between_matches = client.expects_next_match();
    Ok(match client.receive(message) {
        Ok(None) => None,
        Ok(Some(ClientEvent::Confirmed(frame))) => {
            recorder.iter_mut().try_for_each(|recorder| recorder.record(frame))?;
            None
        }
        Ok(Some(ClientEvent::Synchronised(_))) => Some(ClientSignal::Synchronised),
        Ok(Some(ClientEvent::Desynced(_))) => Some(ClientSignal::Desynced),
        Ok(Some(ClientEvent::Ended { in_sync: true })) => Some(ClientSignal::EndedInSync),
        Ok(Some(ClientEvent::Ended { in_sync: false })) => Some(ClientSignal::EndedOutOfSync),
        Err(ClientError::Dismissed(Dismissal::Over)) if is_between_matches => Some(ClientSignal::Finished),
        Err(ClientError::Dismissed(reason)) if reason.allows_reconnect() => Some(ClientSignal::Dropped),
        Err(error) => return Err(error.into()),
    })
}

fn predict<G: BoundGame>(
    client: &mut net::Client<G>,
    elapsed: Duration,
    source: &InputSource,
) -> Result<Option<String>> {
    let Some(game) = client.history().map(|history| history.present().game().clone()) else { return Ok(None) };
    let mut failure = None;
    let updates = client.update(elapsed, |tick| {
        let input = source.get_input(tick.into()).map(|bytes| game.decode_input(&bytes));
        input.and_then(|input| input.map_err(|error| failure = Some(error)).ok()).unwrap_or_default()
    });
    let updates = list_updates::<G>(updates);
    failure.map_or(Ok(updates), Err)
}
