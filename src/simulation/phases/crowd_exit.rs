//! Finds a way out of other characters when pairwise corrections have not separated them.

use crate::collision::tolerance::PENETRATION_TOLERANCE;
use crate::limits::MAX_HEIGHT;
use crate::math::{Direction, I64Vec3};
use crate::simulation::character::Character;
use crate::simulation::context::TickContext;
use crate::simulation::neighbours::{CharacterProxy, Crowd};
use crate::simulation::slot::CharacterSlot;

/// The shortest straight, horizontal displacement that takes the character at `index` out of its neighbours and hits
/// nothing else. It is along `correction` or along one of the character's own axes.
#[cold]
pub fn find_crowd_exit(
    context: &TickContext,
    crowd: &Crowd,
    index: usize,
    (character, slot): (&Character, &mut CharacterSlot),
    correction: I64Vec3,
) -> Option<I64Vec3> {
    let (proxy, up) = (&crowd.proxies[index], character.up());
    let [side, front] = up.compute_perpendicular_axes();
    let directions = [correction.reject_from(up).direction(), Some(side), Some(-side), Some(front), Some(-front)];
    let neighbours = crowd.find_neighbours(index, &mut slot.cache.neighbours)?.map(|(_, other)| other);
    let exits = directions.map(|direction| find_exit_along(proxy, neighbours.clone(), direction?));
    drop(neighbours);

    let (mut query, _) = slot.make_query(context, character);
    // An exit that even the skin clears is preferred, since nothing deflects it.
    let rank_exit = |exit: I64Vec3| {
        let is_deflected = query.cast_capsule(&proxy.segment, exit, None).is_some();
        let is_blocked = is_deflected && query.is_path_blocked(&proxy.segment, proxy.radius, exit, &[]);
        (!is_blocked).then_some(((is_deflected, exit.length() / PENETRATION_TOLERANCE), exit))
    };
    exits.into_iter().flatten().filter_map(rank_exit).min_by_key(|&(rank, _)| rank).map(|(_, exit)| exit)
}

/// The displacement along `direction`, to within a factor of two, that leaves all `neighbours` and enters none.
fn find_exit_along<'a>(
    proxy: &CharacterProxy,
    neighbours: impl Iterator<Item = &'a CharacterProxy> + Clone,
    direction: Direction,
) -> Option<I64Vec3> {
    let distances = (0..).map(|exponent| (proxy.radius << exponent) / 4);
    let mut exits =
        distances.take_while(|&distance| distance <= 4 * MAX_HEIGHT.to_bits()).map(|it| direction.with_length(it));
    let is_outside = |exit: &I64Vec3| {
        let mut moved = *proxy;
        moved.segment.start += *exit;
        neighbours.clone().all(|other| !moved.overlaps(other, &moved.compute_separation(other, I64Vec3::ZERO)))
    };
    let exit = exits.find(is_outside)?;
    let is_blocking = |other| {
        let separation = proxy.compute_separation(other, exit);
        !proxy.overlaps(other, &separation) && proxy.overlaps(other, &separation.advanced(exit))
    };
    (!neighbours.into_iter().any(is_blocking)).then_some(exit)
}
