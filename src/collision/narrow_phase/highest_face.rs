//! A local search for the plane of a large hull that a segment is farthest outside.
//!
//! The result is only a local maximum. A query checks that the face decides it, and otherwise tests every face.

use super::face::compute_heights;
use crate::collision::Segment;
use crate::shape::{FaceIndex, Hull, HullFace};

/// The signed distance from the plane of `face` to the nearer end of `segment`, which is relative to the hull's centre.
#[inline(always)]
pub fn compute_min_height(face: &HullFace, segment: &Segment) -> i64 {
    let (start, end) = compute_heights(face, segment);
    start.min(end)
}

/// Climbs from face to adjacent face while the height of `segment` increases, and returns the last face and that height.
/// It starts from `previous` or from the face that `index` suggests, whichever is higher.
#[inline(never)]
pub fn climb_to_highest_face<'a>(
    hull: &'a Hull,
    index: &FaceIndex,
    segment: &Segment,
    previous: Option<&'a HullFace>,
) -> (&'a HullFace, i64) {
    let keep_higher = |best: (&'a HullFace, i64), face: &'a HullFace| {
        let height = compute_min_height(face, segment);
        if height > best.1 { (face, height) } else { best }
    };
    let is_start_nearer = segment.start.length_squared() <= segment.end().length_squared();
    let first = &hull.faces[index.find_face_index(if is_start_nearer { segment.start } else { segment.end() })];
    let mut best = previous.into_iter().fold((first, compute_min_height(first, segment)), keep_higher);
    loop {
        let next = hull.adjacent_faces(best.0).fold(best, keep_higher);
        if next.1 == best.1 {
            return best;
        }
        best = next;
    }
}
