//! Printing: results to standard output, and everything else to standard error.

use crate::failure::{Failure, Outcome};
use std::fmt::{Arguments, Display};
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

/// Prints a line of results, and gives an [`Outcome`].
macro_rules! say {
    ($($format:tt)*) => { $crate::terminal::print_result(format_args!($($format)*)) };
}

/// Prints a line of warning or progress.
macro_rules! note {
    ($($format:tt)*) => { $crate::terminal::print_note(format_args!($($format)*)) };
}

pub(crate) use {note, say};

/// A pipe whose reader may leave early, as `head` does. What follows is dropped, so the command still finishes its
/// other outputs and exits with its true code.
pub struct Pipe<W>(pub W);

fn unless_closed<T>(result: io::Result<T>, instead: T) -> io::Result<T> {
    result.or_else(|error| if error.kind() == ErrorKind::BrokenPipe { Ok(instead) } else { Err(error) })
}

impl<W: Write> Write for Pipe<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        unless_closed(self.0.write(bytes), bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_closed(self.0.flush(), ())
    }
}

/// Spells out control characters, so that a name from a file cannot drive the terminal.
fn as_line(text: Arguments<'_>) -> String {
    let mut line = String::new();
    for character in text.to_string().chars() {
        if character.is_control() && character != '\n' {
            line.extend(character.escape_default());
        } else {
            line.push(character);
        }
    }
    line + "\n"
}

/// Writes to standard output as it is.
pub fn print_bytes(bytes: &[u8]) -> Outcome {
    Pipe(io::stdout()).write_all(bytes).map_err(|error| Failure::invalid(format_args!("standard output: {error}")))
}

pub fn print_result(text: Arguments<'_>) -> Outcome {
    print_bytes(as_line(text).as_bytes())
}

pub fn print_note(text: Arguments<'_>) {
    // There is nowhere left to report that standard error failed.
    let _ = io::stderr().write_all(as_line(text).as_bytes());
}

impl Failure {
    /// Prints the message, and gives the code to exit with.
    pub fn report(self) -> ExitCode {
        if let Some(message) = self.message {
            note!("error: {message}");
        }
        ExitCode::from(self.exit as u8)
    }
}

/// Prints one JSON value on one line.
pub fn print_json(value: &serde_json::Value) -> Outcome {
    print_bytes(format!("{value}\n").as_bytes())
}

/// A count and its noun, such as "1 tick" or "2 ticks".
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}
