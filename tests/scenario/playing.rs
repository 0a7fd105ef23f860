//! Inputs, commands, bots and up, as they play out.

use crate::{FLOOR, PLAYGROUND, assert_near, follow, number, parse, play};
use surefoot::math::Vec3;
use surefoot::{Bot, Character, Footing, Input, Wish};

const STANDING: &str = "[[character]]\nname = 'a'\nposition = [0, 0.01, 0]\n";

fn with_input(entries: &str) -> Vec<Character> {
    follow(&format!("ticks = 90\n{STANDING}input = [{entries}]"))
}

/// Each command is the keys of an inline table.
fn with_commands(commands: &[&str], rest: &str) -> Vec<Character> {
    follow(&format!("ticks = 90\ncommand = [{{ {} }}]\n{STANDING}{rest}", commands.join(" }, { ")))
}

#[test]
fn an_input_of_tick_n_first_shows_in_state_n_plus_one() {
    let run = with_input("{ tick = 10, move = [1, 0, 0] }");
    assert_eq!(run.iter().position(|at| at.position().x > number("0")), Some(11));
}

#[test]
fn each_value_holds_until_it_is_changed() {
    let run = with_input("{ tick = 0, move = [1, 0, 0] }, { tick = 5, jump = true }, { tick = 5, crouch = true }");
    assert_eq!(run[90].input(), Input::toward(Vec3::X).with_jump(true).with_crouch(true));
}

#[test]
fn forward_turns_with_the_yaw_and_another_wish_ends_it() {
    let run = with_input("{ tick = 0, forward = 1 }, { tick = 30, yaw = 90 }, { tick = 60, velocity = [0, 0, 2] }");
    assert_near(run[30].velocity(), [0.0, 0.0, -4.0], 1e-3);
    assert_near(run[60].velocity(), [-4.0, 0.0, 0.0], 1e-3);
    assert_near(run[90].velocity(), [0.0, 0.0, 2.0], 1e-3);
}

#[test]
fn a_displacement_is_made_on_every_tick() {
    let run = with_input("{ tick = 0, displacement = [0.125, 0, 0] }, { tick = 8, displacement = [0, 0, 0] }");
    assert_near(run[90].position(), [1.0, 0.01, 0.0], 1e-3);
}

#[test]
fn a_spawn_point_gives_the_place_and_the_facing() {
    let run = follow(
        "ticks = 30\nspawn_point = [{ name = 'gate', position = [3, 0.01, 0], yaw = -90 }]\n\
         character = [{ spawn_point = 'gate', input = [{ tick = 0, forward = 1 }] }]",
    );
    assert_near(run[0].position(), [3.0, 0.01, 0.0], 1e-6);
    assert_near(run[30].velocity(), [4.0, 0.0, 0.0], 1e-3);
}

#[test]
fn a_late_arrival_takes_up_its_input_and_can_leave() {
    let states = play(&parse(&format!(
        "ticks = 30\ncommand = [{{ tick = 20, do = 'despawn', character = 0 }}]\n\
         {STANDING}spawn_tick = 10\ninput = [{{ tick = 0, move = [1, 0, 0] }}]\n{FLOOR}"
    )));
    let present: Vec<_> =
        states.iter().filter(|state| !state.characters().is_empty()).map(|state| state.tick()).collect();
    assert_eq!(present, Vec::from_iter(11..=20));
    assert_eq!(states[11].characters()[0].input(), Input::toward(Vec3::X));
}

#[test]
fn commands_happen_by_tick_whatever_their_order_in_the_file() {
    let run = with_commands(
        &[
            "tick = 20, do = 'translate', character = 'a', offset = [1, 0, 0]",
            "tick = 10, do = 'teleport', character = 0, position = [5, 0.01, 5]",
        ],
        "",
    );
    assert_near(run[90].position(), [6.0, 0.01, 5.0], 1e-3);
}

#[test]
fn an_override_lasts_its_ticks() {
    let run = with_commands(&["tick = 0, do = 'override', character = 0, velocity = [6, 0, 0], ticks = 30"], "");
    assert_near(run[30].position(), [3.0, 0.01, 0.0], 1e-3);
}

#[test]
fn each_configure_builds_on_the_one_before() {
    let run = with_commands(
        &[
            "tick = 0, do = 'configure', character = 0, controller = { max_speed = 2 }",
            "tick = 30, do = 'configure', character = 0, controller = { gravity = 9 }",
        ],
        "input = [{ tick = 0, move = [1, 0, 0] }]",
    );
    assert_near(run[90].velocity(), [2.0, 0.0, 0.0], 1e-3);
}

#[test]
fn a_placed_wall_blocks_until_it_is_removed() {
    let run = with_commands(
        &[
            "tick = 0, do = 'place', shape = 'wall', collider = 'w', position = [9, 1, 0]",
            "tick = 0, do = 'move', collider = 'w', offset = [-7.5, 0, 0]",
            "tick = 60, do = 'remove', collider = 'w'",
        ],
        "input = [{ tick = 0, move = [1, 0, 0] }]\n[[shape]]\nname = 'wall'\nshape = 'box'\nsize = [1, 2, 9]",
    );
    assert_near(run[60].position(), [0.69, 0.01, 0.0], 1e-3);
    assert!(run[90].position().x > number("2"));
}

#[test]
fn a_driven_floor_lifts_its_rider_and_one_switched_off_drops_it() {
    let run = follow(
        "ticks = 20\ncommand = [{ tick = 2, do = 'move', collider = 'pad', offset = [0, 0.25, 0] },\
         { tick = 10, do = 'switch', collider = 'pad', enabled = false }]\n\
         [[character]]\nposition = [0, 5.01, 0]\n\
         [[collider]]\nname = 'pad'\nshape = 'box'\nsize = [2, 2, 2]\nposition = [0, 4, 0]\ndriven = true",
    );
    assert_near(run[10].position(), [0.0, 5.26, 0.0], 1e-3);
    assert_eq!(run[20].footing(), Footing::Airborne);
}

#[test]
fn a_walker_goes_right_round_a_planet() {
    let states = play(&parse(
        "ticks = 480\ncontroller.up = { away_from = [100, 0, 0] }\n\
         collider = [{ shape = 'sphere', radius = 5, position = [100, 0, 0] }]\n\
         character = [{ position = [100, 5.01, 0], input = [{ tick = 0, forward = 1 }] }]",
    ));
    assert!(states[1..].iter().all(|state| state.characters()[0].footing() == Footing::Grounded));
    assert_near(states[245].characters()[0].position(), [100.0, -5.0, 0.0], 1.0);
    assert_near(states[480].characters()[0].position(), [100.0, 5.0, 0.0], 2.0);
}

#[test]
fn in_a_station_up_is_towards_the_axis() {
    let scenario =
        parse("controller.up = { towards = [0, 0, 0], axis = [0, 0, 2] }\ncharacter = [{ position = [3, -4, 70] }]");
    assert_near(scenario.start().characters()[0].up().to_vec3(), [-0.6, 0.8, 0.0], 1e-5);
}

#[test]
fn a_character_with_a_seed_takes_that_bot_s_input() {
    let run = follow(&format!("tick_rate = 30\n{STANDING}bot = 3"));
    assert!(run[1..].iter().zip(0..).all(|(at, tick)| at.input() == Bot::new(3).input(tick, 30)));
}

#[test]
fn a_bot_jumps_crouches_and_rests_now_and_then_at_any_tick_rate() {
    for tick_rate in [1, 20, 240] {
        let inputs: Vec<Input> = (0..2000 * tick_rate).map(|tick| Bot::new(3).input(tick, tick_rate)).collect();
        let percent =
            |holds: fn(&Input) -> bool| inputs.iter().filter(|input| holds(input)).count() * 100 / inputs.len();
        let resting = |input: &Input| input.wish() == Wish::Local { right: number("0"), forward: number("0") };
        let shares = [percent(Input::jump), percent(Input::crouch), percent(resting)];
        assert!(shares.iter().all(|share| (4..=12).contains(share)), "{tick_rate} Hz: {shares:?}");
    }
}

#[test]
fn only_changes_of_input_are_cued() {
    let cues = parse(&format!("ticks = 600\nbots = [{{ count = 10, position = [0, 0.01, 0] }}]\n{FLOOR}")).rehearse();
    let changes: usize = cues.iter().map(|cues| cues.inputs.len()).sum();
    assert!((70..200).contains(&changes), "{changes}");
}

#[test]
fn the_playground_s_characters_do_what_its_comments_say() {
    let states = play(&parse(&PLAYGROUND.replace("count = 8", "count = 0")));
    let at = |id: usize, tick: usize| states[tick].characters()[id].position();
    assert_near(at(0, 180), [-11.6, 2.01, -12.0], 0.3);
    assert_near(at(2, 170), [4.0, 1.01, -8.0], 0.01);
    assert_near(at(2, 240), [4.0, 0.01, -8.0], 0.01);
    assert_near(at(3, 300), [-14.0, 2.01, -19.5], 0.01);
    assert!(at(0, 1200).x > number("8") && at(0, 1200).y > number("0.5"), "{}", at(0, 1200));
    assert!(at(4, 1200).distance(at(4, 0)) > number("2"), "the ball should have been pushed");
}

#[test]
fn the_playground_s_walls_keep_everyone_in() {
    let states = play(&parse(PLAYGROUND));
    let in_yard = |character: &Character| character.position().max_abs() < number("24");
    assert!(states.iter().all(|state| state.characters().iter().all(in_yard)));
}
