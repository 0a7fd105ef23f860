//! The plug-in, and the order of its systems.

use crate::asset::{LevelAsset, LevelLoader};
use crate::commands::CommandQueue;
use crate::index::EntityIndex;
use crate::interpolation::{Interpolation, observe_tick, reset_interpolation, write_transforms};
use crate::level::{LevelSource, StartConfig, report_late_colliders, start_simulation};
use crate::simulation::ActiveSimulation;
use crate::step::{MovementMessage, SurefootStep, publish_tick, step_simulation};
use bevy_app::prelude::*;
use bevy_asset::{AssetApp, AssetServer};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::SingleThreadedExecutor;
use bevy_time::{Fixed, Time};
use surefoot::Settings;

/// Runs a Surefoot simulation. Add it after Bevy's `AssetPlugin`, if you use that.
#[derive(Clone, Copy, Debug)]
pub struct SurefootPlugin {
    /// Ticks per second, from 1 to 1,000. Bevy's fixed timestep is set to match. Default: 60.
    pub tick_rate: u32,
    /// The settings of every character that has none of its own.
    pub default_settings: Settings,
    /// Whether [`SurefootStep`] runs in `FixedPostUpdate`. Default: true.
    pub auto_step: bool,
}

impl Default for SurefootPlugin {
    fn default() -> Self {
        Self { tick_rate: 60, default_settings: Settings::default(), auto_step: true }
    }
}

/// The sets to order your systems against.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SurefootSystems {
    /// Starts the simulation when its level is ready, in `PreUpdate`.
    Start,
    /// Runs [`SurefootStep`], in `FixedPostUpdate`.
    Step,
    /// Writes interpolated transforms, in `RunFixedMainLoop`, so `Update` sees them.
    Interpolate,
}

/// Its presence means that a rollback library decides when ticks run, and which are final.
#[derive(Resource)]
pub(crate) struct UnderRollback;

impl Plugin for SurefootPlugin {
    fn build(&self, app: &mut App) {
        if app.world().contains_resource::<AssetServer>() {
            app.init_asset::<LevelAsset>().register_asset_loader(LevelLoader);
        }
        EntityIndex::register(app.world_mut());
        let is_started = resource_exists::<ActiveSimulation>;
        let is_local = || not(resource_exists::<UnderRollback>);
        let start_systems = (
            (reset_interpolation, start_simulation, observe_tick.run_if(is_started)).chain().run_if(not(is_started)),
            report_late_colliders.run_if(is_started),
        );
        app.insert_resource(StartConfig { tick_rate: self.tick_rate, default_settings: self.default_settings })
            .insert_resource(Time::<Fixed>::from_hz(self.tick_rate.max(1).into()))
            .init_resource::<LevelSource>()
            .init_resource::<CommandQueue>()
            .init_resource::<Interpolation>()
            .add_message::<MovementMessage>()
            .add_systems(PreUpdate, start_systems.chain().in_set(SurefootSystems::Start))
            .add_systems(
                SurefootStep,
                (step_simulation, (publish_tick, observe_tick).run_if(is_local())).chain().run_if(is_started),
            )
            .edit_schedule(SurefootStep, |schedule| {
                schedule.set_executor(SingleThreadedExecutor::new());
            })
            .configure_sets(
                RunFixedMainLoop,
                SurefootSystems::Interpolate.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop),
            )
            .add_systems(
                RunFixedMainLoop,
                (read_fixed_overstep.run_if(is_local()), write_transforms.run_if(is_started))
                    .chain()
                    .in_set(SurefootSystems::Interpolate),
            );
        if self.auto_step {
            app.add_systems(FixedPostUpdate, run_step.run_if(is_local()).in_set(SurefootSystems::Step));
        }
    }
}

pub(crate) fn run_step(world: &mut World) {
    world.run_schedule(SurefootStep);
}

fn read_fixed_overstep(time: Res<Time<Fixed>>, mut interpolation: ResMut<Interpolation>) {
    interpolation.fraction = time.overstep_fraction_f64();
}
