//! The `push_characters` setting. A contact in one tick becomes a push in the next, so every move stays swept.
//!
//! Two characters that press on each other move at the mean of their desired speeds, weighted by mass. A push passes down
//! a row, one character in each tick, and its mass grows as it does.
//!
//! No such push can break an arch of characters across an opening. So a jammed character makes those beside and behind
//! it retreat for a moment. A retreat never passes forwards, so the foremost character of a jam always gets room.

use crate::character::Flags;
use crate::limits::MAX_MASS;
use crate::math::{Direction, I64Vec3, Scalar, UpAxis, Velocity};
use crate::movement::MoveRequest;
use crate::simulation::character::Character;
use crate::simulation::extras::{CharacterPush, Table, find_entry};
use crate::simulation::profiles::Profiles;
use crate::simulation::slot::{CharacterSlot, TickScratch};
use crate::simulation::state::State;
use core::ops::Range;

/// How long a retreat lasts. At half of walking speed, that makes room for about half a character.
const RETREAT_MILLISECONDS: u32 = 150;

/// Makes `request` move at least as fast as `push` along it. A retreat replaces the horizontal motion.
pub fn apply_push(request: &mut MoveRequest, push: &CharacterPush, up: UpAxis, tick_rate: i64) {
    let Some((direction, speed)) = push.velocity.get().normalize_and_length() else { return };
    let mut velocity = request.velocity.get();
    if push.retreat_ticks > 0 {
        request.add_displacement(-up.reject(request.displacement.get()));
        velocity -= up.reject(velocity);
    }
    let shortfall = speed / tick_rate - direction.project(request.displacement.get());
    request.add_displacement(direction.with_length(shortfall.max(0)));
    request.velocity =
        Velocity::clamped(velocity + direction.with_length((speed - direction.project(velocity)).max(0)));
}

/// One character of a contact, in the tick that has just been simulated.
#[derive(Clone, Copy)]
struct Participant<'a> {
    character: &'a Character,
    scratch: &'a TickScratch,
    mass: Scalar,
}

/// The buffer for the pushes of one tick.
#[derive(Clone, Default)]
pub struct PushSolver {
    /// Several for each character, in any order.
    pushes: Table<CharacterPush>,
}

impl PushSolver {
    /// Replaces the state's pushes with those from this tick's contacts, and the retreats that continue.
    pub fn update_pushes(
        &mut self,
        profiles: &Profiles,
        state: &mut State,
        slots: &[CharacterSlot],
        moving: Range<usize>,
    ) {
        let continue_retreat = |&(id, push): &(_, CharacterPush)| {
            (push.retreat_ticks > 1).then(|| (id, CharacterPush { retreat_ticks: push.retreat_ticks - 1, ..push }))
        };
        self.pushes.extend(state.extras.pushes.iter().filter_map(continue_retreat));
        for index in moving.clone().filter(|&index| slots[index].scratch.result.was_deflected) {
            let make_participant = |index: usize| {
                let (character, scratch) = (&state.characters[index], &slots[index].scratch);
                let profile = profiles.get(character);
                let takes_part = profile.push.push_characters && !profile.motor.is_prop() && moving.contains(&index);
                takes_part.then_some(Participant { character, scratch, mass: profile.push.mass })
            };
            let Some(pusher) = make_participant(index) else { continue };
            let received = find_entry(&state.extras.pushes, pusher.character.id);
            let own_mass = pusher.mass * profiles.get(pusher.character).push.push_strength;
            let mass = (own_mass + received.map_or(Scalar::ZERO, |push| push.mass)).min(MAX_MASS);
            let (pusher, mut velocity) = (Participant { mass, ..pusher }, pusher.character.motor.velocity.get());
            for contact in pusher.scratch.result.report.contacts().iter().filter(|contact| contact.side == Flags::SIDES)
            {
                let target =
                    contact.obstacle.character().and_then(|id| state.search(id).ok()).and_then(make_participant);
                let direction = (-contact.normal).reject_normalized(pusher.character.up());
                let Some((target, direction)) = target.zip(direction).filter(|_| own_mass > Scalar::ZERO) else {
                    continue;
                };
                let push = match received.filter(|push| push.retreat_ticks > 0) {
                    Some(retreat) => pass_on_retreat(retreat, pusher, target, direction),
                    None => begin_retreat(pusher, target, direction, state.tick_rate).or_else(|| {
                        let push = compute_push(pusher, target, direction)?;
                        // The contact has stopped the pusher, which could not otherwise keep up with its target.
                        let planned_speed = direction.project(pusher.scratch.request.velocity.get());
                        let speed = direction.project(push.velocity.get()).min(planned_speed);
                        velocity += direction.with_length((speed - direction.project(velocity)).max(0));
                        Some(push)
                    }),
                };
                self.pushes.extend(push.map(|push| (target.character.id, push)));
            }
            state.characters[index].motor.velocity = Velocity::clamped(velocity);
        }
        self.pushes.sort_unstable_by_key(|&(id, _)| id);
        state.extras.pushes.clear();
        let groups = self.pushes.chunk_by(|a, b| a.0 == b.0);
        state
            .extras
            .pushes
            .extend(groups.map(|group| (group[0].0, combine_pushes(group.iter().map(|&(_, push)| push)))));
        self.pushes.clear();
    }
}

/// The part of a difference in `speed` that `pusher` transfers to `target`.
fn compute_mass_share(speed: i64, pusher: Participant, target: Participant) -> i64 {
    Scalar::from_bits(speed).mul_div(pusher.mass, pusher.mass + target.mass).to_bits()
}

/// The push along `direction` that `pusher` gives `target`, unless `target` resists it or outruns it.
fn compute_push(pusher: Participant, target: Participant, direction: Direction) -> Option<CharacterPush> {
    let request = &pusher.scratch.request;
    let pusher_speed = direction.project(request.velocity.get()).max(direction.project(request.wish_velocity));
    let target_speed = direction.project(target.scratch.request.wish_velocity);
    let speed = target_speed + compute_mass_share(pusher_speed - target_speed, pusher, target);
    let velocity = Velocity::clamped(direction.with_length(speed));
    (speed > target_speed.max(0)).then_some(CharacterPush { velocity, mass: pusher.mass, retreat_ticks: 0 })
}

/// The retreat of a `target` along `direction` from `pusher`, if `pusher` is jammed between it and a wall, and `target`
/// wants to go the same way and is no further ahead.
fn begin_retreat(
    pusher: Participant,
    target: Participant,
    direction: Direction,
    tick_rate: u32,
) -> Option<CharacterPush> {
    let (request, contacts) = (&pusher.scratch.request, pusher.scratch.result.report.contacts());
    let (heading, wish_speed) = request.wish_velocity.normalize_and_length()?;
    let target_heading = target.scratch.request.wish_velocity.direction()?;
    let progress = heading.dot((pusher.character.body.position - pusher.scratch.move_start).into()).to_bits();
    let has_right_of_way = heading.cosine(target_heading) > 0
        && (direction.cosine(heading), pusher.character.id) < (-direction.cosine(target_heading), target.character.id)
        && progress < heading.project(request.displacement.get()) / 4
        && contacts.iter().any(|contact| contact.side == Flags::SIDES && contact.obstacle.collider().is_some());
    has_right_of_way.then(|| CharacterPush {
        velocity: Velocity::clamped(target_heading.with_length(-compute_mass_share(wish_speed, pusher, target))),
        mass: pusher.mass,
        retreat_ticks: (RETREAT_MILLISECONDS * tick_rate).div_ceil(1000) as u8,
    })
}

/// The rest of the `retreat` of `pusher`, for a `target` along `direction` that is in its way.
fn pass_on_retreat(
    retreat: &CharacterPush,
    pusher: Participant,
    target: Participant,
    direction: Direction,
) -> Option<CharacterPush> {
    let velocity = retreat.velocity.get();
    let max_speed = compute_mass_share(2 * velocity.length(), pusher, target);
    (retreat.retreat_ticks > 1 && direction.project(velocity) > 0).then(|| CharacterPush {
        velocity: Velocity::clamped(velocity.clamp_length(max_speed.min(velocity.length()))),
        retreat_ticks: retreat.retreat_ticks - 1,
        ..*retreat
    })
}

/// The sum of one character's `pushes`, no faster than the fastest. If any is a retreat, only the longest ones count.
fn combine_pushes(pushes: impl Iterator<Item = CharacterPush> + Clone) -> CharacterPush {
    let retreat_ticks = pushes.clone().map(|push| push.retreat_ticks).max().unwrap_or(0);
    let (mut sum, mut max_speed, mut mass) = (I64Vec3::ZERO, 0, Scalar::ZERO);
    for push in pushes.filter(|push| push.retreat_ticks == retreat_ticks) {
        sum += push.velocity.get();
        (max_speed, mass) = (max_speed.max(push.velocity.get().length()), mass.max(push.mass));
    }
    CharacterPush { velocity: Velocity::clamped(sum.clamp_length(max_speed)), mass, retreat_ticks }
}
