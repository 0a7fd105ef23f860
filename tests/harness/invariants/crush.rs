//! Decides whether geometry really closes on a character.
//!
//! It does not if the character, with every other that it could be pressed against, can follow one of the colliders
//! that touch it through the whole tick and meet nothing. A character on its own may also slide.

use super::record::{CharacterRecord, ColliderRecord, END, START, TickRecord};
use crate::harness::geometry::{Point, along, dot, length, minus};
use crate::harness::solid::{FloatCapsule, RESOLUTION};
use std::array::from_fn;
use std::collections::BTreeMap;
use surefoot::limits::MAX_DISPLACEMENT;
use surefoot::{CharacterId, Obstacle};

/// A rotation is approximated by straight sweeps that each span at most this angle, in radians, up to this many.
const MAX_SUBSTEP_ANGLE: f64 = 1.0 / 64.0;
const MAX_SUBSTEP_COUNT: u32 = 64;
/// The number of passes in which a slide is projected onto its contact planes.
const SOLVER_ITERATION_COUNT: u32 = 16;
/// The time of a contact is found to 2⁻²⁰ of a tick, which is the resolution of a pose's interpolation.
const BISECTION_COUNT: u32 = 20;

/// A candidate motion of a capsule over one tick.
#[derive(Clone, Copy)]
struct Trajectory<'a> {
    /// The collider that carries the capsule, and the index of the end of the capsule's segment that follows it.
    carrier: Option<(&'a ColliderRecord, usize)>,
    /// A displacement on top of the carry.
    offset: Point,
}

impl<'a> Trajectory<'a> {
    /// The motion with no obstacle and no input: carried by the ground, or else continuing at the current velocity.
    fn unobstructed(record: &'a TickRecord, character: &CharacterRecord) -> Self {
        let state = &character.states[START];
        let ground = state.ground().filter(|_| state.is_grounded()).and_then(Obstacle::collider);
        match record.colliders.iter().find(|collider| Some(collider.id) == ground) {
            Some(ground) => Self { carrier: Some((ground, 0)), offset: [0.0; 3] },
            None => Self { carrier: None, offset: (state.velocity() / record.tick_rate as i32).to_f64() },
        }
    }

    fn compute_displacement(&self, capsule: &FloatCapsule, fraction: f64) -> Point {
        let carry = self.carrier.map(|(carrier, end)| carrier.compute_displacement(capsule.segment[end], fraction));
        along(&carry.unwrap_or_default(), &self.offset, fraction)
    }

    /// True if a capsule that starts as `capsule` stays further than `clearance` from `collider`.
    fn stays_clear(&self, capsule: &FloatCapsule, collider: &ColliderRecord, clearance: f64) -> bool {
        self.stays_clear_until(1.0, capsule, collider, clearance)
    }

    /// As [`Self::stays_clear`], for the first `end_fraction` of the tick.
    fn stays_clear_until(
        &self,
        end_fraction: f64,
        capsule: &FloatCapsule,
        collider: &ColliderRecord,
        clearance: f64,
    ) -> bool {
        let angle = collider.rotation_angle() + self.carrier.map_or(0.0, |(carrier, _)| carrier.rotation_angle());
        let substep_count = ((angle / MAX_SUBSTEP_ANGLE) as u32 + 1).min(MAX_SUBSTEP_COUNT);
        let sample = |substep: u32| {
            let fraction = end_fraction * f64::from(substep) / f64::from(substep_count);
            let moved = capsule.moved(&self.compute_displacement(capsule, fraction), 1.0);
            moved.to_local(&collider.interpolate_pose(fraction))
        };
        let (solid, start) = (&collider.solid, sample(0));
        let clearance = clearance + start.lever_error();
        let is_sweep_clear = |from: FloatCapsule, to: FloatCapsule| {
            if !solid.may_be_within([from.segment, to.segment].as_flattened(), from.radius + clearance) {
                return true;
            }
            // The gap changes no faster than the capsule moves, which settles most sweeps.
            let travel = [0, 1].map(|end| length(&minus(&to.segment[end], &from.segment[end])));
            let gap = solid.gap(&from);
            gap > clearance && (gap - travel[0].max(travel[1]) > clearance || solid.gap_between(&from, &to) > clearance)
        };
        !solid.holds(&start.segment[0])
            && (0..substep_count).all(|substep| is_sweep_clear(sample(substep), sample(substep + 1)))
    }

    /// The tangent plane at the first contact with `collider`, as a normal and the least offset along it that keeps
    /// the capsule `clearance` outside the plane.
    fn find_contact_plane(&self, capsule: &FloatCapsule, collider: &ColliderRecord, clearance: f64) -> (Point, f64) {
        let (mut fraction, mut interval) = (0.0, 1.0);
        for _ in 0..BISECTION_COUNT {
            interval /= 2.0;
            if self.stays_clear_until(fraction + interval, capsule, collider, clearance) {
                fraction += interval;
            }
        }
        let touching = capsule.moved(&self.compute_displacement(capsule, fraction), 1.0);
        let pose = collider.interpolate_pose(fraction);
        // The same contact, where the collider's end pose puts it.
        let contact = touching.to_local(&pose).to_world(&collider.poses[END]);
        let (gap, normal) = (collider.compute_gap(&contact, END), estimate_normal(collider, &contact));
        let end = capsule.moved(&self.compute_displacement(capsule, 1.0), 1.0);
        let get_height = |capsule: &FloatCapsule| {
            let [first, second] = capsule.segment.map(|point| dot(&normal, &minus(&point, &end.segment[0])));
            first.min(second)
        };
        (normal, dot(&normal, &self.offset) + get_height(&contact) - get_height(&end) + clearance - gap)
    }

    fn is_free(&self, record: &TickRecord, character: &CharacterRecord) -> bool {
        let start = &character.capsules[START];
        let is_clear = |collider| self.stays_clear(start, collider, character.skin() / 4.0);
        start.moved(&self.compute_displacement(start, 1.0), 1.0).is_inside_world()
            && record.list_obstacles(character).all(is_clear)
    }
}

/// Answers for one tick. The work is done on the first query, since most ticks have none.
pub struct CrushDetector<'a> {
    record: &'a TickRecord,
    /// For each character, the colliders that its unobstructed trajectory touches.
    contacts: BTreeMap<CharacterId, Vec<&'a ColliderRecord>>,
    /// The furthest that any of those moves relative to the character that it touches.
    max_push_distance: f64,
    results: BTreeMap<CharacterId, bool>,
}

impl<'a> CrushDetector<'a> {
    pub fn new(record: &'a TickRecord) -> Self {
        Self { record, contacts: BTreeMap::new(), max_push_distance: 0.0, results: BTreeMap::new() }
    }

    /// True unless a trajectory is found that keeps `character` clear for the whole tick.
    pub fn is_crushed(&mut self, character: &'a CharacterRecord) -> bool {
        if self.contacts.is_empty() {
            self.find_contacts();
        }
        if !self.results.contains_key(&character.id) {
            let group = self.find_contact_group(character);
            let has_room = self.can_follow_collider(&group) || group.len() == 1 && self.can_slide(character);
            self.results.extend(group.iter().map(|member| (member.id, !has_room)));
        }
        self.results[&character.id]
    }

    fn find_contacts(&mut self) {
        for character in &self.record.characters {
            let (capsule, trajectory) = (&character.capsules[START], Trajectory::unobstructed(self.record, character));
            let touches = |collider: &_| !trajectory.stays_clear(capsule, collider, 2.0 * character.skin());
            let obstacles = self.record.list_obstacles(character);
            let contacts: Vec<_> = obstacles.filter(|collider| touches(collider)).collect();
            for (collider, end) in contacts.iter().flat_map(|collider| capsule.segment.map(|end| (collider, end))) {
                let push =
                    minus(&collider.compute_displacement(end, 1.0), &trajectory.compute_displacement(capsule, 1.0));
                self.max_push_distance = self.max_push_distance.max(length(&push));
            }
            self.contacts.insert(character.id, contacts);
        }
    }

    /// The characters that are linked to `character` by gaps that one tick's push could close.
    fn find_contact_group(&self, character: &'a CharacterRecord) -> Vec<&'a CharacterRecord> {
        let mut remaining: Vec<_> = self.record.characters.iter().filter(|other| other.id != character.id).collect();
        let (mut group, mut index) = (vec![character], 0);
        while let Some(&member) = group.get(index) {
            group.extend(remaining.extract_if(.., |other| {
                member.is_within(other, 2.0 * (self.max_push_distance + member.skin().max(other.skin())), START)
            }));
            index += 1;
        }
        group
    }

    fn can_follow_collider(&self, group: &[&CharacterRecord]) -> bool {
        let is_touched = |collider: &&ColliderRecord| {
            group.iter().flat_map(|member| &self.contacts[&member.id]).any(|contact| contact.id == collider.id)
        };
        let carriers = self.record.colliders.iter().filter(is_touched).flat_map(|it| [(it, 0), (it, 1)]);
        let mut trajectories = carriers.map(|carrier| Trajectory { carrier: Some(carrier), offset: [0.0; 3] });
        trajectories.any(|trajectory| group.iter().all(|member| trajectory.is_free(self.record, member)))
    }

    /// Projects the unobstructed trajectory onto the contact plane of each obstacle that it meets, until it meets none.
    /// A slide of more than twice the push distance is a squeeze out of a narrow wedge, and does not count. Nor does
    /// one beyond the limit on a move.
    fn can_slide(&self, character: &CharacterRecord) -> bool {
        let (capsule, unobstructed) = (&character.capsules[START], Trajectory::unobstructed(self.record, character));
        let project = |slide: Point, (normal, min_distance): &(Point, f64)| {
            along(&slide, normal, (min_distance - dot(normal, &slide)).max(0.0))
        };
        let max_slide = (2.0 * self.max_push_distance + character.skin()).min(MAX_DISPLACEMENT.to_f64());
        let mut unmet: Vec<_> = self.record.list_obstacles(character).collect();
        let (mut planes, mut slide) = (Vec::new(), [0.0; 3]);
        loop {
            let trajectory = Trajectory { offset: along(&unobstructed.offset, &slide, 1.0), ..unobstructed };
            if trajectory.is_free(self.record, character) {
                return length(&slide) <= max_slide;
            }
            let (plane_count, skin) = (planes.len(), character.skin());
            let met = unmet.extract_if(.., |collider| !trajectory.stays_clear(capsule, collider, skin / 2.0));
            planes.extend(met.map(|collider| trajectory.find_contact_plane(capsule, collider, skin / 2.0)));
            if planes.len() == plane_count {
                return false;
            }
            slide = (0..SOLVER_ITERATION_COUNT).flat_map(|_| &planes).fold([0.0; 3], project);
        }
    }
}

/// The gradient of the gap between `collider` and `capsule` at the end of the tick, by central differences.
fn estimate_normal(collider: &ColliderRecord, capsule: &FloatCapsule) -> Point {
    from_fn(|axis| {
        let direction = from_fn(|index| f64::from(index == axis));
        let [below, above] =
            [-RESOLUTION, RESOLUTION].map(|it| collider.compute_gap(&capsule.moved(&direction, it), END));
        (above - below) / (2.0 * RESOLUTION)
    })
}
