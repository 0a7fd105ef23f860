//! The ray cast against a convex hull.

use crate::collision::narrow_phase::distance::hull::compute_separation;
use crate::collision::narrow_phase::face::projects_onto_face;
use crate::collision::narrow_phase::highest_face::climb_to_highest_face;
use crate::collision::tolerance::{CONTACT_EPSILON, MAX_NEWTON_ITERATIONS};
use crate::collision::{Impact, Segment, Separation, Sweep};
use crate::math::{Direction, I64Vec3, UNIT, UNIT_BITS, ratio};
use crate::shape::{FaceIndex, Hull};

pub fn cast_ray(hull: &Hull, centre: I64Vec3, start: I64Vec3, motion: I64Vec3) -> Option<Impact> {
    match hull.face_index.as_ref().and_then(|index| search_for_entry(hull, index, start - centre, motion)) {
        Some(entry) => entry.map(|(fraction, normal)| Impact::from_ray_hit(fraction, normal, start, motion)),
        None => clip_by_all_faces(hull, centre, start, motion),
    }
}

/// Advances the ray to a plane that it is outside until it is within that plane's face, which gives the fraction and the
/// normal of a hit, or it stays outside one, which is a miss. Returns `None` if neither happens.
fn search_for_entry(
    hull: &Hull,
    index: &FaceIndex,
    start: I64Vec3,
    motion: I64Vec3,
) -> Option<Option<(i64, Direction)>> {
    let (mut point, mut previous) = (start, None);
    for _ in 0..MAX_NEWTON_ITERATIONS {
        let (face, current_height) = climb_to_highest_face(hull, index, &Segment::from_point(point), previous);
        let (height, approach) = (face.normal.project(start) - face.distance, -face.normal.project(motion));
        if current_height > 0 && height > approach {
            return Some(None);
        } else if current_height <= 0 || height <= 0 {
            return None;
        }
        let fraction = ratio(height, approach);
        (point, previous) = (start + motion.scaled(fraction), Some(face));
        if projects_onto_face(hull.edges(face), point) {
            return Some(Some((fraction, face.normal)));
        }
    }
    None
}

/// Clips the ray by each face plane in turn (Haines, "Fast Ray-Convex Polyhedron Intersection", Graphics Gems II,
/// 1991).
fn clip_by_all_faces(hull: &Hull, centre: I64Vec3, start: I64Vec3, motion: I64Vec3) -> Option<Impact> {
    let (mut entry, mut exit_fraction) = (None::<(i64, Direction, usize)>, UNIT);
    for (face_index, face) in hull.faces.iter().enumerate() {
        let height = face.normal.project(start - centre) - face.distance;
        let approach = -face.normal.project(motion);
        // Most planes have the remaining interval well behind them, and are skipped without a division.
        let entry_fraction = entry.map_or(0, |(fraction, ..)| fraction);
        if height - ((approach * entry_fraction).min(approach * exit_fraction) >> UNIT_BITS) < -CONTACT_EPSILON {
            continue;
        }
        let (starts_outside, ends_outside) = (height > 0, height - approach > 0);
        match (starts_outside, ends_outside) {
            (true, true) => return None,
            (true, false) => entry = entry.max(Some((ratio(height, approach), face.normal, face_index))),
            // Without the epsilon, the exit could precede the entry where the hull is thinner than the rounding error.
            (false, true) => exit_fraction = exit_fraction.min(ratio(height - CONTACT_EPSILON, approach)),
            (false, false) => {}
        }
    }
    let impact = match entry {
        Some((fraction, normal, _)) => {
            (fraction <= exit_fraction).then(|| Impact::from_ray_hit(fraction, normal, start, motion))?
        }
        None => Impact::from_ray_inside(start, motion),
    };
    // The rounded planes of a very acute edge intersect far outside the hull. From there, the ray advances by distance.
    let is_on_face = entry
        .is_some_and(|(.., face_index)| projects_onto_face(hull.edges(&hull.faces[face_index]), impact.point - centre));
    if is_on_face || compute_separation(hull, centre, &Segment::from_point(impact.point)).distance <= CONTACT_EPSILON {
        return Some(impact);
    }
    let ray = Sweep::new(Segment::from_point(start), 0, motion);
    ray.advance_conservatively(impact.fraction, UNIT, &mut None, Separation::normal_baseline, |segment| {
        compute_separation(hull, centre, segment)
    })
}
