//! One character predicted against given poses of the others.

use crate::brawler::empty_arena;
use crate::common::{metres, wander};
use surefoot::math::{Scalar, Vec3};
use surefoot::rollback::Alone;
use surefoot::{CharacterId, Command, Input, Simulation, Spawn};

const ME: CharacterId = CharacterId(0);
const OTHER: CharacterId = CharacterId(1);

fn pair(other_at: Vec3) -> Simulation {
    let mut simulation = empty_arena();
    for (id, position) in [(ME, Vec3::ZERO), (OTHER, other_at)] {
        simulation.apply(&Command::Spawn(Spawn::new(id, position + Vec3::Y * metres(1)))).unwrap();
    }
    simulation
}

#[test]
fn replaying_its_inputs_from_a_corrected_state_gives_the_servers_character() {
    let mut server = pair(Vec3::from_ints(7, 0, 7));
    let mut alone = Alone::new(&server, ME);
    let stale = server.state().clone();
    (0..20).for_each(|tick| _ = server.step(&[(ME, wander(3, tick))], &[]));
    alone.restore(&stale, *server.state().character(ME).unwrap()).unwrap();
    for tick in 20..80 {
        server.step(&[(ME, wander(3, tick))], &[]);
        alone.step(wander(3, tick), &[], &[]).unwrap();
        let [predicted, real] = [alone.character(), server.state().character(ME)].map(Option::unwrap);
        assert_eq!((predicted.position(), predicted.velocity()), (real.position(), real.velocity()), "tick {tick}");
    }
    assert!(alone.character().unwrap().position().length() > Scalar::ONE);
}

#[test]
fn it_is_kept_off_the_given_pose_of_another_who_does_not_move() {
    let mut elsewhere = pair(Vec3::from_ints(2, 0, 0));
    elsewhere.step(&[(OTHER, Input::toward(Vec3::X))], &[]);
    let other = *elsewhere.state().character(OTHER).unwrap();
    let mut alone = Alone::new(&pair(Vec3::from_ints(7, 0, 7)), ME);
    let gaps = (0..90).map(|_| {
        alone.step(Input::toward(Vec3::X), &[other], &[]).unwrap();
        other.position().distance(alone.character().unwrap().position())
    });
    let least = gaps.min().unwrap();
    assert!((metres(60)..=metres(63)).contains(&least), "{least}");
    assert_eq!(alone.simulation().state().character(OTHER).unwrap().position(), other.position());
}
