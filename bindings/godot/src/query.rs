//! `SurefootQuery` and `SurefootHit`.

use crate::convert::{ToFixed, ToFloat};
use crate::error::ScriptResult;
use crate::math::{SurefootVector, read_vector, wrap_vector};
use crate::runtime::Context;
use godot::prelude::*;
use std::rc::Rc;
use surefoot::limits::OutOfRange;
use surefoot::math::{Direction, Scalar, Vec3};
use surefoot::{Capsule, CharacterId, ColliderId, Filter, Hit, Obstacle, OrientedBox, World};

/// A surface that a query or a move touched.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct SurefootHit {
    /// The node that was hit, or `null` if it has none.
    #[var(no_set)]
    collider: Option<Gd<Node3D>>,
    /// The id of the collider that was hit, or −1 for a character.
    #[var(no_set)]
    collider_id: i64,
    /// The id of the character that was hit, or −1 for a collider.
    #[var(no_set)]
    character_id: i64,
    /// The `SurefootSurface.tag` of the collider, or the tag of the character's hitbox, or −1 for a character's capsule.
    #[var(no_set)]
    tag: i64,
    /// The contact point on what was hit.
    #[var(no_set)]
    position: Vector3,
    /// The direction from what was hit towards the query's shape.
    #[var(no_set)]
    normal: Vector3,
    /// The exact distance travelled, or the gap, which for an overlap is minus its depth.
    #[var(no_set)]
    distance: f64,
    exact_position: Vec3,
    exact_normal: Vec3,
}

#[godot_api]
impl SurefootHit {
    /// `position` in fixed point, for rules.
    #[func]
    fn get_exact_position(&self) -> Gd<SurefootVector> {
        wrap_vector(self.exact_position)
    }

    /// `normal` in fixed point, for rules.
    #[func]
    fn get_exact_normal(&self) -> Gd<SurefootVector> {
        wrap_vector(self.exact_normal)
    }
}

/// The fields that hits, contacts and probes have in common.
pub struct HitData {
    obstacle: Obstacle,
    hitbox: Option<u32>,
    point: Vec3,
    normal: Direction,
    distance: Scalar,
}

impl From<Hit> for HitData {
    fn from(Hit { obstacle, hitbox, point, normal, distance, .. }: Hit) -> Self {
        Self { obstacle, hitbox, point, normal, distance }
    }
}

impl HitData {
    pub fn new(obstacle: Obstacle, point: Vec3, normal: Direction, distance: Scalar) -> Self {
        Self { obstacle, hitbox: None, point, normal, distance }
    }

    /// Wraps the hit for a script.
    pub fn wrap(self, context: &Context) -> Gd<SurefootHit> {
        let Self { obstacle, hitbox, point, normal, distance } = self;
        let read_tag = |id| context.read_simulation(|simulation| Some(simulation.world().surface(id)?.tag))?;
        Gd::from_object(SurefootHit {
            collider: context.find_node(obstacle),
            collider_id: obstacle.collider().map_or(-1, |id| id.0.into()),
            character_id: obstacle.character().map_or(-1, |id| id.0.into()),
            tag: obstacle.collider().map_or(hitbox, read_tag).map_or(-1, i64::from),
            position: point.to_float(),
            normal: normal.to_float(),
            distance: distance.to_f64(),
            exact_position: point,
            exact_normal: normal.to_vec3(),
        })
    }
}

/// Casts rays and shapes in a world's current tick.
///
/// Get one from `create_query()` on a world or a character, and reuse it. A point or a motion is a `Vector3` or a
/// `SurefootVector`. A cast that hits nothing returns `null`.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct SurefootQuery {
    context: Rc<Context>,
    /// Only what is on one of these layers is hit.
    #[var]
    pub collision_mask: u32,
    /// Whether areas and volumes are hit.
    #[var]
    collide_with_areas: bool,
    /// Whether characters are hit.
    #[var]
    collide_with_characters: bool,
    /// Whether a character that has hitboxes is hit on those, instead of on its capsule.
    #[var]
    pub use_hitboxes: bool,
    /// Whether shapes hit `player_clip` surfaces. Rays never do.
    #[var]
    collide_with_player_clip: bool,
    excluded_colliders: Vec<ColliderId>,
    excluded_characters: Vec<CharacterId>,
}

impl SurefootQuery {
    /// A query with the default filter, which excludes `character`.
    pub fn new(context: Rc<Context>, character: Option<CharacterId>) -> Self {
        let filter = Filter::default();
        Self {
            context,
            collision_mask: filter.mask,
            collide_with_areas: filter.sensors,
            collide_with_characters: filter.characters,
            use_hitboxes: filter.hitboxes,
            collide_with_player_clip: filter.player_clip,
            excluded_colliders: Vec::new(),
            excluded_characters: character.into_iter().collect(),
        }
    }

    fn run<T>(&self, query: impl FnOnce(World<'_>) -> Result<T, OutOfRange>) -> ScriptResult<T> {
        let filter = Filter {
            mask: self.collision_mask,
            sensors: self.collide_with_areas,
            player_clip: self.collide_with_player_clip,
            characters: self.collide_with_characters,
            hitboxes: self.use_hitboxes,
            skip_colliders: &self.excluded_colliders,
            skip_characters: &self.excluded_characters,
        };
        self.context.require_simulation(|simulation| Ok(query(simulation.world().with_filter(filter))?))
    }

    pub fn find_first(
        &self,
        query: impl FnOnce(World<'_>) -> Result<Option<Hit>, OutOfRange>,
    ) -> ScriptResult<Option<Gd<SurefootHit>>> {
        Ok(self.run(query)?.map(|hit| HitData::from(hit).wrap(&self.context)))
    }

    fn find_all(
        &self,
        query: impl FnOnce(World<'_>) -> Result<Vec<Hit>, OutOfRange>,
    ) -> ScriptResult<Array<Gd<SurefootHit>>> {
        Ok(self.run(query)?.into_iter().map(|hit| HitData::from(hit).wrap(&self.context)).collect())
    }
}

fn read_capsule(feet: &Variant, radius: f64, height: f64) -> ScriptResult<Capsule> {
    Ok(Capsule::upright(read_vector(feet)?, radius.to_fixed()?, height.to_fixed()?))
}

fn read_box(transform: Transform3D, size: Vector3) -> ScriptResult<OrientedBox> {
    Ok(OrientedBox { pose: transform.to_fixed()?, size: size.to_fixed()? })
}

#[godot_api]
impl SurefootQuery {
    /// Makes later queries ignore the character with `id`.
    #[func]
    fn exclude_character(&mut self, id: u32) {
        self.excluded_characters.push(CharacterId(id));
    }

    /// Makes later queries ignore the collider with `id`.
    #[func]
    fn exclude_collider(&mut self, id: u32) {
        self.excluded_colliders.push(ColliderId(id));
    }

    /// The first hit on the segment between the points `from` and `to`.
    #[func]
    fn intersect_ray(&self, from: Variant, to: Variant) -> ScriptResult<Option<Gd<SurefootHit>>> {
        let origin = read_vector(&from)?;
        let offset = read_vector(&to)? - origin;
        self.find_first(|world| {
            offset.direction().map_or(Ok(None), |direction| world.cast_ray(origin, direction, offset.length()))
        })
    }

    /// The first hit of an upright capsule whose lowest point moves from `feet` by `motion`. A `height` of 0 is a sphere.
    #[func]
    fn cast_capsule(
        &self,
        feet: Variant,
        radius: f64,
        height: f64,
        motion: Variant,
    ) -> ScriptResult<Option<Gd<SurefootHit>>> {
        let (capsule, motion) = (read_capsule(&feet, radius, height)?, read_vector(&motion)?);
        self.find_first(|world| world.sweep(&capsule, motion))
    }

    /// The first hit of a box that moves from `transform` by `motion`.
    #[func]
    fn cast_box(
        &self,
        transform: Transform3D,
        size: Vector3,
        motion: Variant,
    ) -> ScriptResult<Option<Gd<SurefootHit>>> {
        let (oriented_box, motion) = (read_box(transform, size)?, read_vector(&motion)?);
        self.find_first(|world| world.sweep_box(&oriented_box, motion))
    }

    /// Everything that an upright capsule overlaps, deepest first.
    #[func]
    fn intersect_capsule(&self, feet: Variant, radius: f64, height: f64) -> ScriptResult<Array<Gd<SurefootHit>>> {
        let capsule = read_capsule(&feet, radius, height)?;
        self.find_all(|world| world.overlaps(&capsule))
    }

    /// Everything that a box overlaps, deepest first.
    #[func]
    fn intersect_box(&self, transform: Transform3D, size: Vector3) -> ScriptResult<Array<Gd<SurefootHit>>> {
        let oriented_box = read_box(transform, size)?;
        self.find_all(|world| world.overlaps_box(&oriented_box))
    }

    /// The closest surface within `max_distance` of `point`.
    #[func]
    fn find_closest_point(&self, point: Variant, max_distance: f64) -> ScriptResult<Option<Gd<SurefootHit>>> {
        let (point, max_distance) = (read_vector(&point)?, max_distance.to_fixed()?);
        self.find_first(|world| world.closest_point(point, max_distance))
    }
}
