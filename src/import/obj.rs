//! Wavefront OBJ: vertices, faces and their names. Materials, normals and texture coordinates are not needed.

use super::assembly::Assembly;
use super::error::{Fault, excerpt};
use super::limits::{MAX_FACE_CORNERS, MAX_OBJ_GROUPS, MAX_PARTS, within};
use super::polygon::Triangulator;
use super::text::normalize_name;
use super::vector::{parse_number, parse_vector, round, times};
use super::welded_mesh::WeldedMesh;
use super::{Cause, Part, Place, Warning};
use crate::math::Vec3;
use alloc::borrow::Cow;
use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

/// Statements that describe no surface of their own: they shade faces, or detail a free-form curve.
const IGNORED: &[&str] = &[
    "vt",
    "vn",
    "s",
    "usemtl",
    "mtllib",
    "vp",
    "vc",
    "mg",
    "lod",
    "bevel",
    "c_interp",
    "d_interp",
    "usemap",
    "maplib",
    "shadow_obj",
    "trace_obj",
    "ctech",
    "stech",
    "cstype",
    "deg",
    "bmat",
    "step",
    "parm",
    "trim",
    "hole",
    "scrv",
    "sp",
    "end",
    "con",
];

pub fn read(text: &str, assembly: &mut Assembly) -> Result<(), Fault> {
    // A face may name a vertex that comes after it, so the vertices are read first.
    let mut vertices = Vec::new();
    for_each_statement(text, |keyword, arguments, _| {
        if keyword == "v" {
            within(vertices.len() + 1, 3 * assembly.triangle_limit, "vertices")?;
            vertices.push(parse_vertex(arguments, assembly.scale)?);
        }
        Ok(())
    })?;
    let mut reader = Reader { vertices, ..Reader::default() };
    for_each_statement(text, |keyword, arguments, place| reader.read(keyword, arguments, place, assembly))?;
    drop(reader.vertices);
    for ((object, group), mesh) in reader.meshes {
        let Some(shape) = assembly.build_mesh(mesh)? else { continue };
        let mut part = Part::new(if group.is_empty() { &object } else { &group }, &object, shape);
        // The specification has `g a b` name two groups, but exporters also write one name with spaces that way.
        part.other_groups.extend(group.split_whitespace().filter(|&word| word != group).map(String::from));
        assembly.add_part(part)?;
    }
    Ok(())
}

/// Calls `visit` with each statement's keyword and the rest of it, with continued lines joined and comments gone.
fn for_each_statement(text: &str, mut visit: impl FnMut(&str, &str, Place) -> Result<(), Cause>) -> Result<(), Fault> {
    // Lines end in LF, CRLF or a lone CR. DOS tools end a file with Ctrl-Z.
    let lines = text.trim_end_matches('\x1a').lines().flat_map(|line| line.split('\r'));
    let mut lines = lines.map(without_comment).zip(1..);
    while let Some((line, number)) = lines.next() {
        let mut statement = Cow::Borrowed(line);
        while statement.ends_with('\\') {
            let Some((next, _)) = lines.next() else {
                return Err(Cause::Truncated { what: "the last statement" }.at(Place::Line(number)));
            };
            statement.to_mut().pop();
            statement.to_mut().extend([" ", next]);
        }
        if !statement.is_empty() {
            let (keyword, arguments) = statement.split_once(char::is_whitespace).unwrap_or((&statement, ""));
            visit(keyword, arguments.trim(), Place::Line(number)).map_err(|cause| cause.at(Place::Line(number)))?;
        }
    }
    Ok(())
}

fn without_comment(line: &str) -> &str {
    let line = line.trim();
    // Exporters write names such as `Wall #2` as they are.
    let end =
        if matches!(line.as_bytes(), [b'o' | b'g', b' ' | b'\t', ..]) { line.find(" # ") } else { line.find('#') };
    end.map_or(line, |end| line[..end].trim_end())
}

fn parse_vertex(arguments: &str, scale: f64) -> Result<Vec3, Cause> {
    let mut words = arguments.split_whitespace();
    let position = parse_vector(&mut words)?;
    // A weight or a colour may follow. Anything else means that two lines have run together.
    words.try_for_each(|word| parse_number(word).map(drop))?;
    round(times(position, scale))
}

/// An object's name and a group's.
type Names = (String, String);

#[derive(Default)]
struct Reader {
    vertices: Vec<Vec3>,
    /// How many vertices come before this statement. Negative indices count back from there.
    vertices_passed: usize,
    names: Names,
    /// The mesh for `names`, once a face has needed it.
    current: Option<usize>,
    meshes: Vec<(Names, WeldedMesh)>,
    mesh_indices: BTreeMap<Names, usize>,
    corners: Vec<Vec3>,
    triangulator: Triangulator,
}

impl Reader {
    fn read(&mut self, keyword: &str, arguments: &str, place: Place, assembly: &mut Assembly) -> Result<(), Cause> {
        match keyword {
            "v" => self.vertices_passed += 1,
            "f" | "fo" => self.read_face(arguments, place, assembly)?,
            "o" => (self.names, self.current) = ((normalize_name(arguments).into(), String::new()), None),
            "g" => {
                within(arguments.split_whitespace().count(), MAX_OBJ_GROUPS, "groups in one statement")?;
                (self.names.1, self.current) = (normalize_name(arguments).into(), None);
            }
            "p" | "l" => assembly.imported.dropped.points_and_lines += 1,
            "curv" | "curv2" | "surf" => assembly.imported.dropped.curves += 1,
            _ if IGNORED.contains(&keyword) => {}
            // Programs add statements of their own, but anything else may be a damaged vertex or face.
            _ if keyword.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_') => {
                assembly.warn(Warning::UnknownStatement { place, keyword: excerpt(keyword) });
            }
            _ => return Err(Cause::NotAStatement(excerpt(keyword))),
        }
        Ok(())
    }

    fn read_face(&mut self, arguments: &str, place: Place, assembly: &mut Assembly) -> Result<(), Cause> {
        self.corners.clear();
        for word in arguments.split_whitespace() {
            within(self.corners.len() + 1, MAX_FACE_CORNERS, "corners on one face")?;
            let vertex = self.vertex(word)?;
            self.corners.push(vertex);
        }
        let found = self.corners.len();
        if found < 3 {
            return Err(Cause::TooFew { what: "corners or more", needed: 3, found });
        }
        assembly.count_triangles(found - 2)?;
        let mesh = self.current_mesh(assembly)?;
        let cut = self.triangulator.cut(&self.corners, &mut assembly.steps)?;
        if cut.crosses_itself {
            assembly.warn(Warning::SelfCrossingFace(place));
        }
        assembly.imported.dropped.degenerate_triangles += (found - 2).saturating_sub(cut.triangles.len());
        for triangle in cut.triangles {
            self.meshes[mesh].1.push(triangle.map(|corner| self.corners[corner]));
        }
        Ok(())
    }

    /// The vertex of a corner written as `v`, `v/vt`, `v//vn` or `v/vt/vn`.
    fn vertex(&mut self, word: &str) -> Result<Vec3, Cause> {
        let digits = word.bytes().position(|byte| byte == b'/').unwrap_or(word.len());
        let index: i64 = word[..digits].parse().map_err(|_| Cause::NotAnIndex(excerpt(word)))?;
        let (from_zero, vertices) = match index {
            ..0 => (index + self.vertices_passed as i64, self.vertices_passed),
            _ => (index - 1, self.vertices.len()),
        };
        match usize::try_from(from_zero).ok().and_then(|index| self.vertices.get(index)) {
            Some(&vertex) => Ok(vertex),
            None => Err(Cause::IndexOutOfRange { index, vertices, first: 1 }),
        }
    }

    /// A group that is opened again carries on in the same mesh.
    fn current_mesh(&mut self, assembly: &mut Assembly) -> Result<usize, Cause> {
        if let Some(index) = self.current {
            return Ok(index);
        }
        assembly.name_bytes.spend(self.names.0.len() + self.names.1.len())?;
        let index = *self.mesh_indices.entry(self.names.clone()).or_insert(self.meshes.len());
        if index == self.meshes.len() {
            within(index + 1, MAX_PARTS, "parts")?;
            self.meshes.push((self.names.clone(), WeldedMesh::default()));
        }
        Ok(*self.current.insert(index))
    }
}
