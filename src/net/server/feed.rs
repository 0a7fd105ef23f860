//! One client's inputs, on their way into the match.

use crate::delta;
use crate::net::{Dismissal, MAX_CLIENT_MESSAGE, ServerMessage};
use crate::rollback::{Game, decode_untrusted, limit_input};
use alloc::collections::VecDeque;
use core::time::Duration;

const REPORTS_PER_SECOND: u32 = 4;

pub(super) struct Feed<G: Game> {
    early: VecDeque<(u32, G::Input)>,
    /// The first tick that the client has not yet spoken for.
    next_tick: u32,
    last: G::Input,
    ticks_unheard: u32,
    /// Whether lockstep waits for this client: from the start or its first punctual input, until its silence timeout.
    awaited: bool,
    /// How long lockstep has waited since the client's last input.
    silence: Duration,
    decoder: delta::Decoder,
    /// The first input since the last report, and the least slack since.
    measured: Option<(u32, i16)>,
    next_report: u32,
    tick_rate: u32,
}

impl<G: Game> Feed<G> {
    pub fn new(tick: u32, tick_rate: u32, awaited: bool) -> Self {
        Self {
            early: VecDeque::new(),
            next_tick: tick,
            last: G::Input::default(),
            ticks_unheard: 0,
            awaited,
            silence: Duration::ZERO,
            decoder: delta::Decoder::new(MAX_CLIENT_MESSAGE),
            measured: None,
            next_report: tick,
            tick_rate,
        }
    }

    /// Whether the client has yet to speak for a tick.
    pub fn lacks(&self, tick: u32) -> bool {
        self.next_tick <= tick
    }

    pub fn holds_up(&self, tick: u32) -> bool {
        self.awaited && self.lacks(tick)
    }

    /// Counts `elapsed` as silence if the input for `tick` is missing, and stops waiting after `timeout`.
    pub fn update_silence(&mut self, tick: u32, elapsed: Duration, timeout: Duration) {
        if self.holds_up(tick) {
            self.silence += elapsed;
            self.awaited = self.silence < timeout;
        }
    }

    /// The tick and the input in a [`NextInput`](crate::net::ClientMessage::NextInput) message.
    pub fn decode_next_input(&mut self, mut frame: &[u8]) -> Result<(u32, G::Input), Dismissal> {
        match self.decoder.decode(&mut frame).and_then(decode_untrusted) {
            Ok(input) if frame.is_empty() => Ok((self.next_tick, input)),
            _ => Err(Dismissal::Malformed),
        }
    }

    /// Takes an input while the server is at `now`, and sometimes answers with how early they have been.
    ///
    /// Ticks must rise and stay within the window, so no client can send more inputs than the match has ticks.
    pub fn accept(
        &mut self,
        tick: u32,
        input: G::Input,
        now: u32,
        window: u32,
    ) -> Result<Option<ServerMessage<'static, G::Input>>, Dismissal> {
        if !(self.next_tick..now + window).contains(&tick) {
            return Err(Dismissal::OutsideWindow(tick));
        }
        (self.next_tick, self.ticks_unheard, self.silence) = (tick + 1, 0, Duration::ZERO);
        self.awaited |= tick >= now;
        if tick < now {
            // Too late for its own tick, but the best guess for the next.
            self.last = input;
        } else {
            self.early.push_back((tick, input));
        }

        let slack = i16::try_from(i64::from(tick) - i64::from(now)).unwrap_or(i16::MIN);
        let (_, least) = self.measured.get_or_insert((tick, slack));
        *least = slack.min(*least);
        if tick < self.next_report {
            return Ok(None);
        }
        self.next_report = tick + self.tick_rate / REPORTS_PER_SECOND;
        Ok(self.measured.take().map(|(since, ticks)| ServerMessage::Slack { since, ticks }))
    }

    /// The input for a tick, or else a prediction, which is limited because clients limit every input they decode.
    pub fn take(&mut self, tick: u32) -> G::Input {
        self.ticks_unheard = self.ticks_unheard.saturating_add(1);
        self.last = match self.early.pop_front_if(|(due, _)| *due == tick) {
            Some((_, input)) => input,
            // A player whose line has died should not run on until the connection times out.
            None if self.ticks_unheard > self.tick_rate => limit_input(&G::Input::default()),
            None => limit_input(&G::predict(&self.last)),
        };
        self.last.clone()
    }
}
