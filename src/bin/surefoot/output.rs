//! The outputs of a command. None overwrites an input, another output or a file of another kind.

use crate::failure::{Failure, InFile, Outcome};
use crate::interrupt;
use crate::terminal::{Pipe, note, say};
use same_file::{Handle, is_same_file};
use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use surefoot::output_file::{FileKind, OutputFile};
use surefoot::{Level, replay};

/// A replay or a desync dump, which share one format.
pub const REPLAY: FileKind = replay::FILE_KIND;
pub const LEVEL: FileKind = FileKind { name: "baked level", signature: &Level::MAGIC };
pub const TRACE: FileKind = FileKind { name: "trace", signature: b"tick,character," };
pub const PLOT: FileKind = FileKind { name: "plot", signature: br#"<svg xmlns="http://www.w3.org/2000/svg" width=""# };

const BUFFER_SIZE: usize = 1 << 16;

/// Opens the outputs of one command.
pub struct Outputs {
    input_paths: Vec<PathBuf>,
    /// The resolved path of each output that is a regular file.
    output_paths: Vec<PathBuf>,
    uses_standard_output: bool,
    is_live_match: bool,
}

impl Outputs {
    /// `input_paths` is every file that the command reads.
    pub fn sparing(input_paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        let input_paths = input_paths.into_iter().map(|path| path.as_ref().to_owned()).collect();
        Self { input_paths, output_paths: Vec::new(), uses_standard_output: false, is_live_match: false }
    }

    /// Like [`Self::sparing`], for a networked match. It cannot be played again, so an old replay is kept under a
    /// numbered name. The caller must handle SIGINT and SIGTERM by returning normally.
    pub fn for_live_match(input_paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        Self { is_live_match: true, ..Self::sparing(input_paths) }
    }

    /// Opens a file that replaces `path` when it is finished. `-` is standard output.
    pub fn create(&mut self, path: &Path, kind: FileKind) -> Outcome<Output> {
        self.open(path, kind, false)
    }

    /// Opens a replay that is at `path` from its first flush, so that a killed process leaves what it had recorded.
    /// Call this after everything else that can fail.
    pub fn create_in_place(&mut self, path: &Path) -> Outcome<Output> {
        self.open(path, REPLAY, true)
    }

    /// Prints a command's summary, on standard error if an output has taken standard output.
    pub fn summarise(&self, summary: impl Display) -> Outcome {
        if !self.uses_standard_output {
            return say!("{summary}");
        }
        note!("{summary}");
        Ok(())
    }

    fn open(&mut self, path: &Path, kind: FileKind, is_recording: bool) -> Outcome<Output> {
        let refuse = |cause| Err(Failure::invalid(format_args!("{}: {cause}; choose another name", path.display())));
        let is_input = |input: &PathBuf| input.is_file() && is_same_file(input, path).unwrap_or(false);
        if path.is_file() && self.input_paths.iter().any(is_input) {
            return refuse("this file is an input, and would be overwritten");
        }
        let (sink, is_duplicate) = if is_standard_output(path) {
            (Sink::StandardOutput, std::mem::replace(&mut self.uses_standard_output, true))
        } else {
            let file = match self.is_live_match {
                false => interrupt::create_with_cleanup(path, kind),
                true if is_recording => OutputFile::create(path, kind).map(OutputFile::keep_old_file),
                true => OutputFile::create(path, kind),
            };
            let file = file.in_file(path)?;
            // A live match may record to one path again, which keeps the earlier file.
            let resolved_path = file.path().filter(|_| !self.is_live_match).map(Path::to_owned);
            let is_duplicate = resolved_path.as_ref().is_some_and(|path| self.output_paths.contains(path));
            self.output_paths.extend(resolved_path);
            (Sink::File(file), is_duplicate)
        };
        if is_duplicate {
            return refuse("two outputs would go to this file");
        }
        Ok(Output { path: path.to_owned(), writer: BufWriter::with_capacity(BUFFER_SIZE, Pipe(sink)), is_recording })
    }
}

/// True for `-`, and for the regular file that standard output is redirected to.
fn is_standard_output(path: &Path) -> bool {
    let is_redirected =
        || Handle::stdout().is_ok_and(|stdout| Handle::from_path(path).is_ok_and(|file| file == stdout));
    path == Path::new("-") || path.is_file() && is_redirected()
}

enum Sink {
    StandardOutput,
    File(OutputFile),
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::StandardOutput => io::stdout().write(bytes),
            Self::File(file) => file.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        let Self::File(file) = self else { return io::stdout().flush() };
        let is_first_flush = file.temporary_path().is_some();
        let result = file.flush();
        if let Some(path) = file.backup_path().filter(|_| is_first_flush) {
            note!("kept the previous replay as {}", path.display());
        }
        result
    }
}

/// A buffered output. Unless it is a recording, dropping it unfinished leaves the old file as it was.
pub struct Output {
    path: PathBuf,
    writer: BufWriter<Pipe<Sink>>,
    /// Whether flushes reach the file, the first of which moves it to `path`. Otherwise only `finish` flushes.
    is_recording: bool,
}

impl Output {
    /// Flushes the output and moves it to its path. A recording cannot be made again, so that also waits for the disk.
    pub fn finish(mut self) -> Outcome {
        self.writer.flush().in_file(&self.path)?;
        match &self.writer.get_ref().0 {
            Sink::File(file) if self.is_recording => file.sync().in_file(&self.path),
            _ => Ok(()),
        }
    }

    /// Writes all of the output at once.
    pub fn finish_with(mut self, bytes: &[u8]) -> Outcome {
        self.write_all(bytes).in_file(&self.path)?;
        self.finish()
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        if self.is_recording { self.writer.flush() } else { Ok(()) }
    }
}
