//! `SurefootCharacter3D`.

use crate::convert::{ToFixed, ToFloat};
use crate::error::{ScriptResult, log_error};
use crate::input::SurefootInput;
use crate::math::{SurefootVector, read_vector, wrap_vector};
use crate::preview::CapsulePreview;
use crate::query::{HitData, SurefootHit, SurefootQuery};
use crate::runtime::{Context, SharedLink};
use crate::schema::read_command;
use crate::settings::{SurefootSettings, find_setting, get_tick_rate, read_setting, write_setting};
use crate::world::SurefootWorld;
use godot::classes::Engine;
use godot::classes::node::PhysicsInterpolationMode;
use godot::classes::notify::Node3DNotification;
use godot::prelude::*;
use std::rc::Rc;
use surefoot::limits::OutOfRange;
use surefoot::math::Scalar;
use surefoot::schema::Choice;
use surefoot::{Action, Character, CharacterId, Command, Flags, Obstacle, Probe, ProbeHit, Settings, Simulation};

/// A capsule that a `SurefootWorld` moves, in place of a `CharacterBody3D`.
///
/// Put it anywhere below the world. Its origin is its feet, and it needs no collision shape. Set `input` in
/// `_physics_process()`: the world then moves every character, with acceleration, gravity, jumps, steps and platforms.
/// Assigning its position teleports it. Commands take effect in the next step.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct SurefootCharacter3D {
    /// The capsule's size and how it moves. Without any, the world's `default_settings` apply.
    #[export]
    #[var(get, set)]
    settings: PhantomVar<Option<Gd<SurefootSettings>>>,
    /// The character's id in the simulation, or −1 for an automatic one. Seat *n* of a match steers the id *n*. It is
    /// read when the node enters the tree.
    #[export(range = (-1.0, 1000.0, 1.0, or_greater))]
    #[init(val = -1)]
    character_id: i64,
    /// Whether the node turns with the character's up direction, its platform and `input.yaw`. If not, its rotation is yours.
    #[export]
    #[var(get, set)]
    follow_facing: PhantomVar<bool>,
    /// What the character is asked to do. It is ignored under rollback and on a server, which take each seat's input.
    #[var(get, no_set)]
    input: PhantomVar<Gd<SurefootInput>>,
    /// In m/s. On the floor it is horizontal and relative to the floor. Assign it for a launch, not for steering.
    #[var(get, set)]
    velocity: PhantomVar<Vector3>,
    link: SharedLink,
    /// `None` outside a world.
    membership: Option<(Rc<Context>, CharacterId)>,
    preview: CapsulePreview,
    base: Base<Node3D>,
}

// A script's `_ready()` would replace this class's own, so only notifications are used.
#[godot_api]
impl INode3D for SurefootCharacter3D {
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::ENTER_TREE if Engine::singleton().is_editor_hint() => {
                self.base_mut().set_process_internal(true)
            }
            Node3DNotification::ENTER_TREE => self.join_world().unwrap_or_else(log_error),
            Node3DNotification::EXIT_TREE => {
                if let Some((context, id)) = self.membership.take() {
                    context.characters.borrow_mut().remove(id);
                }
            }
            Node3DNotification::INTERNAL_PROCESS => {
                let (mut preview, body) = (std::mem::take(&mut self.preview), self.resolve_settings().body);
                preview.update(&mut self.base_mut(), body.radius.to_f64(), body.height.to_f64());
                self.preview = preview;
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let is_scene_root = self.base().get_owner().is_none();
        let placement = (self.find_world().is_none() && !is_scene_root)
            .then(|| "This node must be a descendant of a SurefootWorld.".to_owned());
        let range = self.resolve_settings().validate().err().map(|error| format!("The settings are invalid: {error}."));
        placement.iter().chain(&range).map(GString::from).collect()
    }
}

impl SurefootCharacter3D {
    fn find_world(&self) -> Option<Gd<SurefootWorld>> {
        std::iter::successors(self.base().get_parent(), |node| node.get_parent()).find_map(|node| node.try_cast().ok())
    }

    fn join_world(&mut self) -> ScriptResult {
        let world = self
            .find_world()
            .ok_or_else(|| format!("{} must be a descendant of a SurefootWorld", self.base().get_path()))?;
        let context = world.bind().context.clone();
        let id = (self.character_id != -1).then(|| u32::try_from(self.character_id).map(CharacterId)).transpose();
        let id = id.map_err(|_| format!("`character_id` is {}: expected −1 to {}", self.character_id, u32::MAX))?;
        let id = context.characters.borrow_mut().insert(id, self.to_gd().upcast(), self.link.clone())?;
        self.membership = Some((context, id));
        if world.bind().interpolate {
            self.base_mut().set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
        }
        Ok(())
    }

    /// The settings in the scene, which a running match may have changed.
    fn resolve_settings(&self) -> Settings {
        let resource = self.get_settings().or_else(|| self.find_world()?.bind().default_settings.clone());
        resource.map_or_else(Settings::default, |resource| resource.bind().resolve(get_tick_rate()))
    }

    fn get_membership(&self) -> ScriptResult<&(Rc<Context>, CharacterId)> {
        Ok(self.membership.as_ref().ok_or("the character is not in a SurefootWorld")?)
    }

    /// Returns `None` unless the character is in the simulation.
    fn read<T>(&self, read: impl FnOnce(&Simulation, &Character) -> T) -> Option<T> {
        let (context, id) = self.membership.as_ref()?;
        context.read_simulation(|simulation| Some(read(simulation, simulation.state().character(*id)?)))?
    }

    fn has_flag(&self, flag: Flags) -> bool {
        self.read(|_, character| character.flags().contains(flag)).unwrap_or_default()
    }

    fn act(&self, action: Action) -> ScriptResult {
        let (context, id) = self.get_membership()?;
        context.issue(Command::Act(*id, action))
    }

    fn run_probe(
        &self,
        find: impl FnOnce(Probe<'_>) -> Result<Option<HitData>, OutOfRange>,
    ) -> ScriptResult<Option<Gd<SurefootHit>>> {
        let hit =
            self.read(|simulation, character| simulation.probe(character.id()).map(find)).flatten().transpose()?;
        let (context, _) = self.get_membership()?;
        Ok(hit.flatten().map(|hit| hit.wrap(context)))
    }
}

fn convert_probe_hit(hit: ProbeHit) -> HitData {
    HitData::new(Obstacle::Collider(hit.collider), hit.point, hit.normal, hit.distance)
}

#[godot_api]
impl SurefootCharacter3D {
    /// A jump began.
    #[signal]
    fn jumped();

    /// The character reached the floor at a downward `speed`, in m/s.
    #[signal]
    fn landed(speed: f64);

    /// The character began to climb a step that is `rise` metres high.
    #[signal]
    fn stepped(rise: f64);

    /// The character ran into `collider` at `speed`, in m/s. Continued contact emits nothing more.
    #[signal]
    fn hit(collider: Option<Gd<Node3D>>, normal: Vector3, speed: f64);

    /// The character entered an area or a volume. An `Area3D` also emits its own `body_entered`.
    #[signal]
    fn area_entered(area: Option<Gd<Node3D>>);

    /// The character left an area or a volume. An `Area3D` also emits its own `body_exited`.
    #[signal]
    fn area_exited(area: Option<Gd<Node3D>>);

    /// The character cannot give way to `mover`. This is emitted on every tick while that lasts.
    #[signal]
    fn crushed(mover: Option<Gd<Node3D>>);

    /// The result of `get_mode()` changed.
    #[signal]
    fn mode_changed(mode: StringName, previous: StringName);

    /// The character's id in the simulation, or −1 outside a world.
    #[func]
    fn get_id(&self) -> i64 {
        self.membership.as_ref().map_or(-1, |(_, id)| id.0.into())
    }

    /// Whether the character is in the simulation, and moves and blocks. A new node's is from the next step.
    #[func]
    fn is_active(&self) -> bool {
        self.read(|_, character| character.is_active()).unwrap_or_default()
    }

    /// Whether the character stands on walkable ground.
    #[func]
    fn is_on_floor(&self) -> bool {
        self.read(|_, character| character.is_grounded()).unwrap_or_default()
    }

    /// Whether the last tick touched a wall, or a face too steep to walk on.
    #[func]
    fn is_on_wall(&self) -> bool {
        self.has_flag(Flags::SIDES)
    }

    /// Whether the last tick touched a ceiling.
    #[func]
    fn is_on_ceiling(&self) -> bool {
        self.has_flag(Flags::UP)
    }

    /// The normal of the floor, or the up direction in the air.
    #[func]
    fn get_floor_normal(&self) -> Vector3 {
        self.read(|_, character| character.ground_normal().to_float()).unwrap_or(Vector3::UP)
    }

    /// The node that the character stands or slides on, or `null`.
    #[func]
    fn get_floor(&self) -> Option<Gd<Node3D>> {
        self.membership.as_ref()?.0.find_node(self.read(|_, character| character.ground())??)
    }

    /// The velocity of the floor, which is zero in the air.
    #[func]
    fn get_platform_velocity(&self) -> Vector3 {
        self.read(|simulation, character| simulation.ground_velocity(character.id()))
            .flatten()
            .unwrap_or_default()
            .to_float()
    }

    /// The direction of the capsule's axis.
    #[func]
    fn get_up_direction(&self) -> Vector3 {
        self.read(|_, character| character.up().to_float()).unwrap_or(Vector3::UP)
    }

    /// The capsule's current height, which is less while crouching.
    #[func]
    fn get_height(&self) -> f64 {
        self.read(|_, character| character.height()).unwrap_or_else(|| self.resolve_settings().body.height).to_f64()
    }

    /// One of `walk`, `crouch_slide`, `swim`, `fly`, `climb`, `mantle`, `wall_run` and `custom`.
    #[func]
    fn get_mode(&self) -> StringName {
        self.read(|_, character| character.mode()).unwrap_or_default().name().into()
    }

    /// The offset to add to a camera's position, so that steps do not jolt it.
    #[func]
    fn get_camera_offset(&self) -> Vector3 {
        self.link.borrow().camera_offset
    }

    /// The position of the feet at the current tick, or `null` if the character is not in the simulation. Rules must use
    /// this, because the node's position is rounded and interpolated.
    #[func]
    fn get_exact_position(&self) -> Option<Gd<SurefootVector>> {
        self.read(|_, character| wrap_vector(character.position()))
    }

    /// `velocity` in fixed point, or `null` if the character is not in the simulation.
    #[func]
    fn get_exact_velocity(&self) -> Option<Gd<SurefootVector>> {
        self.read(|_, character| wrap_vector(character.velocity()))
    }

    /// The surfaces that the last tick touched, in order. A character at rest lists none.
    #[func]
    fn get_slide_collisions(&self) -> ScriptResult<Array<Gd<SurefootHit>>> {
        let contacts = self.read(|simulation, character| Some(simulation.report(character.id())?.contacts().to_vec()));
        let (context, _) = self.get_membership()?;
        let hits = contacts
            .flatten()
            .into_iter()
            .flatten()
            .map(|contact| HitData::new(contact.obstacle, contact.point, contact.normal, Scalar::ZERO));
        Ok(hits.map(|hit| hit.wrap(context)).collect())
    }

    /// Jumps to full height if possible.
    #[func]
    fn jump(&self) -> ScriptResult {
        self.act(Action::Jump)
    }

    /// Adds `velocity`, in m/s, to the character's velocity.
    #[func]
    fn apply_impulse(&self, velocity: Variant) -> ScriptResult {
        self.act(Action::Impulse(read_vector(&velocity)?))
    }

    /// Puts the feet at `position`, and clears the character's motion.
    #[func]
    fn teleport(&self, position: Variant) -> ScriptResult {
        self.act(Action::Teleport(read_vector(&position)?))
    }

    /// Changes one property of `SurefootSettings` for this character alone, as part of the state.
    #[func]
    fn set_setting(&self, name: String, value: Variant) -> ScriptResult {
        self.act(Action::set_setting(&name, read_setting(find_setting(&name)?, &value)?)?)
    }

    /// The value of one property of `SurefootSettings` in the current state.
    #[func]
    fn get_setting(&self, name: String) -> ScriptResult<Variant> {
        let current =
            self.read(|simulation, character| simulation.state().settings_of(character.id()).copied()).flatten();
        let (setting, settings) = (find_setting(&name)?, current.unwrap_or_else(|| self.resolve_settings()));
        Ok(write_setting(setting, settings.get(&name).expect("the setting is declared")))
    }

    /// Issues any command for this character, such as `command("set_mode", {"mode": "fly"})`. See `SurefootWorld.command()`.
    #[func]
    fn command(&self, name: String, fields: AnyDictionary) -> ScriptResult {
        let (context, id) = self.get_membership()?;
        context.issue(read_command(&name, &fields, Some(*id), get_tick_rate())?)
    }

    /// A query that ignores this character.
    #[func]
    fn create_query(&self) -> ScriptResult<Option<Gd<SurefootQuery>>> {
        let (context, id) = self.get_membership()?;
        Ok(Some(Gd::from_object(SurefootQuery::new(context.clone(), Some(*id)))))
    }

    /// What the capsule would hit first if it moved by `motion`, or `null`.
    #[func]
    fn test_move(&self, motion: Variant) -> ScriptResult<Option<Gd<SurefootHit>>> {
        let ((context, id), motion) = (self.get_membership()?, read_vector(&motion)?);
        let body = self.read(|simulation, _| {
            Some((simulation.state().capsule(*id)?, simulation.state().settings_of(*id)?.body.mask))
        });
        let Some((capsule, mask)) = body.flatten() else { return Ok(None) };
        let mut query = SurefootQuery::new(context.clone(), Some(*id));
        (query.collision_mask, query.use_hitboxes) = (mask, false);
        query.find_first(|world| world.sweep(&capsule, motion))
    }

    /// The floor within `max_distance` below the feet, or `null`.
    #[func]
    fn find_floor(&self, max_distance: f64) -> ScriptResult<Option<Gd<SurefootHit>>> {
        let max_distance = max_distance.to_fixed()?;
        self.run_probe(|probe| Ok(probe.find_ground(max_distance)?.map(convert_probe_hit)))
    }

    /// The nearest wall within `max_distance`, or `null`.
    #[func]
    fn find_wall(&self, max_distance: f64) -> ScriptResult<Option<Gd<SurefootHit>>> {
        let max_distance = max_distance.to_fixed()?;
        self.run_probe(|probe| Ok(probe.find_wall(max_distance)?.map(convert_probe_hit)))
    }

    /// The edge of a walkable top within `max_distance` along `direction` and `max_height` above the feet, or `null`. The
    /// hit's `distance` is its height.
    #[func]
    fn find_ledge(
        &self,
        direction: Variant,
        max_distance: f64,
        max_height: f64,
    ) -> ScriptResult<Option<Gd<SurefootHit>>> {
        let direction = read_vector(&direction)?.direction().ok_or("`direction` is zero")?;
        let (max_distance, max_height) = (max_distance.to_fixed()?, max_height.to_fixed()?);
        self.run_probe(|probe| {
            let ledge = probe.find_ledge(direction, max_distance, max_height)?;
            Ok(ledge
                .map(|ledge| HitData::new(Obstacle::Collider(ledge.collider), ledge.point, ledge.normal, ledge.height)))
        })
    }

    #[func]
    fn get_settings(&self) -> Option<Gd<SurefootSettings>> {
        self.link.borrow().settings.clone()
    }

    #[func]
    fn set_settings(&self, settings: Option<Gd<SurefootSettings>>) {
        self.link.borrow_mut().settings = settings;
    }

    #[func]
    fn get_follow_facing(&self) -> bool {
        self.link.borrow().follows_facing
    }

    #[func]
    fn set_follow_facing(&self, is_enabled: bool) {
        self.link.borrow_mut().follows_facing = is_enabled;
    }

    #[func]
    fn get_input(&self) -> Gd<SurefootInput> {
        self.link.borrow().input.clone()
    }

    #[func]
    fn get_velocity(&self) -> Vector3 {
        let assigned = self.link.borrow().assigned_velocity;
        assigned.or_else(|| self.read(|_, character| character.velocity())).unwrap_or_default().to_float()
    }

    #[func]
    fn set_velocity(&self, velocity: Vector3) {
        let assign = || match (&self.membership, velocity.to_fixed()?) {
            (Some((context, _)), velocity) if !context.is_local() => self.act(Action::SetVelocity(velocity)),
            (_, velocity) => {
                self.link.borrow_mut().assigned_velocity = Some(velocity);
                Ok(())
            }
        };
        assign().unwrap_or_else(log_error);
    }
}
