//! A swept move on to a ledge. The reference frame is the ledge's.
//!
//! Each tick aims from the current position at the target, so a contact on the way changes the path but not its end.

use crate::character::{BodyQuery, LedgeHit, is_step, probe_ledge};
use crate::limits::MAX_DISPLACEMENT;
use crate::math::{UNIT, Velocity, divide};
use crate::movement::context::ModeContext;
use crate::movement::jump::poll_jump;
use crate::movement::mode::{Mantle, ModeState};
use crate::movement::motor::Motor;
use crate::movement::request::MoveRequest;
use crate::movement::steering::make_uniform_request;
use crate::movement::wish::compute_wish_velocity;

/// The rise ends, and the advance begins, at these percentages of the duration. The capsule then clears the edge.
const RISE_END_PERCENT: i64 = 75;
const ADVANCE_START_PERCENT: i64 = 40;
/// Input is into a face if it is within 60° of perpendicular. This is the cosine of that angle.
const MIN_APPROACH_COSINE: i64 = UNIT / 2;

/// The duration of a mantle whose rise takes `rise_ticks`.
pub fn compute_duration(rise_ticks: i64) -> i64 {
    rise_ticks * 100 / RISE_END_PERCENT
}

pub fn begin(context: &ModeContext, ledge: &LedgeHit, duration_ticks: i64, is_from_ladder: bool) -> Option<ModeState> {
    let transform = context.world.instance(ledge.collider)?.transform;
    Some(ModeState::Mantle(Mantle {
        collider: ledge.collider,
        target: transform.point_to_local(context.body.position + ledge.displacement),
        elapsed_ticks: 0,
        duration_ticks: duration_ticks.clamp(1, u16::MAX.into()) as u16,
        is_from_ladder,
    }))
}

/// The current mantle, if it has ticks left and its ledge still exists.
pub fn try_continue(motor: &Motor, context: &ModeContext) -> Option<ModeState> {
    let ModeState::Mantle(mantle) = motor.mode else { return None };
    (mantle.elapsed_ticks < mantle.duration_ticks && context.world.is_enabled(mantle.collider)).then_some(motor.mode)
}

pub fn try_select(motor: &Motor, context: &ModeContext, query: &mut BodyQuery) -> Option<ModeState> {
    let (parameters, segment) = (context.parameters, context.segment());
    let max_height = parameters.settings.mantle_height.to_bits();
    if max_height == 0 || context.body.is_grounded() {
        return None;
    }
    let direction = compute_wish_velocity(context, motor.forward).direction()?;
    let ledge = probe_ledge(query, &segment, direction.with_length(context.release_distance()), max_height)?;
    if -direction.cosine(ledge.outward) < MIN_APPROACH_COSINE || is_step(query, &segment, &ledge) {
        return None;
    }
    begin(context, &ledge, parameters.mantle_ticks, false)
}

pub fn plan_move(motor: &mut Motor, context: &ModeContext, mantle: Mantle) -> MoveRequest {
    poll_jump(motor, context);
    motor.mode = ModeState::Mantle(Mantle { elapsed_ticks: mantle.elapsed_ticks + 1, ..mantle });
    let (up, tick_rate, position) = (context.up(), context.parameters.tick_rate, context.body.position);
    let instance = context.world.instance(mantle.collider);
    let target = instance.map_or(position, |instance| instance.transform.point_to_world(mantle.target));
    let remaining = (target - position).clamp_length(MAX_DISPLACEMENT.to_bits());
    let (elapsed, duration) = (i64::from(mantle.elapsed_ticks), i64::from(mantle.duration_ticks));

    let rise_ticks = (divide(duration * RISE_END_PERCENT, 100) - elapsed).max(1);
    let rise = compute_rise(up.project(remaining), up.project(motor.velocity.get()) / tick_rate, rise_ticks);
    // The advance accelerates evenly, so it ends at about walking speed.
    let delay = duration * ADVANCE_START_PERCENT / 100;
    let (index, count) = (elapsed - delay, duration - delay);
    let advance = up.reject(remaining).mul_div((2 * index + 1).max(0), count.pow(2) - index.max(0).pow(2));

    let request = make_uniform_request(context, (advance + up.with_length(rise)).mul_int(tick_rate));
    let is_last_tick = elapsed + 1 == duration;
    let velocity = if is_last_tick { Velocity::clamped(up.reject(request.velocity.get())) } else { request.velocity };
    MoveRequest { velocity, ..request }
}

/// The first of `tick_count` rises that sum to `distance`, on a parabola from `previous_rise` to zero.
fn compute_rise(distance: i64, previous_rise: i64, tick_count: i64) -> i64 {
    // Outside this range the parabola would dip first, or overshoot.
    let previous_rise = previous_rise.min(3 * distance / tick_count).max(0);
    divide(tick_count * (tick_count - 1) * previous_rise + 6 * distance, (tick_count + 1) * (tick_count + 2))
}
