//! Recording and verifying.

use crate::buffer::{copy_to_array, fill_bytes, list, optional_text, text};
use crate::game::{Rules, SfGame};
use crate::history::{SfHistory, enter};
use crate::level::SfHash;
use crate::simulation::SfSimulation;
use crate::status::{Error, Result, SfStatus, answer, create, destroy, guard};
use crate::world::{SfWorld, simulation_of};
use std::ffi::c_char;
use std::fs::File;
use std::io::{self, Read, Write};
use std::mem::MaybeUninit;
use std::num::NonZero;
use surefoot::output_file::OutputFile;
use surefoot::replay::{GameRecorder, Outcome, Recorder, Verifier};

/// Writes a replay, to a file or to memory.
pub struct SfRecorder(Option<Recording>);

enum Recording {
    Movement(Recorder<Sink>),
    Game(GameRecorder<Sink>),
    Finished(Sink),
}

pub(crate) enum Sink {
    File(OutputFile),
    Memory(Vec<u8>),
}

impl Sink {
    pub(crate) unsafe fn open(path: *const c_char) -> Result<Self> {
        Ok(match unsafe { optional_text("path", path) }? {
            Some(path) => Self::File(create_file(path)?),
            None => Self::Memory(Vec::new()),
        })
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::File(file) => file.write(bytes),
            Self::Memory(memory) => memory.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::File(file) => file.flush(),
            Self::Memory(_) => Ok(()),
        }
    }
}

pub(crate) fn create_file(path: &str) -> Result<OutputFile> {
    OutputFile::create(path, surefoot::replay::FILE_KIND).map_err(|cause| Error::File { path: path.into(), cause })
}

impl From<GameRecorder<Sink>> for SfRecorder {
    fn from(recorder: GameRecorder<Sink>) -> Self {
        Self(Some(Recording::Game(recorder)))
    }
}

impl SfRecorder {
    pub(crate) fn of_game(&mut self) -> Result<&mut GameRecorder<Sink>> {
        match &mut self.0 {
            Some(Recording::Game(recorder)) => Ok(recorder),
            _ => {
                Err(Error::NotNow("the recorder is finished, or was not started from a history, a client or a server"))
            }
        }
    }
}

/// Starts a replay from a world's present state: in a new file or over an old replay, or in memory if `path` is NULL.
/// It fails if the old file is of another kind, or is still being recorded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_recorder_new(
    world: *const SfWorld,
    path: *const c_char,
    out: Option<&mut MaybeUninit<*mut SfRecorder>>,
) -> SfStatus {
    create(out, || {
        let simulation = unsafe { simulation_of(world) }?;
        let recorder = Recorder::new(unsafe { Sink::open(path) }?, simulation.level(), simulation.state())?;
        Ok(SfRecorder(Some(Recording::Movement(recorder))))
    })
}

/// As `sf_recorder_new`, from a history's confirmed state. Give it to each call that confirms ticks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_recorder_new_for_history(
    history: *mut SfHistory,
    path: *const c_char,
    out: Option<&mut MaybeUninit<*mut SfRecorder>>,
) -> SfStatus {
    create(out, || {
        let history = &unsafe { enter(history) }?.history;
        Ok(GameRecorder::of_history(unsafe { Sink::open(path) }?, history)?.into())
    })
}

/// Frees a recorder. If it was not finished, its file is a valid replay that is cut short.
#[unsafe(no_mangle)]
pub extern "C" fn sf_recorder_free(recorder: Option<Box<SfRecorder>>) {
    destroy(recorder);
}

/// Records the step that a simulation has just taken. Record every tick, in order.
#[unsafe(no_mangle)]
pub extern "C" fn sf_recorder_record(
    recorder: Option<&mut SfRecorder>,
    simulation: Option<&mut SfSimulation>,
) -> SfStatus {
    guard(|| {
        let Some(Recording::Movement(recorder)) = &mut need!(recorder).0 else {
            return Err(Error::NotNow("the recorder is finished, or was started from a history"));
        };
        let SfSimulation { simulation, last_commands, .. } = need!(simulation);
        let commands = last_commands.as_ref().ok_or(Error::NotNow("the simulation's last change was not a step"))?;
        let hash = simulation.hash();
        Ok(recorder.record(simulation.state(), hash, commands)?)
    })
}

/// Writes the last state and the end marker.
#[unsafe(no_mangle)]
pub extern "C" fn sf_recorder_finish(recorder: Option<&mut SfRecorder>) -> SfStatus {
    guard(|| {
        let SfRecorder(recording) = need!(recorder);
        let sink = match recording.take().ok_or(surefoot::replay::ReplayError::Stopped)? {
            Recording::Movement(recorder) => recorder.finish()?,
            Recording::Game(recorder) => recorder.finish()?,
            Recording::Finished(sink) => sink,
        };
        let synced = if let Sink::File(file) = &sink { file.sync() } else { Ok(()) };
        *recording = Some(Recording::Finished(sink));
        Ok(synced.map_err(|cause| surefoot::replay::ReplayError::Write { saved: None, cause })?)
    })
}

/// The replay that a finished recorder holds in memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_recorder_bytes(
    recorder: Option<&SfRecorder>,
    buffer: *mut u8,
    capacity: u32,
    size: Option<&mut MaybeUninit<u32>>,
) -> SfStatus {
    guard(|| match &need!(recorder).0 {
        Some(Recording::Finished(Sink::Memory(bytes))) => unsafe { fill_bytes(buffer, capacity, size, bytes) },
        _ => Err(Error::NotNow("the recorder is not finished, or writes to a file")),
    })
}

/// Whether a replay holds.
#[repr(u32)]
pub enum SfOutcome {
    /// The recorder was out of sync, or the file has been edited.
    Mismatch,
    /// Every tick and keyframe is what the simulation gives, and the end marker is there.
    Verified,
    /// So is every one that is there, but there is no end marker.
    CutShort,
    /// Its checksums hold, but it was recorded by a simulation version that this release does not know.
    OtherVersion,
}

/// What verifying a replay found.
#[repr(C)]
pub struct SfVerdict {
    pub outcome: SfOutcome,
    /// The tick of the starting state.
    pub first_tick: u32,
    /// How many ticks after that gave what was recorded.
    pub ticks: u32,
    /// The hash of the state after those ticks. It is zeros after a mismatch, or for another version.
    pub hash: SfHash,
    /// After a mismatch, as much as fits of the text that names the tick and the fields that differ. Otherwise empty.
    pub explanation: [c_char; 1024],
    /// The hash of the whole match up to there, which identifies it. It is zeros when `hash` is.
    pub history_hash: SfHash,
    /// 1 if a game's rules were run too. It is 0 for a replay of an earlier simulation version, even if they were given.
    pub checked_game: u8,
}

unsafe fn verify(source: impl Read + Send, game: Option<&SfGame>) -> Result<SfVerdict> {
    let verdict = match game {
        Some(game) => Verifier::new().threads(NonZero::<usize>::MIN).game(&unsafe { Rules::new(game) }?).verify(source),
        None => Verifier::new().verify(source),
    }?;
    let (outcome, words) = match verdict.outcome {
        Outcome::Verified => (SfOutcome::Verified, String::new()),
        Outcome::CutShort => (SfOutcome::CutShort, String::new()),
        Outcome::OtherVersion => (SfOutcome::OtherVersion, String::new()),
        Outcome::Mismatch(mismatch) => (SfOutcome::Mismatch, mismatch.to_string()),
    };
    let explanation = copy_to_array(&words);
    let [hash, history_hash] = [verdict.hash, verdict.history_hash].map(|hash| hash.unwrap_or_default().into());
    let (first_tick, ticks, checked_game) = (verdict.first_tick, verdict.ticks, verdict.checked_game.into());
    Ok(SfVerdict { outcome, first_tick, ticks, hash, explanation, history_hash, checked_game })
}

/// Re-simulates a replay. `SF_STATUS_OK` says only that it could be read: look at the verdict's outcome.
///
/// If `game` is NULL it checks movement, on all cores. If not, it also runs those rules, on this thread.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_verify(
    bytes: *const u8,
    size: u32,
    game: Option<&SfGame>,
    out: Option<&mut MaybeUninit<SfVerdict>>,
) -> SfStatus {
    answer(out, || unsafe { verify(list("bytes", bytes, size)?, game) })
}

/// As `sf_verify`, streaming from a file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_verify_file(
    path: *const c_char,
    game: Option<&SfGame>,
    out: Option<&mut MaybeUninit<SfVerdict>>,
) -> SfStatus {
    answer(out, || {
        let path = unsafe { text("path", path) }?;
        unsafe { verify(File::open(path).map_err(|cause| Error::File { path: path.into(), cause })?, game) }
    })
}
