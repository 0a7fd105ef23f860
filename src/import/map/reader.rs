//! Turns the entities of a parsed map into parts, entities and spawn points.

use super::brush::{self, Plane};
use super::class::Role;
use super::contents::{Contents, Liquid, is_ladder};
use super::coordinates::{Orientation, convert_point, read_number, read_vector};
use super::dialect::Dialect;
use super::layers::{Layers, Membership};
use super::parser::{Face, MapEntity, Primitive, parse};
use super::patch;
use crate::declare::Choice;
use crate::import::assembly::Assembly;
use crate::import::error::Fault;
use crate::import::limits::{MAX_BRUSH_FACES, within};
use crate::import::{Cause, GameMode, Part, Place, Warning};
use crate::math::{Bounds, Pose, Scalar, Vec3};
use crate::{Entity, Form, Motion, Shape, ShapeError, SpawnPoint, Volume};
use alloc::collections::BTreeMap;
use alloc::vec::Vec;

/// How far a corner may move to mend an editor's rounding, in metres: about 0.03 mm.
const CORNER_TOLERANCE: f64 = 1.0 / 32768.0;
/// How far the ladder volume of a solid brush extends horizontally beyond it, in metres. It must exceed a character's skin.
const LADDER_MARGIN: Scalar = Scalar::from_ratio(1, 8);

pub fn read(text: &str, game_mode: Option<GameMode>, assembly: &mut Assembly) -> Result<(), Fault> {
    let entities = parse(text)?;
    let mut reader = Reader { dialect: Dialect::detect(text, &entities), game_mode, world_index: None, assembly };
    let layers = Layers::new(&entities);
    for (index, source) in entities.iter().enumerate() {
        let mut read_entity = || reader.read_entity(source, index, &layers.find_membership(source)?);
        read_entity().map_err(|fault| fault.at(Place::Item("entity", index)))?;
    }
    Ok(())
}

/// The kind of collider that a brush becomes. An entity has one collider for each kind among its brushes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Solid,
    PlayerClip,
    Sensor,
    Liquid(Liquid),
    Ladder,
}

impl Kind {
    /// `None` if the brush is no collider.
    fn select(role: Role, contents: Contents, dialect: Dialect) -> Option<Self> {
        match (role, contents) {
            (Role::NonSolid, _) | (_, Contents::Origin) => None,
            (Role::Trigger, _) => Some(Self::Sensor),
            (Role::Ladder, _) => Some(Self::Ladder),
            // Quake's `SV_PointContents` tests only the world, so a liquid texture on a door is decoration.
            (Role::Solid { .. }, Contents::Liquid(_)) if dialect == Dialect::Quake => None,
            (_, Contents::Liquid(liquid)) => Some(Self::Liquid(liquid)),
            (Role::Water, _) => Some(Self::Liquid(Liquid::Water)),
            (Role::WorldGroup { is_solid: false }, _) | (_, Contents::Skip | Contents::Empty) => None,
            (_, Contents::PlayerClip) => Some(Self::PlayerClip),
            (_, Contents::Solid) => Some(Self::Solid),
        }
    }

    fn apply(self, part: &mut Part) {
        match self {
            Self::Solid => {}
            Self::PlayerClip => part.surface.player_clip = true,
            Self::Sensor => part.surface.sensor = true,
            Self::Ladder => part.surface.volume = Some(Volume::Ladder),
            Self::Liquid(liquid) => {
                part.surface.volume = Some(Volume::Water);
                part.other_groups.push(liquid.name().into());
            }
        }
    }
}

/// The colliders of one entity, before they are merged.
#[derive(Default)]
struct Geometry {
    shapes: Vec<(Kind, Shape)>,
    /// The centre of the origin brush.
    pivot: Option<Vec3>,
}

struct Reader<'a> {
    dialect: Dialect,
    game_mode: Option<GameMode>,
    /// The index of `worldspawn` among the imported entities.
    world_index: Option<usize>,
    assembly: &'a mut Assembly,
}

impl Reader<'_> {
    fn read_entity(&mut self, source: &MapEntity<'_>, index: usize, membership: &Membership<'_>) -> Result<(), Fault> {
        let (class, role) = (source.class(), Role::from_class(source.class()));
        let geometry = if membership.is_omitted || (!role.is_world() && self.is_excluded(source, index)?) {
            self.assembly.imported.dropped.omitted_brushes += source.primitives.len();
            // The world's properties apply even if the default layer is omitted.
            if role != Role::World {
                return Ok(());
            }
            Geometry::default()
        } else {
            self.read_geometry(source, role, index)?
        };
        let name = source.get("targetname").or_else(|| source.get("_tb_name")).unwrap_or(class);
        let (entity, origin) = match role {
            Role::WorldGroup { .. } => (self.world_index, Vec3::ZERO),
            _ => self.add_entity(source, geometry.pivot).map(|(index, origin)| (Some(index), origin))?,
        };
        match role {
            Role::World => self.world_index = entity,
            Role::PlayerStart { is_at_feet } => self.add_spawn_point(source, name, is_at_feet)?,
            _ => {}
        }

        let is_mover = matches!(role, Role::Solid { is_mover } if is_mover || geometry.pivot.is_some());
        let motion = if is_mover { Motion::Driven } else { Motion::Fixed };
        let mut shapes_by_kind = BTreeMap::<_, Vec<_>>::new();
        let create_part = |kind: Kind, shape, pose| {
            let mut part = Part { pose, entity, motion: motion.clone(), ..Part::new(name, class, shape) };
            kind.apply(&mut part);
            part.other_groups.extend(membership.container_names.iter().map(|&name| name.into()));
            part
        };
        for (kind, shape) in geometry.shapes {
            if role.is_world() {
                self.assembly.add_part(create_part(kind, shape, Pose::default()))?;
            } else {
                shapes_by_kind.entry(kind).or_default().push((shape, Pose::default()));
            }
        }
        for (kind, shapes) in shapes_by_kind {
            let shape = self.assembly.build_union(shapes, origin)?;
            self.assembly.add_part(create_part(kind, shape, Pose::at(origin)))?;
        }
        Ok(())
    }

    /// Whether `spawnflags` exclude the entity from the selected mode. With no mode it is kept, with a warning if it has
    /// geometry that some mode excludes.
    fn is_excluded(&mut self, source: &MapEntity<'_>, index: usize) -> Result<bool, Cause> {
        let spawn_flags = read_number(source, "spawnflags")?.unwrap_or(0.0) as u32;
        let is_excluded_in = |mode: &GameMode| self.dialect.is_excluded(spawn_flags, *mode);
        if let Some(mode) = &self.game_mode {
            return Ok(is_excluded_in(mode));
        }
        if !source.primitives.is_empty() && GameMode::VARIANTS.iter().any(is_excluded_in) {
            self.assembly.warn(Warning::MixedGameModes(Place::Item("entity", index)));
        }
        Ok(false)
    }

    /// Returns the entity's index and its origin.
    fn add_entity(&mut self, source: &MapEntity<'_>, pivot: Option<Vec3>) -> Result<(usize, Vec3), Cause> {
        let origin = convert_point(read_vector(source, "origin")?.unwrap_or_default(), self.assembly.scale)?;
        let pose = Pose::new(pivot.unwrap_or(origin), Orientation::read(source)?.to_rotation());
        let name = source.get("targetname").unwrap_or_default().into();
        let mut entity = Entity { name, ..Entity::new(source.class(), pose) };
        // TrenchBroom's keys and the texture paths describe the author's editor and disk, not the level.
        for (key, value) in &source.properties {
            if !key.starts_with("_tb_") && !key.eq_ignore_ascii_case("wad") {
                self.assembly.set_property(&mut entity, key, value)?;
            }
        }
        Ok((self.assembly.add_entity(entity)?, pose.position))
    }

    fn add_spawn_point(&mut self, source: &MapEntity<'_>, name: &str, is_at_feet: bool) -> Result<(), Cause> {
        let [x, y, z] = read_vector(source, "origin")?.unwrap_or_default();
        let origin_height = if is_at_feet { 0.0 } else { self.dialect.player_origin_height() };
        let position = convert_point([x, y, z - origin_height], self.assembly.scale)?;
        self.assembly.add_spawn_point(SpawnPoint { name: name.into(), position, yaw: Orientation::read(source)?.yaw })
    }

    fn read_geometry(&mut self, source: &MapEntity<'_>, role: Role, entity: usize) -> Result<Geometry, Fault> {
        let mut geometry = Geometry::default();
        for (brush, primitive) in source.primitives.iter().enumerate() {
            let place = Place::Brush { entity, brush };
            self.read_primitive(primitive, role, place, &mut geometry).map_err(|cause| cause.at(place))?;
        }
        Ok(geometry)
    }

    fn read_primitive(
        &mut self,
        primitive: &Primitive<'_>,
        role: Role,
        place: Place,
        geometry: &mut Geometry,
    ) -> Result<(), Cause> {
        let contents = Contents::of(primitive);
        let kind = Kind::select(role, contents, self.dialect);
        let faces = match (primitive, kind) {
            (Primitive::Brush(faces), _) => faces,
            (Primitive::Patch(patch), Some(kind @ (Kind::Solid | Kind::PlayerClip | Kind::Sensor))) => {
                let mesh = patch::tessellate(patch, self.assembly)?;
                geometry.shapes.extend(self.assembly.build_mesh(mesh)?.map(|shape| (kind, shape)));
                return Ok(());
            }
            // A patch has no interior, so it cannot be a volume.
            (Primitive::Patch(_), _) => {
                self.assembly.imported.dropped.non_solid_brushes += 1;
                return Ok(());
            }
        };
        if contents == Contents::Origin && !role.is_world() {
            let bounds = self.build_hull(faces, place)?.as_ref().map(Shape::bounds);
            geometry.pivot = bounds.map(|Bounds { min, max }| (min + max) / 2).or(geometry.pivot);
        }
        let imported = &mut self.assembly.imported;
        match kind {
            None => imported.dropped.non_solid_brushes += 1,
            Some(Kind::Solid | Kind::PlayerClip) => imported.counts.brushes += 1,
            Some(Kind::Sensor) => imported.counts.sensors += 1,
            Some(Kind::Liquid(_) | Kind::Ladder) => {}
        }
        // Mist can be a ladder too, so a brush that is no collider may still give a volume.
        let has_ladder = kind != Some(Kind::Ladder) && role != Role::NonSolid && is_ladder(primitive, self.dialect);
        if (kind.is_some() || has_ladder)
            && let Some(hull) = self.build_hull(faces, place)?
        {
            let ladder = has_ladder.then(|| expand_horizontally(&hull)).transpose()?;
            geometry.shapes.extend([kind.zip(Some(hull)), Some(Kind::Ladder).zip(ladder)].into_iter().flatten());
        }
        Ok(())
    }

    /// `None` if the brush has no volume.
    fn build_hull(&mut self, faces: &[Face<'_>], place: Place) -> Result<Option<Shape>, Cause> {
        let scale = self.assembly.scale;
        within(faces.len(), MAX_BRUSH_FACES, "faces on one brush")?;
        faces.iter().flat_map(|face| face.points).try_for_each(|point| convert_point(point, scale).map(drop))?;
        // Like Quake's compilers, skip a face whose points are collinear. If the brush needed it, it is open.
        let planes: Vec<Plane> = faces.iter().filter_map(|face| Plane::through(face.points)).collect();
        let corners = brush::corners(&planes, CORNER_TOLERANCE / scale, &mut self.assembly.steps)?;
        match Shape::hull(corners.into_iter().map(|corner| convert_point(corner, scale)).collect::<Result<_, _>>()?) {
            Err(ShapeError::FlatHull) => {
                self.assembly.imported.dropped.degenerate_brushes += 1;
                self.assembly.warn(Warning::DegenerateBrush(place));
                Ok(None)
            }
            hull => Ok(Some(hull?)),
        }
    }
}

/// The Minkowski sum of `hull` and a horizontal square that extends [`LADDER_MARGIN`] along each axis.
fn expand_horizontally(hull: &Shape) -> Result<Shape, ShapeError> {
    let Form::Hull { points } = hull.form() else { unreachable!("a brush is a hull") };
    let offsets = [(-1, -1), (-1, 1), (1, -1), (1, 1)].map(|(x, z)| Vec3::from_ints(x, 0, z) * LADDER_MARGIN);
    Shape::hull(points.iter().flat_map(|&point| offsets.map(|offset| point + offset)).collect())
}
