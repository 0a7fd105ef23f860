//! Writing a file without losing the one that is already at its path.

use alloc::format;
use alloc::vec::Vec;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use tempfile::TempPath;

/// A file format, as recognised by its first bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FileKind {
    /// The name in error messages, such as "replay".
    pub name: &'static str,
    /// The bytes with which every file of this kind starts.
    pub signature: &'static [u8],
}

/// A file that is written under a temporary name, and moved to its path by the first [`flush`](Write::flush).
///
/// Until then the old file is untouched, and dropping the `OutputFile` removes the temporary one. Writing may go on
/// afterwards. An old file is never replaced if it is of another kind, is read-only, or is open in another `OutputFile`.
/// A device or a named pipe is written directly.
#[derive(Debug)]
pub struct OutputFile {
    file: File,
    kind: FileKind,
    /// The destination with links resolved, or `None` for a device or a named pipe.
    path: Option<PathBuf>,
    temporary_path: Option<TempPath>,
    keeps_old_file: bool,
    backup_path: Option<PathBuf>,
}

impl OutputFile {
    /// Starts a file for `path`. It fails at once if the old file there could not be replaced.
    pub fn create(path: impl AsRef<Path>, kind: FileKind) -> io::Result<Self> {
        let new = |file, path, temporary_path| Self {
            file,
            kind,
            path,
            temporary_path,
            keeps_old_file: false,
            backup_path: None,
        };
        if fs::metadata(&path).is_ok_and(|metadata| !metadata.is_file()) {
            return Ok(new(File::options().write(true).open(path)?, None, None));
        }
        let path = resolve_links(path.as_ref())?;
        let old_file = open_replaceable_file(&path, kind)?;
        let (directory, name) = split_path(&path)?;
        let (file, temporary_path) = tempfile::Builder::new()
            .prefix(&[name, OsStr::new("")].join(OsStr::new(".")))
            .suffix(".part")
            .make_in(directory, |path| File::create_new(path))?
            .into_parts();
        if let Some(old_file) = old_file {
            file.set_permissions(old_file.metadata()?.permissions())?;
        }
        #[cfg(unix)]
        lock_file(&file)?;
        Ok(new(file, Some(path), Some(temporary_path)))
    }

    /// Makes the first flush rename the old file instead of replacing it: `match.replay` becomes `match.1.replay`, or
    /// takes the number after the highest that is in use.
    pub fn keep_old_file(self) -> Self {
        Self { keeps_old_file: true, ..self }
    }

    /// The destination with links resolved, or `None` for a device or a named pipe.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Where the data is until the first flush.
    pub fn temporary_path(&self) -> Option<&Path> {
        self.temporary_path.as_deref()
    }

    /// The new name of the old file, once [`Self::keep_old_file`] has taken effect.
    pub fn backup_path(&self) -> Option<&Path> {
        self.backup_path.as_deref()
    }

    /// Waits until the data is on the disk. It does nothing for a device or a named pipe.
    pub fn sync(&self) -> io::Result<()> {
        if self.path.is_some() { self.file.sync_data() } else { Ok(()) }
    }

    /// The open file.
    pub fn as_file(&self) -> &File {
        &self.file
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        let (Some(path), Some(_)) = (&self.path, &self.temporary_path) else { return Ok(()) };
        // The check in `create` may be long past. On Unix this one holds the old file's lock until it is replaced.
        let old_file = open_replaceable_file(path, self.kind)?;
        let has_old_file = old_file.is_some();
        #[cfg(windows)]
        drop(old_file);
        if has_old_file {
            // A delayed write error or a power cut must not cost both files.
            self.file.sync_data()?;
            if self.keeps_old_file {
                self.backup_path = Some(move_to_numbered_path(path)?);
            }
        }
        let persist =
            if has_old_file && !self.keeps_old_file { TempPath::persist } else { TempPath::persist_noclobber };
        self.temporary_path.take().map_or(Ok(()), |temporary_path| persist(temporary_path, path)).map_err(|failure| {
            self.temporary_path = Some(failure.path);
            if failure.error.kind() == ErrorKind::AlreadyExists { report_in_use() } else { failure.error }
        })
    }
}

fn split_path(path: &Path) -> io::Result<(&Path, &OsStr)> {
    path.parent().zip(path.file_name()).ok_or(ErrorKind::InvalidFilename.into())
}

/// The absolute path that writing to `path` would reach, whether or not a file is there.
fn resolve_links(path: &Path) -> io::Result<PathBuf> {
    match path.canonicalize() {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            let path = std::path::absolute(path)?;
            let (directory, name) = split_path(&path)?;
            match path.read_link() {
                Ok(target) => resolve_links(&directory.join(target)),
                Err(_) => Ok(directory.canonicalize()?.join(name)),
            }
        }
        result => result,
    }
}

/// Opens the file at `path`, if there is one, and checks that a file of `kind` may replace it.
fn open_replaceable_file(path: &Path, kind: FileKind) -> io::Result<Option<File>> {
    match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        Err(error) => return Err(error),
        Ok(metadata) if metadata.permissions().readonly() => {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
        }
        Ok(_) => {}
    }
    let (file, mut start) = (open_exclusively(path)?, Vec::new());
    (&file).take(kind.signature.len() as u64).read_to_end(&mut start)?;
    // A file that ends within the signature, an empty one included, holds nothing to lose.
    if !kind.signature.starts_with(&start) {
        let message = format!("the file exists and is not a {}; choose another name, or delete it", kind.name);
        return Err(io::Error::new(ErrorKind::AlreadyExists, message));
    }
    Ok(Some(file))
}

fn report_in_use() -> io::Error {
    io::Error::new(ErrorKind::ResourceBusy, "another recorder or command is writing this file; choose another name")
}

/// Takes the advisory lock. A file system without locks is not an error.
#[cfg(unix)]
fn lock_file(file: &File) -> io::Result<()> {
    if matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock)) { Err(report_in_use()) } else { Ok(()) }
}

#[cfg(unix)]
fn open_exclusively(path: &Path) -> io::Result<File> {
    use std::os::unix::fs::MetadataExt;

    // NFS grants an exclusive lock only on a file that is open for writing.
    let file = File::options().read(true).write(true).open(path)?;
    lock_file(&file)?;
    // The previous holder of the lock may have replaced the file since it was opened here.
    if file.metadata()?.ino() == fs::metadata(path)?.ino() { Ok(file) } else { Err(report_in_use()) }
}

/// A lock on Windows is mandatory, and would stop others from reading a replay while it is recorded. So writers take
/// none, and are detected by a share mode that excludes them.
#[cfg(windows)]
fn open_exclusively(path: &Path) -> io::Result<File> {
    use std::os::windows::fs::OpenOptionsExt;

    const FILE_SHARE_READ: u32 = 1;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    let result = File::options().read(true).share_mode(FILE_SHARE_READ).open(path);
    result.map_err(|error| if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) { report_in_use() } else { error })
}

#[cfg(not(any(unix, windows)))]
fn open_exclusively(path: &Path) -> io::Result<File> {
    File::open(path)
}

/// Renames `STEM.EXTENSION` to `STEM.N.EXTENSION`, with an `N` above all that are in use.
fn move_to_numbered_path(path: &Path) -> io::Result<PathBuf> {
    let make_path = |number: u64| {
        path.with_extension(format!("{number}")).with_added_extension(path.extension().unwrap_or_default())
    };
    let mut highest_number = 0;
    for entry in fs::read_dir(split_path(path)?.0)? {
        let entry_path = entry?.path();
        let name = entry_path.to_string_lossy();
        let numbers = name.rsplit('.').take(2).filter_map(|part| part.parse::<u32>().ok().map(u64::from));
        highest_number = numbers.filter(|&number| make_path(number) == entry_path).fold(highest_number, u64::max);
    }
    let numbered_path = make_path(highest_number + 1);
    // Reserving the name first makes it impossible for the rename to replace a file.
    File::create_new(&numbered_path)?;
    fs::rename(path, &numbered_path).map(|()| numbered_path)
}
