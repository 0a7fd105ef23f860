//! Characters that stand on other characters. A supporter carries its rider as a platform does.

use super::overlaps::Characters;
use super::platforms::apply_platforms;
use crate::character::{Ground, GroundPolicy, PenetrationState, ReferenceFrame, try_displace};
use crate::collision::tolerance::{HEIGHT_TOLERANCE, TAKEOFF_THRESHOLD};
use crate::limits::MAX_DISPLACEMENT;
use crate::math::{I64Vec3, Velocity};
use crate::simulation::character::Character;
use crate::simulation::context::TickContext;
use crate::simulation::neighbours::{CharacterProxy, Crowd};
use crate::simulation::slot::CharacterSlot;
use crate::world::Obstacle;
use alloc::vec::Vec;

/// The most riders that one stack carries. The limit also ends a cycle of characters with different up directions.
const MAX_STACK_HEIGHT: usize = 256;

#[derive(Clone, Copy)]
struct Rider {
    /// The number of characters below this one.
    depth: usize,
    index: usize,
    supporter_index: usize,
    /// Where the supporter was when this rider was last carried.
    supporter_position: I64Vec3,
}

/// The riders at the start of a tick, from the bottom of each stack up.
#[derive(Clone, Default)]
pub struct Stacks {
    riders: Vec<Rider>,
}

/// The index of the active character that `character` stands on.
#[inline(always)]
fn find_supporter(characters: &[Character], character: &Character) -> Option<usize> {
    let id = character.ground().and_then(Obstacle::character).filter(|_| character.is_grounded())?;
    characters
        .binary_search_by_key(&id, Character::id)
        .ok()
        .filter(|&index| character.active && characters[index].active)
}

impl Stacks {
    pub fn rider_indices(&self) -> impl ExactSizeIterator<Item = usize> + '_ {
        self.riders.iter().map(|rider| rider.index)
    }

    /// Lists the riders, and marks them so that the parallel platform phase skips them.
    pub fn find_riders(&mut self, context: &TickContext, crowd: &mut Crowd, all: &mut Characters) {
        if all.characters[all.moving.clone()].iter().any(|character| is_placed_in_air(context, character)) {
            find_initial_supporters(context, crowd, all);
        }
        let characters = &*all.characters;
        for index in all.moving.clone().filter(|&index| characters[index].body.on_character) {
            let find_next = |&index: &usize| find_supporter(characters, &characters[index]);
            let Some(supporter_index) = find_next(&index) else { continue };
            let depth = core::iter::successors(Some(supporter_index), find_next).take(MAX_STACK_HEIGHT + 1).count();
            if depth <= MAX_STACK_HEIGHT {
                let supporter_position = characters[supporter_index].body.position;
                self.riders.push(Rider { depth, index, supporter_index, supporter_position });
                all.slots[index].scratch.supporter = Some(characters[supporter_index].id);
            }
        }
        self.riders.sort_unstable_by_key(|rider| (rider.depth, rider.index));
    }

    /// Runs the platform phase for the riders, after it has run for every other character.
    pub fn apply_platforms(&mut self, context: &TickContext, all: &mut Characters) {
        for rider in &mut self.riders {
            let displacement = rider.take_supporter_displacement(all.characters);
            all.update_metered(rider.index, |character, slot| {
                let frame = ReferenceFrame::translated(displacement, context.profile(character).motor.tick_rate);
                apply_platforms(context, character, slot, Some(frame));
            });
        }
    }

    /// Carries the riders by what their supporters have moved since the platform phase.
    pub fn carry_riders(&mut self, context: &TickContext, all: &mut Characters) {
        for rider in &mut self.riders {
            let displacement = rider.take_supporter_displacement(all.characters);
            all.update_metered(rider.index, |character, slot| carry_rider(context, character, slot, displacement));
        }
    }

    /// Moves each character that has just landed on another into that one's frame, and forgets this tick's riders.
    pub fn finish_tick(&mut self, context: &TickContext, all: &mut Characters) {
        for index in all.moving.clone() {
            if all.characters[index].body.on_character && all.slots[index].scratch.result.landing.is_some() {
                enter_supporter_frame(context, all, index);
            }
        }
        self.riders.drain(..).for_each(|rider| all.slots[rider.index].scratch.supporter = None);
    }
}

impl Rider {
    fn take_supporter_displacement(&mut self, characters: &[Character]) -> I64Vec3 {
        let position = characters[self.supporter_index].body.position;
        (position - core::mem::replace(&mut self.supporter_position, position)).clamp_length(MAX_DISPLACEMENT.to_bits())
    }
}

fn carry_rider(context: &TickContext, character: &mut Character, slot: &mut CharacterSlot, displacement: I64Vec3) {
    slot.scratch.is_disturbed = true;
    if displacement.is_zero() {
        return;
    }
    slot.scratch.constraints.clear();
    slot.constrain_to_world(context, character);
    let (is_clear, _) =
        slot.solve(context, character, |query, state, result| try_displace(query, state, result, displacement));
    slot.scratch.is_carry_blocked = !is_clear;
    if slot.scratch.result.landing.is_none() {
        let velocity = displacement.mul_int(context.profile(character).motor.tick_rate);
        slot.scratch.frame.velocity = Velocity::clamped(slot.scratch.frame.velocity + velocity).get();
    }
}

#[cold]
fn enter_supporter_frame(context: &TickContext, all: &mut Characters, index: usize) {
    let Some(supporter_index) = find_supporter(all.characters, &all.characters[index]) else { return };
    let displacement =
        all.characters[supporter_index].body.position - all.slots[supporter_index].scratch.start_position;
    let (character, frame) = (&mut all.characters[index], &mut all.slots[index].scratch.frame);
    let velocity = ReferenceFrame::translated(displacement, context.profile(character).motor.tick_rate).velocity;
    let frame_change = core::mem::replace(&mut frame.velocity, velocity) - velocity;
    character.motor.velocity =
        Velocity::clamped((character.motor.velocity.get() + frame_change).reject_from(character.up()));
}

#[inline(always)]
fn is_placed_in_air(context: &TickContext, character: &Character) -> bool {
    character.body.penetration == PenetrationState::Placed
        && character.active
        && character.motor.mode.ground_policy() == GroundPolicy::Follow
        && context.profile(character).push.collide_with_characters
        && character.up().project(character.motor.velocity.get()) <= TAKEOFF_THRESHOLD
}

/// Grounds each newly placed character on one that is directly under it, so that it is carried from its first tick.
#[cold]
fn find_initial_supporters(context: &TickContext, crowd: &mut Crowd, all: &mut Characters) {
    crowd.proxies.clear();
    crowd.proxies.extend(all.characters.iter().map(|character| {
        let mut proxy = CharacterProxy::stationary(character, context.profile(character));
        proxy.reach = proxy.reach.expanded(proxy.skin + HEIGHT_TOLERANCE);
        proxy
    }));
    crowd.update_index(context.fast_paths, I64Vec3::ZERO);
    for index in all.moving.clone() {
        let (character, proxy) = (&mut all.characters[index], &crowd.proxies[index]);
        if !is_placed_in_air(context, character) {
            continue;
        }
        let min_cosine = context.profile(character).body.min_walkable_cosine;
        let neighbours = crowd.find_neighbours(index, &mut all.slots[index].cache.neighbours);
        let supports = neighbours.into_iter().flatten().filter_map(|(_, other)| {
            let separation = proxy.compute_separation(other, I64Vec3::ZERO);
            let is_touching = separation.gap.abs() <= proxy.skin + HEIGHT_TOLERANCE;
            (is_touching && other.can_be_stood_on && separation.normal.cosine(proxy.segment.axis) >= min_cosine)
                .then_some((separation.gap, other.id, separation.normal))
        });
        if let Some((_, id, normal)) = supports.min() {
            character.body.set_ground(Some(Ground::on_face(normal, Obstacle::Character(id))));
        }
    }
}
