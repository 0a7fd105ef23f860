//! Events as signals.

use super::context::Context;
use crate::bake::Reflect;
use crate::convert::ToFloat;
use crate::schema::write_event;
use godot::prelude::*;
use surefoot::rollback::{EventStatus, EventUpdate, MatchEvent};
use surefoot::schema::Choice;
use surefoot::{Event, EventKind, Obstacle, Refusal};

/// Emits `signal`, unless an earlier handler has freed `node`.
pub fn emit<T: Inherits<Object>>(node: &Gd<T>, signal: &str, arguments: &[Variant]) {
    if node.is_instance_valid() {
        node.clone().upcast::<Object>().emit_signal(signal, arguments);
    }
}

/// Emits the dictionary from `describe`, which is not called if nothing is connected.
fn emit_dictionary(world: &Gd<Node>, signal: &str, describe: impl FnOnce() -> VarDictionary) {
    if world.is_instance_valid() && world.has_connections(signal) {
        emit(world, signal, vslice![describe()]);
    }
}

/// Announces an event of a local step.
pub fn emit_event(context: &Context, world: &Gd<Node>, event: &Event) {
    emit_node_signals(context, event);
    emit_dictionary(world, "event_raised", || write_event(event));
}

/// Announces a change in the status of a predicted event. `write_payload` converts one of the rules' own.
pub fn emit_update<E>(context: &Context, world: &Gd<Node>, update: &EventUpdate<E>, write_payload: fn(&E) -> i64) {
    if let (EventStatus::New, MatchEvent::Movement(event)) = (update.status, &update.event) {
        emit_node_signals(context, event);
    }
    let signal = match update.status {
        EventStatus::New => "event_raised",
        EventStatus::Cancelled => "event_cancelled",
        EventStatus::Confirmed => "event_confirmed",
    };
    emit_dictionary(world, signal, || {
        let mut dictionary = match &update.event {
            MatchEvent::Movement(event) => write_event(event),
            MatchEvent::Game(event) => {
                vdict! { "type" => "custom", "tick" => update.tick + 1, "value" => write_payload(event) }
            }
        };
        dictionary.set("id", update.id.0.cast_signed());
        dictionary
    });
}

fn emit_node_signals(context: &Context, event: &Event) {
    // A script may ask for a jump at any time, so that refusal is no mistake.
    if let EventKind::Refused { reason, .. } = event.kind
        && reason != Refusal::CannotJump
    {
        godot_warn!("Surefoot: a command was refused in tick {}: {reason}", event.tick);
    }
    let Some(character) = event.character.and_then(|id| context.find_node(Obstacle::Character(id))) else { return };
    let find_collider = |id| context.find_node(Obstacle::Collider(id));
    let emit_overlap = |sensor, character_signal, area_signal| {
        let node = find_collider(sensor);
        emit(&character, character_signal, vslice![node]);
        if let Some(area) =
            node.filter(|node| node.is_instance_valid() && character.is_instance_valid() && node.is_class("Area3D"))
        {
            emit(&area, area_signal, vslice![character]);
        }
    };
    match event.kind {
        EventKind::Jumped => emit(&character, "jumped", &[]),
        EventKind::Landed { speed, .. } => emit(&character, "landed", vslice![speed.to_f64()]),
        EventKind::Stepped { rise } => emit(&character, "stepped", vslice![rise.to_f64()]),
        EventKind::Hit { obstacle, normal, speed } => {
            emit(&character, "hit", vslice![context.find_node(obstacle), normal.to_float(), speed.to_f64()]);
        }
        EventKind::Entered { sensor } => emit_overlap(sensor, "area_entered", "body_entered"),
        EventKind::Left { sensor } => emit_overlap(sensor, "area_exited", "body_exited"),
        EventKind::Crushed { mover } => emit(&character, "crushed", vslice![find_collider(mover)]),
        EventKind::ModeChanged { previous, mode } => {
            emit(&character, "mode_changed", vslice![StringName::from(mode.name()), StringName::from(previous.name())]);
        }
        EventKind::Pushed { target, impulse, point } => {
            if let Some(body) = context.find_node(target).filter(|node| node.is_class("RigidBody3D")) {
                body.invoke::<()>(
                    "apply_impulse",
                    vslice![impulse.to_float(), point.to_float() - body.get_global_position()],
                );
            }
        }
        _ => {}
    }
}
