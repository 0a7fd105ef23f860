//! The shape cast and the penetration of a box against a polytope, and the ray cast against a box.

use super::contact::{clip_segment, compute_contact};
use super::polytope::{Plane, Polytope};
use crate::collision::tolerance::{CREASE_COSINE, PLANE_TOLERANCE, SLOP};
use crate::collision::{CuboidGeometry, Impact, Segment, Separation, Sweep};
use crate::math::{Direction, I64Vec3, ratio, scale};

/// The normal of each candidate separating plane, and the gap from that plane to `cuboid`. The polytope's faces are first.
fn iter_gaps(polytope: &impl Polytope, cuboid: &CuboidGeometry) -> impl Iterator<Item = (Direction, i64)> {
    let centre = cuboid.centre - polytope.origin();
    let cuboid_faces = cuboid.axes.into_iter().flat_map(|axis| polytope.compute_slab(axis));
    let edge_pairs = cuboid.axes.into_iter().flat_map(|axis| polytope.silhouette_planes(axis));
    let measure_gap = move |plane: Plane| plane.compute_height(centre) - cuboid.compute_extent(plane.normal);
    polytope.faces().chain(cuboid_faces).chain(edge_pairs).map(move |plane| (plane.normal, measure_gap(plane)))
}

/// The shortest translation that moves `cuboid` out of `polytope`, or `None` if a plane separates them by more than
/// `max_distance`, which must not be positive.
pub fn compute_cuboid_separation(
    polytope: &impl Polytope,
    cuboid: &CuboidGeometry,
    max_distance: i64,
) -> Option<Separation> {
    debug_assert!(max_distance <= 0, "a positive gap from a plane is only a lower bound on the distance");
    let (mut normal, mut distance) = (Direction::Y, i64::MIN);
    for candidate in iter_gaps(polytope, cuboid) {
        if candidate.1 > max_distance {
            return None;
        } else if candidate.1 > distance {
            (normal, distance) = candidate;
        }
    }
    let touching = cuboid.translated(normal.with_length(-distance));
    Some(Separation { distance, ..compute_contact(polytope, &touching, normal) })
}

/// The crossing of a plane that the box starts outside.
#[derive(Clone, Copy)]
struct Entry {
    fraction: i64,
    normal: Direction,
    /// The gap at `fraction`.
    gap: i64,
    /// True if a plane with a distinct normal is crossed at the same fraction, so that the box meets only an edge.
    is_tied: bool,
}

/// The first contact of `cuboid` as it moves by `motion`, if it is no later than the fraction `limit`. The tolerances are
/// those of a capsule's sweep, so a box that slides along a plane hits neither that plane nor a coplanar primitive.
pub fn cast_cuboid(polytope: &impl Polytope, cuboid: &CuboidGeometry, motion: I64Vec3, limit: i64) -> Option<Impact> {
    let sweep = Sweep::new(Segment::from_point(cuboid.centre), 0, motion);
    let (mut latest_entry, mut exit_fraction) = (None::<Entry>, i64::MAX);
    for (normal, gap) in iter_gaps(polytope, cuboid) {
        let approach = -normal.project(motion);
        if gap > -PLANE_TOLERANCE {
            let fraction = sweep.intersect_plane(0, gap, approach).filter(|&fraction| fraction <= limit)?;
            match &mut latest_entry {
                Some(latest) if fraction <= latest.fraction => {
                    latest.is_tied |= fraction == latest.fraction && normal.cosine(latest.normal) < CREASE_COSINE;
                }
                _ => {
                    latest_entry =
                        Some(Entry { fraction, normal, gap: gap - scale(approach, fraction), is_tied: false })
                }
            }
        } else if gap - approach > -SLOP {
            exit_fraction = exit_fraction.min(ratio(gap + SLOP, approach));
        }
    }
    let Some(Entry { fraction, normal, gap, is_tied }) = latest_entry else {
        let deepest = compute_cuboid_separation(polytope, cuboid, 0)?;
        let fraction = sweep.intersect_plane(0, deepest.distance, -deepest.normal.project(motion))?;
        return Some(Impact::new(fraction, deepest.distance, deepest));
    };
    (fraction < exit_fraction).then(|| {
        let contact = compute_contact(polytope, &cuboid.translated(motion.scaled(fraction)), normal);
        Impact::new(fraction, gap, Separation { on_edge: contact.on_edge || is_tied, ..contact })
    })
}

/// The first intersection of the ray from `start` to `start + motion` with `cuboid`.
pub fn cast_ray(cuboid: &CuboidGeometry, start: I64Vec3, motion: I64Vec3) -> Option<Impact> {
    let clipped = clip_segment(cuboid.faces(), start - cuboid.centre, motion)?;
    Some(match clipped.entry_normal {
        Some(normal) => Impact::from_ray_hit(clipped.entry, normal, start, motion),
        None => Impact::from_ray_inside(start, motion),
    })
}
