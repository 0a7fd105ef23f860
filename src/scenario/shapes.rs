//! Shapes that are written out in a scenario.

use super::document::{FromNode, Kind, Node, Read, Table};
use super::error::Cause;
use crate::{Form, Heightfield, Shape};
use alloc::vec::Vec;

/// How to read a shape from its table. A `file` has no one shape.
type Reader = Option<fn(Table<'_>) -> Read<Form>>;

pub(super) const KINDS: &[Kind<Reader>] = &[
    ("box", &["size"], Some(|table| Ok(Form::Cuboid { size: table.need("size")? }))),
    ("sphere", &["radius"], Some(|table| Ok(Form::Sphere { radius: table.need("radius")? }))),
    (
        "capsule",
        &["radius", "height"],
        Some(|table| Ok(Form::Capsule { radius: table.need("radius")?, height: table.need("height")? })),
    ),
    (
        "cylinder",
        &["radius", "height"],
        Some(|table| Ok(Form::Cylinder { radius: table.need("radius")?, height: table.need("height")? })),
    ),
    ("hull", &["points"], Some(|table| Ok(Form::Hull { points: table.need("points")? }))),
    (
        "mesh",
        &["vertices", "triangles"],
        Some(|table| Ok(Form::Mesh { vertices: table.need("vertices")?, triangles: table.need("triangles")? })),
    ),
    ("compound", &["hulls", "vertices", "triangles"], Some(read_compound)),
    ("heightfield", &["cell_size", "heights", "holes", "sheet"], Some(heightfield)),
    (
        "file",
        &[
            "path",
            "scale",
            "cell_size",
            "max_height",
            "columns",
            "max_triangles",
            "game_mode",
            "all_meshes",
            "holes",
            "sheet",
            "part",
        ],
        None,
    ),
];

pub(super) fn build(table: Table<'_>, form: Form) -> Read<Shape> {
    Shape::new(form).map_err(|error| table.mistake(error))
}

/// One number for square cells, or `[x, z]`.
pub(super) fn cell_size<'a, T: FromNode<'a> + Copy>(node: Node<'a>) -> Read<[T; 2]> {
    if node.value().is_array() { node.read() } else { node.read().map(|side| [side; 2]) }
}

fn read_compound(table: Table<'_>) -> Read<Form> {
    let (vertices, triangles) = (table.get_or("vertices", Vec::new())?, table.get_or("triangles", Vec::new())?);
    Ok(Form::Compound { hulls: table.need("hulls")?, vertices, triangles })
}

fn heightfield(table: Table<'_>) -> Read<Form> {
    let (mut heights, mut columns) = (Vec::new(), None);
    for row in table.need::<Node<'_>>("heights")?.items()? {
        let mut samples = row.items()?;
        let (found, expected) = (samples.len(), *columns.get_or_insert(samples.len()));
        if found != expected {
            return Err(row.mistake(Cause::RaggedRow { expected, found }));
        }
        samples.try_for_each(|sample| sample.read().map(|height| heights.push(height)))?;
    }
    let field = Heightfield::new(columns.unwrap_or(0), cell_size(table.need("cell_size")?)?, &heights);
    carved(table, field.map_err(|error| table.mistake(error))?)
}

/// Applies `holes` and `sheet`.
pub(super) fn carved(table: Table<'_>, mut field: Heightfield) -> Read<Form> {
    if let Some(holes) = table.get::<Vec<[u32; 2]>>("holes")? {
        let cells = holes.into_iter().map(|cell| cell.map(|index| index as usize));
        field = field.with_holes(cells).map_err(|error| table.mistake(error))?;
    }
    Ok(Form::Heightfield(if table.get_or("sheet", false)? { field.into_sheet() } else { field }))
}
