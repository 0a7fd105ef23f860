//! Putting a level together.

use crate::buffer::{fill_text, list, optional_text, text};
use crate::level::{SfLevel, SfSurface, surface_or_default};
use crate::rotation::SfPose;
use crate::scalar::{SfAngle, SfScalar, scalar};
use crate::status::{
    Choice, Error, Result, SfStatus, answer, check_flags, create, destroy, find_choice, guard, read_flag,
};
use crate::vector::SfVec3;
use std::ffi::c_char;
use std::mem::MaybeUninit;
use surefoot::math::{Angle, Vec3};
use surefoot::{
    Collider, ColliderId, Entity, Heightfield, LevelBuilder, Motion, Shape, ShapeId, SpawnPoint, Waypoint, import,
};

/// A level that is being built. Each part is checked as it is added, and one that is refused changes nothing.
#[derive(Default)]
pub struct SfBuilder {
    level: LevelBuilder,
    warnings: String,
}

/// Whether and how a collider moves.
#[repr(u32)]
#[derive(Clone, Copy)]
#[allow(dead_code, reason = "the caller makes them")]
pub enum SfMotion {
    /// It stays where it is.
    Fixed,
    /// It moves at `velocity` and turns at `spin` for ever.
    Constant,
    /// It goes through its `waypoints`, and round again. The last must be its own pose.
    Waypoints,
    /// A command sets its pose.
    Driven,
}

unsafe impl Choice for SfMotion {
    const LAST: u32 = Self::Driven as u32;
}

/// One leg of a looping path.
#[repr(C)]
pub struct SfWaypoint {
    /// Where the leg ends.
    pub pose: SfPose,
    /// How long it takes.
    pub seconds: SfScalar,
}

/// In `SfCollider.flags`: it starts switched off.
pub const SF_COLLIDER_OFF: u32 = 1;

/// A shape at a place. With all but `shape` zero, it is fixed and solid, at the origin.
#[repr(C)]
pub struct SfCollider {
    /// What it is made of. Colliders may share a shape.
    pub shape: u32,
    /// `SF_COLLIDER_OFF`, or zero.
    pub flags: u32,
    /// Where it is, or where a mover starts.
    pub pose: SfPose,
    /// In m/s.
    pub velocity: SfVec3,
    /// A rotation vector in degrees a second.
    pub spin: SfVec3,
    /// Which of `velocity`, `spin` and `waypoints` count.
    pub motion: MaybeUninit<SfMotion>,
    pub waypoint_count: u32,
    pub waypoints: *const SfWaypoint,
    /// NULL for the default.
    pub surface: *const SfSurface,
    /// NULL for none.
    pub name: *const c_char,
}

/// In `SfHeightfield.flags`: it is a thin surface with room beneath it.
pub const SF_HEIGHTFIELD_SHEET: u32 = 1;

/// A grid of heights.
#[repr(C)]
pub struct SfHeightfield {
    /// The distance between samples along X.
    pub cell_size_x: SfScalar,
    /// The distance between samples along Z.
    pub cell_size_z: SfScalar,
    /// Samples along X.
    pub columns: u32,
    /// Columns times rows.
    pub height_count: u32,
    /// `SF_HEIGHTFIELD_SHEET`, or zero.
    pub flags: u32,
    /// How many cells are cut out.
    pub hole_count: u32,
    /// Row by row.
    pub heights: *const SfScalar,
    /// Two numbers for each hole: the column and the row of its first sample.
    pub holes: *const u32,
}

/// How to read a level file. Zero is the default of each. They are doubles so that 0.01 is not rounded twice.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SfImportOptions {
    /// Metres to one of the file's units.
    pub scale: f64,
    /// The distance between a heightmap's samples along X.
    pub cell_size_x: f64,
    /// The distance between a heightmap's samples along Z.
    pub cell_size_z: f64,
    /// The height of full white in a heightmap.
    pub max_height: f64,
    /// The samples in each row of a raw heightmap.
    pub columns: u32,
    /// The most triangles to accept.
    pub max_triangles: u32,
    /// The mode whose entities to import from a `.map`: "easy", "normal", "hard" or "deathmatch". NULL imports them all.
    pub game_mode: *const c_char,
    /// 1 if every mesh of a glTF collides, even if the file marks its collision geometry.
    pub all_meshes: u32,
}

fn given<T: Default + PartialEq>(value: T) -> Option<T> {
    (value != T::default()).then_some(value)
}

unsafe fn vectors(name: &'static str, items: *const SfVec3, count: u32) -> Result<Vec<Vec3>> {
    Ok(unsafe { list(name, items, count) }?.iter().map(|item| item.get()).collect())
}

fn add_shape(
    builder: Option<&mut SfBuilder>,
    out: Option<&mut MaybeUninit<u32>>,
    shape: impl FnOnce() -> Result<Shape>,
) -> SfStatus {
    answer(out, || Ok(need!(builder).level.add_shape(shape()?)?.0))
}

/// An empty level.
#[unsafe(no_mangle)]
pub extern "C" fn sf_builder_new(out: Option<&mut MaybeUninit<*mut SfBuilder>>) -> SfStatus {
    create(out, || Ok(SfBuilder::default()))
}

/// Frees a builder.
#[unsafe(no_mangle)]
pub extern "C" fn sf_builder_free(builder: Option<Box<SfBuilder>>) {
    destroy(builder);
}

/// Adds the shape of a centred box with these full edge lengths, and gives its id.
#[unsafe(no_mangle)]
pub extern "C" fn sf_builder_add_box(
    builder: Option<&mut SfBuilder>,
    size: SfVec3,
    out: Option<&mut MaybeUninit<u32>>,
) -> SfStatus {
    add_shape(builder, out, || Ok(Shape::cuboid(size.get())?))
}

/// Adds the shape of a centred sphere, and gives its id.
#[unsafe(no_mangle)]
pub extern "C" fn sf_builder_add_sphere(
    builder: Option<&mut SfBuilder>,
    radius: SfScalar,
    out: Option<&mut MaybeUninit<u32>>,
) -> SfStatus {
    add_shape(builder, out, || Ok(Shape::sphere(scalar(radius))?))
}

/// Adds the shape of a centred capsule along Y, whose height includes the caps, and gives its id.
#[unsafe(no_mangle)]
pub extern "C" fn sf_builder_add_capsule(
    builder: Option<&mut SfBuilder>,
    radius: SfScalar,
    height: SfScalar,
    out: Option<&mut MaybeUninit<u32>>,
) -> SfStatus {
    add_shape(builder, out, || Ok(Shape::capsule(scalar(radius), scalar(height))?))
}

/// Adds the shape of a centred cylinder along Y, and gives its id.
#[unsafe(no_mangle)]
pub extern "C" fn sf_builder_add_cylinder(
    builder: Option<&mut SfBuilder>,
    radius: SfScalar,
    height: SfScalar,
    out: Option<&mut MaybeUninit<u32>>,
) -> SfStatus {
    add_shape(builder, out, || Ok(Shape::cylinder(scalar(radius), scalar(height))?))
}

/// Adds the shape of the convex hull of points, and gives its id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_builder_add_hull(
    builder: Option<&mut SfBuilder>,
    points: *const SfVec3,
    point_count: u32,
    out: Option<&mut MaybeUninit<u32>>,
) -> SfStatus {
    add_shape(builder, out, || Ok(Shape::hull(unsafe { vectors("points", points, point_count) }?)?))
}

/// Adds the shape of a union of convex hulls, and gives its id. Each hull takes the next `point_counts[i]` of `points`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_builder_add_compound(
    builder: Option<&mut SfBuilder>,
    points: *const SfVec3,
    point_count: u32,
    point_counts: *const u32,
    hull_count: u32,
    out: Option<&mut MaybeUninit<u32>>,
) -> SfStatus {
    add_shape(builder, out, || {
        let counts = unsafe { list("point_counts", point_counts, hull_count) }?;
        if counts.iter().map(|&count| u64::from(count)).sum::<u64>() != u64::from(point_count) {
            return Err(Error::Malformed { field: "point_count", expected: "the sum of `point_counts`" });
        }
        let mut points = unsafe { vectors("points", points, point_count) }?.into_iter();
        Ok(Shape::compound(counts.iter().map(|&count| points.by_ref().take(count as usize).collect()).collect())?)
    })
}

/// Adds the shape of a mesh, with three indices for each triangle, and gives its id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_builder_add_mesh(
    builder: Option<&mut SfBuilder>,
    vertices: *const SfVec3,
    vertex_count: u32,
    indices: *const u32,
    index_count: u32,
    out: Option<&mut MaybeUninit<u32>>,
) -> SfStatus {
    add_shape(builder, out, || {
        let (triangles, []) = unsafe { list("indices", indices, index_count) }?.as_chunks() else {
            return Err(Error::Malformed { field: "index_count", expected: "a multiple of three" });
        };
        Ok(Shape::mesh(unsafe { vectors("vertices", vertices, vertex_count) }?, triangles.to_vec())?)
    })
}

/// Adds the shape of a heightfield, and gives its id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_builder_add_heightfield(
    builder: Option<&mut SfBuilder>,
    field: Option<&SfHeightfield>,
    out: Option<&mut MaybeUninit<u32>>,
) -> SfStatus {
    add_shape(builder, out, || {
        let field = need!(field);
        check_flags("flags", field.flags, SF_HEIGHTFIELD_SHEET)?;
        let heights = unsafe { list("heights", field.heights, field.height_count) }?;
        let heights: Vec<_> = heights.iter().copied().map(scalar).collect();
        let holes = unsafe { list("holes", field.holes.cast::<[u32; 2]>(), field.hole_count) }?;
        let solid =
            Heightfield::new(field.columns as usize, [field.cell_size_x, field.cell_size_z].map(scalar), &heights)?
                .with_holes(holes.iter().map(|cell| cell.map(|index| index as usize)))?;
        Ok(Shape::heightfield(if field.flags == 0 { solid } else { solid.into_sheet() }))
    })
}

/// Adds a collider, and gives its id. Ids count up from zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_builder_add_collider(
    builder: Option<&mut SfBuilder>,
    collider: Option<&SfCollider>,
    out: Option<&mut MaybeUninit<u32>>,
) -> SfStatus {
    answer(out, || {
        let collider = need!(collider);
        check_flags("flags", collider.flags, SF_COLLIDER_OFF)?;
        let motion = match SfMotion::checked("motion", collider.motion)? {
            SfMotion::Fixed => Motion::Fixed,
            SfMotion::Constant => Motion::Constant { velocity: collider.velocity.get(), spin: collider.spin.get() },
            SfMotion::Waypoints => {
                let path = unsafe { list("waypoints", collider.waypoints, collider.waypoint_count) }?;
                let leg = |leg: &SfWaypoint| Ok(Waypoint { pose: leg.pose.get()?, seconds: scalar(leg.seconds) });
                Motion::Waypoints(path.iter().map(leg).collect::<Result<_>>()?)
            }
            SfMotion::Driven => Motion::Driven,
        };
        let collider = Collider {
            shape: ShapeId(collider.shape),
            pose: collider.pose.get()?,
            motion,
            surface: unsafe { surface_or_default(collider.surface) }?,
            enabled: collider.flags == 0,
            name: unsafe { optional_text("name", collider.name) }?.unwrap_or_default().into(),
        };
        Ok(need!(builder).level.add_collider(collider)?.0)
    })
}

/// Marks a place for a player to start. `name` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_builder_add_spawn_point(
    builder: Option<&mut SfBuilder>,
    name: *const c_char,
    position: SfVec3,
    yaw: SfAngle,
) -> SfStatus {
    guard(|| {
        let name = unsafe { optional_text("name", name) }?.unwrap_or_default().into();
        let point = SpawnPoint { name, position: position.get(), yaw: Angle::from_bits(yaw) };
        Ok(need!(builder).level.add_spawn_point(point)?)
    })
}

/// An entity to add to a level.
#[repr(C)]
pub struct SfNewEntity {
    pub pose: SfPose,
    /// Its type. NULL for none.
    pub class_name: *const c_char,
    /// NULL for none.
    pub name: *const c_char,
    /// Two texts for each property: its key and its value.
    pub properties: *const *const c_char,
    /// The ids of the colliders that it owns.
    pub colliders: *const u32,
    pub property_count: u32,
    pub collider_count: u32,
}

unsafe fn read_collider_ids(colliders: *const u32, count: u32) -> Result<Vec<ColliderId>> {
    Ok(unsafe { list("colliders", colliders, count) }?.iter().copied().map(ColliderId).collect())
}

/// Adds an entity. Its colliders must have been added, and must not belong to another entity.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_builder_add_entity(
    builder: Option<&mut SfBuilder>,
    entity: Option<&SfNewEntity>,
) -> SfStatus {
    guard(|| unsafe {
        let given = need!(entity);
        let mut entity =
            Entity::new(optional_text("class_name", given.class_name)?.unwrap_or_default(), given.pose.get()?);
        entity.name = optional_text("name", given.name)?.unwrap_or_default().into();
        entity.colliders = read_collider_ids(given.colliders, given.collider_count)?;
        for &[key, value] in list("properties", given.properties.cast::<[*const c_char; 2]>(), given.property_count)? {
            entity.properties.insert(text("properties", key)?.into(), text("properties", value)?.into());
        }
        Ok(need!(builder).level.add_entity(entity)?)
    })
}

/// Adds colliders to the group of this name, which `sf_level_find` then lists.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_builder_add_to_group(
    builder: Option<&mut SfBuilder>,
    name: *const c_char,
    colliders: *const u32,
    collider_count: u32,
) -> SfStatus {
    guard(|| unsafe {
        Ok(need!(builder).level.add_to_group(text("name", name)?, &read_collider_ids(colliders, collider_count)?)?)
    })
}

/// Adds all of an OBJ, glTF, Quake map, heightmap or baked level, with its origin at `pose`. `options` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_builder_import(
    builder: Option<&mut SfBuilder>,
    path: *const c_char,
    options: Option<&SfImportOptions>,
    pose: SfPose,
) -> SfStatus {
    guard(|| {
        let (builder, path) = (need!(builder), unsafe { text("path", path) }?);
        let options = options.copied().unwrap_or_default();
        let options = import::Options {
            scale: given(options.scale),
            cell_size: given([options.cell_size_x, options.cell_size_z]),
            max_height: given(options.max_height),
            columns: given(options.columns as usize),
            max_triangles: given(options.max_triangles as usize),
            game_mode: unsafe { optional_text("game_mode", options.game_mode) }?
                .map(|name| find_choice("game mode", name))
                .transpose()?,
            all_meshes: read_flag("all_meshes", options.all_meshes)?,
        };
        let imported = import::read_file(path, &options).map_err(Box::new)?;
        let mut level = builder.level.clone();
        imported.add_to(&mut level, pose.get()?)?;
        builder.level = level;
        builder.warnings.extend(imported.warnings().iter().map(|warning| format!("{path}: {warning}\n")));
        Ok(())
    })
}

/// What to check in the imported files, such as a scale or an up axis that looks wrong: a line for each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_builder_warnings(
    builder: Option<&SfBuilder>,
    buffer: *mut c_char,
    capacity: u32,
    size: Option<&mut MaybeUninit<u32>>,
) -> SfStatus {
    guard(|| unsafe { fill_text(buffer, capacity, size, &need!(builder).warnings) })
}

/// Makes a level of what has been added. The builder is still yours to free.
#[unsafe(no_mangle)]
pub extern "C" fn sf_builder_build(
    builder: Option<&SfBuilder>,
    out: Option<&mut MaybeUninit<*mut SfLevel>>,
) -> SfStatus {
    create(out, || Ok(SfLevel(need!(builder).level.clone().build())))
}
