//! The entry points: each detects the format and calls its importer.

use super::assembly::Assembly;
use super::error::Fault;
use super::files::{self, Siblings};
use super::heightmap::{add_heightfield, decode_png, decode_raw_floats, decode_raw_integers, decode_tiff};
use super::{Cause, Format, ImportError, Imported, Options, decode_text, gltf, map, obj};
use crate::Level;
use alloc::string::ToString;
use core::cell::RefCell;
use std::path::Path;

/// Reads a level file. A baked level is known by its first bytes, and any other [`Format`] by its extension.
pub fn read_file(path: impl AsRef<Path>, options: &Options) -> Result<Imported, ImportError> {
    let path = path.as_ref();
    let name = path.display().to_string();
    let opened = RefCell::new(alloc::vec![path.to_path_buf()]);
    let imported = files::read(path).map_err(Fault::from);
    let imported = imported.and_then(|bytes| read(&name, &bytes, Siblings::Beside(path, &opened), options));
    let mut imported = imported.map_err(|fault| fault.in_file(&name))?;
    imported.files = opened.into_inner();
    Ok(imported)
}

/// Reads a level file that is already in memory. `name` gives the extension, and appears in errors.
pub fn read_bytes(name: &str, bytes: &[u8], options: &Options) -> Result<Imported, ImportError> {
    read_bytes_with_buffers(name, bytes, &[], options)
}

/// [`read_bytes`] for a `.gltf` whose buffers are files of their own. Each is given with its path from the `.gltf`.
pub fn read_bytes_with_buffers(
    name: &str,
    bytes: &[u8],
    buffers: &[(&str, &[u8])],
    options: &Options,
) -> Result<Imported, ImportError> {
    read(name, bytes, Siblings::Given(buffers), options).map_err(|fault| fault.in_file(name))
}

fn read(name: &str, bytes: &[u8], siblings: Siblings<'_>, options: &Options) -> Result<Imported, Fault> {
    let format = if bytes.starts_with(&Level::MAGIC) { Some(Format::Baked) } else { Format::of_name(name) };
    let format = format.ok_or(Cause::UnknownFormat)?;
    options.validate(format)?;
    if bytes.is_empty() {
        return Err(Cause::EmptyFile.into());
    }
    let mut assembly = Assembly::new(format, options);
    match format {
        Format::Obj => obj::read(&decode_text(bytes).text, &mut assembly)?,
        Format::Gltf => gltf::read(bytes, siblings, options.all_meshes, &mut assembly)?,
        Format::Map => map::read(&decode_text(bytes).text, options.game_mode, &mut assembly)?,
        Format::Png => add_heightfield(decode_png(bytes)?, options, &mut assembly)?,
        Format::Tiff => add_heightfield(decode_tiff(bytes)?, options, &mut assembly)?,
        Format::Raw => {
            add_heightfield(decode_raw_integers(bytes, options.columns, &mut assembly)?, options, &mut assembly)?
        }
        Format::RawFloat => add_heightfield(decode_raw_floats(bytes, options.columns)?, options, &mut assembly)?,
        Format::Baked => return Ok(Imported::from(&Level::from_bytes(bytes).map_err(Cause::from)?)),
    }
    Ok(assembly.finish()?)
}
