//! Advances the movers to their poses at the end of the tick.

use crate::level::{Level, Motion, position_at};
use crate::math::Rotation;
use crate::parallel;
use crate::simulation::state::State;

/// A constant spin is composed tick by tick, which needs no trigonometry, and evaluated exactly at this interval.
const EXACT_SPIN_INTERVAL: u32 = 64;

/// `spins` holds each mover's rotation per tick. A driven mover keeps its pose until a command sets it.
#[inline]
pub fn advance_movers(level: &Level, state: &mut State, spins: &[Rotation]) {
    let (tick, tick_rate, colliders, ids) = (state.tick, state.tick_rate, level.colliders(), level.movers());
    parallel::for_each(&mut state.movers, |index, mover| {
        let (collider, spin) = (&colliders[ids[index].0 as usize], spins[index]);
        mover.before = mover.now;
        match collider.motion {
            Motion::Driven => {}
            Motion::Constant { velocity, .. } if spin == Rotation::IDENTITY || tick % EXACT_SPIN_INTERVAL != 0 => {
                mover.now.position = position_at(collider.pose.position, velocity, tick, tick_rate);
                if spin != Rotation::IDENTITY {
                    mover.now.rotation = spin * mover.now.rotation;
                }
            }
            _ => mover.now = collider.motion.pose_at(&collider.pose, tick, tick_rate),
        }
    });
}
