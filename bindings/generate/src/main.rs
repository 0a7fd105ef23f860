//! Writes the generated files of the bindings, in place or under the directory given as the argument.
//!
//! Commands, events and settings come from `surefoot::schema`. The C header and the C# declarations then come from
//! the Rust source of the C library.

mod c;
mod comments;
mod typescript;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let bindings = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let output_directory = env::args_os().nth(1).map_or_else(|| bindings.clone(), PathBuf::from);
    let prepare_path = |name: &str| {
        let path = output_directory.join(name);
        path.parent().map_or(Ok(()), fs::create_dir_all).map(|()| path)
    };

    fs::write(prepare_path("wasm/js/declarations.ts")?, typescript::generate_declarations()?)?;
    c::write_declarations(&prepare_path("c/src/declarations.rs")?)?;
    c::write_header(&bindings, &prepare_path("c/include/surefoot.h")?)?;
    c::write_csharp(&bindings, &prepare_path("c/csharp/Surefoot.g.cs")?)
}
