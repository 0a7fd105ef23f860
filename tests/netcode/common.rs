//! Scenes, players and processes that the tests share.

use crate::brawler::{TICK_RATE, empty_arena};
use std::fs::File;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use surefoot::math::{Scalar, Vec3};
use surefoot::rollback::{Match, Movement, SpawnPoints};
use surefoot::{Bot, CharacterId, Input, Spawn};
use tempfile::TempDir;

pub fn metres(hundredths: i64) -> Scalar {
    Scalar::from_ratio(hundredths, 100)
}

/// Plain movement in the brawler's arena, with 16 spawn points 1.5 m apart.
pub fn movement() -> Match<Movement> {
    let along = |index: i64| metres(150 * index - 600);
    let point = |index: i64| Spawn::new(CharacterId(0), Vec3::new(along(index % 9), metres(1), along(index / 9)));
    Match::new(Movement, SpawnPoints::shared(&(0..16).map(point).collect::<Vec<_>>(), 16), empty_arena())
}

pub fn wander(seat: usize, tick: u32) -> Input {
    Bot::new(seat as u64).input(tick, TICK_RATE)
}

/// A seeded stream of numbers.
pub struct SeededRng(blake3::OutputReader);

impl SeededRng {
    pub fn new(seed: u64) -> Self {
        Self(blake3::Hasher::new().update(&seed.to_le_bytes()).finalize_xof())
    }

    pub fn bytes(&mut self, length: usize) -> Vec<u8> {
        let mut bytes = vec![0; length];
        self.0.fill(&mut bytes);
        bytes
    }

    pub fn below(&mut self, limit: u32) -> u32 {
        let mut bytes = [0; 4];
        self.0.fill(&mut bytes);
        u32::from_le_bytes(bytes) % limit
    }
}

/// Far longer than anything here takes on a busy machine. It only keeps a failure from hanging.
pub const TIMEOUT: Duration = Duration::from_secs(120);
/// Loopback, on a port that the system chooses.
pub const ANY_PORT: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), 0);

/// Calls `attempt` until it has a result.
#[track_caller]
pub fn wait_until<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(result) = attempt() {
            return result;
        }
        assert!(start.elapsed() < TIMEOUT, "gave up waiting");
        std::thread::sleep(Duration::from_millis(2));
    }
}

/// A child process whose output goes to files. It is killed if the test ends first.
pub struct Process {
    pub child: Child,
    logs: TempDir,
}

impl Process {
    pub fn spawn(command: &mut Command) -> Self {
        let logs = TempDir::new().unwrap();
        let [out, err] = ["out", "err"].map(|name| File::create(logs.path().join(name)).unwrap());
        Self { child: command.stdin(Stdio::piped()).stdout(out).stderr(err).spawn().unwrap(), logs }
    }

    /// Standard output so far, and then standard error.
    pub fn said(&self) -> String {
        ["out", "err"].map(|name| std::fs::read_to_string(self.logs.path().join(name)).unwrap()).concat()
    }

    /// Waits for a whole line that holds `words`, and gives the rest of it.
    #[track_caller]
    pub fn after(&mut self, words: &str) -> String {
        wait_until(|| {
            let (ended, said) = (self.child.try_wait().unwrap().is_some(), self.said());
            let rest = said.split_once(words).and_then(|(_, rest)| Some(rest.split_once('\n')?.0.to_owned()));
            assert!(rest.is_some() || !ended, "it never said `{words}`:\n{said}");
            rest
        })
    }

    #[track_caller]
    pub fn exits(&mut self, code: i32) -> &mut Self {
        assert_eq!(wait_until(|| self.child.try_wait().unwrap()).code(), Some(code), "{}", self.said());
        self
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
