//! The move solver on its own, for games that bring their own locomotion.

use super::air_move::land_if_touching_ground;
use super::body::{Body, PenetrationState};
use super::cache::CollisionCache;
use super::carry::{carry_body, find_reference_frame};
use super::constraint::{ConstraintPlane, ConstraintSource};
use super::depenetration::resolve_penetration;
use super::fast_paths::FastPaths;
use super::move_and_slide::move_within;
use super::move_result::MoveResult;
use super::move_state::MoveState;
use super::pair_separation::PairSeparation;
use super::parameters::BodyParameters;
use super::query::{BodyQuery, QueryFilter};
use super::reference_frame::ReferenceFrame;
use super::report::Report;
use super::reshape::{try_resize, try_set_up};
use super::settings::BodySettings;
use crate::collision::CapsuleGeometry;
use crate::limits::{MAX_DISPLACEMENT, OutOfRange, check_length};
use crate::math::{Aabb, Direction, I64Vec3, Scalar, Vec3};
use crate::world::{Filter, Obstacle, World};
use alloc::vec::Vec;
use core::fmt;

/// Moves a [`Body`] through a [`World`], for games that bring their own locomotion.
///
/// It holds settings and caches but no state: the same world, body and displacement always give the same result.
/// It is fastest with one controller for each body. If the world's characters include this one, leave it out with the
/// world's [`Filter`](crate::Filter).
///
/// ```
/// use surefoot::math::{Direction, Pose, Scalar, Vec3};
/// use surefoot::{Body, BodySettings, Controller, Flags, Level, Shape, World};
///
/// let mut level = Level::builder();
/// level.add(Shape::cuboid(Vec3::from_ints(20, 2, 20))?, Pose::at(Vec3::from_ints(0, -1, 0)))?;
/// let level = level.build();
///
/// let settings = BodySettings::default();
/// let mut controller = Controller::new(settings)?;
/// let mut body = Body::new(Vec3::from_ints(0, 1, 0), Direction::Y, &settings);
/// let report = controller.move_by(&World::new(&level), &mut body, Vec3::from_ints(2, -3, 0))?;
/// assert_eq!(report.flags(), Flags::DOWN);
/// assert_eq!(body.position().x, Scalar::from_int(2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Controller {
    settings: BodySettings,
    parameters: BodyParameters,
    cache: CollisionCache,
    constraints: Vec<ConstraintPlane>,
    result: MoveResult,
}

impl Controller {
    /// A controller, if `settings` are valid.
    pub fn new(settings: BodySettings) -> Result<Self, OutOfRange> {
        settings.validate()?;
        Ok(Self {
            settings,
            parameters: BodyParameters::new(&settings),
            cache: CollisionCache::new(FastPaths::ALL),
            constraints: Vec::new(),
            result: MoveResult::default(),
        })
    }

    /// The settings that the controller was created with.
    pub fn settings(&self) -> &BodySettings {
        &self.settings
    }

    /// The contacts and counters of the last call.
    pub fn report(&self) -> &Report {
        &self.result.report
    }

    /// Selects the caches that later calls use. No result depends on them.
    pub fn set_fast_paths(&mut self, fast_paths: FastPaths) {
        self.cache = CollisionCache::new(fast_paths);
    }

    /// Moves `body` out of anything that it overlaps, and then by a `displacement` of up to 1,024 m.
    ///
    /// A grounded body walks by the horizontal part, unless `displacement` points up. The caller adds gravity.
    /// A refused move changes nothing.
    pub fn move_by(&mut self, world: &World, body: &mut Body, displacement: Vec3) -> Result<&Report, OutOfRange> {
        self.result.clear();
        let validation = body.validate().and_then(|()| check_length("displacement", displacement, MAX_DISPLACEMENT));
        validation.inspect_err(|_| self.result.report.counters.refused_moves += 1)?;
        let displacement = self.parameters.apply_min_move_distance(displacement.into());

        self.constraints.clear();
        self.solve(world, body, displacement, |query, state, result| {
            let was_clear = state.penetration == PenetrationState::Clear;
            resolve_penetration(query, state, result, &ReferenceFrame::default(), false);
            if !was_clear {
                land_if_touching_ground(&mut query.with_penetration(state.penetration), state, result);
            }
        });

        let reach = self.parameters.compute_reach(body, 0, displacement.sum_abs());
        self.build_constraints(world, body, &reach, displacement);
        let reach = world.has_occupants().then_some(&reach);
        if self.solve(world, body, displacement, |query, state, result| {
            move_within(query, state, result, displacement, reach)
        }) {
            body.flags = self.result.report.flags;
        }
        Ok(&self.result.report)
    }

    /// Lets the movers of a [`Simulation`](crate::Simulation)'s world carry and push `body` by their last tick.
    /// Call it once after each step. Returns the velocity of the ground, to keep when the body leaves it.
    pub fn ride(&mut self, world: &World, body: &mut Body) -> Result<Vec3, OutOfRange> {
        let world = world.with_filter(Filter { characters: false, ..world.filter });
        self.prepare_in_place(&world, body, 0)?;
        let Some(tick_rate) = world.tick_rate() else { return Ok(Vec3::ZERO) };
        Ok(self.solve(&world, body, I64Vec3::ZERO, |query, state, result| {
            let frame = find_reference_frame(query, state, tick_rate);
            carry_body(query, state, result, &frame);
            state.frame_velocity.into()
        }))
    }

    /// Sets the `height` of `body`, keeping its feet in place. Returns whether there was room.
    pub fn resize(&mut self, world: &World, body: &mut Body, height: Scalar) -> Result<bool, OutOfRange> {
        self.settings.check_height("height", height)?;
        let height = height.to_bits();
        self.prepare_in_place(world, body, height)?;
        let has_room = self.solve(world, body, I64Vec3::ZERO, |query, state, _| try_resize(query, state, height));
        if has_room {
            body.height = height as i32;
        }
        Ok(has_room)
    }

    /// Rotates `body` to a new `up`. Returns whether there was room.
    pub fn turn(&mut self, world: &World, body: &mut Body, up: Direction) -> Result<bool, OutOfRange> {
        self.prepare_in_place(world, body, 2 * i64::from(body.height))?;
        Ok(self.solve(world, body, I64Vec3::ZERO, |query, state, _| try_set_up(query, state, up)))
    }

    /// Prepares for an operation that keeps the capsule within `margin` of its current volume.
    fn prepare_in_place(&mut self, world: &World, body: &Body, margin: i64) -> Result<(), OutOfRange> {
        body.validate()?;
        self.result.clear();
        let reach = self.parameters.compute_reach(body, 0, 0).expanded(margin);
        self.build_constraints(world, body, &reach, I64Vec3::ZERO);
        Ok(())
    }

    /// Runs one solver function on `body`. Without a tick, `velocity` is in metres per move.
    fn solve<T>(
        &mut self,
        world: &World,
        body: &mut Body,
        velocity: I64Vec3,
        run: impl FnOnce(&mut BodyQuery, &mut MoveState, &mut MoveResult) -> T,
    ) -> T {
        let Self { parameters, cache, constraints, result, .. } = self;
        let mut query = BodyQuery::new(world, cache, parameters, body.up, QueryFilter::new(body, constraints));
        let mut state = MoveState::new(body, parameters.radius, velocity, I64Vec3::ZERO);
        let output = run(&mut query, &mut state, result);
        state.write_to(body, parameters.radius);
        output
    }

    /// The world's characters do not move during the call, so `body` may use the whole gap to each one in `reach`.
    fn build_constraints(&mut self, world: &World, body: &Body, reach: &Aabb, displacement: I64Vec3) {
        let Self { parameters, constraints, .. } = self;
        let segment = body.segment(parameters.radius);
        constraints.clear();
        let masked = world.with_filter(Filter { mask: world.filter.mask & parameters.mask, ..world.filter });
        masked.visit_occupants(reach, |capsule, obstacle| {
            let Obstacle::Character(id) = obstacle else { return };
            let expanded = CapsuleGeometry { radius: capsule.radius + parameters.clearance, ..capsule };
            let PairSeparation { normal, gap } = PairSeparation::new(&segment, &expanded, displacement);
            constraints.push(ConstraintPlane::new(&segment, normal, gap, ConstraintSource::Contact(id)));
        });
        ConstraintPlane::push_world_edges(constraints, body.position, || segment);
    }
}

impl fmt::Debug for Controller {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Controller").field("settings", &self.settings).finish_non_exhaustive()
    }
}
