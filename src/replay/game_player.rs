//! Playing a replay through a game's own rules.

use super::ticks::TickDecoder;
use super::timeline::{Playback, PlayerOptions, Timeline, define_timeline_methods};
use super::{Keyframe, Reader, ReplayError};
use crate::rollback::{Checksums, Game, Match, Snapshot};
use crate::{Level, codec};
use std::io::{Read, Seek};

/// Plays the players' inputs in a replay through a [`Game`], so that its state and events are there at every tick, as a
/// kill-cam or a match viewer needs.
///
/// It seeks as a [`Player`](super::Player) does, and checks each step against both recorded checksums. A dump is
/// corrected at each tick instead.
///
/// ```
/// # use surefoot::replay::{GamePlayer, GameRecorder};
/// # use surefoot::rollback::{Match, Movement, SpawnPoints};
/// # let simulation = surefoot::Simulation::new(surefoot::Level::builder().build(), 60)?;
/// # let mut playing = Match::new(Movement, SpawnPoints::default(), simulation);
/// # let (mut recorder, mut frame) = (GameRecorder::of_match(Vec::new(), &playing)?, playing.blank_frame());
/// # for _ in 0..200 { playing.advance_into(&mut frame); recorder.record(&frame)?; }
/// # let (rules, bytes) = (Movement, recorder.finish()?);
/// let mut player = GamePlayer::open(rules, std::io::Cursor::new(bytes))?;
/// player.seek(player.last_tick() - 180)?;
/// while player.step()? {
///     let (game_state, events) = (player.present().state(), player.present().events());
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct GamePlayer<G: Game, R> {
    timeline: Timeline<R>,
    playback: Match<G>,
}

impl<G: Game, R: Read + Seek> GamePlayer<G, R> {
    /// Checks every checksum, indexes the keyframes, and starts at the first tick. A replay that is cut short plays as
    /// far as it goes.
    ///
    /// # Errors
    ///
    /// If the replay is invalid, or was recorded with other rules, other tuning or another simulation version.
    ///
    /// # Panics
    ///
    /// If [`Match::new`] would.
    pub fn open(game: G, source: R) -> Result<Self, ReplayError> {
        Self::open_with(game, source, PlayerOptions::default())
    }

    /// As [`open`](Self::open), with `options`.
    pub fn open_with(game: G, source: R, options: PlayerOptions) -> Result<Self, ReplayError> {
        let reader = Reader::open(source)?;
        let (header, start) = (reader.header(), reader.start());
        header.check_rules(game.name(), game.tuning_fingerprint())?;
        if !header.is_current() {
            return Err(ReplayError::OtherSimulation { found: header.simulation_version });
        }
        let playback = Match::new(game, decode_game_state::<G>(start)?, start.simulation(reader.level())?);
        Ok(Self { timeline: Timeline::new(reader, options.stop_at_damage)?, playback })
    }

    /// The match at the present tick: the game's state, the simulation, and the events of both.
    pub fn present(&self) -> &Match<G> {
        &self.playback
    }

    define_timeline_methods!();
}

fn decode_game_state<G: Game>(keyframe: &Keyframe) -> Result<G::State, ReplayError> {
    codec::decode(&keyframe.game_state).map_err(|cause| ReplayError::GameData { tick: keyframe.tick, cause })
}

impl<G: Game> Playback for Match<G> {
    fn restore_keyframe(&mut self, keyframe: &Keyframe, level: &Level) -> Result<(), ReplayError> {
        let snapshot = Snapshot { movement: keyframe.decode_state()?, game: decode_game_state::<G>(keyframe)? };
        snapshot.movement.validate(level)?;
        self.restore(&snapshot)?;
        self.clear_tick_output();
        Ok(())
    }

    fn simulate_tick(&mut self, ticks: &TickDecoder, _: Option<&Keyframe>) -> Result<bool, ReplayError> {
        let record = &ticks.record;
        self.advance_encoded(&record.game_input).map_err(|cause| ReplayError::GameData { tick: record.tick, cause })?;
        Ok(self.checksums() == Checksums { movement: record.hash, game: record.game_checksum })
    }
}
