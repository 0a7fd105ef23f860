//! The shape cast against a convex hull.

use super::{PlaneSource, SeparatingPlane, Sweep};
use crate::collision::narrow_phase::distance::hull::compute_separation;
use crate::collision::narrow_phase::face::OrientedFace;
use crate::collision::narrow_phase::highest_face::climb_to_highest_face;
use crate::collision::tolerance::{MAX_NEWTON_ITERATIONS, MAX_SWEEP_LENGTH, PLANE_TOLERANCE};
use crate::collision::{Impact, Separation};
use crate::math::{I64Vec3, scale};
use crate::shape::{FaceIndex, Hull, HullFace};

/// The capsule must cross every face plane that it starts outside. The latest crossing is a lower bound on the contact.
#[inline(never)]
pub fn cast_capsule(
    hull: &Hull,
    centre: I64Vec3,
    sweep: &Sweep,
    limit: i64,
    separating_plane: &mut Option<SeparatingPlane>,
) -> Option<Impact> {
    if let Some(index) = &hull.face_index {
        return cast_by_search(hull, index, centre, sweep, limit, separating_plane);
    }
    let segment = sweep.segment.translated(-centre);
    let mut latest_entry: Option<(i64, &HullFace)> = None;
    for face in &hull.faces {
        let start_height = face.normal.project(segment.start) - face.distance;
        if start_height - sweep.radius <= -PLANE_TOLERANCE {
            continue;
        }
        let gap = start_height + face.normal.project(segment.span).min(0) - sweep.radius;
        if gap <= -PLANE_TOLERANCE {
            continue;
        }
        let fraction =
            sweep.intersect_plane(0, gap, -face.normal.project(sweep.motion)).filter(|&fraction| fraction <= limit);
        if latest_entry.is_none_or(|(latest, _)| fraction.is_none_or(|fraction| fraction > latest)) {
            *separating_plane = Some(SeparatingPlane { normal: face.normal, gap, source: PlaneSource::Face });
            latest_entry = Some((fraction?, face));
        }
    }
    cast_from_entry(hull, centre, sweep, latest_entry, limit, separating_plane)
}

/// As [`cast_capsule`], but tests only the planes that a local search finds.
#[inline(never)]
fn cast_by_search(
    hull: &Hull,
    index: &FaceIndex,
    centre: I64Vec3,
    sweep: &Sweep,
    limit: i64,
    separating_plane: &mut Option<SeparatingPlane>,
) -> Option<Impact> {
    let mut find_impact = || {
        let mut latest_entry: Option<(i64, &HullFace)> = None;
        for _ in 0..MAX_NEWTON_ITERATIONS {
            let (fraction, previous) = latest_entry.map_or((0, None), |(fraction, face)| (fraction, Some(face)));
            let (face, height) =
                climb_to_highest_face(hull, index, &sweep.segment_at(fraction).translated(-centre), previous);
            let (gap, approach) = (height - sweep.radius, -face.normal.project(sweep.motion));
            if gap <= -PLANE_TOLERANCE {
                break;
            }
            let initial_gap = gap + scale(approach, fraction);
            *separating_plane =
                Some(SeparatingPlane { normal: face.normal, gap: initial_gap, source: PlaneSource::Face });
            let next_fraction = sweep.intersect_plane(fraction, gap, approach).filter(|&next| next <= limit)?;
            latest_entry = Some((next_fraction, face));
            if next_fraction == fraction {
                break;
            }
        }
        cast_from_entry(hull, centre, sweep, latest_entry, limit, separating_plane)
    };
    let impact = find_impact();
    // A later search may not test this plane, so a cache must not assume that it tolerates any penetration.
    if let Some(plane) = separating_plane.as_mut().filter(|plane| plane.source == PlaneSource::Face) {
        plane.source = PlaneSource::ClosestPoint(MAX_SWEEP_LENGTH);
    }
    impact
}

/// Completes a cast that cannot hit before `latest_entry`: the fraction at which it reaches the plane of a face.
#[inline(always)]
fn cast_from_entry(
    hull: &Hull,
    centre: I64Vec3,
    sweep: &Sweep,
    latest_entry: Option<(i64, &HullFace)>,
    limit: i64,
    separating_plane: &mut Option<SeparatingPlane>,
) -> Option<Impact> {
    // If the crossing is within its face, it is the contact.
    if let Some((fraction, face)) = latest_entry {
        let approach = -face.normal.project(sweep.motion);
        let face = OrientedFace::from_hull_face(hull, face, &sweep.segment.translated(-centre));
        if let Some(impact) = face.find_interior_impact(sweep, centre, fraction, approach) {
            return Some(impact);
        }
    }
    let start = latest_entry.map_or(0, |(fraction, _)| fraction);
    cast_iteratively(hull, centre, sweep, start, limit, separating_plane)
}

#[inline(never)]
fn cast_iteratively(
    hull: &Hull,
    centre: I64Vec3,
    sweep: &Sweep,
    start: i64,
    limit: i64,
    separating_plane: &mut Option<SeparatingPlane>,
) -> Option<Impact> {
    sweep.advance_conservatively(
        start,
        limit,
        separating_plane,
        Separation::normal_baseline,
        #[inline(always)]
        |segment| compute_separation(hull, centre, segment),
    )
}
