//! The height at which a sphere rests on a heightfield.
//!
//! It is the maximum of the heights at which each face, edge and vertex alone would support the sphere. This is the
//! drop-cutter algorithm of machining (Choi and Jerard, "Sculptured Surface Machining", 1998).

use crate::collision::Separation;
use crate::collision::tolerance::CONTACT_EPSILON;
use crate::math::{Direction, I64Vec3, UNIT_BITS, divide, scale, shift};
use crate::shape::{Cell, CellEdge};

/// An edge or a vertex replaces the current support only if it raises the sphere by more than this rounding error.
const MIN_EDGE_RISE: i64 = CONTACT_EPSILON / 2;

/// A sphere in a heightfield's local frame, which is raised along +Y until it clears each cell that it is given.
///
/// For the products to fit 64 bits, each cell must be within 64 m of the initial centre horizontally, and its origin
/// within 2,048 m vertically.
pub struct DropSphere {
    pub centre: I64Vec3,
    radius: i64,
    /// The feature that last raised the sphere, and the normal of a face of its cell.
    support: Option<(SupportFeature, Direction)>,
}

#[derive(Clone, Copy)]
enum SupportFeature {
    Face,
    /// An edge or a vertex, with the offset from the contact point to the sphere's centre.
    Boundary(I64Vec3),
}

impl DropSphere {
    pub fn new(centre: I64Vec3, radius: i64) -> Self {
        Self { centre, radius, support: None }
    }

    /// The supporting contact, or `None` if no cell has raised the sphere.
    #[inline(always)]
    pub fn contact(&self) -> Option<Separation> {
        let (feature, surface_normal) = self.support?;
        let (normal, offset) = match feature {
            SupportFeature::Face => (surface_normal, surface_normal.with_length(self.radius)),
            SupportFeature::Boundary(offset) => (offset.direction()?, offset),
        };
        let on_edge = matches!(feature, SupportFeature::Boundary(_));
        Some(Separation { distance: self.radius, on_edge, normal, point: self.centre - offset, surface_normal })
    }

    /// Raises the sphere above the interiors of the two triangles of `cell`.
    #[inline(always)]
    pub fn raise_above_faces(&mut self, cell: &Cell) {
        let I64Vec3 { x: width, z: depth, .. } = cell.size();
        let from_origin = self.centre - cell.origin;
        for (normal, is_second) in [(cell.normals[0], false), (cell.normals[1], true)] {
            let corner = if is_second { I64Vec3::new(width, cell.rise_xz.into(), depth) } else { I64Vec3::ZERO };
            let (offset, components) = (from_origin - corner, normal.components());
            debug_assert!(components.y > 0, "a heightfield triangle is vertical");
            let contact = I64Vec3::new(
                offset.x - ((components.x * self.radius) >> UNIT_BITS),
                0,
                offset.z - ((components.z * self.radius) >> UNIT_BITS),
            );
            let I64Vec3 { x, z, .. } = if is_second { -contact } else { contact };
            // The contact point is inside the triangle if none of the three edge functions is negative.
            if x | z | ((width - x) * depth - z * width) >= 0 {
                let scaled_rise = (self.radius << UNIT_BITS) - components.x * offset.x - components.z * offset.z;
                let height = cell.origin.y + corner.y + divide(scaled_rise, components.y);
                if height > self.centre.y {
                    (self.centre.y, self.support) = (height, Some((SupportFeature::Face, normal)));
                }
            }
        }
    }

    /// Raises the sphere above the three edges that `cell` owns, and above its origin vertex.
    #[inline(always)]
    pub fn raise_above_edges(&mut self, cell: &Cell) {
        let diagonal_start = I64Vec3::new(cell.edges[0].run.into(), cell.rise_x.into(), 0);
        let offset = self.centre - cell.origin;
        let from_diagonal = offset - diagonal_start;
        self.raise_above_edge(cell, 0, cell.origin.y, Direction::X, (offset.x, offset.z));
        self.raise_above_edge(cell, 1, cell.origin.y, Direction::Z, (offset.z, -offset.x));
        let diagonal = cell.diagonal.components();
        let along = shift(diagonal.x * from_diagonal.x + diagonal.z * from_diagonal.z, UNIT_BITS);
        let lateral = shift(diagonal.x * from_diagonal.z - diagonal.z * from_diagonal.x, UNIT_BITS);
        self.raise_above_edge(cell, 2, cell.origin.y + diagonal_start.y, cell.diagonal, (along, lateral));

        if offset.x.abs().max(offset.z.abs()) < self.radius {
            let rise_squared = self.radius.pow(2) - offset.x.pow(2) - offset.z.pow(2);
            let current_rise = self.centre.y - cell.origin.y;
            if (current_rise + MIN_EDGE_RISE).clamp(0, self.radius).pow(2) < rise_squared {
                let rise = rise_squared.isqrt();
                self.set_boundary_support(cell, cell.origin.y + rise, I64Vec3 { y: rise, ..offset });
            }
        }
    }

    /// Solves in the vertical plane through the edge, which cuts the sphere in a circle that must be tangent to the
    /// edge.
    ///
    /// The edge starts at `start_height` and has the horizontal direction `heading`. The sphere's centre is at the
    /// horizontal coordinates `along` and `lateral`, relative to that start and direction.
    #[inline(always)]
    fn raise_above_edge(
        &mut self,
        cell: &Cell,
        edge_index: usize,
        start_height: i64,
        heading: Direction,
        (along, lateral): (i64, i64),
    ) {
        if lateral.abs() >= self.radius {
            return;
        }
        let CellEdge { slope, run } = cell.edges[edge_index];
        let I64Vec3 { x: cosine, y: sine, .. } = slope.components();
        let edge_distance = ((self.centre.y - start_height) * cosine - along * sine) >> UNIT_BITS;
        let circle_radius_squared = self.radius.pow(2) - lateral.pow(2);
        if (edge_distance + MIN_EDGE_RISE).clamp(0, self.radius).pow(2) >= circle_radius_squared {
            return;
        }
        let circle_radius = circle_radius_squared.isqrt();
        let offset_along = -scale(circle_radius, sine);
        if (0..=run.into()).contains(&(along - offset_along)) {
            let I64Vec3 { x, z, .. } = heading.components();
            let offset =
                I64Vec3::new(x * offset_along - z * lateral, circle_radius * cosine, z * offset_along + x * lateral);
            let rise = divide((circle_radius << UNIT_BITS) + along * sine, cosine);
            self.set_boundary_support(cell, start_height + rise, offset.map(|component| shift(component, UNIT_BITS)));
        }
    }

    #[inline(always)]
    fn set_boundary_support(&mut self, cell: &Cell, height: i64, offset: I64Vec3) {
        (self.centre.y, self.support) = (height, Some((SupportFeature::Boundary(offset), cell.normals[0])));
    }
}
