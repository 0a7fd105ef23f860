//! The rollback history.

use crate::Result;
use crate::convert::{bounded, whole};
use crate::game::{BoundGame, ByGame, dispatch, list_updates};
use crate::read::SimulationSource;
use crate::rules::{Callbacks, Rules, with_callbacks};
use crate::simulation::{Simulation, report_not_recording, report_unrecordable};
use crate::smoother::Smoother;
use surefoot::State;
use surefoot::replay::{self, GameRecorder};
use surefoot::rollback::{self, Checksums, Match, Movement, Snapshot};
use wasm_bindgen::prelude::*;

/// The limit on seats, on the window and on kept ticks.
const MAX_COUNT: usize = 1024;

#[wasm_bindgen]
pub struct History {
    history: ByGame<rollback::History<Movement>, rollback::History<Rules>>,
    callbacks: Option<Callbacks>,
    recorder: Option<GameRecorder<Vec<u8>>>,
}

impl SimulationSource for History {
    fn read<T>(&self, reader: impl FnOnce(&surefoot::Simulation) -> T) -> T {
        reader(dispatch!(&self.history, history => history.present().simulation()))
    }
}

/// As `dispatch!`, for a `$body` that may run the rules.
macro_rules! simulate {
    ($self:ident, $history:ident => $body:expr) => {
        with_callbacks($self.callbacks.as_ref(), || dispatch!(&mut $self.history, $history => $body))
    };
}

#[wasm_bindgen]
impl History {
    #[wasm_bindgen(constructor)]
    pub fn new(
        start: &Simulation,
        seats: f64,
        window: f64,
        kept_ticks: f64,
        state: Option<Vec<u8>>,
        callbacks: Option<Callbacks>,
    ) -> Result<Self> {
        let counts = [
            bounded("seats", seats, 1..=MAX_COUNT)?,
            bounded("window", window, 1..=MAX_COUNT)?,
            bounded("keptTicks", kept_ticks, 0..=MAX_COUNT)?,
        ];
        let history = match &callbacks {
            Some(callbacks) => ByGame::Rules(create_history(Rules::new(callbacks)?, state, start, counts)?),
            None => ByGame::Movement(create_history(Movement, state, start, counts)?),
        };
        Ok(Self { history, callbacks, recorder: None })
    }

    pub fn next_tick(&self) -> f64 {
        dispatch!(&self.history, history => history.tick()).into()
    }

    pub fn confirmed_tick(&self) -> f64 {
        dispatch!(&self.history, history => history.confirmed_tick()).into()
    }

    pub fn resimulated_ticks(&self) -> f64 {
        dispatch!(&self.history, history => history.resimulated()) as f64
    }

    pub fn game_state(&self) -> Vec<u8> {
        dispatch!(&self.history, history => encode_present_state(history))
    }

    pub fn lead(&self, smoother: &mut Smoother) {
        dispatch!(&self.history, history => smoother.0.follow(history));
    }

    pub fn set_input(&mut self, tick: f64, seat: f64, input: Option<Vec<u8>>) -> Result<()> {
        let (tick, seat) = (whole("tick", tick)?, whole("seat", seat)? as usize);
        dispatch!(&mut self.history, history => {
            let input = input.map(|bytes| history.present().game().decode_input(&bytes)).transpose()?;
            Ok(history.set_input(tick, seat, input)?)
        })
    }

    pub fn release_seat(&mut self, tick: f64, seat: f64) -> Result<()> {
        let (tick, seat) = (whole("tick", tick)?, bounded("seat", seat, 0..=u16::MAX.into())? as u16);
        Ok(dispatch!(&mut self.history, history => history.release_seat(tick, seat))?)
    }

    /// Returns false if the window is full.
    pub fn advance(&mut self) -> bool {
        simulate!(self, history => history.advance().is_ok())
    }

    pub fn settle(&mut self) -> Option<String> {
        simulate!(self, history => settle(history))
    }

    pub fn confirm(&mut self, is_forced: bool) -> Result<bool> {
        simulate!(self, history => {
            let frame = if is_forced { Some(history.force_confirm()) } else { history.confirm() };
            if let Some((frame, recorder)) = frame.zip(self.recorder.as_mut()) {
                recorder.record(frame)?;
            }
            Ok(frame.is_some())
        })
    }

    pub fn checksums_at(&mut self, tick: f64) -> Result<Option<Vec<u64>>> {
        let tick = whole("tick", tick)?;
        let checksums = simulate!(self, history => history.checksums_at(tick));
        Ok(checksums.map(|Checksums { movement, game }| vec![movement, game]))
    }

    pub fn confirmed_movement(&self) -> Vec<u8> {
        dispatch!(&self.history, history => history.confirmed().movement.to_snapshot())
    }

    pub fn confirmed_game(&self) -> Vec<u8> {
        dispatch!(&self.history, history => history.present().game().encode_state(&history.confirmed().game))
    }

    pub fn restore(&mut self, movement: &[u8], game: &[u8]) -> Result<()> {
        self.check_not_recording("restore")?;
        dispatch!(&mut self.history, history => {
            let movement = State::from_snapshot(movement, history.present().simulation().level())?;
            let game = history.present().game().decode_state(Some(game))?;
            Ok(history.restore(&Snapshot { movement, game })?)
        })
    }

    pub fn forget_predictions(&mut self) {
        dispatch!(&mut self.history, history => history.forget_predictions());
    }

    pub fn write_dump(&self) -> Result<Vec<u8>> {
        Ok(dispatch!(&self.history, history => replay::write_dump(Vec::new(), history))?)
    }

    pub fn start_recording(&mut self) -> Result<()> {
        self.check_not_recording("startRecording")?;
        self.recorder = Some(dispatch!(&self.history, history => GameRecorder::of_history(Vec::new(), history))?);
        Ok(())
    }

    pub fn finish_recording(&mut self) -> Result<Vec<u8>> {
        Ok(self.recorder.take().ok_or_else(report_not_recording)?.finish()?)
    }

    fn check_not_recording(&self, method: &str) -> Result<()> {
        self.recorder.as_ref().map_or(Ok(()), |_| Err(report_unrecordable(method)))
    }
}

fn create_history<G: BoundGame>(
    game: G,
    state: Option<Vec<u8>>,
    start: &Simulation,
    [seats, window, kept_ticks]: [usize; 3],
) -> Result<rollback::History<G>> {
    let state = game.decode_state(state.as_deref())?;
    let started = Match::try_new(game, state, start.read(Clone::clone))?;
    Ok(rollback::History::new(started, seats, window).keeping(kept_ticks))
}

fn settle<G: BoundGame>(history: &mut rollback::History<G>) -> Option<String> {
    list_updates::<G>(history.settle())
}

pub fn encode_present_state<G: BoundGame>(history: &rollback::History<G>) -> Vec<u8> {
    history.present().game().encode_state(history.present().state())
}
