//! What a tick reports. `SfEvent` and the conversion of each kind are generated.

use crate::declarations::SfEvent;
use surefoot::{Event, EventKind, Obstacle, Refusal};

impl From<&Event> for SfEvent {
    fn from(event: &Event) -> Self {
        let (character, has_character) = event.character.map_or((0, 0), |id| (id.0, 1));
        let mut converted = Self { tick: event.tick, character, has_character, ..event.kind.into() };
        if let EventKind::Refused { reason: Refusal::Occupied(id), .. } = event.kind {
            converted.obstacle = Obstacle::Character(id).into();
        }
        converted
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::declarations::{SfEventKind, SfRefusal};
    use surefoot::math::{Direction, Scalar, Vec3};
    use surefoot::{CharacterId, ColliderId};

    #[test]
    fn every_released_kind_fills_its_documented_members() {
        let (sensor, speed) = (ColliderId(3), Scalar::from_bits(4));
        let (obstacle, impulse, point) = (Obstacle::Collider(sensor), Vec3::from_bits([5; 3]), Vec3::from_bits([6; 3]));
        let refuse = |reason| EventKind::Refused { command: 7, reason };
        // The kind's number, `obstacle.id`, `amount`, `vector.x`, `point.x`, `command` and `refusal`.
        for (kind, expected) in [
            (EventKind::Jumped, [1, 0, 0, 0, 0, 0, 0]),
            (EventKind::Landed { ground: obstacle, speed }, [2, 3, 4, 0, 0, 0, 0]),
            (EventKind::Stepped { rise: speed }, [3, 0, 4, 0, 0, 0, 0]),
            (EventKind::Hit { obstacle, normal: Direction::X, speed }, [4, 3, 4, 1 << 20, 0, 0, 0]),
            (EventKind::Entered { sensor }, [5, 3, 0, 0, 0, 0, 0]),
            (EventKind::Left { sensor }, [6, 3, 0, 0, 0, 0, 0]),
            (EventKind::Crushed { mover: sensor }, [7, 3, 0, 0, 0, 0, 0]),
            (EventKind::Pushed { target: obstacle, impulse, point }, [8, 3, 0, 5, 6, 0, 0]),
            (EventKind::Overlapping { obstacle }, [9, 3, 0, 0, 0, 0, 0]),
            (EventKind::ReachedEdge, [10, 0, 0, 0, 0, 0, 0]),
            (refuse(Refusal::CannotJump), [11, 0, 0, 0, 0, 7, 12]),
            (refuse(Refusal::Occupied(CharacterId(8))), [11, 8, 0, 0, 0, 7, 11]),
        ] {
            let event = SfEvent::from(&Event { tick: 1, character: Some(CharacterId(2)), kind });
            let SfEvent { obstacle, amount, vector, point, command, refusal, .. } = event;
            let actual =
                [event.kind as i64, obstacle.id.into(), amount, vector.x, point.x, command.into(), refusal as i64];
            assert_eq!(actual, expected, "{kind:?}");
            assert_eq!((event.tick, event.character, event.has_character), (1, 2, 1));
        }
        assert_eq!((SfEventKind::Game as u32, SfRefusal::Other as u32), (12, 14));
    }
}
