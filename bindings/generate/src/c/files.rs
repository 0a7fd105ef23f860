//! Writes the three generated files of the C interface.

use super::{choices, commands, events};
use crate::comments::GENERATED_NOTICE;
use std::error::Error;
use std::path::Path;
use std::{fs, io, process};

const PREAMBLE: &str = "
//! Commands and events as flat structs, and their conversions.

#![allow(unused_imports, reason = \"which are needed depends on the declarations\")]

use crate::level::{SfSurface, surface_or_default};
use crate::query::SfObstacle;
use crate::rotation::SfPose;
use crate::scalar::{SfScalar, scalar};
use crate::settings::{SfSettings, copy_settings};
use crate::status::{Choice, Result, read_flag};
use crate::vector::SfVec3;
use std::mem::MaybeUninit;
use surefoot::schema::{self, Value};
use surefoot::{CharacterId, ColliderId, Command, EventKind, Obstacle, ProfileId, Refusal, ShapeId};
";

/// Writes the Rust source of `SfCommand`, `SfEvent` and their enums.
pub fn write_declarations(path: &Path) -> Result<(), Box<dyn Error>> {
    let sections = [choices::generate(), commands::generate()?, events::generate()?];
    fs::write(path, format!("// {GENERATED_NOTICE}\n{PREAMBLE}\n{}", sections.join("\n")))?;
    let config_path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../rustfmt.toml");
    let status =
        process::Command::new("rustfmt").args(["--edition=2024", "--config-path", config_path]).arg(path).status()?;
    if status.success() { Ok(()) } else { Err(format!("rustfmt failed on {}: {status}", path.display()).into()) }
}

/// Writes the header for the source under `bindings`.
pub fn write_header(bindings: &Path, path: &Path) -> Result<(), Box<dyn Error>> {
    let mut config = cbindgen::Config::from_file(bindings.join("generate/cbindgen.toml"))?;
    config.autogen_warning = Some(format!("// {GENERATED_NOTICE}"));
    cbindgen::Builder::new()
        .with_config(config)
        .with_src(bindings.join("c/src/lib.rs"))
        .generate()?
        .write_to_file(path);
    Ok(())
}

/// Writes the C# declarations for the source under `bindings`.
pub fn write_csharp(bindings: &Path, path: &Path) -> Result<(), Box<dyn Error>> {
    let entries = fs::read_dir(bindings.join("c/src"))?;
    let mut files = entries.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    files.sort();
    files
        .iter()
        .fold(csbindgen::Builder::new(), |builder, file| builder.input_extern_file(file))
        .csharp_namespace("Surefoot")
        .csharp_class_name("Native")
        .csharp_class_accessibility("public")
        .csharp_dll_name("surefoot_c")
        .csharp_dll_name_if("(UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR", "__Internal")
        .csharp_generate_const_filter(|name| name.starts_with("SF_"))
        // Mono's compiler predates C# 9.
        .csharp_use_function_pointer(false)
        .csharp_use_nint_types(false)
        .generate_csharp_file(path)
}
