//! Builds the level, and starts the simulation.

use crate::asset::LevelAsset;
use crate::character::Character;
use crate::collider::{Collider, ColliderLink};
use crate::simulation::ActiveSimulation;
use crate::spawning::collect_spawn_commands;
use bevy_asset::{Assets, Handle};
use bevy_ecs::prelude::*;
use bevy_transform::helper::TransformHelper;
use std::collections::BTreeMap;
use surefoot::math::Pose;
use surefoot::{Command, Digest, Level, ProfileId, Settings, ShapeId, Simulation};

/// Where the level comes from. The simulation starts in the first frame in which the level is ready.
#[derive(Resource, Clone, Debug, Default)]
#[non_exhaustive]
pub enum LevelSource {
    /// The [`Collider`] components, as soon as there is one. The order in which they were spawned does not matter.
    #[default]
    Colliders,
    /// A baked level, once it has loaded. Use this between machines: transforms computed with floats may differ.
    Asset(Handle<LevelAsset>),
    /// A level that is already built.
    Level(Level),
    /// Nothing yet, as while a scene with colliders is loading. A level that fails to build sets this.
    Pending,
}

/// The plug-in's parameters for a new simulation.
#[derive(Resource, Clone, Copy)]
pub(crate) struct StartConfig {
    pub tick_rate: u32,
    pub default_settings: Settings,
}

type ColliderQuery<'w, 's> = Query<'w, 's, (Entity, &'static Collider, Option<&'static Name>)>;

pub(crate) fn start_simulation(
    mut commands: Commands,
    (mut source, config): (ResMut<LevelSource>, Res<StartConfig>),
    assets: Option<Res<Assets<LevelAsset>>>,
    (colliders, transforms): (ColliderQuery, TransformHelper),
    characters: Query<&Character>,
) {
    let level = match &*source {
        LevelSource::Colliders if !colliders.is_empty() => Some(build_level(&mut commands, &colliders, &transforms)),
        LevelSource::Asset(handle) => assets.and_then(|assets| Some(Ok(assets.get(handle)?.0.clone()))),
        LevelSource::Level(level) => Some(Ok(level.clone())),
        LevelSource::Colliders | LevelSource::Pending => None,
    };
    match level.map(|level| create_simulation(level?, *config, &characters)) {
        Some(Ok(active)) => commands.insert_resource(active),
        Some(Err(error)) => {
            log::error!("cannot start the simulation: {error}");
            *source = LevelSource::Pending;
        }
        None => {}
    }
}

fn create_simulation(level: Level, config: StartConfig, characters: &Query<&Character>) -> Result<ActiveSimulation> {
    let mut active = ActiveSimulation::new(Simulation::new(level, config.tick_rate)?);
    active.simulation.apply(&Command::SetSettings(ProfileId(0), config.default_settings.into()))?;
    for command in collect_spawn_commands(&mut active, characters.iter()) {
        active.simulation.apply(&command)?;
    }
    Ok(active)
}

fn build_level(commands: &mut Commands, colliders: &ColliderQuery, transforms: &TransformHelper) -> Result<Level> {
    let mut parts = Vec::new();
    for (entity, collider, name) in colliders {
        let name = name.map(ToString::to_string).unwrap_or_default();
        let convert = || -> Result<_> {
            let (scale, rotation, translation) =
                transforms.compute_global_transform(entity)?.to_scale_rotation_translation();
            Ok((collider.shape.build(scale)?, Pose::new(translation.try_into()?, rotation.try_into()?)))
        };
        let (shape, pose) = convert().map_err(|error| format!("collider {entity} {name}: {error}"))?;
        let (surface, motion) = (collider.surface, collider.motion.clone());
        let part = surefoot::Collider { surface, motion, name, ..surefoot::Collider::new(ShapeId(0), pose) };
        parts.push(([Digest::of(shape.form()).0, Digest::of(&part).0], entity, shape, part));
    }
    // Queries and entity ids have different orders on different peers, so the content decides each collider's id.
    parts.sort_unstable_by_key(|&(digests, ..)| digests);

    let (mut builder, mut shape_ids) = (Level::builder(), BTreeMap::new());
    for ([shape_digest, _], entity, shape, mut part) in parts {
        part.shape = shape_ids.get(&shape_digest).copied().map_or_else(|| builder.add_shape(shape), Ok)?;
        shape_ids.insert(shape_digest, part.shape);
        let id = builder.add_collider(part).map_err(|error| format!("collider {entity}: {error}"))?;
        commands.entity(entity).insert(ColliderLink(id));
    }
    Ok(builder.build())
}

pub(crate) fn report_late_colliders(colliders: Query<Entity, (Added<Collider>, Without<ColliderLink>)>) {
    for entity in &colliders {
        log::error!(
            "collider {entity} is not in the running level: spawn it before the start, or use `Command::Place`"
        );
    }
}
