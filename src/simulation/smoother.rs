//! Interpolated poses for rendering. None of this is state, and none of it is hashed.

use super::character::Character;
use super::facade::Simulation;
use super::state::State;
use crate::math::{Direction, Rotation, Scalar, Vec3};
use crate::world::CharacterId;

/// The time constant with which the camera's lag decays after a step, in seconds.
const LAG_TIME_CONSTANT: Scalar = Scalar::from_ratio(1, 12);

/// The default time constant with which a correction's offset decays, in seconds.
const CORRECTION_TIME_CONSTANT: Scalar = Scalar::from_ratio(1, 10);
/// The default length above which a correction snaps, in metres: more than a sprinter is mispredicted by in 200 ms.
const MAX_CORRECTION_DISTANCE: Scalar = Scalar::from_int(3);
/// The greatest time constant of a correction, in seconds.
const MAX_CORRECTION_TIME_CONSTANT: Scalar = Scalar::from_int(10);

/// A character's pose for rendering.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RenderPose {
    /// The position of the feet, plus what remains of any [correction](Smoother::correct).
    pub position: Vec3,
    /// `position`, with steps smoothed. Add the eye height along `up` for a first-person camera.
    pub camera_position: Vec3,
    /// The direction of the capsule's axis.
    pub up: Direction,
    /// The direction of a yaw of zero.
    pub forward: Direction,
    /// The capsule's height, in metres.
    pub height: Scalar,
}

impl RenderPose {
    fn new(character: &Character, lag: Scalar, offset: Vec3) -> Self {
        let (position, up) = (character.position() + offset, character.up());
        Self {
            position,
            camera_position: position - up * lag,
            up,
            forward: character.forward(),
            height: character.height(),
        }
    }
}

/// Tracks one character, and interpolates its pose between the last two ticks.
///
/// A step lifts the capsule within a tick or two, which would jolt a camera. So the camera lags, and the lag decays.
/// A rollback moves the character at once, so the pose is offset by the error, and that offset decays too.
#[derive(Clone, Copy, Debug)]
pub struct Smoother {
    id: CharacterId,
    poses: Option<[RenderPose; 2]>,
    /// How far the camera is below the feet.
    lag: Scalar,
    /// From the character's position to the one that is drawn, at `observed_tick`.
    offset: Vec3,
    observed_tick: u32,
    correction_time_constant: Scalar,
    max_correction_distance: Scalar,
}

/// Decays `value` over one tick, with `time_constant` in seconds. It rounds towards zero, so that it reaches zero.
fn decay_value(value: Scalar, time_constant: Scalar, tick_rate: u32) -> Scalar {
    let decay_ticks = time_constant * tick_rate as i32;
    let remaining = i128::from(value.to_bits()) * i128::from(decay_ticks.to_bits());
    Scalar::from_bits((remaining / i128::from((decay_ticks + Scalar::ONE).to_bits())) as i64)
}

impl Smoother {
    /// A smoother for the character `id`. Create a new one after a teleport, which would otherwise be interpolated.
    pub const fn new(id: CharacterId) -> Self {
        Self {
            id,
            poses: None,
            lag: Scalar::ZERO,
            offset: Vec3::ZERO,
            observed_tick: 0,
            correction_time_constant: CORRECTION_TIME_CONSTANT,
            max_correction_distance: MAX_CORRECTION_DISTANCE,
        }
    }

    /// Sets how corrections are drawn. The offset decays with `time_constant`, in seconds from 0 to 10; the default is
    /// 0.1. An offset longer than `max_distance`, by default 3 m, is dropped at once.
    #[must_use]
    pub fn with_correction(self, time_constant: Scalar, max_distance: Scalar) -> Self {
        let correction_time_constant = time_constant.clamp(Scalar::ZERO, MAX_CORRECTION_TIME_CONSTANT);
        Self { correction_time_constant, max_correction_distance: max_distance, ..self }
    }

    /// The tick that was observed last, or `None` if the character did not exist then.
    pub fn observed_tick(&self) -> Option<u32> {
        self.poses.map(|_| self.observed_tick)
    }

    /// Records the latest tick of `simulation`. Call it once for each tick that is shown, and not for those re-simulated.
    pub fn observe(&mut self, simulation: &Simulation) {
        let snap_height = simulation.report(self.id).map_or(0, |report| report.snap_height);
        self.observe_state(simulation.state(), Scalar::from_bits(snap_height));
    }

    /// As [`Self::observe`]. `snap_height` is how far a step or a snap moved the character up in that tick.
    pub(crate) fn observe_state(&mut self, state: &State, snap_height: Scalar) {
        let Some(character) = state.character(self.id) else { return self.clear_poses() };
        let (max_lag, tick_rate) = (character.height() / 2, state.tick_rate());
        self.lag = decay_value((self.lag + snap_height).clamp(-max_lag, max_lag), LAG_TIME_CONSTANT, tick_rate);
        self.offset = self.offset.map(|component| decay_value(component, self.correction_time_constant, tick_rate));
        let current = RenderPose::new(character, self.lag, self.offset);
        self.poses = Some([self.poses.map_or(current, |[_, previous]| previous), current]);
        self.observed_tick = state.tick();
    }

    /// Takes the re-simulated `state` of the [observed tick](Self::observed_tick), and ignores that of any other.
    ///
    /// The pose does not move. Its distance from the corrected position becomes an offset, which decays over the following
    /// ticks. With a [`History`](crate::rollback::History), [`follow`](Self::follow) calls this for you.
    pub fn correct(&mut self, state: &State) {
        let Some([_, shown]) = self.poses.filter(|_| state.tick() == self.observed_tick) else { return };
        let Some(character) = state.character(self.id) else { return self.clear_poses() };
        self.offset = shown.position - character.position();
        if self.offset.length() > self.max_correction_distance {
            self.clear_poses();
            self.observe_state(state, Scalar::ZERO);
        }
    }

    fn clear_poses(&mut self) {
        (self.poses, self.lag, self.offset) = (None, Scalar::ZERO, Vec3::ZERO);
    }

    /// The pose at `fraction`, from 0 to 1, between the last two observed ticks, or `None` if the character does not exist.
    pub fn pose(&self, fraction: Scalar) -> Option<RenderPose> {
        let [previous, current] = self.poses?;
        let interpolate = |from, to| Rotation::IDENTITY.slerp(Rotation::from_arc(from, to), fraction) * from;
        Some(RenderPose {
            position: previous.position.lerp(current.position, fraction),
            camera_position: previous.camera_position.lerp(current.camera_position, fraction),
            up: interpolate(previous.up, current.up),
            forward: interpolate(previous.forward, current.forward),
            height: previous.height.lerp(current.height, fraction),
        })
    }
}
