//! Playing a replay's movement.

use super::archive::{Archive, ArchivedRerun};
use super::chunk::Chunks;
use super::rerun::Rerun;
use super::ticks::TickDecoder;
use super::timeline::{Playback, PlayerOptions, Timeline, define_timeline_methods};
use super::{Keyframe, Reader, ReplayError};
use crate::{Digest, Level, Simulation};
use std::io::{Read, Seek};

/// Plays a replay in a simulation, and goes to any tick by way of the keyframe before it.
///
/// Each step is checked against its recorded hash. A replay of an earlier simulation version runs in that version's
/// archived module, so it plays exactly. A dump, and a replay that is not [supported](super::Header::is_supported), are
/// corrected at each keyframe instead. Wrap bytes in a [`Cursor`](std::io::Cursor) to play them.
pub struct Player<R> {
    timeline: Timeline<R>,
    playback: MovementPlayback,
}

impl<R: Read + Seek> Player<R> {
    /// Checks every checksum, indexes the keyframes, and starts at the first tick. A replay that is cut short plays as
    /// far as it goes.
    pub fn open(source: R) -> Result<Self, ReplayError> {
        Self::open_with(source, PlayerOptions::default())
    }

    /// As [`open`](Self::open), with `options`.
    pub fn open_with(source: R, options: PlayerOptions) -> Result<Self, ReplayError> {
        let (chunks, mut opening) = Chunks::open(source)?;
        let level = opening.load_level()?;
        let simulation = opening.start.simulation(&level)?;
        let start_archived = |version| {
            let archive = Archive::new(version, core::mem::take(&mut opening.level), options.limit_scale);
            ArchivedRerun::new(archive, &opening.start, false)
        };
        let archived = opening.header.find_archived_version().map(start_archived).transpose()?;
        let timeline = Timeline::new(Reader::from_opening(level, opening, chunks), options.stop_at_damage)?;
        Ok(Self { timeline, playback: MovementPlayback { simulation, archived } })
    }

    /// The simulation at the present tick: its state, level, world, and last events and reports.
    pub fn simulation(&self) -> &Simulation {
        &self.playback.simulation
    }

    /// The hash of the state at the present tick, by the simulation version that plays it. For an archived version that
    /// is not the hash of [`Self::simulation`], whose state has been migrated.
    pub fn hash(&self) -> Digest {
        let MovementPlayback { simulation, archived } = &self.playback;
        archived.as_ref().map_or_else(|| simulation.state().hash(), ArchivedRerun::state_hash)
    }

    define_timeline_methods!();
}

struct MovementPlayback {
    /// With an archived module, this is never stepped, and holds a copy of the module's state.
    simulation: Simulation,
    archived: Option<ArchivedRerun>,
}

impl Playback for MovementPlayback {
    fn restore_keyframe(&mut self, keyframe: &Keyframe, level: &Level) -> Result<(), ReplayError> {
        self.simulation = keyframe.simulation(level)?;
        self.archived.as_mut().map_or(Ok(()), |archived| archived.restore(keyframe))
    }

    fn simulate_tick(&mut self, ticks: &TickDecoder, keyframe: Option<&Keyframe>) -> Result<bool, ReplayError> {
        let hash = if let Some(archived) = &mut self.archived {
            archived.step(ticks)?;
            keyframe.into_iter().for_each(|keyframe| archived.reset_budget(keyframe));
            archived.state_hash()
        } else {
            self.simulation.step(&ticks.record.inputs, &ticks.record.commands);
            self.simulation.hash()
        };
        Ok(hash.short() == ticks.record.hash)
    }

    fn publish_state(&mut self) -> Result<(), ReplayError> {
        self.archived.as_mut().map_or(Ok(()), |archived| archived.copy_to(&mut self.simulation))
    }
}
