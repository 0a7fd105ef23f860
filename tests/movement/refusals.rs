//! No command or input is dropped, replaced or clamped without a report.

use crate::prelude::*;
use surefoot::limits::{MAX_HEIGHT, MAX_SPEED};

/// The character, command index and reason of each `Refused` event of the last tick.
fn list_refusals(simulation: &Simulation) -> Vec<(CharacterId, u32, Refusal)> {
    let get_refusal = |event: &Event| match event.kind {
        EventKind::Refused { command, reason } => Some((event.character.unwrap(), command, reason)),
        _ => None,
    };
    simulation.events().iter().filter_map(get_refusal).collect()
}

#[test]
fn declare_grounded_between_ticks_reports_no_ground_until_it_is_found() {
    let mut run = Scene::floor().start_at(v(0, 0.3, 0));
    run.ticks(1).is(Footing::Airborne).set_up(Command::Act(HERO, Action::DeclareGrounded)).is(Footing::Grounded);
    assert_eq!((run.hero().ground(), run.simulation.ground_velocity(HERO)), (None, Some(Vec3::ZERO)));
    assert_eq!(run.ticks(1).is_at(v(0, SKIN, 0)).hero().ground(), Some(collider(0)));
}

#[test]
fn declare_grounded_never_reports_a_nonexistent_collider() {
    for height in [0.3, 5.0] {
        for suspend in [Action::Freeze { ticks: 5 }, Action::SetActive(false)] {
            for [first, second] in [[suspend, Action::DeclareGrounded], [Action::DeclareGrounded, suspend]] {
                let mut run = Scene::floor().start_at(v(0, height, 0));
                run.ticks(1).act(first).act(second).ticks(3).act(Action::SetActive(true)).ticks(60);
                for hero in run.is_at(v(0, SKIN, 0)).path() {
                    let ground = hero.ground();
                    assert!(ground.is_none_or(|ground| ground == collider(0)), "{first:?}, {second:?}: {ground:?}");
                }
            }
        }
    }
}

#[test]
fn declare_grounded_is_refused_for_an_inactive_character() {
    let mut run = Scene::floor().start_at(v(0, 5, 0));
    run.act(Action::SetActive(false)).act(Action::DeclareGrounded).ticks(1).is(Footing::Airborne);
    assert_eq!(list_refusals(&run.simulation), [(HERO, 1, Refusal::NotMoving)]);
}

#[test]
fn the_second_jump_of_a_tick_is_refused() {
    let mut run = Scene::floor().start();
    run.ticks(1).act(Action::Jump).act(Action::Jump).ticks(1);
    assert_eq!((run.jumps(), list_refusals(&run.simulation)), (1, vec![(HERO, 1, Refusal::CannotJump)]));
    run.act(Action::Jump).act(Action::Jump).ticks(1);
    assert_eq!(list_refusals(&run.simulation), [(HERO, 1, Refusal::CannotJump), (HERO, 0, Refusal::CannotJump)]);
}

#[test]
fn the_last_valid_set_up_of_a_tick_supersedes_the_earlier_ones() {
    let mut run = Scene::of([]).start();
    run.act(Action::SetUp(Vec3::X)).act(Action::SetUp(Vec3::Z)).act(Action::SetUp(Vec3::ZERO)).ticks(1);
    assert_eq!(list_refusals(&run.simulation), [(HERO, 0, Refusal::Superseded), (HERO, 2, Refusal::ZeroDirection)]);
    assert_eq!(run.hero().up(), Direction::Z);
}

#[test]
fn a_despawn_refuses_the_queued_commands_and_a_respawn_does_not_inherit_them() {
    let mut run = Scene::floor().start();
    run.ticks(1).act(Action::Jump).act(Action::SetUp(v(1, 9, 0))).order(Command::Despawn(HERO));
    run.order(Command::Spawn(Spawn::new(HERO, v(0, SKIN, 0)))).ticks(1);
    assert_eq!(list_refusals(&run.simulation), [(HERO, 0, Refusal::NotMoving), (HERO, 1, Refusal::NotMoving)]);
    assert_eq!((run.jumps(), run.hero().up()), (0, Direction::Y));
}

#[test]
fn step_alone_refuses_the_commands_queued_for_other_characters() {
    let mut run = Scene::floor().start_row([0.0, 5.0]);
    let commands = [(OTHER, Action::Jump), (HERO, Action::Jump), (OTHER, Action::SetUp(v(1, 9, 0)))];
    run.ticks(1).simulation.step_alone(HERO, idle(), &commands.map(|(id, action)| Command::Act(id, action)));
    assert_eq!(list_refusals(&run.simulation), [(OTHER, 0, Refusal::NotMoving), (OTHER, 2, Refusal::NotMoving)]);
    let other = *run.ticks(1).is(Footing::Airborne).character(OTHER);
    assert_eq!((other.footing(), other.up()), (Footing::Grounded, Direction::Y));
}

#[test]
fn a_step_at_the_last_tick_changes_nothing() {
    /// In an encoded `State`, the tick follows the level's fingerprint and the tick rate.
    const TICK_BYTES: std::ops::Range<usize> = 36..40;
    let mut run = Scene::floor().start();
    let mut bytes = codec::encode(run.simulation.state());
    bytes[TICK_BYTES].copy_from_slice(&(u32::MAX - 1).to_le_bytes());
    run.simulation.restore(&codec::decode(&bytes).unwrap()).unwrap();
    let last_state = run.hold(east()).ticks(1).simulation.state().clone();
    assert!(last_state.tick() == u32::MAX && run.position().x > Scalar::ZERO);

    let (simulation, commands) = (&mut run.simulation, [Command::Act(HERO, Action::Jump)]);
    assert_eq!(simulation.step(&[(HERO, west())], &commands), []);
    assert_eq!(simulation.step_alone(HERO, west(), &commands), []);
    assert_eq!(simulation.state(), &last_state);
}

#[test]
fn a_velocity_input_beyond_the_speed_limit_is_refused_and_counted() {
    for velocity in [Vec3::X * (MAX_SPEED + Scalar::ONE), v(800, 0, 800), Vec3::splat(Scalar::MAX)] {
        let mut run = Scene::floor().start();
        run.hold(Input::velocity(velocity));
        for _ in 0..10 {
            assert_eq!(run.ticks(1).is_at(v(0, SKIN, 0)).report().counters().refused_moves, 1, "{velocity}");
        }
        run.hold(Input::velocity(Vec3::X * MAX_SPEED)).ticks(30).has_velocity(v(20, 0, 0));
        assert_eq!(run.report().counters().refused_moves, 0);
    }
}

#[test]
fn a_controller_refuses_a_body_whose_height_is_out_of_range() {
    let (level, settings) = (Scene::floor().level(), BodySettings::default());
    let mut controller = Controller::new(settings).unwrap();
    for height in [MAX_HEIGHT + Scalar::EPSILON, -Scalar::ONE, Scalar::MAX, Scalar::MIN] {
        let initial_body = Body::new(v(0, SKIN, 0), Direction::Y, &BodySettings { height, ..settings });
        let mut body = initial_body;
        let error = controller.move_by(&World::new(&level), &mut body, Vec3::X).err();
        assert_eq!((error.map(|error| error.field), body), (Some("height"), initial_body), "{height}");
    }
}
