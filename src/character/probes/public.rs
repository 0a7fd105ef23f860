//! The public form of the probes.

use super::ledge::probe_ledge;
use super::submersion::measure_submersion;
use super::wall::probe_wall;
use crate::character::body::Body;
use crate::character::cache::CollisionCache;
use crate::character::fast_paths::FastPaths;
use crate::character::ground_probe::probe_for_landing;
use crate::character::parameters::BodyParameters;
use crate::character::query::{BodyQuery, QueryFilter};
use crate::character::settings::BodySettings;
use crate::collision::Segment;
use crate::collision::tolerance::HEIGHT_TOLERANCE;
use crate::level::ColliderId;
use crate::limits::{MAX_HEIGHT, OutOfRange, check};
use crate::math::{Direction, Scalar, Vec3};
use crate::world::World;

/// A surface that a [`Probe`] found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ProbeHit {
    /// The collider that the surface belongs to.
    pub collider: ColliderId,
    /// The contact point on the surface.
    pub point: Vec3,
    /// From the surface towards the body.
    pub normal: Direction,
    /// How far the body can move before it touches the surface, in metres.
    pub distance: Scalar,
}

/// A walkable top that a body can climb on to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ledge {
    /// The collider that the body would stand on.
    pub collider: ColliderId,
    /// A point on the top, at its edge.
    pub point: Vec3,
    /// Horizontal, from the face below the ledge towards the body.
    pub normal: Direction,
    /// The height of `point` above the feet, in metres.
    pub height: Scalar,
    /// The position of the feet once the body stands on the top.
    pub standing_position: Vec3,
}

/// The queries that the built-in movement modes make about one body, for a game's own modes.
///
/// They test colliders, not characters. Each result depends only on the world and the body, so it is the same after a
/// restore. Distances and heights are in metres, from 0 to 64. Get a character's probe from
/// [`Simulation::probe`](crate::Simulation::probe).
#[derive(Clone, Copy, Debug)]
pub struct Probe<'a> {
    world: World<'a>,
    parameters: BodyParameters,
    body: Body,
}

fn check_distance(field: &'static str, distance: Scalar) -> Result<i64, OutOfRange> {
    check(field, distance, Scalar::ZERO, MAX_HEIGHT).map(|()| distance.to_bits())
}

impl<'a> Probe<'a> {
    /// A probe for a `body` that a bare [`Controller`](crate::Controller) moves.
    pub fn new(world: World<'a>, settings: &BodySettings, body: &Body) -> Result<Self, OutOfRange> {
        settings.validate().and_then(|()| body.validate())?;
        Ok(Self::from_valid_parts(world, BodyParameters::new(settings), *body))
    }

    pub(crate) fn from_valid_parts(world: World<'a>, parameters: BodyParameters, body: Body) -> Self {
        Self { world, parameters, body }
    }

    /// The same probe with the feet at `position`, to test a move before requesting it.
    pub fn with_position(mut self, position: Vec3) -> Result<Self, OutOfRange> {
        self.body.teleport(position);
        self.body.validate().map(|()| self)
    }

    /// The ground that the body would stand on after moving down by at most `max_distance`.
    pub fn find_ground(&self, max_distance: Scalar) -> Result<Option<ProbeHit>, OutOfRange> {
        let max_distance = check_distance("max_distance", max_distance)? + HEIGHT_TOLERANCE;
        Ok(self.run_query(|query, segment| {
            let landing = probe_for_landing(query, segment, max_distance)?;
            Some(ProbeHit {
                collider: landing.ground.obstacle.collider()?,
                point: landing.hit.impact.point.into(),
                normal: landing.ground.normal,
                distance: Scalar::from_bits(query.height_above(landing.position, segment.start)),
            })
        }))
    }

    /// The nearest surface within 15° of vertical and within `max_distance`. With zero, it is the wall that the body touches.
    pub fn find_wall(&self, max_distance: Scalar) -> Result<Option<ProbeHit>, OutOfRange> {
        let max_gap = check_distance("max_distance", max_distance)? + HEIGHT_TOLERANCE;
        Ok(self.run_query(|query, segment| probe_wall(query, segment, max_gap)).map(|wall| ProbeHit {
            collider: wall.collider,
            point: wall.point.into(),
            normal: wall.normal,
            distance: Scalar::from_bits(wall.gap.max(0)),
        }))
    }

    /// The ledge of a steep face within `max_distance` along the horizontal part of `direction`. Its top is walkable, is
    /// at most `max_height` above the feet, and has room for the body, as does the path straight up and across to it.
    pub fn find_ledge(
        &self,
        direction: Direction,
        max_distance: Scalar,
        max_height: Scalar,
    ) -> Result<Option<Ledge>, OutOfRange> {
        let max_distance = check_distance("max_distance", max_distance)? + HEIGHT_TOLERANCE;
        let max_height = check_distance("max_height", max_height)?;
        Ok(self.run_query(|query, segment| {
            let motion = direction.reject_normalized(*query.up)?.with_length(max_distance);
            let ledge = probe_ledge(query, segment, motion, max_height)?;
            Some(Ledge {
                collider: ledge.collider,
                point: ledge.edge_point.into(),
                normal: ledge.outward,
                height: Scalar::from_bits(query.height_above(self.body.position, ledge.edge_point)),
                standing_position: (self.body.position + ledge.displacement).into(),
            })
        }))
    }

    /// The length of the body's axis that is in water, from zero to the body's height.
    pub fn measure_submersion(&self) -> Scalar {
        Scalar::from_bits(self.run_query(measure_submersion).map_or(0, |submersion| submersion.depth))
    }

    fn run_query<T>(&self, run: impl FnOnce(&mut BodyQuery, &Segment) -> T) -> T {
        let Self { world, parameters, body } = self;
        let mut cache = CollisionCache::new(FastPaths::NONE);
        let mut query = BodyQuery::new(world, &mut cache, parameters, body.up, QueryFilter::new(body, &[]));
        run(&mut query, &body.segment(parameters.radius))
    }
}
