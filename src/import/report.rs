//! What an import has to tell the level's author.

use super::vector::{cross, length, sub};
use super::{Part, Place};
use crate::math::{Bounds, Scalar, Vec3};
use crate::{Form, Shape};
use alloc::string::String;

/// What a file held, before anything was dropped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// Triangles of meshes, patches and heightmaps. A face of n corners is n − 2, and every instance counts.
    pub triangles: usize,
    /// Solid brushes. In a baked level, solid hulls.
    pub brushes: usize,
    /// Trigger brushes and shapes. In a baked level, sensors.
    pub sensors: usize,
    /// Heightmap samples.
    pub samples: usize,
}

impl Counts {
    pub(super) fn of(parts: &[Part]) -> Self {
        let mut counts = Self::default();
        for part in parts {
            let (triangles, samples) = match part.shape.form() {
                Form::Heightfield(field) => {
                    (2 * (field.columns() - 1) * (field.rows() - 1), field.columns() * field.rows())
                }
                form => (form.triangle_count(), 0),
            };
            counts.triangles = counts.triangles.saturating_add(triangles);
            counts.samples = counts.samples.saturating_add(samples);
            counts.sensors += usize::from(part.surface.sensor);
            let hull_count = if part.surface.is_solid() { part.shape.form().hull_count() } else { 0 };
            counts.brushes = counts.brushes.saturating_add(hull_count);
        }
        counts
    }
}

/// What a file held that is in no part.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Dropped {
    /// Triangles with no area.
    pub degenerate_triangles: usize,
    /// Triangles with the same corners as an earlier one of their part.
    pub repeated_triangles: usize,
    /// OBJ `p` and `l` statements, and glTF primitives of points or lines, or with no positions.
    pub points_and_lines: usize,
    /// OBJ free-form curves and surfaces.
    pub curves: usize,
    /// Brushes and patches that do not affect a player, such as hints, origins and illusions.
    pub non_solid_brushes: usize,
    /// Brushes with no volume.
    pub degenerate_brushes: usize,
    /// Brushes and patches in a layer that is omitted from export, or of an entity that the game mode excludes.
    pub omitted_brushes: usize,
    /// glTF nodes whose mesh is only drawn, because the file marks other geometry for collision.
    pub visual_meshes: usize,
}

impl Dropped {
    /// Each count that is not zero, with a label for it.
    pub fn listed(&self) -> impl Iterator<Item = (&'static str, usize)> + use<> {
        let counts = [
            ("degenerate triangles", self.degenerate_triangles),
            ("repeated triangles", self.repeated_triangles),
            ("points and lines", self.points_and_lines),
            ("free-form curves and surfaces", self.curves),
            ("non-solid brushes", self.non_solid_brushes),
            ("degenerate brushes", self.degenerate_brushes),
            ("omitted brushes", self.omitted_brushes),
            ("visual meshes", self.visual_meshes),
        ];
        counts.into_iter().filter(|&(_, count)| count > 0)
    }

    pub(super) fn count_clean_up(&mut self, shape: &Shape) {
        self.degenerate_triangles += shape.clean_up().degenerate;
        self.repeated_triangles += shape.clean_up().repeated;
    }
}

/// Something that the level's author should check. Where a file has several of one kind, the first is given.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum Warning {
    #[error("the scale looks wrong: the level is only {across:.3} m across; set `scale`")]
    TooSmall { across: Scalar },
    #[error(
        "the scale looks wrong: the level is {across:.0} m across and has few details under {DETAIL} m; \
         set `scale`, to 0.01 if it is in centimetres"
    )]
    TooLarge { across: Scalar },
    #[error("the up axis looks wrong: the floors seem to face Z; export with Y up, or rotate by -90 degrees about X")]
    ZUp,
    #[error("a heightmap has no scale of its own, so `{option}` is taken to be {value}")]
    AssumedSize { option: &'static str, value: f64 },
    #[error("the samples look big-endian; export them little-endian, also called Windows or PC byte order")]
    ByteOrder,
    #[error("{place}: the statement {keyword:?} is unknown, and was skipped")]
    UnknownStatement { place: Place, keyword: String },
    #[error("{0}: the face crosses itself, so its triangles may not cover what was meant")]
    SelfCrossingFace(Place),
    #[error("{0}: the brush has no volume, and was dropped")]
    DegenerateBrush(Place),
    #[error("{0}: the mesh is skinned, and is taken in the default pose of its joints")]
    Skinned(Place),
    #[error("the name {0:?} has lost letters that are not UTF-8; save the file as UTF-8 to keep them")]
    NameEncoding(String),
    #[error(
        "{0}: `spawnflags` exclude its brushes from some game modes, but the brushes of every mode were imported; \
         set `game_mode` to easy, normal, hard or deathmatch"
    )]
    MixedGameModes(Place),
}

/// A level less than this many metres across has no room for a character to walk.
const SMALL: Scalar = Scalar::from_int(2);
/// A level more than this many metres across is suspect, unless it has details of a character's size.
const LARGE: Scalar = Scalar::from_int(500);
/// A triangle with a side shorter than this many metres is a detail.
const DETAIL: f64 = 4.0;
/// Enough triangles to judge by. A baked level may use one mesh a million times.
const SURVEY_TRIANGLES: usize = 1 << 22;

#[derive(Default)]
struct Survey {
    triangles: usize,
    details: usize,
    /// The area seen from along each axis.
    facing: [f64; 3],
}

impl Survey {
    fn add(&mut self, [a, b, c]: [[f64; 3]; 3]) {
        let sides = [sub(b, a), sub(c, b), sub(a, c)];
        self.triangles += 1;
        self.details += usize::from(sides.into_iter().any(|side| length(side) < DETAIL));
        self.facing.iter_mut().zip(cross(sides[0], sides[1])).for_each(|(sum, area)| *sum += area.abs());
    }
}

/// Levels are wider than they are tall, have about as much floor as wall or more, and are built to a character's size.
pub(super) fn judge_proportions(parts: &[Part], bounds: Option<Bounds>) -> impl Iterator<Item = Warning> {
    let mut survey = Survey::default();
    // The other shapes are sized in metres by hand.
    let modelled = |part: &&Part| {
        part.surface.is_solid()
            && matches!(part.shape.form(), Form::Mesh { .. } | Form::Hull { .. } | Form::Compound { .. })
    };
    for Part { shape, pose, .. } in parts.iter().filter(modelled) {
        if survey.triangles < SURVEY_TRIANGLES {
            shape.for_each_triangle(|corners| survey.add(corners.map(|corner| pose.transform_point(corner).to_f64())));
        }
    }
    let size = bounds.map(|bounds| bounds.size());
    let across = size.map_or(SMALL, Vec3::max_abs);
    let [x, y, z] = survey.facing;
    let too_large = across > LARGE && survey.details * 4 < survey.triangles;
    let z_up = size.is_some_and(|size| size.z * 5 < size.x.min(size.y) * 4) && z * 5.0 > x.max(y) * 4.0;
    let verdicts = [
        (across < SMALL, Warning::TooSmall { across }),
        (too_large, Warning::TooLarge { across }),
        (z_up, Warning::ZUp),
    ];
    verdicts.into_iter().filter_map(|(holds, warning)| holds.then_some(warning))
}
