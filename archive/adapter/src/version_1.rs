//! `replay::archive_support` for simulation version 1, whose format is the serde encoding of its live types.

use surefoot::math::Scalar;
use surefoot::rollback::{Match, Movement};
use surefoot::{CharacterId, Command, Contact, DecodeError, Input, Simulation, Smoother, State, codec};

pub fn encode_state(state: &State, bytes: &mut Vec<u8>) {
    codec::encode_into(state, bytes);
}

pub fn decode_state(bytes: &[u8]) -> Result<State, DecodeError> {
    codec::decode(bytes)
}

pub fn decode_step(
    bytes: &[u8],
    inputs: &mut Vec<(CharacterId, Input)>,
    commands: &mut Vec<Command>,
) -> Result<(), DecodeError> {
    (*inputs, *commands) = codec::decode(bytes)?;
    Ok(())
}

pub fn advance_rules(rules: &mut Match<Movement>, game_input: &[u8]) -> Result<(), DecodeError> {
    codec::decode::<Vec<_>>(game_input).map(|players| rules.advance(&players))
}

/// The layout is `format::v1::TickOutput`.
pub fn encode_tick_output(simulation: &Simulation) -> Vec<u8> {
    let reports = simulation.state().characters().iter().map_while(|character| {
        let report = simulation.report(character.id())?;
        let convert = |&Contact { obstacle, point, normal, surface_normal, side, closing_speed }| {
            (obstacle, point, normal, surface_normal, side, closing_speed)
        };
        let counters = report.counters();
        Some((
            report.contacts().iter().map(convert).collect::<Vec<_>>(),
            report.flags(),
            [counters.slides, counters.steps, counters.exhausted_budgets, counters.refused_moves],
            report.step_rise(),
            compute_camera_offset(simulation, character.id())?,
        ))
    });
    codec::encode(&(simulation.events(), reports.collect::<Vec<_>>()))
}

/// Version 1 exposes the offset only through a `Smoother`, whose first lag is `offset × ticks / (ticks + 1)`.
fn compute_camera_offset(simulation: &Simulation, id: CharacterId) -> Option<Scalar> {
    let mut smoother = Smoother::new(id);
    smoother.observe(simulation);
    let pose = smoother.pose(Scalar::ONE)?;
    let ticks = Scalar::from_ratio(1, 12) * simulation.state().tick_rate() as i32;
    Some(pose.up.dot(pose.position - pose.camera_position).mul_div(ticks + Scalar::ONE, ticks))
}
