//! The height at which a sphere rests on a heightfield, computed from the cells under it.

use super::cache::CellCache;
use crate::collision::tolerance::CULL_MARGIN;
use crate::collision::{DropSphere, Separation, SupportSphere};
use crate::level::{ColliderId, ShapeId};
use crate::math::{Aabb, Direction, I64Vec3, METRE, Transform};
use crate::shape::{Cell, Heightfield};
use crate::world::{Obstacle, World};

/// A cell further above or below the sphere than this cannot support it, and would overflow the products.
const MAX_HEIGHT_DIFFERENCE: u64 = 2048 * METRE as u64;

/// The most cells along either axis that one terrain move may cover. A longer move is swept against triangles. This rule
/// is part of the simulation, because the two methods differ by up to 1 mm.
const MAX_CELL_SPAN: usize = 8;

/// A heightfield of the level whose own up, like the body's, is +Y.
#[derive(Clone, Copy)]
pub struct Terrain<'a> {
    pub id: ColliderId,
    pub is_mover: bool,
    shape: ShapeId,
    field: &'a Heightfield,
    transform: &'a Transform,
}

/// The parameters of [`Terrain::find_rest`], in the world frame.
pub struct RestQuery {
    /// Where the sphere would end if the ground kept its slope.
    pub sphere: SupportSphere,
    /// The motion that ends there.
    pub motion: I64Vec3,
    /// How far below `sphere` it may rest.
    pub max_drop: i64,
    pub min_walkable_cosine: i64,
    /// Whether to compute [`TerrainRest::repeat_count`].
    pub counts_repeats: bool,
}

pub struct TerrainRest {
    /// The rest height, relative to the query's sphere.
    pub rise: i64,
    pub contact: Separation,
    /// A lower bound on how many consecutive moves by the query's motion end on the same face. At least one.
    pub repeat_count: i64,
}

impl<'a> Terrain<'a> {
    /// `ground` as terrain for a body with the given `up`, if it qualifies.
    #[inline(always)]
    pub fn new(world: &World<'a>, ground: Obstacle, up: Direction) -> Option<Self> {
        let id = ground.collider()?;
        let shape = world.level.collider(id)?.shape;
        let (field, mover) = (world.level.shape_of(shape).as_heightfield()?, world.mover(id));
        let transform = mover.map_or_else(|| world.level.transform(id), |mover| &mover.instance.transform);
        let is_level = up == Direction::Y && transform.preserves_y_axis();
        is_level.then_some(Self { id, is_mover: mover.is_some(), shape, field, transform })
    }

    /// Returns `None` if the move crosses a hole or a steep face, covers too many cells, or ends out of reach of ground.
    #[inline(always)]
    pub fn find_rest(&self, cells: &mut CellCache, query: &RestQuery) -> Option<TerrainRest> {
        let (sphere, motion) = (query.sphere.to_local(self.transform), self.transform.vector_to_local(query.motion));
        let contact_point = sphere.contact_point();
        let (column, row) = self.field.find_cell(contact_point)?;
        let cell = self.get_cell(cells, column, row, sphere.centre.y)?;

        // The gradient bounds cover this cell and its eight neighbours, so the move must fit within one cell's size.
        let margin = sphere.radius + CULL_MARGIN;
        let is_covered = 2 * margin + query.motion.sum_abs() <= cell.size().x.min(cell.size().z);
        let bounds = cell.gradient_bounds.filter(|bounds| is_covered && bounds.is_walkable(query.min_walkable_cosine));
        let footprint = match bounds {
            Some(bounds) => {
                let stride = query.counts_repeats.then_some(motion);
                if let Some(support) = sphere.find_isolated_support(cell, &bounds, contact_point, stride) {
                    let point = query.sphere.centre - self.transform.vector_to_world(sphere.centre - contact_point);
                    let contact = Separation::on_face(0, query.sphere.normal, point);
                    let repeat_count =
                        stride.map_or(1, |_| support.count_supported_positions(&query.sphere, query.motion));
                    return Some(TerrainRest { rise: 0, contact, repeat_count });
                }
                // The sphere touches where its normal equals the ground's, which the gradient bounds localize.
                let estimate = SupportSphere { normal: cell.normals[0], ..sphere }.contact_point();
                Aabb::from_point(estimate)
                    .expanded(bounds.max_deviation(0, sphere.radius).min(2 * sphere.radius) + CULL_MARGIN)
                    .intersection(&Aabb::from_point(sphere.centre).expanded(margin))
            }
            None => Aabb::from_point(sphere.centre).swept(-motion).expanded(margin),
        };
        let mut dropped = DropSphere::new(sphere.centre - I64Vec3::new(0, query.max_drop, 0), sphere.radius);
        self.raise_above_cells(cells, &mut dropped, &footprint, query.min_walkable_cosine)?;
        let contact = dropped.contact()?.to_world(self.transform);
        Some(TerrainRest { rise: dropped.centre.y - sphere.centre.y, contact, repeat_count: 1 })
    }

    /// Raises `sphere` above the cells under `footprint`, unless one of them is a hole or too steep.
    #[inline(always)]
    fn raise_above_cells(
        &self,
        cells: &mut CellCache,
        sphere: &mut DropSphere,
        footprint: &Aabb,
        min_walkable_cosine: i64,
    ) -> Option<()> {
        let (min_column, min_row) = self.field.find_cell(footprint.min)?;
        let (max_column, max_row) = self.field.find_cell(footprint.max)?;
        let height = sphere.centre.y;
        if (max_column - min_column).max(max_row - min_row) >= MAX_CELL_SPAN {
            return None;
        }
        let is_walkable = |normal: &Direction| normal.components().y >= min_walkable_cosine;
        for row in min_row..max_row + 1 {
            for column in min_column..max_column + 1 {
                let cell = self.get_cell(cells, column, row, height)?;
                sphere.raise_above_faces(Some(cell).filter(|cell| cell.normals.iter().all(is_walkable))?);
            }
        }
        // Faces go first, so that few edges need a square root.
        for row in min_row..max_row + 1 {
            for column in min_column..max_column + 1 {
                sphere.raise_above_edges(cells.get_cell(self.field, self.shape, column, row)?);
            }
        }
        Some(())
    }

    #[inline(always)]
    fn get_cell<'c>(&self, cells: &'c mut CellCache, column: usize, row: usize, height: i64) -> Option<&'c Cell> {
        let cell = cells.get_cell(self.field, self.shape, column, row)?;
        (cell.origin.y.abs_diff(height) <= MAX_HEIGHT_DIFFERENCE).then_some(cell)
    }
}
