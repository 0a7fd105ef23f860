//! Prints the hashes of the golden files, and fails unless this target gives the recorded ones.

#[path = "../check.rs"]
mod check;

use std::process::ExitCode;

#[cfg(not(target_os = "unknown"))]
fn print(line: &str) {
    println!("{line}");
}

/// Bare WebAssembly has no output of its own.
#[cfg(target_os = "unknown")]
fn print(line: &str) {
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        safe fn print_line(start: *const u8, length: usize);
    }
    print_line(line.as_ptr(), line.len());
}

fn main() -> ExitCode {
    std::panic::set_hook(Box::new(|panic| print(&panic.to_string())));
    let lines: Vec<_> = check::check().collect();
    lines.iter().for_each(|(Ok(line) | Err(line))| print(line));
    if lines.iter().all(Result::is_ok) { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
