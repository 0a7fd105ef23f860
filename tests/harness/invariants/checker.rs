//! The rules for overlaps, applied to each pair of a character and an obstacle.
//!
//! | An overlap may begin | With | May pass through it |
//! | --- | --- | --- |
//! | Where a command placed the character, or enabled or teleported a collider | Whatever the capsule was then in | Yes |
//! | Where geometry really closes | A mover, or a character | Yes |
//! | While the character is leaving a collider | Anything | No |
//! | In a pile of overlapping characters | Another character in a pile | |
//!
//! Each must raise an event, and end within the recovery timeout if it can. A character that has no other way out of a
//! collider within [`MAX_DETOUR`] may cross others.

use super::crush::CrushDetector;
use super::escape::find_escape_distance;
use super::overlap::{Cause, Overlaps};
use super::record::{CharacterRecord, ColliderRecord, END, START, TickRecord};
use super::tunnelling::has_tunnelled;
use super::violation::{Violation, ViolationKind};
use crate::harness::solid::{MAX_PENETRATION, RESOLUTION};
use std::collections::{BTreeMap, BTreeSet};
use surefoot::{CharacterId, EventKind, Obstacle};

/// An overlap lasts until its depth is less than this. The simulation's own threshold lies between this and
/// [`MAX_PENETRATION`], at which an overlap begins.
const RESIDUAL_PENETRATION: f64 = 48.0 * RESOLUTION;

/// The documented length, in metres, up to which recovery prefers a detour to crossing another collider.
const MAX_DETOUR: f64 = 8.0;

/// The most consecutive ticks for which an overlap may last while it has an escape path: half a second, or 30 ticks if
/// that is longer.
pub fn get_recovery_timeout(tick_rate: u32) -> u32 {
    (tick_rate / 2).max(30)
}

/// Judges the consecutive ticks of one match.
#[derive(Default)]
pub struct InvariantChecker {
    overlaps: BTreeMap<CharacterId, Overlaps>,
    /// The characters that have raised an overlap event and have not been clear since.
    notified: BTreeSet<CharacterId>,
    /// For how many consecutive ticks each character has stayed overlapping although it had an escape path.
    recovery_ticks: BTreeMap<CharacterId, u32>,
}

impl InvariantChecker {
    pub fn check_tick(&mut self, record: &TickRecord) -> Vec<Violation> {
        let is_overlap_event = |kind| matches!(kind, EventKind::Overlapping { .. } | EventKind::Crushed { .. });
        let overlap_events = record.events.iter().filter(|event| is_overlap_event(event.kind));
        self.notified.extend(overlap_events.filter_map(|event| event.character));

        let initial = record.characters.iter().map(|it| (it.id, self.find_initial_overlaps(record, it))).collect();
        let crush_detector = CrushDetector::new(record);
        let mut check = TickCheck { record, initial, crush_detector, notified: &self.notified, violations: Vec::new() };
        self.overlaps.clear();
        for character in &record.characters {
            let mut overlaps = check.check_colliders(character);
            overlaps.extend(check.check_characters(character));
            let ticks = self.recovery_ticks.entry(character.id).or_default();
            *ticks = check.check_recovery(character, &overlaps, *ticks);
            if !overlaps.is_empty() {
                self.overlaps.insert(character.id, overlaps);
            }
        }
        let violations = check.violations;
        self.notified.retain(|id| self.overlaps.contains_key(id) || record.flagged_overlapping.contains(id));
        violations
    }

    /// The overlaps after the commands that either continue from the last tick or are caused by a command.
    fn find_initial_overlaps(&self, record: &TickRecord, character: &CharacterRecord) -> Overlaps {
        let capsule = &character.capsules[START];
        let get_cause = |obstacle, is_commanded: bool| {
            let previous = self.overlaps.get(&character.id).and_then(|overlaps| overlaps.get(&obstacle));
            Some((obstacle, if is_commanded { Cause::Command } else { *previous? }))
        };
        let colliders = list_solid_obstacles(record, character).filter_map(|collider| {
            let overlap = get_cause(Obstacle::Collider(collider.id), character.is_placed || collider.is_placed)?;
            // A command takes effect at some instant of the tick, so either pose of a mover counts.
            let instants = if overlap.1 == Cause::Command { START..=END } else { START..=START };
            let mut depths = instants.map(|instant| collider.compute_depth(capsule, instant));
            depths.any(|depth| depth > RESIDUAL_PENETRATION).then_some(overlap)
        });
        let characters = record.characters.iter().filter_map(|other| {
            let overlap = get_cause(Obstacle::Character(other.id), character.is_placed || other.is_placed)?;
            character.is_within(other, -RESIDUAL_PENETRATION, START).then_some(overlap)
        });
        colliders.chain(characters).collect()
    }
}

/// The colliders that `character` must stay out of.
fn list_solid_obstacles<'a>(
    record: &'a TickRecord,
    character: &'a CharacterRecord,
) -> impl Iterator<Item = &'a ColliderRecord> {
    record.list_obstacles(character).filter(|collider| !collider.surface.one_way)
}

/// The working state for one tick.
struct TickCheck<'a> {
    record: &'a TickRecord,
    initial: BTreeMap<CharacterId, Overlaps>,
    crush_detector: CrushDetector<'a>,
    notified: &'a BTreeSet<CharacterId>,
    violations: Vec<Violation>,
}

impl<'a> TickCheck<'a> {
    fn report(&mut self, kind: ViolationKind, character: &CharacterRecord, obstacle: Obstacle) -> Cause {
        let (tick, is_depenetrating) = (self.record.tick, self.is_depenetrating(character));
        self.violations.push(Violation { kind, tick, character: character.id, obstacle, is_depenetrating });
        Cause::Violation
    }

    /// True if `character` begins the tick inside a collider.
    fn is_depenetrating(&self, character: &CharacterRecord) -> bool {
        self.initial[&character.id].keys().any(|obstacle| obstacle.collider().is_some())
    }

    /// Returns the colliders that `character` overlaps at the end of the tick.
    fn check_colliders(&mut self, character: &'a CharacterRecord) -> Overlaps {
        let (mut overlaps, violation_count) = (Overlaps::new(), self.violations.len());
        for collider in list_solid_obstacles(self.record, character) {
            let obstacle = Obstacle::Collider(collider.id);
            let depth = collider.compute_depth(&character.capsules[END], END);
            let Some(cause) = self.find_collider_cause(character, collider, depth) else { continue };
            // Even an overlap that ends within the tick raises an event, unless a mover took it away.
            let is_stationary_overlap = || {
                !self.record.has_mover_within(character, 0.0)
                    && collider.compute_depth(&character.capsules[START], START) > MAX_PENETRATION
            };
            let is_new_crush = cause == Cause::Crush && !self.initial[&character.id].contains_key(&obstacle);
            let needs_event = depth > MAX_PENETRATION || is_new_crush || is_stationary_overlap();
            let is_event_missing = cause != Cause::Violation && needs_event && !self.notified.contains(&character.id);
            let cause =
                if is_event_missing { self.report(ViolationKind::MissingEvent, character, obstacle) } else { cause };
            if depth > RESIDUAL_PENETRATION {
                overlaps.insert(obstacle, cause);
            }
        }
        if self.violations.len() == violation_count {
            self.check_event_cause(character);
        }
        overlaps
    }

    /// An event is evidence of an overlap during the tick, even if none is left at its end.
    fn check_event_cause(&mut self, character: &'a CharacterRecord) {
        let collider = self.record.list_events(character.id).find_map(|kind| match kind {
            EventKind::Crushed { mover } => Some(mover),
            EventKind::Overlapping { obstacle } => obstacle.collider(),
            _ => None,
        });
        if let Some(id) = collider
            && !self.is_depenetrating(character)
            && !self.crush_detector.is_crushed(character)
        {
            self.report(ViolationKind::SpuriousEvent, character, Obstacle::Collider(id));
        }
    }

    /// Why `character` was in `collider` or crossed it during the tick, if it did. `depth` is the final penetration.
    fn find_collider_cause(
        &mut self,
        character: &'a CharacterRecord,
        collider: &ColliderRecord,
        depth: f64,
    ) -> Option<Cause> {
        let (obstacle, is_depenetrating) = (Obstacle::Collider(collider.id), self.is_depenetrating(character));
        let initial_cause = self.initial[&character.id].get(&obstacle).copied();
        if initial_cause.is_some_and(|cause| cause != Cause::Recovery) {
            return initial_cause;
        }
        let has_crossed = has_tunnelled(self.record, character, collider, is_depenetrating);
        if !has_crossed && (initial_cause.is_some() || depth <= MAX_PENETRATION) {
            return initial_cause;
        }
        let has_motion = self.record.colliders.iter().any(ColliderRecord::has_moved);
        let has_short_escape =
            |overlaps| find_escape_distance(self.record, character, overlaps, START).is_some_and(|it| it <= MAX_DETOUR);
        Some(if collider.is_mover && has_motion && self.crush_detector.is_crushed(character) {
            Cause::Crush
        } else if is_depenetrating && !(has_crossed && has_short_escape(&self.initial[&character.id])) {
            Cause::Recovery
        } else {
            self.report(
                if has_crossed { ViolationKind::Tunnelling } else { ViolationKind::Overlap },
                character,
                obstacle,
            )
        })
    }

    /// Returns the characters that `character` overlaps at the end of the tick.
    fn check_characters(&mut self, character: &'a CharacterRecord) -> Overlaps {
        let mut overlaps = Overlaps::new();
        for other in self.record.characters.iter().filter(|it| character.is_within(it, -RESIDUAL_PENETRATION, END)) {
            let (pair, obstacle) = ([character, other], Obstacle::Character(other.id));
            let is_deep = character.is_within(other, -MAX_PENETRATION, END);
            let cause = match self.initial[&character.id].get(&obstacle) {
                Some(&cause) => Some(cause),
                None if is_deep => self.find_character_cause(pair),
                None => continue,
            };
            let has_event = !is_deep || pair.iter().any(|it| self.notified.contains(&it.id));
            let verdict = match cause {
                None => Err(ViolationKind::Overlap),
                Some(cause) if cause == Cause::Violation || has_event => Ok(cause),
                Some(_) => Err(ViolationKind::MissingEvent),
            };
            // Both characters reach the same verdict, and the one with the lower id reports it.
            let cause = verdict.unwrap_or_else(|kind| {
                if character.id < other.id { self.report(kind, character, obstacle) } else { Cause::Violation }
            });
            overlaps.insert(obstacle, cause);
        }
        overlaps
    }

    /// The allowed cause of a new overlap between the two characters of `pair`, if there is one.
    fn find_character_cause(&mut self, pair: [&'a CharacterRecord; 2]) -> Option<Cause> {
        let is_pile = pair.iter().all(|it| !self.initial[&it.id].is_empty());
        if is_pile || pair.iter().any(|it| self.is_depenetrating(it)) {
            return Some(Cause::Recovery);
        }
        let is_crushed =
            |it: &'a CharacterRecord| self.record.has_crushed_event(it.id) && self.crush_detector.is_crushed(it);
        pair.into_iter().any(is_crushed).then_some(Cause::Crush)
    }

    /// Returns the new value of `recovery_ticks`. `overlaps` are those at the end of the tick.
    fn check_recovery(&mut self, character: &CharacterRecord, overlaps: &Overlaps, recovery_ticks: u32) -> u32 {
        let Some(&obstacle) = overlaps.keys().next() else { return 0 };
        // What becomes of a character that stays crushed is up to the game.
        let is_still_crushed = self.record.has_crushed_event(character.id)
            && (overlaps.values().any(|&cause| cause == Cause::Crush) || self.count_contacts(character) > 1);
        if character.is_placed
            || is_still_crushed
            || find_escape_distance(self.record, character, overlaps, END).is_none()
        {
            return 0;
        }
        if recovery_ticks == get_recovery_timeout(self.record.tick_rate) {
            self.report(ViolationKind::RecoveryTimeout, character, obstacle);
        }
        recovery_ticks + 1
    }

    /// The number of colliders and characters that `character` touches or overlaps at the end of the tick.
    fn count_contacts(&self, character: &CharacterRecord) -> usize {
        let (capsule, distance) = (&character.capsules[END], 2.0 * character.skin());
        self.record.list_obstacles(character).filter(|it| it.compute_gap(capsule, END) < distance).count()
            + self.record.characters.iter().filter(|other| character.is_within(other, distance, END)).count()
    }
}
