//! Where a glTF's bytes are: in the GLB's chunks, in `data:` URIs, or in files beside it.

use super::draco::{DracoMesh, decode_draco};
use super::meshopt::decode_meshopt;
use super::schema::Document;
use super::value::{Integer, get_entry};
use crate::import::error::Fault;
use crate::import::files::Siblings;
use crate::import::limits::{Budget, MAX_DECODED_BYTES, MAX_FILE_BYTES};
use crate::import::{Cause, Place};
use alloc::boxed::Box;
use alloc::string::ToString;
use alloc::vec::Vec;
use core::cell::{OnceCell, RefCell};
use data_url::{DataUrl, DataUrlError};

/// The JSON of a `.gltf` or `.glb`, and the binary chunk if it has one.
pub fn split_container(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>), Cause> {
    let Some(mut header) = bytes.strip_prefix(b"glTF") else { return Ok((bytes, None)) };
    let version = take_word(&mut header)?;
    if version != 2 {
        return Err(Cause::GltfVersion(version.to_string()));
    }
    let length = take_word(&mut header)?;
    let mut chunks = bytes.get(bytes.len() - header.len()..length).ok_or(CUT_SHORT)?;
    let json = take_chunk(&mut chunks, b"JSON")?.ok_or(Cause::InvalidField { field: "chunkType" })?;
    Ok((json, if chunks.is_empty() { None } else { take_chunk(&mut chunks, b"BIN\0")? }))
}

const CUT_SHORT: Cause = Cause::Truncated { what: "the GLB" };
const INVALID_URI: Cause = Cause::InvalidField { field: "uri" };

fn take_word(bytes: &mut &[u8]) -> Result<usize, Cause> {
    let (word, rest) = bytes.split_first_chunk().ok_or(CUT_SHORT)?;
    *bytes = rest;
    Ok(u32::from_le_bytes(*word) as usize)
}

/// Takes the next chunk, and returns it if it is of this kind.
fn take_chunk<'a>(bytes: &mut &'a [u8], kind: &[u8]) -> Result<Option<&'a [u8]>, Cause> {
    let length = take_word(bytes)?;
    let found = bytes.split_off(..kind.len()).ok_or(CUT_SHORT)?;
    let chunk = bytes.split_off(..length).ok_or(CUT_SHORT)?;
    Ok((found == kind).then_some(chunk))
}

/// Loads each buffer and decodes each compressed view when it is first needed, so a buffer that holds only textures or
/// fallback data may be missing.
pub struct Buffers<'a> {
    pub document: &'a Document<'a>,
    binary_chunk: Option<&'a [u8]>,
    siblings: Siblings<'a>,
    triangle_limit: usize,
    loaded: Vec<OnceCell<Vec<u8>>>,
    /// Indexed by buffer view.
    meshopt_views: Vec<OnceCell<Vec<u8>>>,
    /// Indexed by buffer view.
    draco_meshes: Vec<OnceCell<Box<DracoMesh>>>,
    external_bytes: RefCell<Budget>,
    decoded_bytes: RefCell<Budget>,
}

fn create_cells<T>(count: usize) -> Vec<OnceCell<T>> {
    core::iter::repeat_with(OnceCell::new).take(count).collect()
}

/// `OnceCell::get_or_try_init`, which is not stable yet.
fn get_or_try_init<T, E>(cell: &OnceCell<T>, initialize: impl FnOnce() -> Result<T, E>) -> Result<&T, E> {
    cell.get().map_or_else(|| initialize().map(|value| cell.get_or_init(|| value)), Ok)
}

impl<'a> Buffers<'a> {
    pub fn new(
        document: &'a Document<'a>,
        binary_chunk: Option<&'a [u8]>,
        siblings: Siblings<'a>,
        triangle_limit: usize,
    ) -> Self {
        Self {
            document,
            binary_chunk,
            siblings,
            triangle_limit,
            loaded: create_cells(document.buffers.len()),
            meshopt_views: create_cells(document.buffer_views.len()),
            draco_meshes: create_cells(document.buffer_views.len()),
            external_bytes: Budget::new(MAX_FILE_BYTES, "bytes in external buffers").into(),
            decoded_bytes: Budget::new(MAX_DECODED_BYTES, "bytes of decompressed data").into(),
        }
    }

    /// A buffer view's bytes, decompressed, and its stride if it has one.
    pub fn get_view(&self, index: Integer) -> Result<(&[u8], Option<Integer>), Fault> {
        let view = get_entry(&self.document.buffer_views, "buffer view", index)?;
        let bytes = match view.extensions.meshopt.as_deref() {
            None => self.get_range(view.buffer, view.byte_offset, view.byte_length),
            Some(meshopt) => get_or_try_init(&self.meshopt_views[index.0], || {
                let stream = self.get_range(meshopt.buffer, meshopt.byte_offset, meshopt.byte_length)?;
                Ok(decode_meshopt(stream, meshopt, &mut self.decoded_bytes.borrow_mut())?)
            })
            .map(Vec::as_slice),
        };
        Ok((bytes.map_err(|fault| fault.at(Place::Item("buffer view", index.0)))?, view.byte_stride))
    }

    /// The mesh in the buffer view `index`.
    pub fn get_draco_mesh(&self, index: Integer) -> Result<&DracoMesh, Fault> {
        let (stream, _) = self.get_view(index)?;
        let decode = || decode_draco(stream, self.triangle_limit, &mut self.decoded_bytes.borrow_mut()).map(Box::new);
        let mesh = get_or_try_init(&self.draco_meshes[index.0], decode);
        Ok(mesh.map_err(|cause| cause.at(Place::Item("buffer view", index.0)))?)
    }

    fn get_range(&self, buffer: Integer, offset: Integer, length: Integer) -> Result<&[u8], Fault> {
        get_entry(&self.loaded, "buffer", buffer)?;
        let bytes = self.get_buffer(buffer.0).map_err(|cause| cause.at(Place::Item("buffer", buffer.0)))?;
        Ok(bytes.get(offset.0..).and_then(|rest| rest.get(..length.0)).ok_or(Cause::Overrun("buffer"))?)
    }

    fn get_buffer(&self, index: usize) -> Result<&[u8], Cause> {
        let buffer = &self.document.buffers[index];
        let bytes = match &*buffer.uri {
            "" => self.binary_chunk.filter(|_| index == 0).ok_or(INVALID_URI)?,
            uri => get_or_try_init(&self.loaded[index], || self.load_uri(uri))?,
        };
        if bytes.len() < buffer.byte_length.0 { Err(Cause::Truncated { what: "its data" }) } else { Ok(bytes) }
    }

    fn load_uri(&self, uri: &str) -> Result<Vec<u8>, Cause> {
        match DataUrl::process(uri) {
            Ok(url) => url.decode_to_vec().map(|(bytes, _fragment)| bytes).map_err(|_| INVALID_URI),
            Err(DataUrlError::NoComma) => Err(INVALID_URI),
            Err(DataUrlError::NotADataUrl) => {
                let bytes = self.siblings.read(&percent_encoding::percent_decode_str(uri).decode_utf8_lossy())?;
                self.external_bytes.borrow_mut().spend(bytes.len())?;
                Ok(bytes.into_owned())
            }
        }
    }
}
