//! What a simulation says of its present tick.

use crate::level;
use serde_json::{Value, json};
use surefoot::math::Pose;
use surefoot::schema::Choice;
use surefoot::{
    Character, CharacterId, ColliderId, Contact, Digest, Flags, Footing, HitboxShape, LayeredMove, Obstacle, Placed,
    PosedHitbox, Simulation, State, Tether,
};

/// An exported type through which JavaScript reads a simulation.
pub trait SimulationSource {
    fn read<T>(&self, reader: impl FnOnce(&Simulation) -> T) -> T;

    fn compute_hash(&self) -> Digest {
        self.read(|simulation| simulation.state().hash())
    }
}

pub fn obstacle(obstacle: Obstacle) -> Value {
    match obstacle {
        Obstacle::Collider(id) => json!({ "collider": id }),
        Obstacle::Character(id) => json!({ "character": id }),
    }
}

/// The layout is `Pose` in `js/world.ts`.
pub fn poses(state: &State) -> Vec<f64> {
    let pack = |character: &Character| {
        let radius = state.capsule(character.id()).map_or(0.0, |capsule| capsule.radius.to_f64());
        let footing = match character.footing() {
            Footing::Grounded => 0.0,
            Footing::Sliding => 1.0,
            Footing::Airborne => 2.0,
        };
        [
            [character.id().0.into(), character.profile().0.into(), footing],
            character.position().to_f64(),
            character.up().to_f64(),
            character.facing().to_f64(),
            [radius, character.height().to_f64(), character.is_active().into()],
        ]
    };
    state.characters().iter().map(pack).collect::<Vec<_>>().into_flattened().into_flattened()
}

pub fn mover_poses(state: &State) -> Vec<f64> {
    state
        .mover_poses()
        .flat_map(|Pose { position, rotation }| position.to_f64().into_iter().chain(rotation.to_f64()))
        .collect()
}

pub fn character(simulation: &Simulation, id: CharacterId) -> Option<Value> {
    let character = simulation.state().character(id)?;
    let (input, flags) = (character.input(), character.flags());
    let modifiers = simulation.state().modifiers(id)?;
    let contacts = simulation.report(id).into_iter().flat_map(|report| report.contacts()).map(contact);
    Some(json!({
        "id": id,
        "profile": character.profile(),
        "position": character.position().to_f64(),
        "velocity": character.velocity().to_f64(),
        "up": character.up().to_f64(),
        "facing": character.facing().to_f64(),
        "height": character.height().to_f64(),
        "footing": character.footing().name(),
        "mode": character.mode().name(),
        "customMode": character.custom_mode(),
        "airJumpCount": character.air_jump_count(),
        "layeredMoves": Value::from_iter(modifiers.layered_moves().map(describe_layered_move)),
        "tether": modifiers.tether().map(describe_tether),
        "ground": character.ground().map(obstacle),
        "groundNormal": character.ground_normal().to_f64(),
        "touching": { "sides": flags.contains(Flags::SIDES), "up": flags.contains(Flags::UP), "down": flags.contains(Flags::DOWN) },
        "buttons": { "jump": input.jump(), "crouch": input.crouch(), "drop": input.drop(), "sprint": input.sprint() },
        "active": character.is_active(),
        "overlapping": character.is_overlapping(),
        "sensors": simulation.state().sensors_of(id).collect::<Vec<_>>(),
        "contacts": Value::from_iter(contacts),
    }))
}

fn contact(contact: &Contact) -> Value {
    json!({
        "obstacle": obstacle(contact.obstacle),
        "point": contact.point.to_f64(),
        "normal": contact.normal.to_f64(),
        "surfaceNormal": contact.surface_normal.to_f64(),
        "closingSpeed": contact.closing_speed.to_f64(),
    })
}

fn describe_layered_move(layered_move: &LayeredMove) -> Value {
    json!({
        "velocity": layered_move.velocity().to_f64(),
        "remainingTicks": layered_move.remaining_ticks(),
        "blend": layered_move.blend().name(),
    })
}

fn describe_tether(tether: Tether) -> Value {
    json!({ "anchor": tether.anchor.to_f64(), "length": tether.length.to_f64(), "collider": tether.collider })
}

pub fn list_placed(state: &State) -> Value {
    let describe = |placed: &Placed| level::describe(placed.id.0, placed.shape, &placed.pose, &placed.surface);
    state.placed().iter().map(describe).collect()
}

pub fn list_disabled_colliders(simulation: &Simulation) -> Vec<u32> {
    let (world, placed) = (simulation.world(), simulation.state().placed());
    let ids = (0..world.level().colliders().len() as u32).chain(placed.iter().map(|placed| placed.id.0));
    ids.filter(|&id| !world.is_enabled(ColliderId(id))).collect()
}

pub fn list_hitboxes(state: &State, id: CharacterId) -> Value {
    state.posed_hitboxes(id).map(describe_hitbox).collect()
}

fn describe_hitbox(PosedHitbox { tag, shape, pose }: PosedHitbox) -> Value {
    let shape = match shape {
        HitboxShape::Sphere { radius } => json!({ "type": "sphere", "radius": radius.to_f64() }),
        HitboxShape::Capsule { radius, height } => {
            json!({ "type": "capsule", "radius": radius.to_f64(), "height": height.to_f64() })
        }
        HitboxShape::Cuboid { size } => json!({ "type": "box", "size": size.to_f64() }),
    };
    json!({ "tag": tag, "shape": shape, "position": pose.position.to_f64(), "rotation": pose.rotation.to_f64() })
}
