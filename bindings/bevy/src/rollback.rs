//! Rollback under `bevy_ggrs`.

use crate::character::{Character, CharacterInput};
use crate::index::EntityIndex;
use crate::interpolation::{Interpolation, correct_poses, observe_tick};
use crate::level::StartConfig;
use crate::plugin::{SurefootSystems, UnderRollback, run_step};
use crate::recording::Recording;
use crate::simulation::{ActiveSimulation, SavedSimulation};
use crate::step::MovementMessage;
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ggrs::{
    AdvanceWorld, AdvanceWorldSystems, ChecksumPart, ConfirmedFrameCount, GgrsResourceSnapshots, LoadWorld,
    LoadWorldSystems, RollbackApp, RollbackFrameCount, RollbackFrameRate, RunGgrsSystems, SaveWorld, SaveWorldSystems,
};
use bevy_time::Time;
use surefoot::rollback::{EventId, EventStatus, EventTracker, MatchEvent, Movement};

/// How many ticks the simulation keeps a record of, to re-simulate only what a late input reaches. It is GGRS's default
/// prediction window.
const RECORDED_TICK_COUNT: usize = 8;

type Snapshots = GgrsResourceSnapshots<ActiveSimulation, SavedSimulation>;

/// Steps, saves, restores and checksums the simulation under `bevy_ggrs`.
///
/// Add it with [`SurefootPlugin`](crate::SurefootPlugin) and `GgrsPlugin::default()`. Each tick runs after your systems in
/// `GgrsSchedule`, which set each [`CharacterInput`] and issue commands. Insert the session once [`ActiveSimulation`] exists.
#[derive(Clone, Copy, Debug, Default)]
pub struct SurefootGgrsPlugin;

/// A change in the status of a predicted event. Each is `New` once, and later either `Cancelled` or `Confirmed`.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub struct RollbackMessage {
    /// The same in both messages for one event.
    pub id: EventId,
    /// The new status.
    pub status: EventStatus,
    /// The event.
    pub message: MovementMessage,
}

/// The progress of the current simulation.
#[derive(Resource)]
struct Timeline {
    events: EventTracker<Movement>,
    /// The first tick whose events are not confirmed.
    confirmed_tick: u32,
    /// The last tick that was drawn.
    shown_tick: u32,
    /// The time since `shown_tick` was due, in ticks. `bevy_ggrs` does not expose its own accumulator.
    overstep: f64,
}

/// Marks the entity that holds the simulation's part of the checksum.
#[derive(Component)]
struct SimulationChecksum;

impl Plugin for SurefootGgrsPlugin {
    fn build(&self, app: &mut App) {
        let is_started = resource_exists::<ActiveSimulation>;
        app.world_mut().spawn((SimulationChecksum, ChecksumPart::default()));
        app.insert_resource(UnderRollback)
            .init_resource::<Snapshots>()
            .add_message::<RollbackMessage>()
            .rollback_component_with_clone::<Character>()
            .rollback_component_with_copy::<CharacterInput>()
            .add_observer(start_timeline)
            .configure_sets(PreUpdate, SurefootSystems::Start.before(RunGgrsSystems))
            .add_systems(SaveWorld, write_checksum.run_if(is_started).in_set(SaveWorldSystems::Checksum))
            .add_systems(
                SaveWorld,
                (Snapshots::sync_depth, Snapshots::discard_old_snapshots, save_simulation)
                    .chain()
                    .in_set(SaveWorldSystems::Snapshot),
            )
            .add_systems(LoadWorld, load_simulation.in_set(LoadWorldSystems::Data))
            .add_systems(
                AdvanceWorld,
                (run_step, track_events, correct_poses)
                    .chain()
                    .run_if(is_started)
                    .after(AdvanceWorldSystems::Main)
                    .before(AdvanceWorldSystems::Last),
            )
            .add_systems(
                PreUpdate,
                (publish_ticks, observe_tick.run_if(has_new_tick), advance_overstep)
                    .chain()
                    .run_if(is_started)
                    .after(RunGgrsSystems),
            );
    }

    fn finish(&self, app: &mut App) {
        let tick_rate = app.world().resource::<StartConfig>().tick_rate;
        app.insert_resource(RollbackFrameRate(tick_rate as usize));
    }
}

fn start_timeline(_: On<Insert, ActiveSimulation>, mut commands: Commands, mut active: ResMut<ActiveSimulation>) {
    active.simulation.set_rollback_window(RECORDED_TICK_COUNT);
    let (tick, events) = (active.tick(), EventTracker::new(active.simulation.state().tick_rate()));
    commands.insert_resource(Timeline { events, confirmed_tick: tick, shown_tick: tick, overstep: 0.0 });
}

fn write_checksum(mut active: ResMut<ActiveSimulation>, mut part: Single<&mut ChecksumPart, With<SimulationChecksum>>) {
    part.0 = active.simulation.hash().short().into();
}

fn save_simulation(
    active: Option<Res<ActiveSimulation>>,
    frame: Res<RollbackFrameCount>,
    mut snapshots: ResMut<Snapshots>,
) {
    snapshots.push(frame.0, active.map(|active| active.save()));
}

fn load_simulation(
    active: Option<ResMut<ActiveSimulation>>,
    frame: Res<RollbackFrameCount>,
    mut snapshots: ResMut<Snapshots>,
) -> Result {
    match (active, snapshots.rollback(frame.0).get()) {
        (Some(mut active), Some(saved)) => Ok(active.restore(saved)?),
        (None, None) => Ok(()),
        _ => Err("the simulation started or stopped during a GGRS session: insert the session after it starts".into()),
    }
}

fn track_events(active: Res<ActiveSimulation>, mut timeline: ResMut<Timeline>) {
    let events: Vec<_> = active.events.iter().copied().map(MatchEvent::Movement).collect();
    timeline.events.record_tick(active.tick() - 1, &events);
}

/// Announces the events of this frame's ticks, and records the ticks that have become final.
fn publish_ticks(
    (active, index): (Res<ActiveSimulation>, Res<EntityIndex>),
    (frame, confirmed_frame): (Res<RollbackFrameCount>, Res<ConfirmedFrameCount>),
    mut timeline: ResMut<Timeline>,
    recording: Option<ResMut<Recording>>,
    (mut movement_messages, mut rollback_messages): (MessageWriter<MovementMessage>, MessageWriter<RollbackMessage>),
) {
    // GGRS has every input of `confirmed_frame`, so the state after that frame is final.
    let unconfirmed_count = u32::try_from(frame.0 - (confirmed_frame.0 + 1)).unwrap_or(0);
    let final_tick = active.tick().saturating_sub(unconfirmed_count);
    for tick in timeline.confirmed_tick..final_tick {
        timeline.events.confirm_tick(tick);
        timeline.confirmed_tick = tick + 1;
    }
    timeline.events.cancel_expired(active.tick());
    for update in timeline.events.publish() {
        let MatchEvent::Movement(event) = update.event.clone();
        let message = MovementMessage::new(event, &index);
        rollback_messages.write(RollbackMessage { id: update.id, status: update.status, message });
        if update.status == EventStatus::New {
            movement_messages.write(message);
        }
    }
    if let Some(mut recording) = recording {
        recording.confirm(active.simulation.level(), final_tick);
    }
}

fn has_new_tick(active: Option<Res<ActiveSimulation>>, timeline: Option<Res<Timeline>>) -> bool {
    active.zip(timeline).is_some_and(|(active, timeline)| active.tick() != timeline.shown_tick)
}

fn advance_overstep(
    time: Res<Time>,
    active: Res<ActiveSimulation>,
    mut timeline: ResMut<Timeline>,
    mut interpolation: ResMut<Interpolation>,
) {
    let elapsed_ticks = time.delta_secs_f64() * f64::from(active.simulation.state().tick_rate());
    let simulated_ticks = f64::from(active.tick()) - f64::from(timeline.shown_tick);
    timeline.overstep = (timeline.overstep + elapsed_ticks - simulated_ticks).clamp(0.0, 1.0);
    (timeline.shown_tick, interpolation.fraction) = (active.tick(), timeline.overstep);
}
