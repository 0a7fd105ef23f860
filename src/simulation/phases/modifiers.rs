//! Hands each character its layered moves, its rope and its push, from the sparse tables of the state.

use super::overlaps::Characters;
use crate::math::I64Vec3;
use crate::movement::{Rope, Tether};
use crate::simulation::character::Character;
use crate::simulation::extras::CharacterExtras;
use crate::simulation::slot::ExternalMotion;
use crate::world::{CharacterId, World};

/// Uses one tick of each layered move, and drops a tether whose collider is gone. A frozen character keeps both.
#[inline]
pub fn queue_external_motion(world: &World, extras: &mut CharacterExtras, all: &mut Characters) {
    extras.modifiers.retain_mut(|(id, modifiers)| {
        modifiers.tether.take_if(|tether| tether.collider.is_some_and(|collider| !world.is_enabled(collider)));
        if let Some(motion) = find_external_motion(all, *id) {
            motion.layered = modifiers.advance_moves();
            motion.rope = modifiers.tether.map(|tether| make_rope(world, &tether));
        }
        !modifiers.is_empty()
    });
    for &(id, push) in &extras.pushes {
        if let Some(motion) = find_external_motion(all, id) {
            motion.push = Some(push);
        }
    }
}

/// This tick's external motion for the character `id`, if that character plans a move.
fn find_external_motion<'a>(all: &'a mut Characters, id: CharacterId) -> Option<&'a mut ExternalMotion> {
    let index =
        all.characters.binary_search_by_key(&id, Character::id).ok().filter(|index| all.moving.contains(index))?;
    let (character, slot) = (&all.characters[index], &mut all.slots[index]);
    if !character.active || character.freeze_ticks > 0 {
        return None;
    }
    if !core::mem::replace(&mut slot.commands.has_external_motion, true) {
        slot.scratch.external_motion = ExternalMotion::default();
    }
    Some(&mut slot.scratch.external_motion)
}

fn make_rope(world: &World, tether: &Tether) -> Rope {
    let instance = tether.collider.and_then(|id| world.instance(id));
    let anchor =
        instance.map_or(tether.anchor.into(), |instance| instance.transform.point_to_world(tether.anchor.into()));
    let mover = tether.collider.and_then(|id| world.mover(id));
    let anchor_displacement = mover.map_or(I64Vec3::ZERO, |mover| mover.displacement_to(anchor));
    Rope { anchor, anchor_displacement, length: tether.length.to_bits() }
}
