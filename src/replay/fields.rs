//! Naming the fields in which two values of a game's own type differ.
//!
//! It goes by their pretty `Debug` text and not by serde, which would show a position as its raw bits.

use crate::Difference;
use core::fmt::Debug;
use std::collections::BTreeMap;
use std::format;
use std::string::String;
use std::vec::Vec;

/// The differing fields, by paths such as `fighters[1].health`.
pub(super) fn differences<T: Debug>(left: &T, right: &T) -> Vec<Difference> {
    let mut unmatched: BTreeMap<String, String> = leaves(right).into_iter().collect();
    let mut pairs: Vec<_> =
        leaves(left).into_iter().map(|(path, left)| (Some(left), unmatched.remove(&path), path)).collect();
    pairs.extend(unmatched.into_iter().map(|(path, right)| (None, Some(right), path)));
    let shown = |value: Option<String>| value.unwrap_or_else(|| "absent".into());
    let differing = pairs.into_iter().filter(|(left, right, _)| left != right);
    differing
        .map(|(left, right, field)| Difference { character: None, field, left: shown(left), right: shown(right) })
        .collect()
}

/// A path and a text for each line that has a value or names a variant.
fn leaves(value: &impl Debug) -> Vec<(String, String)> {
    let mut leaves = Vec::new();
    // The path of each open bracket, and how many entries it has had.
    let mut open: Vec<(String, usize)> = Vec::new();
    for line in format!("{value:#?}").lines().map(|line| line.trim().trim_end_matches(',')) {
        if matches!(line, "}" | ")" | "]") {
            open.pop();
            continue;
        }
        let named = line.split_once(": ").filter(|(name, _)| name.chars().all(|c| c.is_alphanumeric() || c == '_'));
        let (path, text) = match (open.last_mut(), named) {
            (None, _) => (String::new(), line),
            (Some((parent, _)), Some((name, text))) => (format!("{parent}.{name}"), text),
            (Some((parent, entries)), None) => {
                *entries += 1;
                (format!("{parent}[{}]", *entries - 1), line)
            }
        };
        let opened = text.strip_suffix(['{', '(', '[']);
        let text = opened.map_or(text, str::trim_end);
        if !matches!(text, "" | "[]" | "{}") {
            leaves.push((path.trim_start_matches('.').into(), text.into()));
        }
        open.extend(opened.map(|_| (path, 0)));
    }
    leaves
}
