//! Climbing ladder volumes. The reference frame is the ladder's.

use super::mantle;
use super::walk::plan_jump_from_mode;
use crate::character::{BodyQuery, Flags, LadderContact, is_touching_ladder, probe_ladder, probe_ledge};
use crate::math::{Direction, I64Vec3, Velocity};
use crate::movement::context::ModeContext;
use crate::movement::jump::poll_jump;
use crate::movement::mode::{Climb, ModeState};
use crate::movement::motor::Motor;
use crate::movement::request::MoveRequest;
use crate::movement::steering::make_uniform_request;
use crate::movement::wish::compute_spatial_wish;

/// What the input asks for on a ladder.
struct ClimbWish {
    /// Positive upwards.
    ascent_speed: i64,
    sideways_velocity: I64Vec3,
    is_towards_ladder: bool,
}

fn compute_wish(motor: &Motor, context: &ModeContext) -> I64Vec3 {
    let climb_speed = context.parameters.settings.climb_speed.to_bits();
    compute_spatial_wish(context, motor.forward, climb_speed, I64Vec3::ZERO).clamp_length(climb_speed)
}

/// Input towards the ladder ascends, unless it is tilted down by more than 45°. Only input within about 27° of sideways
/// moves sideways, so that a careless aim does not slip off.
fn interpret_wish(motor: &Motor, context: &ModeContext, outward: Direction) -> ClimbWish {
    let (up, wish) = (context.up(), compute_wish(motor, context));
    let (approach, rise) = (-outward.project(wish), up.project(wish));
    let sideways = up.reject(wish).reject_from(outward);
    match sideways.length() > 2 * (approach.abs() + rise.abs()) {
        true => ClimbWish { ascent_speed: 0, sideways_velocity: sideways, is_towards_ladder: false },
        false => ClimbWish {
            ascent_speed: wish.length() * (approach + rise).signum(),
            sideways_velocity: I64Vec3::ZERO,
            is_towards_ladder: approach > 0,
        },
    }
}

/// The ladder that the character holds or could take hold of, and whether the character is at its top.
pub fn find_ladder(motor: &Motor, context: &ModeContext, query: &mut BodyQuery) -> Option<(LadderContact, bool)> {
    let (max_gap, default_outward) = match motor.mode {
        ModeState::Climb(climb) => (context.release_distance(), climb.outward),
        _ => (context.touch_distance(), -context.up().reject(compute_wish(motor, context)).direction()?),
    };
    let (segment, parameters) = (context.segment(), context.parameters);
    let ladder = probe_ladder(query, &segment, max_gap, default_outward)?;
    let step_length = parameters.settings.climb_speed.to_bits() / parameters.tick_rate;
    let step = ladder.ascent.with_length(step_length) - ladder.outward.with_length(ladder.gap.min(step_length));
    Some((ladder, !is_touching_ladder(query, &segment.translated(step), context.touch_distance())))
}

pub fn try_select(motor: &Motor, context: &ModeContext, query: &mut BodyQuery) -> Option<ModeState> {
    let (ladder, body) = (context.surroundings.ladder.as_ref()?, context.body);
    let wish = interpret_wish(motor, context, ladder.outward);
    let is_at_bottom = wish.ascent_speed < 0 && (body.is_grounded() || body.flags.contains(Flags::DOWN));
    let holds_ladder = matches!(motor.mode, ModeState::Climb(_)) || {
        // A character that has just jumped off is still touching the ladder.
        let ladder_velocity = context.world.velocity_at(ladder.collider, body.position) - *context.frame_velocity;
        let retreat_speed = ladder.outward.project(motor.velocity.get() - ladder_velocity);
        // With no ladder above, a grounded character would hang just over its ground.
        wish.is_towards_ladder
            && retreat_speed <= context.parameters.settings.climb_speed.to_bits() / 8
            && !(body.is_grounded() && context.surroundings.is_at_ladder_top)
    };
    if !holds_ladder || is_at_bottom {
        return None;
    }
    let climb = ModeState::Climb(Climb { ladder: ladder.collider, outward: ladder.outward });
    Some(try_step_on_to_ledge(context, query, ladder, wish.ascent_speed).unwrap_or(climb))
}

/// Begins the move on to a ledge that the lower cap of the capsule is about to pass, or that the ladder stops short of.
fn try_step_on_to_ledge(
    context: &ModeContext,
    query: &mut BodyQuery,
    ladder: &LadderContact,
    ascent_speed: i64,
) -> Option<ModeState> {
    let (clearance, tick_rate) = (context.body_parameters.clearance, context.parameters.tick_rate);
    let ascent_speed = Some(ascent_speed).filter(|&speed| speed > 0)?;
    let shortfall = if context.surroundings.is_at_ladder_top { i64::from(context.body.height) / 2 } else { 0 };
    let max_height = clearance + shortfall + (ascent_speed / tick_rate).min(context.body.height.into());
    let ledge =
        probe_ledge(query, &context.segment(), ladder.outward.with_length(-ladder.gap - clearance), max_height)?;
    // The rise of a mantle has the mean speed of one that slows evenly from `ascent_speed`.
    let rise_ticks = 2 * context.up().project(ledge.displacement).max(clearance) * tick_rate / ascent_speed;
    mantle::begin(context, &ledge, mantle::compute_duration(rise_ticks), true)
}

pub fn plan_move(motor: &mut Motor, context: &ModeContext, ladder: &LadderContact) -> MoveRequest {
    let climb_speed = context.parameters.settings.climb_speed.to_bits();
    if poll_jump(motor, context) {
        return plan_jump_from_mode(motor, context, ladder.outward.with_length(climb_speed));
    }
    let wish = interpret_wish(motor, context, ladder.outward);
    let ascent_speed = if context.surroundings.is_at_ladder_top { wish.ascent_speed.min(0) } else { wish.ascent_speed };
    let velocity = ladder.ascent.with_length(ascent_speed) + wish.sideways_velocity;
    // A moving character closes the gap, which keeps it on a ladder that curves or leans.
    let closing_speed = (ladder.gap * context.parameters.tick_rate).min(velocity.length());
    let request = make_uniform_request(context, velocity - ladder.outward.with_length(closing_speed));
    MoveRequest { velocity: Velocity::clamped(velocity), ..request }
}
