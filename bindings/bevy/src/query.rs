//! Reading the simulation from a system.

use crate::character::Character;
use crate::index::EntityIndex;
use crate::simulation::ActiveSimulation;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::{Ray3d, Vec3};
use surefoot::math::{NotRepresentable, Scalar};
use surefoot::{Event, Filter, Hit, Obstacle, Simulation};

/// A [`Hit`], and the entity that was hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EntityHit {
    /// `None` if no entity shows the obstacle.
    pub entity: Option<Entity>,
    /// The exact result.
    pub hit: Hit,
}

/// Reads characters, and casts rays and shapes, at the current tick. A system that has it is skipped until the simulation
/// has started.
#[derive(SystemParam)]
pub struct SurefootQuery<'w, 's> {
    active: If<Res<'w, ActiveSimulation>>,
    index: Res<'w, EntityIndex>,
    characters: Query<'w, 's, &'static Character>,
}

impl SurefootQuery<'_, '_> {
    /// The simulation, for probes, reports and the state.
    pub fn simulation(&self) -> &Simulation {
        &self.active.simulation
    }

    /// Every query in fixed point, for rules that roll back. [`Self::find_entity`] identifies what they hit.
    pub fn world(&self) -> surefoot::World<'_> {
        self.simulation().world()
    }

    /// The events of the last tick. They are saved and restored with the state, so rules that roll back can read them.
    pub fn events(&self) -> &[Event] {
        &self.active.events
    }

    /// The exact position, velocity, ground and mode of the character of `entity`.
    pub fn get_character(&self, entity: Entity) -> Option<&surefoot::Character> {
        self.simulation().state().character(self.characters.get(entity).ok()?.id)
    }

    /// The entity of a collider or a character.
    pub fn find_entity(&self, obstacle: Obstacle) -> Option<Entity> {
        self.index.find(obstacle)
    }

    /// The first obstacle that `ray` hits within `max_distance`.
    ///
    /// # Errors
    ///
    /// If an argument is not finite, or is beyond Surefoot's limits.
    pub fn cast_ray(&self, ray: Ray3d, max_distance: f32, filter: Filter<'_>) -> Result<Option<EntityHit>> {
        let (origin, direction) = (ray.origin.try_into()?, ray.direction.as_vec3().try_into()?);
        let hit = self.world().with_filter(filter).cast_ray(origin, direction, convert_length(max_distance)?)?;
        Ok(hit.map(|hit| self.identify(hit)))
    }

    /// The first obstacle that a sphere hits as it moves from `centre` by `displacement`, as for a camera.
    ///
    /// # Errors
    ///
    /// If an argument is not finite, or is beyond Surefoot's limits.
    pub fn cast_sphere(
        &self,
        centre: Vec3,
        radius: f32,
        displacement: Vec3,
        filter: Filter<'_>,
    ) -> Result<Option<EntityHit>> {
        let sphere = surefoot::Capsule::sphere(centre.try_into()?, convert_length(radius)?);
        let hit = self.world().with_filter(filter).sweep(&sphere, displacement.try_into()?)?;
        Ok(hit.map(|hit| self.identify(hit)))
    }

    /// Every obstacle that a sphere overlaps, deepest first.
    ///
    /// # Errors
    ///
    /// If an argument is not finite, or is beyond Surefoot's limits.
    pub fn overlap_sphere(&self, centre: Vec3, radius: f32, filter: Filter<'_>) -> Result<Vec<EntityHit>> {
        let sphere = surefoot::Capsule::sphere(centre.try_into()?, convert_length(radius)?);
        Ok(self.world().with_filter(filter).overlaps(&sphere)?.into_iter().map(|hit| self.identify(hit)).collect())
    }

    fn identify(&self, hit: Hit) -> EntityHit {
        EntityHit { entity: self.find_entity(hit.obstacle), hit }
    }
}

fn convert_length(length: f32) -> Result<Scalar, NotRepresentable> {
    Scalar::from_f64(length.into()).ok_or(NotRepresentable)
}
