//! The `surefoot` binary, as a user calls it.

mod commands;
mod encodings;
mod outputs;
mod recordings;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

const YARD: &str = "o floor\nv -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4\nf 1 2 2\n";
const WALK: &str = "ticks = 60\ncollider = [{ shape = 'file', path = 'yard.obj' }]\n\
                    character = [{ position = [0, 0.01, 0], input = [{ tick = 0, move = [1, 0, 0] }] }]\n";

/// A new working folder with `walk.toml` and `yard.obj` in it.
struct Folder(PathBuf);

impl Folder {
    fn new(test: &str) -> Self {
        let folder = Self(Path::new(env!("CARGO_TARGET_TMPDIR")).join("cli").join(test));
        if folder.0.exists() {
            fs::remove_dir_all(&folder.0).unwrap();
        }
        fs::create_dir_all(&folder.0).unwrap();
        folder.write("yard.obj", YARD);
        folder.write("walk.toml", WALK);
        folder
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.0.join(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.join(name)).unwrap()
    }

    fn names(&self) -> Vec<String> {
        let name = |entry: std::io::Result<fs::DirEntry>| entry.unwrap().file_name().into_string().unwrap();
        let mut names: Vec<_> = fs::read_dir(&self.0).unwrap().map(name).collect();
        names.sort();
        names
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_surefoot"));
        command.args(arguments.split(' ')).current_dir(&self.0);
        command
    }

    /// Standard output and standard error, of a command that must exit with `code`.
    #[track_caller]
    fn exits(&self, code: i32, arguments: &str) -> (String, String) {
        let Output { status, stdout, stderr } = self.command(arguments).output().unwrap();
        let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(status.code(), Some(code), "{arguments}: {stderr}");
        (stdout, stderr)
    }

    #[track_caller]
    fn json(&self, arguments: &str) -> serde_json::Value {
        serde_json::from_str(&self.exits(0, arguments).0).unwrap()
    }
}
