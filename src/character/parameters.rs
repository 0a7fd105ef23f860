//! Body settings converted for the solver.

use super::body::Body;
use super::settings::{BodySettings, Foot, SlopeSpeed, SteepSlopes};
use crate::collision::tolerance::{CULL_MARGIN, MAX_SUBSTEPS, SLOPE_TOLERANCE};
use crate::math::{Aabb, Angle, I64Vec3, METRE, UNIT, UpAxis, scale};

/// The most that a reach box extends for travel, and again for climbing. It keeps neighbours within 8 km of each other.
const MAX_REACH: i64 = 1100 * METRE;
/// A push may need three planes to reach a corner, whatever `slide_budget` is.
const MIN_FORCED_SLIDE_BUDGET: u16 = 4;

/// Validated [`BodySettings`] as raw lengths, with derived values precomputed.
#[derive(Clone, Copy, Debug)]
pub struct BodyParameters {
    pub radius: i64,
    pub skin: i64,
    /// `radius + skin`: the distance that the capsule's segment keeps from every surface.
    pub clearance: i64,
    pub step_height: i64,
    pub snap_distance: i64,
    /// A normal whose cosine with up is at least this is walkable.
    pub min_walkable_cosine: i64,
    pub holds_steep_slopes: bool,
    pub keeps_surface_speed: bool,
    pub has_flat_foot: bool,
    pub stops_at_ledges: bool,
    pub slide_budget: u16,
    min_move_distance: i64,
    pub mask: u32,
    /// The radius of the sphere that searches for the top of a step.
    pub probe_radius: i64,
    /// A ledge narrower than this in front of a wall, such as a skirting board, is not a step.
    pub min_tread_depth: i64,
    /// The capsule rolls over a lower edge without a step-up, so such an edge is not reported as a step.
    pub min_step_rise: i64,
    /// The tangent of the slope limit, rounded up to a positive integer.
    max_gradient: i64,
}

impl BodyParameters {
    /// The clearance that depenetration accepts where the whole skin does not fit.
    pub fn min_clearance(&self) -> i64 {
        self.radius + self.skin / 8
    }

    /// The same parameters, for sweeps that keep `clearance` from every surface.
    pub fn with_clearance(&self, clearance: i64) -> Self {
        Self { clearance, ..*self }
    }

    /// The same parameters, for a move that the body does not choose: it crosses ledges, and has enough slides.
    pub fn for_forced_move(&self) -> Self {
        Self { stops_at_ledges: false, slide_budget: self.slide_budget.max(MIN_FORCED_SLIDE_BUDGET), ..*self }
    }

    pub fn new(settings: &BodySettings) -> Self {
        let (radius, skin) = (settings.radius.to_bits(), settings.skin.to_bits());
        let (sine, cosine) = Angle::from_degrees(settings.slope_limit).sin_cos_fractions();
        Self {
            radius,
            skin,
            clearance: radius + skin,
            step_height: settings.step_height.to_bits(),
            snap_distance: settings.snap_distance.to_bits(),
            min_walkable_cosine: cosine - SLOPE_TOLERANCE,
            holds_steep_slopes: settings.steep_slopes == SteepSlopes::Hold,
            keeps_surface_speed: settings.slope_speed == SlopeSpeed::AlongSurface,
            has_flat_foot: settings.foot == Foot::Flat,
            stops_at_ledges: !settings.walk_off_ledges,
            slide_budget: settings.slide_budget,
            min_move_distance: settings.min_move_distance.to_bits(),
            mask: settings.mask,
            probe_radius: (radius / 64).max(METRE / 1000),
            min_tread_depth: radius / 5,
            min_step_rise: scale(radius + skin, UNIT - cosine).max(skin),
            max_gradient: ((sine + cosine - SLOPE_TOLERANCE) / cosine).max(1),
        }
    }

    /// `displacement`, or zero if it is shorter than `min_move_distance`.
    pub fn apply_min_move_distance(&self, displacement: I64Vec3) -> I64Vec3 {
        if displacement.length_squared() < self.min_move_distance.pow(2) as u64 { I64Vec3::ZERO } else { displacement }
    }

    /// The box that `body` is confined to while it grows to at most `height` and moves by at most `distance`. Characters
    /// whose reach boxes do not overlap can ignore each other.
    #[inline]
    pub fn compute_reach(&self, body: &Body, height: i64, distance: i64) -> Aabb {
        // Slipping past a steep face may lengthen a move by a quarter. Steps, slopes and snapping add only height.
        let travel = (distance + distance / 4 + self.skin + CULL_MARGIN).min(MAX_REACH);
        let substep_count = if distance <= self.radius { 1 } else { (distance / self.radius + 1).min(MAX_SUBSTEPS) };
        let climb = self.step_height.max(self.snap_distance) * substep_count + travel * self.max_gradient;
        let segment = Body { height: body.height.max(height as i32), ..*body }.segment(self.radius);
        let vertical_margins = UpAxis::new(body.up).with_length(climb.min(MAX_REACH)).map(i64::abs);
        segment.aabb(self.clearance + travel).expanded_by(vertical_margins)
    }
}
