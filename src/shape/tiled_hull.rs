//! Boxes, cylinders and point clouds, baked as hulls.

use super::quickhull::{Polygons, TOO_MANY_VERTICES, compute_convex_hull};
use super::validation::{check_dimension, check_in_world, check_primitive_dimension};
use super::{ConvexPrimitive, Hull, PrimitiveId, ShapeError};
use crate::limits::{MAX_HULL_CORNERS, MAX_HULL_POINTS, MAX_PIECE_SPAN, WORLD_EXTENT};
use crate::math::{Aabb, Angle, I64Vec3, METRE, Scalar, Vec3, scale, shift};
use alloc::vec::Vec;

/// A hull and its position. A box that is too wide for one primitive repeats the hull as a grid of tiles.
pub struct TiledHull {
    pub hull: Hull,
    /// The centre of the first tile.
    centre: I64Vec3,
    first_tile: Aabb,
    /// The offset from the first tile to the last. It is zero if there is only one.
    last_tile_offset: I64Vec3,
}

/// The spacing of tiles. They overlap by half, so that the shortest way out of the box is never through an internal
/// face.
const TILE_PITCH: i64 = MAX_PIECE_SPAN.to_bits() / 2;
/// The bits of a primitive id for the tile index on each axis. A box as wide as the world has about 2¹¹ tiles on each.
const TILE_BITS: u32 = 16;

/// The target for the largest distance between a cylinder and its prism. It determines the number of sides.
const CYLINDER_SAGITTA: i64 = 2 * METRE / 1000;

impl TiledHull {
    fn new(points: &[I64Vec3], polygons: Polygons) -> Self {
        let tile = Aabb::from_points(points.iter().copied());
        let centre = tile.centre();
        let vertices: Vec<I64Vec3> = points.iter().map(|&point| point - centre).collect();
        Self { hull: Hull::new(&vertices, polygons), centre, first_tile: tile, last_tile_offset: I64Vec3::ZERO }
    }

    /// Extrudes `outline` along Y. It is a convex polygon in XZ, clockwise as seen from +Y.
    fn prism(outline: &[(i64, i64)], bottom: i64, top: i64) -> Self {
        let count = outline.len();
        let ring = |y| outline.iter().map(move |&(x, z)| I64Vec3::new(x, y, z));
        let side = |index: usize| alloc::vec![index, index + count, (index + 1) % count + count, (index + 1) % count];
        let caps = [(0..count).collect(), (count..2 * count).rev().collect()];
        Self::new(&ring(bottom).chain(ring(top)).collect::<Vec<_>>(), (0..count).map(side).chain(caps).collect())
    }

    pub fn cuboid(size: Vec3) -> Result<Self, ShapeError> {
        let [x, y, z] = size.to_array().map(|side| check_dimension("size", side, WORLD_EXTENT * 2));
        let half = I64Vec3::new(x?, y?, z?).map(|side| shift(side, 1).max(1));
        let (min, max) = (-half, half.map(|half| half.min(2 * TILE_PITCH - half)));
        let outline = [(min.x, min.z), (max.x, min.z), (max.x, max.z), (min.x, max.z)];
        Ok(Self { last_tile_offset: half - max, ..Self::prism(&outline, min.y, max.y) })
    }

    pub fn cylinder(radius: Scalar, height: Scalar) -> Result<Self, ShapeError> {
        // With a smaller radius, rounding would make the outline concave.
        let radius = check_dimension("radius", radius, MAX_PIECE_SPAN / 2)?.max(1 << 8);
        let half = shift(check_primitive_dimension("height", height)?, 1).max(1);
        // The sagitta of one side of a regular polygon with n sides is about radius × π² / 2n².
        let side_count = ((5 * radius / CYLINDER_SAGITTA) as u64).isqrt().next_multiple_of(4).clamp(16, 256);
        let vertex = |side: u64| {
            let (sine, cosine) = Angle::from_bits(((side << 32) / side_count) as u32).sin_cos_fractions();
            (scale(radius, cosine), scale(radius, sine))
        };
        Ok(Self::prism(&(0..side_count).map(vertex).collect::<Vec<_>>(), -half, half))
    }

    /// The convex hull of `points`. It replaces them with the hull's vertices, sorted.
    pub fn from_points(points: &mut Vec<Vec3>) -> Result<Self, ShapeError> {
        if points.len() > MAX_HULL_POINTS {
            return Err(ShapeError::TooMany { what: "points for one hull", limit: MAX_HULL_POINTS });
        }
        check_in_world(points)?;
        points.sort_unstable();
        points.dedup();
        let raw_points: Vec<I64Vec3> = points.iter().map(|&point| point.into()).collect();
        let span = Scalar::from_bits(Aabb::from_points(raw_points.iter().copied()).size().max_abs());
        if !raw_points.is_empty() && span > MAX_PIECE_SPAN {
            return Err(ShapeError::WideHull { span });
        }
        let polygons = compute_convex_hull(&raw_points)?;
        let mut vertices = polygons.concat();
        vertices.sort_unstable();
        vertices.dedup();
        if vertices.len() > MAX_HULL_CORNERS {
            return Err(TOO_MANY_VERTICES);
        }
        *points = vertices.into_iter().map(|vertex| points[vertex]).collect();
        Ok(Self::new(&raw_points, polygons))
    }

    #[inline(always)]
    pub fn is_single_tile(&self) -> bool {
        self.last_tile_offset.is_zero()
    }

    pub fn aabb(&self) -> Aabb {
        self.first_tile.swept(self.last_tile_offset)
    }

    #[inline(always)]
    fn tile_offset(&self, id: PrimitiveId) -> I64Vec3 {
        let index = |axis: u32| (id >> (axis * TILE_BITS)) as i64 & ((1 << TILE_BITS) - 1);
        I64Vec3::new(index(0), index(1), index(2)).mul_int(TILE_PITCH).min(self.last_tile_offset)
    }

    #[inline(always)]
    pub fn tile_centre(&self, id: PrimitiveId) -> I64Vec3 {
        if id == 0 { self.centre } else { self.centre + self.tile_offset(id) }
    }

    /// The tile `id`.
    #[inline(always)]
    pub fn primitive(&self, id: PrimitiveId) -> ConvexPrimitive<'_> {
        ConvexPrimitive::Hull(&self.hull, self.tile_centre(id))
    }

    /// Calls `visit` with the id and the box of each tile that overlaps `region`. A single tile is visited untested.
    #[inline]
    pub fn visit_tiles(&self, region: &Aabb, mut visit: impl FnMut(PrimitiveId, Aabb)) {
        if self.is_single_tile() {
            return visit(0, self.first_tile);
        }
        let index = |offset: I64Vec3| {
            offset.max(I64Vec3::ZERO).min(self.last_tile_offset).map(|length| (length + TILE_PITCH - 1) / TILE_PITCH)
        };
        let (first, last) = (index(region.min - self.first_tile.max), index(region.max - self.first_tile.min));
        for z in first.z..=last.z {
            for y in first.y..=last.y {
                for x in first.x..=last.x {
                    let id = (x | y << TILE_BITS | z << (2 * TILE_BITS)) as PrimitiveId;
                    // The indices are clamped, so this tile may be outside the narrow phase's input range.
                    let tile = self.first_tile.translated(self.tile_offset(id));
                    if tile.overlaps(region) {
                        visit(id, tile);
                    }
                }
            }
        }
    }
}
