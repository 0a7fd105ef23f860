//! Which mode a character is in for one tick, and the dispatch to it.

use super::context::ModeContext;
use super::input::Wish;
use super::mode::{CustomMove, ModeState};
use super::modes::{climb, crouch_slide, custom, fly, mantle, swim, walk, wall_run};
use super::motor::Motor;
use super::request::MoveRequest;
use super::surroundings::Surroundings;
use crate::character::{BodyQuery, is_near_volume, measure_submersion, probe_wall};

/// The mode for this tick, if a command or the input decides it whatever the surroundings are.
fn find_imposed_mode(motor: &Motor, context: &ModeContext) -> Option<ModeState> {
    match motor.mode {
        ModeState::Fly | ModeState::Custom(CustomMove { displacement: Some(_), .. }) => Some(motor.mode),
        // A raw displacement is a game's own locomotion.
        _ if matches!(context.input.wish(), Wish::Displacement(_)) && !context.parameters.is_prop() => {
            Some(ModeState::Walk)
        }
        _ => mantle::try_continue(motor, context).filter(|_| can_hold_on(motor, context)),
    }
}

/// Whether the character may climb, mantle or slide. It may not while its velocity is dictated.
fn can_hold_on(motor: &Motor, context: &ModeContext) -> bool {
    motor.override_ticks == 0 && context.layered_velocity.is_none() && !context.parameters.is_prop()
}

fn probe_surroundings(motor: &Motor, context: &ModeContext, query: &mut BodyQuery, has_volumes: bool) -> Surroundings {
    let (segment, mut surroundings) = (context.segment(), Surroundings::NONE);
    if has_volumes && is_near_volume(query, &segment, context.volume_probe_radius()) {
        surroundings.submersion = measure_submersion(query, &segment);
        if let Some((ladder, is_at_top)) = climb::find_ladder(motor, context, query) {
            (surroundings.ladder, surroundings.is_at_ladder_top) = (Some(ladder), is_at_top);
        }
    }
    if context.parameters.uses_walls && !context.body.is_grounded() {
        surroundings.wall = probe_wall(query, &segment, context.release_distance());
    }
    surroundings
}

/// The mode for this tick, and the surroundings for [`plan_move`]. `has_volumes` is false if the world has no volume.
pub fn select_mode(
    motor: &Motor,
    context: &ModeContext,
    query: &mut BodyQuery,
    has_volumes: bool,
) -> (ModeState, Surroundings) {
    if let Some(mode) = find_imposed_mode(motor, context) {
        return (mode, Surroundings::NONE);
    }
    let surroundings = probe_surroundings(motor, context, query, has_volumes);
    let (context, can_hold_on) =
        (&ModeContext { surroundings: &surroundings, ..*context }, can_hold_on(motor, context));
    // A mantle that has ended lands before another can begin.
    let may_grab = can_hold_on && !matches!(motor.mode, ModeState::Mantle(_));
    let mode = may_grab
        .then(|| climb::try_select(motor, context, query).or_else(|| mantle::try_select(motor, context, query)))
        .flatten()
        .or_else(|| swim::try_select(motor, context))
        .or_else(|| wall_run::try_select(motor, context))
        .or_else(|| crouch_slide::try_select(motor, context).filter(|_| can_hold_on));
    (mode.unwrap_or(ModeState::Walk), surroundings)
}

/// Whether a grounded character, away from any volume, keeps walking whatever its direction and its speed are.
pub fn is_only_steering(motor: &Motor, context: &ModeContext) -> bool {
    matches!(motor.mode, ModeState::Walk) && !crouch_slide::may_enter(context) && walk::is_only_steering(motor, context)
}

/// Runs the motor's mode, which [`select_mode`] has returned together with the context's surroundings.
pub fn plan_move(motor: &mut Motor, context: &ModeContext) -> MoveRequest {
    match (motor.mode, context.surroundings) {
        (ModeState::CrouchSlide, _) => crouch_slide::plan_move(motor, context),
        (ModeState::Swim(_), Surroundings { submersion: Some(submersion), .. }) => {
            swim::plan_move(motor, context, submersion)
        }
        (ModeState::Fly, _) => fly::plan_move(motor, context),
        (ModeState::Climb(_), Surroundings { ladder: Some(ladder), .. }) => climb::plan_move(motor, context, ladder),
        (ModeState::Mantle(state), _) => mantle::plan_move(motor, context, state),
        (ModeState::WallRun(run), Surroundings { wall: Some(wall), .. }) => {
            wall_run::plan_move(motor, context, (run, wall))
        }
        (ModeState::Custom(request), _) => custom::plan_move(motor, context, request),
        _ => walk::plan_move(motor, context),
    }
}
