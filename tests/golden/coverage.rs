//! Between them, the golden replays use everything.

use crate::check::GOLDEN;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::collections::BTreeSet;
use std::io::Cursor;
use surefoot::math::Angle;
use surefoot::replay::Player;
use surefoot::{Action, ColliderId, Command, DecodeError, EventKind, Form, Mode, Motion, Surface, Volume, Wish, codec};

fn variant(value: &impl Serialize) -> u32 {
    codec::decode_prefix(&mut &codec::encode(value)[..]).unwrap()
}

/// Every variant of an enum, found by asking its decoder, so that a new one cannot be overlooked.
fn variants<T: DeserializeOwned>() -> BTreeSet<u32> {
    let exists = |variant: &u32| !matches!(codec::decode::<T>(&variant.to_le_bytes()), Err(DecodeError::Malformed(_)));
    (0..).take_while(exists).collect()
}

/// Calls `visit` after each step of each golden replay.
fn each_tick(mut visit: impl FnMut(&Player<Cursor<&[u8]>>)) {
    for (_, bytes) in GOLDEN.into_iter().filter(|(name, _)| name.ends_with(".replay")) {
        let mut player = Player::open(Cursor::new(bytes)).unwrap();
        while player.step().unwrap() {
            visit(&player);
        }
    }
}

#[test]
fn every_command_and_action_is_carried_out() {
    let (mut commands, mut actions) = (BTreeSet::new(), BTreeSet::new());
    each_tick(|player| {
        let refused = |index| {
            let mut kinds = player.simulation().events().iter().map(|event| event.kind);
            kinds.any(|kind| matches!(kind, EventKind::Refused { command, .. } if command == index))
        };
        for (command, _) in player.record().commands.iter().zip(0..).filter(|&(_, index)| !refused(index)) {
            commands.insert(variant(command));
            if let Command::Act(_, action) = command {
                actions.insert(variant(action));
            }
        }
    });
    assert_eq!((commands, actions), (variants::<Command>(), variants::<Action>()));
}

#[test]
fn every_form_of_input_is_given_and_every_event_is_raised() {
    let (mut wishes, mut buttons, mut events) = ([false; 5], [false; 5], BTreeSet::new());
    each_tick(|player| {
        for (_, input) in &player.record().inputs {
            wishes[match input.wish() {
                Wish::Toward(_) => 0,
                Wish::Velocity(_) => 1,
                Wish::Local { .. } => 2,
                Wish::Displacement(_) => 3,
                Wish::RootMotion(_) => 4,
            }] = true;
            let held = [input.jump(), input.crouch(), input.drop(), input.sprint(), input.pitch() != Angle::ZERO];
            buttons = std::array::from_fn(|index| buttons[index] || held[index]);
        }
        events.extend(player.simulation().events().iter().map(|event| variant(&event.kind)));
    });
    assert_eq!((wishes, buttons), ([true; 5], [true; 5]));
    assert_eq!(events, (0..EventKind::variants().len() as u32).collect());
}

#[test]
fn every_shape_motion_and_kind_of_surface_is_touched() {
    let (mut forms, mut motions, mut surfaces) = (BTreeSet::new(), BTreeSet::new(), [false; 10]);
    each_tick(|player| {
        let (state, level) = (player.simulation().state(), player.simulation().level());
        for character in state.characters() {
            let contacts = player.simulation().report(character.id()).into_iter().flat_map(|report| report.contacts());
            let obstacles = contacts.map(|contact| contact.obstacle).chain(character.ground());
            let touched = obstacles.filter_map(|obstacle| obstacle.collider()).chain(state.sensors_of(character.id()));
            for collider in touched.filter_map(|id: ColliderId| level.collider(id)) {
                forms.insert(variant(level.shape(collider.shape).unwrap().form()));
                motions.insert(variant(&collider.motion));
                let (
                    Surface { layers, tag, sensor, one_way, conveyor, grip, dynamic_mass, volume, player_clip },
                    plain,
                ) = (collider.surface, Surface::default());
                let set = [
                    layers != plain.layers,
                    tag != plain.tag,
                    sensor,
                    one_way,
                    conveyor != plain.conveyor,
                    grip != plain.grip,
                    dynamic_mass.is_some(),
                    volume == Some(Volume::Water),
                    volume == Some(Volume::Ladder),
                    player_clip,
                ];
                surfaces = std::array::from_fn(|field| surfaces[field] || set[field]);
            }
        }
    });
    assert_eq!((forms, motions, surfaces), (variants::<Form>(), variants::<Motion>(), [true; 10]));
}

#[test]
fn every_mode_is_entered() {
    let mut modes = BTreeSet::new();
    each_tick(|player| {
        modes.extend(player.simulation().state().characters().iter().map(|character| variant(&character.mode())))
    });
    assert_eq!(modes, variants::<Mode>());
}
