//! `SurefootWorld`: its properties, its life cycle, baking, and the methods that every kind of session has.

use crate::bake::{Reflect, bake_scene};
use crate::convert::{ToFixed, globalize_path};
use crate::error::{Failure, ScriptResult, log_error};
use crate::input::SurefootInput;
use crate::level::SurefootLevel;
use crate::query::SurefootQuery;
use crate::runtime::{Context, Session};
use crate::schema::{read_command, write_event};
use crate::settings::{SurefootSettings, get_tick_rate};
use godot::classes::notify::NodeNotification;
use godot::classes::{Engine, Os, ResourceSaver};
use godot::prelude::*;
use std::rc::Rc;
use std::time::Duration;
use surefoot::math::Scalar;
use surefoot::{CharacterId, ColliderId, Command, Level, Obstacle, ProfileId, Simulation};

/// The magnitude of the world's process priorities. It steps after other scripts, and interpolates before them.
const PRIORITY: i32 = 1000;
const STALE_WARNING: &str = "The collision shapes have changed since the level was baked. Press Bake Level.";

/// A deterministic simulation of the characters and the collision shapes below this node.
///
/// It starts when it is ready, at the project's physics rate. Press *Bake Level* before you ship, so that every peer has the
/// same integers. Static bodies, CSG shapes with collision and grid maps are solid. An `Area3D` is a sensor. An
/// `AnimatableBody3D` or a `RigidBody3D` is a mover that follows its node. `SurefootMotion` and `SurefootSurface` add more.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct SurefootWorld {
    /// The baked level. Without one, `start()` bakes the scene, and the result may differ between machines.
    #[export]
    level: Option<Gd<SurefootLevel>>,
    #[export_tool_button(fn = Self::bake_in_editor, name = "Bake Level", icon = "Bake")]
    bake_button: PhantomVar<Callable>,
    /// The settings of every character that has none of its own. They are read by `start()`.
    #[export]
    pub default_settings: Option<Gd<SurefootSettings>>,
    /// Whether `step()` is called on every physics frame, after other nodes' `_physics_process()`.
    #[export]
    #[init(val = true)]
    auto_step: bool,
    /// Whether characters and platforms are drawn between their last two ticks.
    #[export]
    #[init(val = true)]
    pub interpolate: bool,
    /// The input that is sent for each tick, while connected to a server.
    #[var(no_set)]
    #[init(val = SurefootInput::new_gd())]
    client_input: Gd<SurefootInput>,
    pub context: Rc<Context>,
    /// The result of the editor's last check of the bake.
    bake_warning: Option<String>,
    base: Base<Node>,
}

// A script's `_ready()` would replace this class's own, so only notifications are used.
#[godot_api]
impl INode for SurefootWorld {
    fn on_notification(&mut self, what: NodeNotification) {
        use NodeNotification as N;
        if !matches!(what, N::READY | N::EDITOR_POST_SAVE | N::PHYSICS_PROCESS | N::INTERNAL_PROCESS | N::PREDELETE) {
            return;
        }
        if what == N::PREDELETE {
            // The rules may hold a query, which would keep the context alive in a cycle.
            return drop(self.context.session.try_borrow_mut().map(|mut session| std::mem::take(&mut *session)));
        }
        let (this, is_editor) = (self.to_gd(), Engine::singleton().is_editor_hint());
        // Releases the borrow of `self`, because scripts run below and may call this node.
        let _guard = self.base_mut();
        match what {
            N::READY | N::EDITOR_POST_SAVE if is_editor => Self::update_bake_warning(this),
            _ if is_editor => {}
            N::READY => Self::start_on_ready(this).unwrap_or_else(log_error),
            N::PHYSICS_PROCESS => Self::step_automatically(this).unwrap_or_else(log_error),
            N::INTERNAL_PROCESS => Self::update_frame(this).unwrap_or_else(log_error),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.bake_warning.iter().map(GString::from).collect()
    }
}

impl SurefootWorld {
    /// The context and the node, with no borrow of the class.
    pub fn split(this: Gd<Self>) -> (Rc<Context>, Gd<Node>) {
        let context = this.bind().context.clone();
        (context, this.upcast())
    }

    fn bake_descendants(this: &Gd<Self>) -> ScriptResult<Level> {
        let (context, node) = Self::split(this.clone());
        context.colliders.borrow_mut().reset_transforms();
        bake_scene(&node)
    }

    /// The baked level, or else a fresh bake.
    pub fn load_level(this: &Gd<Self>) -> ScriptResult<Level> {
        let resource = this.bind().level.clone();
        match resource {
            Some(resource) => Ok(resource.bind().decode().map_err(|error| format!("cannot load `level`: {error}"))?),
            None => Self::bake_descendants(this),
        }
    }

    /// Warns if peers could have different levels.
    pub fn warn_if_unbaked(&self) {
        if self.level.is_none() {
            godot_warn!("Surefoot: the level is not baked, so it may differ between peers. Press Bake Level.");
        }
    }

    fn start_on_ready(mut this: Gd<Self>) -> ScriptResult {
        this.set_physics_process_priority(PRIORITY);
        this.set_process_priority(-PRIORITY);
        this.set_physics_process(true);
        this.set_process_internal(true);
        if Os::singleton().has_feature("editor") && Self::is_bake_stale(this.clone())? {
            godot_warn!("Surefoot: {}: {STALE_WARNING}", this.get_path());
        }
        Self::ensure_started(this)
    }

    /// Starts the world unless a script has, as one on this node can from `_ready()`.
    pub fn ensure_started(this: Gd<Self>) -> ScriptResult {
        let is_stopped = matches!(this.bind().context.session.try_borrow().as_deref(), Ok(Session::Stopped));
        if is_stopped { Self::start(this) } else { Ok(()) }
    }

    fn step_automatically(this: Gd<Self>) -> ScriptResult {
        let is_due = this.bind().auto_step && matches!(*this.bind().context.session.borrow(), Session::Local(_));
        if is_due { Self::step(this, false) } else { Ok(()) }
    }

    fn update_frame(this: Gd<Self>) -> ScriptResult {
        let (input, interpolates) = (this.bind().client_input.bind().value.movement, this.bind().interpolate);
        let (context, node) = Self::split(this);
        context.poll_client(&node, Duration::try_from_secs_f64(node.get_process_delta_time())?, input);
        if interpolates {
            let fraction = match &*context.session.borrow() {
                Session::Client(session) => session.client.fraction(),
                // The match has paused, so the last tick must not be interpolated again.
                _ if context.observed_frame.get() != Engine::singleton().get_physics_frames() => Scalar::ONE,
                _ => Engine::singleton().get_physics_interpolation_fraction().to_fixed()?,
            };
            context.write_transforms(fraction);
        }
        Ok(())
    }

    fn update_bake_warning(mut this: Gd<Self>) {
        let is_baked = this.bind().level.is_some();
        let warning = match Self::is_bake_stale(this.clone()) {
            Ok(_) if !is_baked => {
                Some("The level is not baked, so it may differ between peers. Press Bake Level.".into())
            }
            Ok(is_stale) => is_stale.then(|| STALE_WARNING.into()),
            Err(error) => Some(error.to_string()),
        };
        this.bind_mut().bake_warning = warning;
        this.update_configuration_warnings();
    }

    fn bake_in_editor(&mut self) {
        let mut this = self.to_gd();
        let _guard = self.base_mut();
        if let Err(error) = Self::bake_level(this.clone()) {
            return log_error(error);
        }
        let level = this.bind().level.clone().expect("the level was just baked");
        if !level.is_built_in() {
            ResourceSaver::singleton().save(&level);
        }
        if let Some(editor) = Engine::singleton().get_singleton("EditorInterface") {
            editor.invoke::<()>("mark_scene_as_unsaved", &[]);
        }
        this.notify_property_list_changed();
        Self::update_bake_warning(this);
    }

    fn bake_level(mut this: Gd<Self>) -> ScriptResult {
        let data = Self::bake_descendants(&this)?.to_bytes();
        this.bind_mut().level.get_or_insert_with(SurefootLevel::new_gd).bind_mut().data = data.into();
        Ok(())
    }
}

#[godot_api]
impl SurefootWorld {
    /// Something happened. `event` has the keys `type`, `tick` and `character`, and one for each field of that type. A vector
    /// is a `SurefootVector`, and an obstacle is `{"collider": id}` or `{"character": id}`. Under rollback or on a server
    /// the event is a prediction, and has an `id`.
    #[signal]
    fn event_raised(event: VarDictionary);

    /// The event with this `id` came from a wrong prediction.
    #[signal]
    fn event_cancelled(event: VarDictionary);

    /// The event with this `id` can no longer be undone.
    #[signal]
    fn event_confirmed(event: VarDictionary);

    /// A character has appeared in the simulation. To show one that has no node, add a node with this `character_id`.
    #[signal]
    fn character_added(id: u32);

    /// A character has left the simulation.
    #[signal]
    fn character_removed(id: u32);

    /// The client has the server's state, on joining or after a desync. It steers the character whose id is `seat`.
    #[signal]
    fn synchronized(seat: i64);

    /// The client's state at `tick` differs from the server's, which it has asked for. Any recording has ended.
    #[signal]
    fn desynced(tick: u32);

    /// The server has ended the match.
    #[signal]
    fn match_ended(is_in_sync: bool);

    /// The server refused the client, or the connection was lost.
    #[signal]
    fn connection_failed(message: GString);

    /// Bakes the collision shapes below this node into `level`, which applies from the next `start()`.
    #[func(gd_self)]
    fn bake(this: Gd<Self>) -> Result<(), Failure> {
        Ok(Self::bake_level(this)?)
    }

    /// Whether baking now would change `level`. It is false if there is no `level`.
    #[func(gd_self)]
    fn is_bake_stale(this: Gd<Self>) -> ScriptResult<bool> {
        if this.bind().level.is_none() {
            return Ok(false);
        }
        let scene = Self::bake_descendants(&this)?;
        // A scene with no shapes only shows a level that was baked elsewhere.
        Ok(!scene.colliders().is_empty() && scene.fingerprint() != Self::load_level(&this)?.fingerprint())
    }

    /// Starts again from tick 0, with each character at its node. It ends any recording, rollback or connection.
    #[func(gd_self)]
    fn start(this: Gd<Self>) -> ScriptResult {
        let mut simulation = Simulation::new(Self::load_level(&this)?, get_tick_rate())?;
        if let Some(settings) = &this.bind().default_settings {
            let command = Command::SetSettings(ProfileId(0), settings.bind().resolve(get_tick_rate()).into());
            simulation.apply(&command).map_err(|error| format!("`default_settings`: {error}"))?;
        }
        let (context, node) = Self::split(this);
        context.start_local(&node, simulation)
    }

    /// Simulates one tick with each character's `input` and the queued commands. With `is_resimulation`, no node moves and
    /// no signal is emitted: pass it for the ticks that you repeat after `restore_state()`.
    #[func(gd_self)]
    fn step(this: Gd<Self>, #[opt(default = false)] is_resimulation: bool) -> ScriptResult {
        Self::ensure_started(this.clone())?;
        let (context, node) = Self::split(this);
        context.step(&node, is_resimulation)
    }

    /// The number of ticks simulated.
    #[func]
    fn get_tick(&self) -> u32 {
        self.context.read_simulation(|simulation| simulation.state().tick()).unwrap_or_default()
    }

    /// The hash of the current state, in hexadecimal.
    #[func]
    fn get_hash(&self) -> ScriptResult<String> {
        self.context.require_simulation(|simulation| Ok(simulation.state().hash().to_string()))
    }

    /// The events of the last tick, as in `event_raised`.
    #[func]
    fn get_events(&self) -> Array<VarDictionary> {
        self.context
            .read_simulation(|simulation| simulation.events().iter().map(write_event).collect())
            .unwrap_or_default()
    }

    /// Queues the command called `name` for the next step, such as `command("switch", {"collider": 3, "enabled": false})`.
    ///
    /// The names and `fields` are those of the Rust `Command` and `Action`, in snake case. A pose is a `Transform3D` or a
    /// position, a choice is its name, a surface is a `SurefootSurface`, and settings are a `SurefootSettings`.
    #[func]
    fn command(&self, name: String, fields: AnyDictionary) -> ScriptResult {
        self.context.issue(read_command(&name, &fields, None, get_tick_rate())?)
    }

    /// Gives `input` to the character with `id` for the next step. Rules use it for characters that have no seat.
    #[func]
    fn steer(&self, id: u32, input: Gd<SurefootInput>) -> ScriptResult {
        self.context.check_can_issue()?;
        self.context.queue.borrow_mut().inputs.push((CharacterId(id), input.bind().value.movement));
        Ok(())
    }

    /// Enables or disables the colliders that were baked from `node`, from the next step.
    #[func]
    fn set_collider_enabled(&self, node: Gd<Node3D>, is_enabled: bool) -> ScriptResult {
        let ids: Vec<_> = self.context.colliders.borrow().find_ids(&node).collect();
        if ids.is_empty() {
            func_bail!("{} is not in the running level", node.get_name());
        }
        ids.into_iter().try_for_each(|id| self.context.issue(Command::Switch(id, is_enabled)))
    }

    /// The id of the first collider that was baked from `node`, or −1. A mover or an area has exactly one.
    #[func]
    fn get_collider_id(&self, node: Gd<Node3D>) -> i64 {
        self.context.colliders.borrow().find_ids(&node).next().map_or(-1, |id| id.0.into())
    }

    /// The node that the collider with `id` was baked from, or `null`.
    #[func]
    fn get_collider_node(&self, id: u32) -> Option<Gd<Node3D>> {
        self.context.find_node(Obstacle::Collider(ColliderId(id)))
    }

    /// The `SurefootCharacter3D` with `id`, or `null`.
    #[func]
    fn get_character(&self, id: u32) -> Option<Gd<Node3D>> {
        self.context.find_node(Obstacle::Character(CharacterId(id)))
    }

    /// A query that hits every solid collider and every character.
    #[func]
    fn create_query(&self) -> Gd<SurefootQuery> {
        Gd::from_object(SurefootQuery::new(self.context.clone(), None))
    }

    /// Records a replay for `surefoot verify`, until `stop_recording()` or until the world is freed. Under rollback or on a
    /// server it holds the confirmed ticks. It replaces only another replay.
    #[func(gd_self)]
    fn start_recording(this: Gd<Self>, path: GString) -> Result<(), Failure> {
        Self::ensure_started(this.clone())?;
        let result =
            this.bind().context.update_session(|session| Ok(session.start_recording(&globalize_path(&path))))?;
        Ok(result
            .ok_or("cannot record before `synchronized` is emitted")?
            .map_err(|error| format!("{path}: {error}"))?)
    }

    /// Finishes the replay, if one is being recorded.
    #[func]
    fn stop_recording(&self) -> Result<(), Failure> {
        Ok(self.context.update_session(|session| Ok(session.stop_recording()?))?)
    }
}
