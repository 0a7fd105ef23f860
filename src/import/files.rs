//! The file system, and the rule that a level may read only from its own folder.

use super::Cause;
use super::error::excerpt;
use super::limits::{MAX_FILE_BYTES, within};
use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::cell::RefCell;
use std::fs;
use std::path::{Path, PathBuf};

pub fn read(path: &Path) -> Result<Vec<u8>, Cause> {
    // A pipe or a device might never end.
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(Cause::NotAFile);
    }
    within(metadata.len().try_into().unwrap_or(usize::MAX), MAX_FILE_BYTES, "bytes in the file")?;
    Ok(fs::read(path)?)
}

/// Where the files that a level names come from.
#[derive(Clone, Copy)]
pub enum Siblings<'a> {
    /// The folder that holds this file, and the folders within it. Each file that is opened joins the list.
    Beside(&'a Path, &'a RefCell<Vec<PathBuf>>),
    Given(&'a [(&'a str, &'a [u8])]),
}

impl<'a> Siblings<'a> {
    pub fn read(self, path: &str) -> Result<Cow<'a, [u8]>, Cause> {
        let leaves = || Cause::PathLeavesFolder(excerpt(path));
        let unreadable = |cause| Cause::ExternalBuffer { path: excerpt(path), cause: Box::new(cause) };
        let relative = confine(path).ok_or_else(leaves)?;
        match self {
            Self::Given(files) => {
                let file = files.iter().find(|(name, _)| confine(name).as_ref() == Some(&relative));
                file.map(|&(_, bytes)| bytes.into()).ok_or_else(|| Cause::BufferNotGiven(excerpt(path)))
            }
            Self::Beside(level, opened) => {
                // Following links first shows where the path really leads.
                let folder = level.with_file_name(".").canonicalize()?;
                let target = folder.join(relative).canonicalize().map_err(|error| unreadable(error.into()))?;
                if !target.starts_with(&folder) {
                    return Err(leaves());
                }
                let bytes = read(&target).map_err(unreadable)?;
                opened.borrow_mut().push(target);
                Ok(bytes.into())
            }
        }
    }
}

/// The path without its `.` and `..` steps, or `None` if it has a root, a drive or a scheme, or climbs out.
fn confine(path: &str) -> Option<String> {
    if path.starts_with(['/', '\\']) || path.contains(':') {
        return None;
    }
    let mut steps = Vec::new();
    for step in path.split(['/', '\\']) {
        match step {
            "" | "." => {}
            ".." => _ = steps.pop()?,
            _ => steps.push(step),
        }
    }
    Some(steps.join("/"))
}
