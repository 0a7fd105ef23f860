//! Everything that the solver returns besides the body's new state.

use super::body::Flags;
use super::constraint::ConstraintSource;
use super::hit::{HitTarget, SweepHit};
use super::report::{Contact, Counters, MAX_CONTACTS, Report};
use crate::collision::{Impact, SupportSphere};
use crate::math::{I64Vec3, Scalar, UpAxis, prefetch};
use crate::world::Obstacle;
use alloc::vec::Vec;

/// The transition from airborne or sliding to grounded.
#[derive(Clone, Copy, Debug)]
pub struct Landing {
    pub ground: Obstacle,
    /// The downward speed relative to `ground`.
    pub speed: i64,
}

#[derive(Clone, Copy, Debug)]
pub struct ClimbedStep {
    /// A point on top of the step.
    pub top: I64Vec3,
    /// The height of the top above the previous ground contact.
    pub rise: i64,
}

/// The solver appends to this, so that its buffers are reused from tick to tick.
#[derive(Clone, Debug)]
pub struct MoveResult {
    pub report: Report,
    /// The start of the body's segment at each corner of its path.
    pub waypoints: Vec<I64Vec3>,
    /// The steps that the body began to climb, in order.
    pub steps: Vec<ClimbedStep>,
    pub landing: Option<Landing>,
    /// Whether any surface deflected the move.
    pub was_deflected: bool,
    pub reached_world_edge: bool,
}

/// A position in a [`MoveResult`], to which it can be rolled back when part of a move is discarded.
#[derive(Clone, Copy)]
pub struct Checkpoint {
    contact_count: usize,
    waypoint_count: usize,
    flags: Flags,
    step_count: u32,
    snap_height: i64,
}

impl Default for MoveResult {
    fn default() -> Self {
        Self {
            report: Report::default(),
            waypoints: Vec::with_capacity(MAX_CONTACTS),
            steps: Vec::with_capacity(4),
            landing: None,
            was_deflected: false,
            reached_world_edge: false,
        }
    }
}

impl MoveResult {
    #[inline(always)]
    pub fn clear(&mut self) {
        let report = &mut self.report;
        report.contacts.clear();
        (report.is_truncated, report.flags, report.counters) = (false, Flags::NONE, Counters::default());
        (report.step_rise, report.snap_height) = (None, 0);
        self.waypoints.clear();
        self.steps.clear();
        (self.landing, self.was_deflected, self.reached_world_edge) = (None, false, false);
    }

    #[inline(always)]
    pub fn record_deflection(&mut self) {
        self.was_deflected = true;
        self.report.counters.slides += 1;
    }

    pub fn record_step(&mut self, top: I64Vec3, rise: i64) {
        self.steps.push(ClimbedStep { top, rise });
        (self.report.counters.steps, self.report.step_rise) = (self.steps.len() as u32, Some(rise));
    }

    #[inline(always)]
    pub fn record_world_edge(&mut self, hit: &SweepHit) {
        self.reached_world_edge |= matches!(hit.target, HitTarget::Constraint(ConstraintSource::WorldEdge, _));
    }

    /// Adds the contact for `hit`, if it has an obstacle.
    #[inline(always)]
    pub fn add_hit(&mut self, hit: &SweepHit, side: Flags, closing_speed: i64) {
        if let Some(obstacle) = hit.obstacle() {
            let Impact { point, normal, surface_normal, .. } = hit.impact;
            let (point, closing_speed) = (point.into(), Scalar::from_bits(closing_speed.max(0)));
            self.report.add_contact(Contact { obstacle, point, normal, surface_normal, side, closing_speed });
        }
    }

    /// Adds the ground contact for a face of `obstacle` that supports `sphere`.
    #[inline(always)]
    pub fn add_support(&mut self, obstacle: Obstacle, sphere: &SupportSphere, up: UpAxis) {
        let SupportSphere { centre, radius, normal } = *sphere;
        let point = (centre - if normal == *up { up.with_length(radius) } else { normal.with_length(radius) }).into();
        let (surface_normal, side, closing_speed) = (normal, Flags::DOWN, Scalar::ZERO);
        self.report.add_contact(Contact { obstacle, point, normal, surface_normal, side, closing_speed });
    }

    #[inline(always)]
    pub fn translate_contacts(&mut self, offset: I64Vec3) {
        for contact in &mut self.report.contacts {
            contact.point = (I64Vec3::from(contact.point) + offset).into();
        }
    }

    #[inline(always)]
    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint {
            contact_count: self.report.contacts.len(),
            waypoint_count: self.waypoints.len(),
            flags: self.report.flags,
            step_count: self.report.counters.steps,
            snap_height: self.report.snap_height,
        }
    }

    pub fn roll_back(&mut self, checkpoint: Checkpoint) {
        let Checkpoint { contact_count, waypoint_count, flags, step_count, snap_height } = checkpoint;
        let report = &mut self.report;
        report.contacts.truncate(contact_count);
        report.is_truncated &= contact_count == MAX_CONTACTS;
        (report.flags, report.counters.steps, report.snap_height) = (flags, step_count, snap_height);
        self.steps.truncate(step_count as usize);
        report.step_rise = self.steps.last().map(|step| step.rise);
        self.waypoints.truncate(waypoint_count);
    }

    #[inline]
    pub fn prefetch(&self) {
        prefetch(&self.report.contacts);
        prefetch(&self.waypoints);
    }
}
