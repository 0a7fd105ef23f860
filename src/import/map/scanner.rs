//! The tokens of a `.map`. The grammar decides which kind comes next, because a texture name can contain any symbol.

use crate::import::error::{Fault, excerpt};
use crate::import::{Cause, Place};
use alloc::borrow::Cow;
use alloc::format;

pub struct Scanner<'a> {
    text: &'a str,
    /// The suffix of `text` that is not consumed yet.
    rest: &'a str,
}

/// Quake's tools treat every ASCII control character as white space.
fn is_space(character: char) -> bool {
    character <= ' ' || character.is_whitespace()
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, rest: text }
    }

    /// Skips white space and comments, and returns the next character.
    pub fn peek(&mut self) -> Option<char> {
        loop {
            self.rest = self.rest.trim_start_matches(is_space);
            if !self.rest.starts_with("//") && !self.rest.starts_with(';') {
                return self.rest.chars().next();
            }
            self.rest = self.rest.trim_start_matches(|character| !matches!(character, '\n' | '\r'));
        }
    }

    /// Consumes `token` if it is next.
    pub fn accept(&mut self, token: &str) -> bool {
        self.peek();
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    pub fn expect(&mut self, token: &str) -> Result<(), Fault> {
        if self.accept(token) { Ok(()) } else { Err(self.report_expected(&format!("`{token}`"))) }
    }

    /// Reads a number, which may be NaN or infinite.
    pub fn read_number(&mut self) -> Result<f64, Fault> {
        let word = self.peek_until(|character| is_space(character) || matches!(character, '(' | ')' | ']' | '}'));
        let number = word.parse().map_err(|_| self.report_expected("a number"))?;
        self.rest = &self.rest[word.len()..];
        Ok(number)
    }

    pub fn read_numbers<const N: usize>(&mut self) -> Result<[f64; N], Fault> {
        let mut numbers = [0.0; N];
        numbers.iter_mut().try_for_each(|number| self.read_number().map(|value| *number = value))?;
        Ok(numbers)
    }

    /// Reads `N` numbers between the tokens `open` and `close`.
    pub fn read_tuple<const N: usize>(&mut self, [open, close]: [&str; 2]) -> Result<[f64; N], Fault> {
        self.expect(open)?;
        let numbers = self.read_numbers()?;
        self.expect(close).map(|()| numbers)
    }

    /// Reads a texture name, which is in quotes if it contains a space.
    pub fn read_texture(&mut self) -> Result<Cow<'a, str>, Fault> {
        if self.peek() == Some('"') {
            return self.read_string();
        }
        let word = self.peek_until(is_space);
        self.rest = &self.rest[word.len()..];
        Ok(word.into())
    }

    /// Reads a quoted string, which must end on the line where it starts.
    ///
    /// TrenchBroom writes a quote within a string as `\"`. Before the end of the line or a `}`, the same two characters
    /// end a Windows path.
    pub fn read_string(&mut self) -> Result<Cow<'a, str>, Fault> {
        self.expect("\"")?;
        for (index, delimiter) in self.rest.match_indices(['"', '\n', '\r']) {
            let (body, rest) = (&self.rest[..index], &self.rest[index + 1..]);
            if delimiter != "\"" {
                return Err(self.report("a string has no closing quote on its line"));
            }
            if !body.ends_with('\\') || rest.trim_start_matches([' ', '\t']).starts_with(['\n', '\r', '}']) {
                self.rest = rest;
                return Ok(if body.contains('"') { body.replace("\\\"", "\"").into() } else { body.into() });
            }
        }
        Err(TRUNCATED.into())
    }

    fn peek_until(&mut self, is_delimiter: fn(char) -> bool) -> &'a str {
        self.peek();
        self.rest.split(is_delimiter).next().unwrap_or_default()
    }

    /// The error for a next token that is not the `expected` one.
    pub fn report_expected(&mut self, expected: &str) -> Fault {
        match self.peek_until(is_space) {
            "" => TRUNCATED.into(),
            found => self.report(&format!("expected {expected}, but found `{}`", excerpt(found))),
        }
    }

    /// A syntax error on the current line.
    pub fn report(&self, message: &str) -> Fault {
        let consumed = &self.text[..self.text.len() - self.rest.len()];
        let line = 1 + consumed.matches(['\n', '\r']).count() - consumed.matches("\r\n").count();
        Cause::MapSyntax(message.into()).at(Place::Line(line))
    }
}

const TRUNCATED: Cause = Cause::Truncated { what: "the map" };
