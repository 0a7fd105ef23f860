//! Constrains each character against its neighbours.
//!
//! A character reads where the others are and what they have planned, and keeps to its own share of each gap. So all
//! can move at once, in any order, and none can overlap.

use super::crowd_exit::find_crowd_exit;
use crate::character::{ConstraintPlane, ConstraintSource, PairSeparation, PenetrationState};
use crate::collision::tolerance::{MAX_NEIGHBOURS, PENETRATION_TOLERANCE};
use crate::math::{Displacement, I64Vec3, METRE, Velocity};
use crate::movement::MoveRequest;
use crate::simulation::character::Character;
use crate::simulation::context::TickContext;
use crate::simulation::event::EventKind;
use crate::simulation::neighbours::{CharacterProxy, Crowd};
use crate::simulation::slot::CharacterSlot;
use crate::world::{CharacterId, Obstacle};
use core::cmp::Ordering;

/// For how many ticks, and across how many neighbours, a cluster of overlapping characters makes others back away.
const DEPENETRATION_TICKS: u8 = 24;
/// A character that overlaps this many others is scattered. Pairwise corrections would take too long.
pub const MIN_SCATTER_COUNT: u16 = 5;
const MAX_SCATTER_DISTANCE: i64 = 250 * METRE;
/// A character follows an exit by its radius in each tick, or by this if it is greater.
const MIN_EXIT_STEP: i64 = METRE;

/// The distance from the centre of a sunflower spiral to its point `rank`. The points are at least a diameter apart
/// (Vogel, "A better way to construct the sunflower head", 1979).
fn compute_spiral_radius(proxy: &CharacterProxy, rank: u16) -> i64 {
    /// The scale of the spiral, in 1/256 of the capsule's clearance.
    const SPACING: i64 = 360;
    let root = ((2 * i64::from(rank) + 1) << 15).isqrt();
    (((proxy.radius + proxy.skin) * SPACING * root) >> 16).min(MAX_SCATTER_DISTANCE)
}

/// The longest displacement that separating from other characters may add in this tick.
#[inline(always)]
fn compute_max_correction(character: &Character, proxy: &CharacterProxy) -> i64 {
    match (character.crowd_penetration, character.overlap_count) {
        (PenetrationState::Clear, _) => 0,
        (PenetrationState::Overlapping, ..MIN_SCATTER_COUNT) => proxy.radius.max(MIN_EXIT_STEP),
        (_, ..MIN_SCATTER_COUNT) => proxy.radius,
        (_, count) => compute_spiral_radius(proxy, count),
    }
}

/// The proxy of a character that stays at rest in its frame.
#[inline(always)]
pub fn make_resting_proxy(context: &TickContext, character: &Character, slot: &CharacterSlot) -> CharacterProxy {
    let (supporter, velocity) = (slot.scratch.supporter, slot.scratch.frame.velocity);
    let mut proxy = CharacterProxy::stationary(character, context.profile(character));
    (proxy.supporter, proxy.previous_velocity, proxy.planned_velocity) = (supporter, velocity, velocity);
    proxy
}

/// The proxy of a character that is about to make its planned move.
#[inline(always)]
pub fn make_planned_proxy(context: &TickContext, character: &Character, slot: &CharacterSlot) -> CharacterProxy {
    let (profile, scratch, request) = (context.profile(character), &slot.scratch, &slot.scratch.request);
    let mut proxy = make_resting_proxy(context, character, slot);
    if proxy.is_solid() && !scratch.is_sleeping {
        proxy.motion = request.displacement.get();
        let distance = proxy.motion.sum_abs() + compute_max_correction(character, &proxy);
        proxy.reach = profile.body.compute_reach(&character.body, request.height, distance);
        if slot.commands.up.is_some() {
            proxy.reach = proxy.reach.expanded(2 * (request.height.max(character.body.height.into()) + proxy.skin));
        }
        if profile.motor.settings.crouch_lifts_feet && !character.is_grounded() {
            proxy.reach = proxy.reach.expanded((request.height - i64::from(character.body.height)).max(0));
        }
        proxy.previous_velocity += character.motor.velocity.get();
        if character.freeze_ticks == 0 {
            proxy.planned_velocity += request.velocity.get();
        }
    }
    proxy
}

/// What a character has found out about the neighbours that are too close to it.
#[derive(Default)]
struct Overlaps {
    /// The sum of the pairwise corrections.
    correction: I64Vec3,
    /// The depth and id of the deepest overlap.
    deepest: Option<(i64, CharacterId)>,
    count: u16,
    /// How many of the overlapped characters precede this one, by position and then by id.
    rank: u16,
    close_count: u32,
    depenetration_ticks: u8,
}

/// Adds a constraint for each neighbour, and adds to the request a displacement out of those that the character overlaps.
#[inline]
pub fn constrain_to_neighbours(
    context: &TickContext,
    crowd: &Crowd,
    index: usize,
    character: &mut Character,
    slot: &mut CharacterSlot,
) {
    let (proxy, scratch) = (&crowd.proxies[index], &mut slot.scratch);
    let Some(neighbours) = crowd.find_neighbours(index, &mut slot.cache.neighbours) else {
        return stop_in_dense_crowd(proxy, character, slot);
    };
    let may_separate = character.crowd_penetration != PenetrationState::Clear;
    let mut overlaps = Overlaps { depenetration_ticks: proxy.depenetration_ticks, ..Overlaps::default() };
    scratch.has_neighbours = neighbours.len() > 0;
    for (_, other) in neighbours {
        // A rider moves on its supporter as on a collider, and is carried afterwards.
        let (is_rider, is_supporter) = (proxy.supporter == Some(other.id), other.supporter == Some(proxy.id));
        let separation =
            if is_rider { proxy.compute_separation(other, proxy.motion) } else { find_dividing_axis(proxy, other) };
        let skin = proxy.skin.max(other.skin);
        if separation.gap < -2 * PENETRATION_TOLERANCE && !is_supporter {
            // With only half each, a cluster would approach separation and never reach it.
            overlaps.correction += separation.normal.with_length(skin / 4 - separation.gap * 3 / 4);
        }
        if may_separate && separation.gap < proxy.radius / 2 {
            overlaps.depenetration_ticks = overlaps.depenetration_ticks.max(other.depenetration_ticks);
            overlaps.close_count += 1;
            if other.depenetration_ticks > 0 {
                // Characters around a cluster back away, or they would enclose it.
                overlaps.correction += separation.normal.with_length((proxy.radius - separation.gap.max(0)) / 2);
            }
        }
        if proxy.overlaps(other, &separation) {
            // Constraints inside a cluster would lock its centre in place.
            overlaps.deepest = overlaps.deepest.max(Some((-separation.gap, other.id)));
            overlaps.count += 1;
            overlaps.rank += u16::from((other.segment.start, other.id) < (proxy.segment.start, proxy.id));
            continue;
        }
        let make_plane = |gap, source| ConstraintPlane::new(&proxy.segment, separation.normal, gap, source);
        let project = |velocity: I64Vec3| separation.normal.project(velocity - scratch.frame.velocity);
        scratch.constraints.push(match (is_rider, is_supporter) {
            (true, _) => make_plane(separation.gap, ConstraintSource::Contact(other.id)),
            (_, true) => make_plane(separation.gap.min(0), ConstraintSource::Rider(other.id)),
            _ => separation
                .make_constraint(&proxy.segment, proxy.motion, other.id, (other.motion, other.segment.axis))
                .with_speeds(project(other.previous_velocity), project(other.planned_velocity)),
        });
        scratch.has_rider |= is_supporter;
    }
    if may_separate || overlaps.deepest.is_some() || !overlaps.correction.is_zero() || proxy.depenetration_ticks > 0 {
        separate(context, crowd, index, (character, slot), &overlaps);
    }
}

/// The axis along which two characters share their gap. If the lower of a stacked pair would be blocked on the axis of
/// their first contact, it is one that suits the lower one's motion alone.
#[inline(always)]
fn find_dividing_axis(proxy: &CharacterProxy, other: &CharacterProxy) -> PairSeparation {
    let separation = proxy.compute_separation(other, proxy.motion - other.motion);
    let lower_motion = match separation.compare_heights(proxy.segment.axis, other.segment.axis) {
        Ordering::Equal => return separation,
        Ordering::Less => proxy.motion,
        Ordering::Greater => -other.motion,
    };
    let is_blocked = separation.gap + separation.normal.project(lower_motion) < 0;
    if is_blocked { proxy.compute_separation(other, lower_motion) } else { separation }
}

#[inline(never)]
fn separate(
    context: &TickContext,
    crowd: &Crowd,
    index: usize,
    (character, slot): (&mut Character, &mut CharacterSlot),
    overlaps: &Overlaps,
) {
    let proxy = &crowd.proxies[index];
    let correction = match (character.overlap_count, overlaps.count) {
        (_, ..MIN_SCATTER_COUNT) if character.is_grounded() => {
            overlaps.correction.reject_from(character.up()).clamp_length(proxy.radius)
        }
        (_, ..MIN_SCATTER_COUNT) => overlaps.correction.clamp_length(proxy.radius),
        // The reach box allows for a scatter only from the next tick on.
        (..MIN_SCATTER_COUNT, _) => I64Vec3::ZERO,
        _ => proxy.make_spiral_direction(overlaps.rank.into()).with_length(compute_spiral_radius(proxy, overlaps.rank)),
    };
    // The last correction was not enough, so a collider or the character's own move may be cancelling it.
    let is_stalled = character.crowd_penetration == PenetrationState::Overlapping
        && (1..MIN_SCATTER_COUNT).contains(&overlaps.count);
    let exit = is_stalled.then(|| find_crowd_exit(context, crowd, index, (character, slot), correction)).flatten();
    let correction = exit.map_or(correction, |exit| {
        (slot.scratch.request.displacement, slot.scratch.is_move_forced) = (Displacement::default(), true);
        // Characters that take the same exit at the same speed would not separate.
        exit.clamp_length(compute_max_correction(character, proxy)).div_int(i64::from(overlaps.rank) + 1)
    });
    add_correction(proxy, character, slot, correction);
    let is_in_cluster = overlaps.deepest.is_some() && overlaps.close_count > 1;
    character.depenetration_ticks =
        if is_in_cluster { DEPENETRATION_TICKS } else { overlaps.depenetration_ticks.saturating_sub(1) };
    character.overlap_count = overlaps.count;
    match overlaps.deepest {
        Some((_, id)) => record_overlap(character, slot, id),
        None if overlaps.correction.is_zero() && character.depenetration_ticks == 0 => {
            character.crowd_penetration = PenetrationState::Clear;
        }
        None => character.crowd_penetration = PenetrationState::Unchecked,
    }
}

fn add_correction(proxy: &CharacterProxy, character: &Character, slot: &mut CharacterSlot, correction: I64Vec3) {
    let (request, correction) =
        (&mut slot.scratch.request, correction.clamp_length(compute_max_correction(character, proxy)));
    request.displacement = Displacement::new(request.displacement.get() + correction);
}

fn record_overlap(character: &mut Character, slot: &mut CharacterSlot, other: CharacterId) {
    if core::mem::replace(&mut character.crowd_penetration, PenetrationState::Overlapping)
        != PenetrationState::Overlapping
    {
        slot.scratch.overlapped_character = Some(other);
        slot.events.push(EventKind::Overlapping { obstacle: Obstacle::Character(other) });
    }
}

/// With too many neighbours to test, staying in place is safe. A character that may overlap others is scattered by its id.
#[cold]
fn stop_in_dense_crowd(proxy: &CharacterProxy, character: &mut Character, slot: &mut CharacterSlot) {
    let scratch = &mut slot.scratch;
    scratch.has_neighbours = true;
    scratch.result.report.counters.refused_moves += 1;
    scratch.request = MoveRequest::stationary(Velocity::ZERO, scratch.request.height.min(character.body.height.into()));
    slot.refuse_queued_up();
    if character.crowd_penetration == PenetrationState::Clear {
        character.depenetration_ticks = proxy.depenetration_ticks.saturating_sub(1);
        return;
    }
    // Multiples of the plastic number's reciprocal are evenly spread, and independent of those of the golden ratio.
    let rank = (u64::from(proxy.id.0.wrapping_mul(0xC13F_A9A9)) * MAX_NEIGHBOURS as u64) >> 32;
    let correction = proxy.make_spiral_direction(proxy.id.0).with_length(compute_spiral_radius(proxy, rank as u16));
    add_correction(proxy, character, slot, correction);
    (character.depenetration_ticks, character.overlap_count) = (DEPENETRATION_TICKS, MAX_NEIGHBOURS as u16);
    record_overlap(character, slot, proxy.id);
}
