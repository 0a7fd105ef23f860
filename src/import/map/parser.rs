//! The grammar of a `.map`: entities, with their properties, brushes and patches.
//!
//! Faces follow `ParseBrush` in Quake II's `qbsp3/map.c`, with Valve's texture axes. `brushDef` and `patchDef2` follow
//! `ParseRawBrush` and `ParsePatch` in Quake III's `q3map`.

use super::scanner::Scanner;
use crate::import::error::Fault;
use crate::import::limits::{Budget, MAX_MAP_FACES, MAX_PARTS};
use crate::import::vector::Vector;
use alloc::borrow::Cow;
use alloc::vec::Vec;

const PARENTHESES: [&str; 2] = ["(", ")"];
const BRACKETS: [&str; 2] = ["[", "]"];

pub struct MapEntity<'a> {
    pub properties: Vec<(Cow<'a, str>, Cow<'a, str>)>,
    pub primitives: Vec<Primitive<'a>>,
}

impl MapEntity<'_> {
    /// The last value of `key` in any letter case, as in Quake, unless it is empty.
    pub fn get(&self, key: &str) -> Option<&str> {
        let (_, value) = self.properties.iter().rfind(|(name, _)| name.eq_ignore_ascii_case(key))?;
        Some(&**value).filter(|value| !value.is_empty())
    }

    pub fn class(&self) -> &str {
        self.get("classname").unwrap_or_default()
    }
}

pub enum Primitive<'a> {
    Brush(Vec<Face<'a>>),
    Patch(Patch<'a>),
}

impl<'a> Primitive<'a> {
    pub fn materials(&self) -> impl Iterator<Item = &Material<'a>> {
        let (faces, patch_material) = match self {
            Self::Brush(faces) => (&faces[..], None),
            Self::Patch(patch) => (&[][..], Some(&patch.material)),
        };
        faces.iter().map(|face| &face.material).chain(patch_material)
    }
}

pub struct Face<'a> {
    /// Three points of the plane, clockwise as seen from outside the brush.
    pub points: [Vector; 3],
    pub material: Material<'a>,
}

pub struct Material<'a> {
    pub texture: Cow<'a, str>,
    /// Quake II's `CONTENTS_*` bits, or 0.
    pub content_flags: u32,
    /// Quake II's `SURF_*` bits, or 0.
    pub surface_flags: u32,
}

/// A grid of biquadratic Bézier patches that share their border control points.
pub struct Patch<'a> {
    /// The rows have equal length. Their number and their length are odd, and at least 3.
    pub rows: Vec<Vec<Vector>>,
    pub material: Material<'a>,
}

pub fn parse(text: &str) -> Result<Vec<MapEntity<'_>>, Fault> {
    let mut parser = Parser {
        scanner: Scanner::new(text),
        blocks: Budget::new(2 * MAX_PARTS, "brushes and entities"),
        faces: Budget::new(MAX_MAP_FACES, "brush faces"),
        control_points: Budget::new(MAX_MAP_FACES, "patch control points"),
        keys: Budget::new(MAX_MAP_FACES, "entity keys"),
    };
    let mut entities = Vec::new();
    while parser.scanner.peek().is_some() {
        entities.push(parser.parse_entity()?);
    }
    Ok(entities)
}

struct Parser<'a> {
    scanner: Scanner<'a>,
    blocks: Budget,
    faces: Budget,
    control_points: Budget,
    keys: Budget,
}

impl<'a> Parser<'a> {
    fn parse_entity(&mut self) -> Result<MapEntity<'a>, Fault> {
        self.blocks.spend(1)?;
        self.scanner.expect("{")?;
        let mut entity = MapEntity { properties: Vec::new(), primitives: Vec::new() };
        while !self.scanner.accept("}") {
            if self.scanner.accept("{") {
                entity.primitives.push(self.parse_primitive()?);
            } else if self.scanner.peek() == Some('"') {
                self.keys.spend(1)?;
                entity.properties.push((self.scanner.read_string()?, self.scanner.read_string()?));
            } else {
                return Err(self.scanner.report_expected("a key in quotes, `{` or `}`"));
            }
        }
        Ok(entity)
    }

    /// Parses what follows the opening brace of a brush or a patch.
    fn parse_primitive(&mut self) -> Result<Primitive<'a>, Fault> {
        self.blocks.spend(1)?;
        let primitive = if self.scanner.accept("brushDef") {
            self.scanner.expect("{")?;
            Primitive::Brush(self.parse_faces(Self::parse_matrix_material)?)
        } else if self.scanner.accept("patchDef2") {
            self.scanner.expect("{")?;
            Primitive::Patch(self.parse_patch()?)
        } else {
            return self.parse_faces(Self::parse_projected_material).map(Primitive::Brush);
        };
        self.scanner.expect("}").map(|()| primitive)
    }

    /// Parses faces up to and including a closing brace.
    fn parse_faces(
        &mut self,
        parse_material: fn(&mut Self) -> Result<Material<'a>, Fault>,
    ) -> Result<Vec<Face<'a>>, Fault> {
        let mut faces = Vec::new();
        while !self.scanner.accept("}") {
            self.faces.spend(1)?;
            let mut read_point = || self.scanner.read_tuple(PARENTHESES);
            let points = [read_point()?, read_point()?, read_point()?];
            faces.push(Face { points, material: parse_material(self)? });
        }
        Ok(faces)
    }

    /// A texture with offsets or Valve 220 axes, then a rotation and two scales.
    fn parse_projected_material(&mut self) -> Result<Material<'a>, Fault> {
        let texture = self.scanner.read_texture()?;
        if self.scanner.peek() == Some('[') {
            (0..2).try_for_each(|_| self.scanner.read_tuple::<4>(BRACKETS).map(drop))?;
        } else {
            self.scanner.read_numbers::<2>()?;
        }
        self.scanner.read_numbers::<3>()?;
        self.parse_flags(texture)
    }

    /// A 2 × 3 texture matrix, then a texture.
    fn parse_matrix_material(&mut self) -> Result<Material<'a>, Fault> {
        self.scanner.expect("(")?;
        (0..2).try_for_each(|_| self.scanner.read_tuple::<3>(PARENTHESES).map(drop))?;
        self.scanner.expect(")")?;
        let texture = self.scanner.read_texture()?;
        self.parse_flags(texture)
    }

    /// Parses the numbers that end a face: none, Hexen II's one, or at least three that start with the flags.
    fn parse_flags(&mut self, texture: Cow<'a, str>) -> Result<Material<'a>, Fault> {
        let (mut flags, mut count) = ([0; 2], 0);
        while !matches!(self.scanner.peek(), Some('(' | '}')) {
            // Editors write the flags as signed or unsigned 32-bit integers.
            let bits = self.scanner.read_number()? as i64 as u32;
            flags.get_mut(count).into_iter().for_each(|flag| *flag = bits);
            count += 1;
        }
        let [content_flags, surface_flags] = if count >= 3 { flags } else { [0; 2] };
        Ok(Material { texture, content_flags, surface_flags })
    }

    /// Parses a patch up to and including a closing brace.
    fn parse_patch(&mut self) -> Result<Patch<'a>, Fault> {
        let material = Material { texture: self.scanner.read_texture()?, content_flags: 0, surface_flags: 0 };
        let [row_count, row_length, ..] = self.scanner.read_tuple::<5>(PARENTHESES)?;
        if [row_count, row_length].iter().any(|&size| size < 3.0 || size % 2.0 != 1.0) {
            return Err(self.scanner.report("the width and the height of a patch must be odd, and at least 3"));
        }
        self.control_points.spend((row_count * row_length) as usize)?;
        self.scanner.expect("(")?;
        let rows = (0..row_count as usize).map(|_| self.parse_patch_row(row_length as usize));
        let rows = rows.collect::<Result<_, _>>()?;
        self.scanner.expect(")")?;
        self.scanner.expect("}").map(|()| Patch { rows, material })
    }

    fn parse_patch_row(&mut self, length: usize) -> Result<Vec<Vector>, Fault> {
        self.scanner.expect("(")?;
        let points = (0..length).map(|_| self.scanner.read_tuple(PARENTHESES).map(|[x, y, z, _u, _v]| [x, y, z]));
        let row = points.collect::<Result<_, _>>()?;
        self.scanner.expect(")").map(|()| row)
    }
}
