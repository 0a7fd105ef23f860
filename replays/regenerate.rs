//! Writes every golden file afresh: `cargo run --example regenerate_golden`.

mod sources;

use std::path::Path;
use std::{fs, io};

fn main() -> io::Result<()> {
    for (name, bytes) in sources::files() {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("replays").join(name);
        let unchanged = fs::read(&path).is_ok_and(|old| old == bytes);
        if !unchanged {
            fs::write(&path, &bytes)?;
        }
        println!("{name:<16} {:>6} bytes, {}", bytes.len(), if unchanged { "unchanged" } else { "written" });
    }
    Ok(())
}
