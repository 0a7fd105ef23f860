//! Why a level was refused.

use super::{ColliderId, ShapeId};
use crate::codec::DecodeError;
use crate::limits::{MAX_WAYPOINTS, OutOfRange};
use crate::shape::ShapeError;

/// Why a level, or a part of one, was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum LevelError {
    #[error(transparent)]
    Shape(#[from] ShapeError),
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
    #[error("there is no shape {}", .0.0)]
    UnknownShape(ShapeId),
    #[error("`volume` needs a shape with an interior, not a mesh or a heightfield; use its convex hull")]
    HollowVolume,
    #[error("there is no {0:?}")]
    UnknownCollider(ColliderId),
    #[error("{0:?} is listed twice among the colliders that entities own")]
    RepeatedOwner(ColliderId),
    #[error("the level has more than {limit} {what}")]
    TooMany { what: &'static str, limit: usize },
    #[error("the path has more than {MAX_WAYPOINTS} waypoints")]
    TooManyWaypoints,
    #[error("the path loops, so its last waypoint must be the collider's own pose")]
    OpenPath,
    #[error(transparent)]
    Decode(#[from] DecodeError),
}
