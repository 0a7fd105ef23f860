//! Removes temporary files when SIGINT or SIGTERM ends the process, which runs no destructor.
//!
//! SIGHUP is left alone, because a handler for it would defeat `nohup`.

use signal_hook::consts::{SIGINT, SIGTERM};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use std::{fs, io, process, thread};
use surefoot::output_file::{FileKind, OutputFile};

/// A flag is the only form of handler that `signal_hook` offers on every platform, so a thread polls it.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// The files to remove, or `None` until the signal handlers are installed.
static TEMPORARY_PATHS: Mutex<Option<Vec<PathBuf>>> = Mutex::new(None);

/// Calls [`OutputFile::create`], and arranges for the temporary file to be removed on a signal.
pub fn create_with_cleanup(path: &Path, kind: FileKind) -> io::Result<OutputFile> {
    // Opening a named pipe may block, and must not do so while holding the lock. It has no temporary file.
    if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
        return OutputFile::create(path, kind);
    }
    let mut paths = TEMPORARY_PATHS.lock().unwrap_or_else(PoisonError::into_inner);
    if paths.is_none() {
        install_handlers()?;
    }
    let paths = paths.get_or_insert_default();
    let file = OutputFile::create(path, kind)?;
    paths.extend(file.temporary_path().map(Path::to_owned));
    Ok(file)
}

fn install_handlers() -> io::Result<()> {
    let received_signal = Arc::new(AtomicUsize::new(0));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register_usize(signal, Arc::clone(&received_signal), signal as usize)?;
    }
    let watch = move || {
        while received_signal.load(Ordering::Relaxed) == 0 {
            thread::sleep(POLL_INTERVAL);
        }
        clean_up_and_exit(received_signal.load(Ordering::Relaxed) as i32)
    };
    thread::Builder::new().spawn(watch).map(drop)
}

fn clean_up_and_exit(signal: i32) -> ! {
    // The lock is held until the process ends, so that no new file is created.
    let paths = TEMPORARY_PATHS.lock().unwrap_or_else(PoisonError::into_inner);
    for path in paths.iter().flatten() {
        // A file that has been moved to its destination is no longer there.
        let _ = fs::remove_file(path);
    }
    // Dying of the signal itself tells a calling shell to stop its script too.
    let _ = signal_hook::low_level::emulate_default_handler(signal);
    process::exit(128 + signal)
}
