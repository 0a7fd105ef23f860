//! Typed arrays in a glTF's buffers. They are read in place, so a count that a file claims costs no memory.

use super::buffers::Buffers;
use super::draco::DracoMesh;
use super::schema;
use super::value::{Integer, get_entry};
use crate::import::error::Fault;
use crate::import::limits::Budget;
use crate::import::{Cause, Place};
use alloc::vec::Vec;

#[derive(Clone, Copy, PartialEq)]
enum Component {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

impl Component {
    fn from_code(code: Integer) -> Result<Self, Cause> {
        Ok(match code.0 {
            5120 => Self::I8,
            5121 => Self::U8,
            5122 => Self::I16,
            5123 => Self::U16,
            5125 => Self::U32,
            5126 => Self::F32,
            _ => return Err(Cause::InvalidField { field: "componentType" }),
        })
    }

    fn index_from_code(code: Integer) -> Result<Self, Cause> {
        let unsigned = |component: &Self| matches!(component, Self::U8 | Self::U16 | Self::U32);
        Self::from_code(code).ok().filter(unsigned).ok_or(Cause::InvalidField { field: "componentType" })
    }

    fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }

    /// The value that stands for 1 in a normalised accessor.
    fn one(self) -> Result<f64, Cause> {
        match self {
            Self::I8 => Ok(i8::MAX.into()),
            Self::U8 => Ok(u8::MAX.into()),
            Self::I16 => Ok(i16::MAX.into()),
            Self::U16 => Ok(u16::MAX.into()),
            Self::U32 | Self::F32 => Err(Cause::InvalidField { field: "normalized" }),
        }
    }

    fn read(self, bytes: &[u8]) -> f64 {
        match self {
            Self::I8 => bytes[0].cast_signed().into(),
            Self::U8 => bytes[0].into(),
            Self::I16 => i16::from_le_bytes([bytes[0], bytes[1]]).into(),
            Self::U16 => u16::from_le_bytes([bytes[0], bytes[1]]).into(),
            Self::U32 => u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into(),
            Self::F32 => f32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into(),
        }
    }
}

/// Elements of `N` components that are known to lie within their buffer view.
#[derive(Clone, Copy)]
struct Elements<'a, const N: usize> {
    bytes: &'a [u8],
    stride: usize,
    component: Component,
}

impl<'a, const N: usize> Elements<'a, N> {
    fn new(
        buffers: &'a Buffers<'_>,
        view: Integer,
        Integer(offset): Integer,
        component: Component,
        count: usize,
    ) -> Result<Self, Fault> {
        let (bytes, stride) = buffers.get_view(view)?;
        let size = N * component.size();
        // Some exporters write 0 for elements that are packed.
        let stride = stride.map(|stride| stride.0).filter(|&stride| stride != 0).unwrap_or(size);
        if stride < size {
            return Err(Cause::InvalidField { field: "byteStride" }.at(Place::Item("buffer view", view.0)));
        }
        let length = count.checked_sub(1).map_or(0, |last| last.saturating_mul(stride).saturating_add(size));
        let bytes = bytes.get(offset..).and_then(|rest| rest.get(..length)).ok_or(Cause::Overrun("buffer view"))?;
        Ok(Self { bytes, stride, component })
    }

    fn get(&self, index: usize) -> [f64; N] {
        let element = &self.bytes[index * self.stride..];
        core::array::from_fn(|axis| self.component.read(&element[axis * self.component.size()..]))
    }
}

/// An array of scalars or of vectors of `N` components.
pub struct Accessor<'a, const N: usize> {
    pub count: usize,
    /// Without these, every element is zero.
    elements: Option<Elements<'a, N>>,
    /// The rising indices of the elements that are replaced, and what replaces them.
    sparse: Option<(Vec<u32>, Elements<'a, N>)>,
    normalised_one: Option<f64>,
}

impl<'a> Accessor<'a, 1> {
    pub fn from_draco_indices(mesh: &'a DracoMesh) -> Self {
        Self::from_packed(&mesh.indices, Component::U32)
    }

    pub fn open_indices(buffers: &'a Buffers<'_>, index: Integer, steps: &mut Budget) -> Result<Self, Fault> {
        let accessor = get_entry(&buffers.document.accessors, "accessor", index)?;
        let place = Place::Item("accessor", index.0);
        Component::index_from_code(accessor.component_type).map_err(|cause| cause.at(place))?;
        Ok(Self { normalised_one: None, ..Self::open(buffers, index, steps)? })
    }
}

impl<'a, const N: usize> Accessor<'a, N> {
    const TYPE: &'static str = match N {
        1 => "SCALAR",
        3 => "VEC3",
        4 => "VEC4",
        16 => "MAT4",
        _ => panic!("no accessor type is defined for this component count"),
    };

    fn from_packed(bytes: &'a [u8], component: Component) -> Self {
        let stride = N * component.size();
        let elements = Some(Elements { bytes, stride, component });
        Self { count: bytes.len() / stride, elements, sparse: None, normalised_one: None }
    }

    /// The attribute `id` of `mesh`. The accessor `index` gives only its normalisation.
    pub fn open_draco(buffers: &Buffers<'_>, index: Integer, mesh: &'a DracoMesh, id: Integer) -> Result<Self, Cause> {
        let accessor = get_entry(&buffers.document.accessors, "accessor", index)?;
        let component = Component::from_code(accessor.component_type)?;
        let bytes = mesh.attributes.get(&id.0).ok_or(Cause::Missing { kind: "Draco attribute", index: id.0 })?;
        if bytes.len() != mesh.point_count.saturating_mul(N * Component::F32.size()) {
            return Err(Cause::InvalidField { field: "KHR_draco_mesh_compression.attributes" });
        }
        let normalised_one = accessor.normalized.then(|| component.one()).transpose()?;
        Ok(Self { normalised_one, ..Self::from_packed(bytes, Component::F32) })
    }

    pub fn open(buffers: &'a Buffers<'_>, index: Integer, steps: &mut Budget) -> Result<Self, Fault> {
        let accessor = get_entry(&buffers.document.accessors, "accessor", index)?;
        Self::new(buffers, accessor, steps).map_err(|fault| fault.at(Place::Item("accessor", index.0)))
    }

    fn new(buffers: &'a Buffers<'_>, accessor: &schema::Accessor, steps: &mut Budget) -> Result<Self, Fault> {
        if *accessor.kind != *Self::TYPE {
            return Err(Cause::InvalidField { field: "type" }.into());
        }
        let (count, component) = (accessor.count.0, Component::from_code(accessor.component_type)?);
        let elements =
            accessor.buffer_view.map(|view| Elements::new(buffers, view, accessor.byte_offset, component, count));
        let sparse = accessor.sparse.as_deref().map(|sparse| {
            let schema::Sparse { indices, values, .. } = sparse;
            // The indices are copied, so each costs enough steps to bound their memory too.
            steps.spend(sparse.count.0.saturating_mul(16))?;
            let index_component = Component::index_from_code(indices.component_type)?;
            let indices =
                Elements::<1>::new(buffers, indices.buffer_view, indices.byte_offset, index_component, sparse.count.0)?;
            let indices: Vec<u32> = (0..sparse.count.0).map(|index| indices.get(index)[0] as u32).collect();
            if !indices.is_sorted_by(|a, b| a < b) || indices.last().is_some_and(|&last| last as usize >= count) {
                return Err(Fault::from(Cause::InvalidField { field: "sparse.indices" }));
            }
            Ok((indices, Elements::new(buffers, values.buffer_view, values.byte_offset, component, sparse.count.0)?))
        });
        let normalised_one = accessor.normalized.then(|| component.one()).transpose()?;
        Ok(Self { count, elements: elements.transpose()?, sparse: sparse.transpose()?, normalised_one })
    }

    /// An element whose index is below `count`.
    pub fn get(&self, index: usize) -> [f64; N] {
        let replacement = self.sparse.as_ref().and_then(|(indices, values)| {
            indices.binary_search_by_key(&index, |&index| index as usize).ok().map(|found| values.get(found))
        });
        let element = replacement.or_else(|| self.elements.map(|elements| elements.get(index))).unwrap_or([0.0; N]);
        // A signed type has one more value below zero than above, and it too means −1.
        self.normalised_one.map_or(element, |one| element.map(|value| (value / one).max(-1.0)))
    }
}
