//! Running along a wall under reduced gravity. The reference frame is the wall's.

use super::walk;
use crate::character::WallContact;
use crate::collision::tolerance::TAKEOFF_THRESHOLD;
use crate::math::{METRE, Scalar, UNIT, Velocity};
use crate::movement::context::ModeContext;
use crate::movement::mode::{ModeState, WallRun};
use crate::movement::motor::Motor;
use crate::movement::request::MoveRequest;
use crate::movement::wish::compute_wish_velocity;

/// Normals within 30° of each other belong to one wall. This is the cosine of that angle.
const SAME_WALL_COSINE: i64 = UNIT / 1000 * 866;
/// A run begins at half of `max_speed`, and ends below this percentage of it.
const EXIT_SPEED_PERCENT: i64 = 40;
/// A run does not begin while the character moves away from the wall faster than this.
const MAX_ENTRY_RETREAT_SPEED: i64 = METRE / 16;
/// How fast a runner closes a gap to its wall.
const CLOSING_SPEED: i64 = METRE;

/// Returns `WallRun`, or `AfterWallRun` while the time used on the last wall must be remembered.
pub fn try_select(motor: &Motor, context: &ModeContext) -> Option<ModeState> {
    let parameters = context.parameters;
    if parameters.wall_run_ticks == 0 || context.body.is_grounded() {
        return None;
    }
    let (previous, was_running) = match motor.mode {
        ModeState::WallRun(run) => (Some(run), true),
        ModeState::AfterWallRun(run) => (Some(run), false),
        _ => (None, false),
    };
    let without_contact = previous.map(|run| ModeState::AfterWallRun(WallRun { is_touching: false, ..run }));
    let Some(wall) = &context.surroundings.wall else { return without_contact };
    // A seam between two colliders does not start another wall.
    let same_wall = previous.filter(|run| {
        run.normal.cosine(wall.normal) >= SAME_WALL_COSINE && (run.is_touching || run.wall == wall.collider)
    });
    let elapsed_ticks = same_wall.map_or(0, |run| run.elapsed_ticks);
    let run = WallRun { wall: wall.collider, normal: wall.normal, elapsed_ticks, is_touching: true };
    if elapsed_ticks < parameters.wall_run_ticks
        && motor.override_ticks == 0
        && is_moving_along(motor, context, wall, was_running)
    {
        Some(ModeState::WallRun(WallRun { elapsed_ticks: elapsed_ticks + 1, ..run }))
    } else {
        same_wall.map(|_| ModeState::AfterWallRun(run)).or(without_contact)
    }
}

fn is_moving_along(motor: &Motor, context: &ModeContext, wall: &WallContact, was_running: bool) -> bool {
    let velocity = motor.velocity.get() - context.compute_wall_velocity(wall);
    let speed = context.up().reject(velocity.reject_from(wall.normal)).length();
    let (retreat_speed, max_speed) = (wall.normal.project(velocity), context.parameters.settings.max_speed.to_bits());
    match was_running {
        // A convex wall falls away from its runner, by up to 14° in one tick.
        true => speed >= max_speed * EXIT_SPEED_PERCENT / 100 && retreat_speed <= speed / 4 + MAX_ENTRY_RETREAT_SPEED,
        false => {
            let is_touching = wall.gap <= context.touch_distance();
            is_touching && speed >= max_speed / 2 - TAKEOFF_THRESHOLD && retreat_speed <= MAX_ENTRY_RETREAT_SPEED
        }
    }
}

pub fn plan_move(motor: &mut Motor, context: &ModeContext, (run, wall): (WallRun, &WallContact)) -> MoveRequest {
    let parameters = context.parameters;
    let wish_velocity = compute_wish_velocity(context, motor.forward);
    let follows_wall = wall.normal.project(wish_velocity) <= wish_velocity.length() / 4;
    if follows_wall && wall.normal.project(motor.velocity.get()) > 0 {
        motor.velocity = Velocity::clamped(motor.velocity.get().reject_from(wall.normal));
    }
    let is_falling = context.up().project(motor.velocity.get()) <= TAKEOFF_THRESHOLD;
    let gravity_scale = if is_falling { parameters.settings.wall_run_gravity } else { Scalar::ONE };
    let gravity = (Scalar::from_bits(parameters.gravity) * gravity_scale).to_bits();
    let mut request = walk::plan_variant(motor, context, gravity, None);
    if request.starts_jump && parameters.settings.wall_jump_speed > Scalar::ZERO {
        motor.mode = ModeState::AfterWallRun(run);
    } else if follows_wall {
        request.add_displacement(wall.normal.with_length(-wall.gap.clamp(0, CLOSING_SPEED / parameters.tick_rate)));
    }
    request
}
