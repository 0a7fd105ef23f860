//! A temporary directory with two scenarios, in which tests run `serve` and `join`.

use crate::common::{ANY_PORT, Process, TIMEOUT};
use std::io::{Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::Command;
use surefoot::replay;
use tempfile::TempDir;

pub const SCENARIO: &str = r#"
collider = [
  { shape = "box", size = [200, 1, 200], position = [0, -0.5, 0] },
  { shape = "box", size = [3, 0.3, 3], position = [4, 0.15, 4], spin = [0, 30, 0] },
]
character = [{ position = [0, 0.01, 0] }, { position = [2, 0.01, 0] }, { position = [0, 0.01, 2] }]
"#;

pub struct Workspace(TempDir);

impl Workspace {
    /// It has `arena.toml` and `small.toml`, whose levels differ.
    pub fn new() -> Self {
        let directory = TempDir::new().unwrap();
        std::fs::write(directory.path().join("arena.toml"), SCENARIO).unwrap();
        std::fs::write(directory.path().join("small.toml"), SCENARIO.replace("200", "90")).unwrap();
        Self(directory)
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn run(&self, arguments: &str) -> Process {
        Process::spawn(Command::new(env!("CARGO_BIN_EXE_surefoot")).args(arguments.split(' ')).current_dir(&self.0))
    }

    /// Returns the server and its address.
    pub fn serve(&self, arguments: &str) -> (Process, String) {
        let mut server = self.run(&format!("serve arena.toml --listen {ANY_PORT} {arguments}"));
        let address = server.after("listening on ");
        (server, address)
    }

    /// How many ticks of a replay are on disk and valid.
    pub fn count_recorded_ticks(&self, name: &str) -> u32 {
        let bytes = std::fs::read(self.path().join(name)).unwrap_or_default();
        replay::verify(&bytes[..]).map_or(0, |verdict| verdict.ticks)
    }
}

#[cfg(unix)]
pub fn send_signal(name: &str, process: &Process) {
    Process::spawn(Command::new("sh").args(["-c", &format!("kill {name} {}", process.child.id())])).exits(0);
}

/// Sends a request such as `GET /metrics`, and returns the response's status code and body.
pub fn send_request(address: &str, method_and_path: &str) -> (u16, String) {
    let (mut stream, mut response) = (TcpStream::connect(address).unwrap(), String::new());
    stream.set_read_timeout(Some(TIMEOUT)).unwrap();
    stream.write_all(format!("{method_and_path} HTTP/1.1\r\nHost: {address}\r\n\r\n").as_bytes()).unwrap();
    stream.read_to_string(&mut response).unwrap();
    (response["HTTP/1.1 ".len()..][..3].parse().unwrap(), response.split_once("\r\n\r\n").unwrap().1.into())
}
