//! Re-simulating replays and checking every tick, on all cores.

use super::chunk::Chunks;
use super::cores::SpareCores;
use super::rules::Rules;
use super::segment::{Ending, Segments, find_signature_fault};
use super::segment_check::{SegmentChecker, Stop};
use super::signature::SignatureVerifier;
use super::simulator::Simulator;
use super::{Outcome, ReplayError, Verdict};
use crate::rollback::Game;
use core::fmt::Debug;
use core::num::NonZero;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::mpsc;
use std::thread;

/// Verifies the movement in a replay on all cores. See [`Verifier`].
pub fn verify(source: impl Read + Send) -> Result<Verdict, ReplayError> {
    Verifier::new().verify(source)
}

/// Re-simulates replays from their starting states, and checks every tick's hash and every keyframe.
///
/// A replay of an earlier simulation version runs in that version's archived module, with the feature `archive`.
///
/// It streams: each thread holds the ticks from one keyframe to the next. The verdict never depends on the threads.
#[derive(Clone, Copy)]
pub struct Verifier<'a> {
    threads: NonZero<usize>,
    rules: Option<&'a dyn Rules>,
    signed_by: Option<&'a dyn SignatureVerifier>,
    limit_scale: NonZero<u32>,
    stops_at_damage: bool,
}

impl Default for Verifier<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl<'a> Verifier<'a> {
    /// A verifier of movement that uses every core.
    pub fn new() -> Self {
        let threads = thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN);
        Self { threads, rules: None, signed_by: None, limit_scale: NonZero::<u32>::MIN, stops_at_damage: false }
    }

    /// Uses at most so many threads.
    #[must_use]
    pub fn threads(self, threads: NonZero<usize>) -> Self {
        Self { threads, ..self }
    }

    /// Also runs a game's rules on its players' inputs, and checks its checksums and state. A replay of any other game
    /// is then an error. The rules cannot run on an archived simulation, so test [`Verdict::checked_game`] as well.
    #[must_use]
    pub fn game<G: Game<State: Debug> + Sync>(self, game: &'a G) -> Self {
        Self { rules: Some(game), ..self }
    }

    /// Requires the signature of `key`. A missing or wrong one is a mismatch, and a replay that is cut short is verified
    /// only up to its last keyframe, which is as far as it is signed.
    #[cfg(feature = "signing")]
    #[must_use]
    pub fn signed_by(self, key: &'a super::PublicKey) -> Self {
        Self { signed_by: Some(key), ..self }
    }

    /// Multiplies the limits on work and memory, for a trusted replay that exceeds them.
    #[must_use]
    pub fn limit_scale(self, limit_scale: NonZero<u32>) -> Self {
        Self { limit_scale, ..self }
    }

    /// Verifies a damaged replay up to its last good tick, as if it were cut short there, and sets
    /// [`Verdict::damage_offset`]. Damage to the level or the starting state is still an error.
    #[must_use]
    pub fn stop_at_damage(self) -> Self {
        Self { stops_at_damage: true, ..self }
    }

    /// Verifies one replay.
    ///
    /// # Errors
    ///
    /// If it is unreadable, damaged, has no valid start, or exceeds a limit on work or memory. Everything else is an [`Outcome`].
    pub fn verify(&self, source: impl Read + Send) -> Result<Verdict, ReplayError> {
        self.verify_on(&SpareCores::new(self.threads.get() - 1), source)
    }

    /// Verifies many files at once, and reports each on the calling thread, in the order given.
    pub fn verify_files<P: AsRef<Path> + Sync>(
        &self,
        paths: &[P],
        mut report: impl FnMut(&P, Result<Verdict, ReplayError>),
    ) {
        let (cores, taken) = (SpareCores::new(self.threads.get()), AtomicUsize::new(0));
        let (sender, results) = mpsc::channel();
        let work = |sender: mpsc::Sender<_>| {
            let indices = core::iter::repeat_with(|| taken.fetch_add(1, Relaxed));
            for index in indices.take_while(|&index| index < paths.len()) {
                let file = File::open(&paths[index]).map_err(ReplayError::Io);
                if sender.send((index, file.and_then(|file| self.verify_on(&cores, file)))).is_err() {
                    break;
                }
            }
        };
        thread::scope(|scope| {
            let spawn = |_: &&P| {
                let sender = sender.clone();
                cores.try_spawn(scope, || work(sender))
            };
            if paths.iter().take_while(spawn).count() == 0 {
                work(sender.clone());
            }
            drop(sender);
            let (mut early, mut reported) = (BTreeMap::new(), 0);
            for (index, result) in results {
                early.insert(index, result);
                while let Some(result) = early.remove(&reported) {
                    report(&paths[reported], result);
                    reported += 1;
                }
            }
        });
    }

    fn verify_on(&self, cores: &SpareCores, source: impl Read + Send) -> Result<Verdict, ReplayError> {
        let (mut chunks, opening) = Chunks::open(source)?;
        let (header, first_tick) = (&opening.header, opening.start.tick);
        let mut verdict = Verdict {
            outcome: Outcome::OtherVersion,
            header: header.clone(),
            first_tick,
            ticks: 0,
            hash: None,
            history_hash: None,
            checked_game: false,
            damage_offset: None,
        };
        let stop = if let Some(fault) = self.signed_by.and_then(|key| find_signature_fault(&chunks, header, key)) {
            Stop::from_fault(first_tick, fault)
        } else if header.is_supported() {
            let checker = SegmentChecker { header, simulator: Simulator::new(&opening, self.rules, self.limit_scale)? };
            drop(opening.level);
            verdict.checked_game = checker.simulator.runs_rules;
            let stop = checker.check_start(&opening.start).err().or_else(|| {
                let segments = Segments::new(chunks, header, opening.start, self.signed_by);
                cores.first_error(segments, |segment, is_cancelled| checker.check(segment, is_cancelled))
            });
            stop.expect("the last segment always stops")
        } else {
            return chunks.scan(|_, _| ()).map(|_| verdict);
        };
        match stop {
            Stop::End { tick, hash, history_hash, ending } => {
                let (outcome, damage_offset) = match ending {
                    Ending::EndMarker => (Outcome::Verified, None),
                    Ending::CutShort => (Outcome::CutShort, None),
                    Ending::Damaged { offset } if self.stops_at_damage => (Outcome::CutShort, Some(offset)),
                    Ending::Damaged { offset } => return Err(ReplayError::Damaged { offset }),
                };
                Ok(Verdict {
                    outcome,
                    damage_offset,
                    ticks: tick - first_tick,
                    hash: Some(hash),
                    history_hash: Some(history_hash),
                    ..verdict
                })
            }
            Stop::Mismatch(mismatch) => {
                let ticks = (mismatch.tick - first_tick).saturating_sub(1);
                Ok(Verdict { outcome: Outcome::Mismatch(mismatch), ticks, ..verdict })
            }
            Stop::Error(error) => Err(error),
        }
    }
}
