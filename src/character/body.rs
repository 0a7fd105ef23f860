//! The state of one capsule that persists from one move to the next.

use super::settings::BodySettings;
use crate::collision::{Capsule, Segment};
use crate::level::ColliderId;
use crate::limits::{MAX_HEIGHT, OutOfRange, WORLD_EXTENT, check, check_each};
use crate::math::{Direction, I64Vec3, Scalar, Vec3, cold_path};
use crate::world::{CharacterId, Obstacle};
use core::ops::BitOr;
use serde::{Deserialize, Serialize};

/// Whether a surface supports a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Footing {
    /// On walkable ground, on the edge of a step, or wedged between faces.
    Grounded,
    /// Against a face that is too steep to stand on.
    Sliding,
    /// Touching nothing below.
    Airborne,
}

impl Footing {
    /// `grounded`, `sliding` or `airborne`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Grounded => "grounded",
            Self::Sliding => "sliding",
            Self::Airborne => "airborne",
        }
    }
}

/// Which parts of a body a move touched.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Flags(pub(crate) u8);

impl Flags {
    /// No contact.
    pub const NONE: Self = Self(0);
    /// A wall, or a face too steep to walk on.
    pub const SIDES: Self = Self(1);
    /// A ceiling.
    pub const UP: Self = Self(2);
    /// The ground.
    pub const DOWN: Self = Self(4);

    /// The bit mask: 1 for sides, 2 for up and 4 for down.
    pub const fn bits(self) -> u8 {
        self.0
    }

    /// Whether all of `other` are set.
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }
}

impl BitOr for Flags {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// A refinement of [`Footing`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "u8", try_from = "u8")]
pub enum GroundState {
    Airborne,
    Sliding,
    /// On walkable ground, or wedged.
    Standing,
    /// On the edge or the bevel of a step, whose normal is too steep to walk along.
    Perched,
    /// On a steep face, with [`SteepSlopes::Hold`](crate::SteepSlopes::Hold).
    Holding,
}

impl GroundState {
    #[inline(always)]
    pub fn footing(self) -> Footing {
        match self {
            Self::Airborne => Footing::Airborne,
            Self::Sliding => Footing::Sliding,
            Self::Standing | Self::Perched | Self::Holding => Footing::Grounded,
        }
    }
}

/// Whether a body is known to be clear of other geometry. Every state but `Clear` triggers depenetration.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "u8", try_from = "u8")]
pub enum PenetrationState {
    /// At least the skin away from every surface.
    #[default]
    Clear,
    /// Its surroundings changed, or a surface is inside its skin.
    Unchecked,
    /// Just spawned or teleported, so finding ground raises no `Landed` event.
    Placed,
    /// Inside other geometry. The `Overlapping` event has been raised.
    Overlapping,
}

/// Stores a small enum in one byte, where bincode would take four.
macro_rules! impl_byte_conversions {
    ($name:ident: $($variant:ident),+) => {
        impl From<$name> for u8 {
            fn from(value: $name) -> u8 {
                value as u8
            }
        }

        impl TryFrom<u8> for $name {
            type Error = &'static str;

            fn try_from(byte: u8) -> Result<Self, Self::Error> {
                [$(Self::$variant),+].into_iter().find(|&value| value as u8 == byte).ok_or(concat!("invalid ", stringify!($name), " discriminant"))
            }
        }
    };
}

impl_byte_conversions!(GroundState: Airborne, Sliding, Standing, Perched, Holding);
impl_byte_conversions!(PenetrationState: Clear, Unchecked, Placed, Overlapping);

/// The contact that a body stands or slides on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ground {
    pub state: GroundState,
    pub normal: Direction,
    pub obstacle: Obstacle,
    /// Whether the contact is on an edge or a vertex.
    pub is_on_edge: bool,
}

impl Ground {
    /// Standing on a face with `normal`.
    #[inline(always)]
    pub fn on_face(normal: Direction, obstacle: Obstacle) -> Self {
        Self { state: GroundState::Standing, normal, obstacle, is_on_edge: false }
    }
}

/// A capsule that a [`Controller`](crate::Controller) moves. It is all of the controller's state: save it to roll back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Body {
    pub(crate) position: I64Vec3,
    pub(crate) up: Direction,
    pub(crate) height: i32,
    pub(crate) ground_normal: Direction,
    /// The ground's `CharacterId` if `on_character`, and otherwise its `ColliderId`. Zero while airborne.
    pub(crate) ground_id: u32,
    pub(crate) on_character: bool,
    /// Whether the ground contact is on an edge or a vertex, so that `ground_normal` is not a face's.
    pub(crate) is_on_edge: bool,
    pub(crate) ground_state: GroundState,
    pub(crate) flags: Flags,
    pub(crate) penetration: PenetrationState,
}

/// Rounding in a move may leave a body up to this far beyond the edge of the world.
const MAX_OVERSHOOT: Scalar = Scalar::ONE;
/// The greatest absolute coordinate of a body's position.
pub(super) const MAX_COORDINATE: i64 = WORLD_EXTENT.to_bits() + MAX_OVERSHOOT.to_bits();

/// The ground of a body that is declared grounded or detached, until it probes. No collider can have this id.
const UNKNOWN_GROUND: Obstacle = Obstacle::Collider(ColliderId(u32::MAX >> 1));

impl Body {
    /// A body of full height with its feet at `position`. Its first move depenetrates it and finds the ground.
    ///
    /// A controller refuses to move a body whose position or height is out of range.
    pub fn new(position: Vec3, up: Direction, settings: &BodySettings) -> Self {
        Self {
            position: position.into(),
            up,
            height: settings.height.to_bits().clamp(i32::MIN.into(), i32::MAX.into()) as i32,
            ground_normal: up,
            ground_id: 0,
            on_character: false,
            is_on_edge: false,
            ground_state: GroundState::Airborne,
            flags: Flags::NONE,
            penetration: PenetrationState::Placed,
        }
    }

    /// The feet: the lowest point of the capsule along `up`.
    #[inline]
    pub fn position(&self) -> Vec3 {
        self.position.into()
    }

    /// The direction of the capsule's axis.
    pub fn up(&self) -> Direction {
        self.up
    }

    /// The capsule's current height, in metres.
    pub fn height(&self) -> Scalar {
        Scalar::from_bits(self.height.into())
    }

    /// The capsule, given the `radius` from the body's settings.
    pub fn capsule(&self, radius: Scalar) -> Capsule {
        Capsule { position: self.position(), up: self.up, radius, height: self.height() }
    }

    /// Whether a surface supports the body.
    #[inline]
    pub fn footing(&self) -> Footing {
        self.ground_state.footing()
    }

    /// Whether the footing is [`Footing::Grounded`].
    #[inline]
    pub fn is_grounded(&self) -> bool {
        self.footing() == Footing::Grounded
    }

    /// The obstacle that the body stands or slides on. It is `None` from `Action::DeclareGrounded` until the ground has been found.
    #[inline]
    pub fn ground(&self) -> Option<Obstacle> {
        let is_known = self.ground_state != GroundState::Airborne && self.get_obstacle() != UNKNOWN_GROUND;
        if is_known { Some(self.get_obstacle()) } else { None }
    }

    /// The normal of the ground contact, or `up` while airborne.
    pub fn ground_normal(&self) -> Direction {
        self.ground_normal
    }

    /// Which parts of the body had contact in the last move.
    pub fn flags(&self) -> Flags {
        self.flags
    }

    /// Whether the body still overlapped a collider after the last move's depenetration.
    pub fn is_overlapping(&self) -> bool {
        self.penetration == PenetrationState::Overlapping
    }

    /// Puts the feet at `position`, with no sweep. The next move depenetrates the body.
    pub fn teleport(&mut self, position: Vec3) {
        self.position = position.into();
        self.set_ground(None);
        self.penetration = PenetrationState::Placed;
    }

    /// Grounds the body until its next move, which searches for the ground as a walk does.
    pub(crate) fn declare_grounded(&mut self) {
        if !self.is_grounded() {
            self.set_ground(Some(Ground::on_face(self.up, UNKNOWN_GROUND)));
        }
        self.mark_unchecked();
    }

    /// Keeps the footing but discards which obstacle the ground is, so that it carries nothing until it is found again.
    pub(crate) fn detach_from_ground(&mut self) {
        self.set_ground(self.ground_contact().map(|ground| Ground { obstacle: UNKNOWN_GROUND, ..ground }));
        self.mark_unchecked();
    }

    /// Makes the next move begin with depenetration.
    #[inline]
    pub(crate) fn mark_unchecked(&mut self) {
        self.penetration = self.penetration.max(PenetrationState::Unchecked);
    }

    #[inline(always)]
    pub(crate) fn ground_contact(&self) -> Option<Ground> {
        (self.ground_state != GroundState::Airborne).then_some(Ground {
            state: self.ground_state,
            normal: self.ground_normal,
            obstacle: self.get_obstacle(),
            is_on_edge: self.is_on_edge,
        })
    }

    /// The ground, which is meaningless in the air.
    #[inline(always)]
    fn get_obstacle(&self) -> Obstacle {
        let id = self.ground_id;
        if self.on_character { Obstacle::Character(CharacterId(id)) } else { Obstacle::Collider(ColliderId(id)) }
    }

    #[inline(always)]
    pub(crate) fn set_ground(&mut self, ground: Option<Ground>) {
        (self.ground_state, self.ground_normal) =
            ground.map_or((GroundState::Airborne, self.up), |ground| (ground.state, ground.normal));
        self.is_on_edge = ground.is_some_and(|ground| ground.is_on_edge);
        (self.on_character, self.ground_id) = match ground.map(|ground| ground.obstacle) {
            Some(Obstacle::Character(CharacterId(id))) => (true, id),
            Some(Obstacle::Collider(ColliderId(id))) => (false, id),
            None => (false, 0),
        };
    }

    #[inline(always)]
    pub(crate) fn segment(&self, radius: i64) -> Segment {
        Segment::from_feet(self.position, self.up, radius, self.height.into())
    }

    pub(crate) fn validate(&self) -> Result<(), OutOfRange> {
        check_each("position", self.position(), Scalar::from_bits(MAX_COORDINATE))?;
        check("height", self.height(), Scalar::ZERO, MAX_HEIGHT)
    }

    /// Sweeps stop at the edge of the world, but depenetration is not swept.
    #[inline(always)]
    pub(crate) fn clamp_to_world(&mut self) {
        if self.position.is_within(WORLD_EXTENT.to_bits()) {
            return;
        }
        cold_path();
        let clamped = self.position.map(|coordinate| coordinate.clamp(-MAX_COORDINATE, MAX_COORDINATE));
        if core::mem::replace(&mut self.position, clamped) != clamped {
            self.mark_unchecked();
        }
    }
}
