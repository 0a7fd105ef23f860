//! Commands that rules issue after the characters have moved.

use crate::brawler::empty_arena;
use crate::common::{metres, wander};
use surefoot::math::{Scalar, Vec3};
use surefoot::replay::{self, GameRecorder, Outcome, Verifier};
use surefoot::rollback::{Game, Match, Reaction, Tick, synctest};
use surefoot::{Action, CharacterId, Command, EventKind, Input, Refusal, Simulation, Spawn};

const HERO: CharacterId = CharacterId(0);
const LAUNCH_VELOCITY: Vec3 = Vec3::from_ints(0, 6, 0);

/// Responds to each `Landed` and `Hit` event with the commands that the function returns for the character.
struct Responder(fn(CharacterId) -> Vec<Command>);

impl Game for Responder {
    type Input = Input;
    type State = ();
    type Event = ();

    fn name(&self) -> &str {
        "responder"
    }

    fn tick(&self, (): &mut (), players: &[Option<Input>], tick: &mut Tick<'_, ()>) {
        (0..).zip(players).for_each(|(id, input)| tick.steer(CharacterId(id), input.unwrap_or_default()));
    }

    fn react(&self, (): &mut (), reaction: &mut Reaction<'_, ()>) {
        for event in reaction.simulation().events() {
            if let (Some(id), EventKind::Landed { .. } | EventKind::Hit { .. }) = (event.character, event.kind) {
                self.0(id).into_iter().for_each(|command| reaction.command(command));
            }
        }
    }
}

fn make_spawn_command(id: CharacterId) -> Command {
    Command::Spawn(Spawn::new(id, Vec3::new(metres(80) * id.0 as i32, metres(30), Scalar::ZERO)))
}

/// An arena with `count` characters in a row, a little above the floor.
fn make_simulation(count: u32) -> Simulation {
    let mut simulation = empty_arena();
    (0..count).for_each(|id| simulation.apply(&make_spawn_command(CharacterId(id))).unwrap());
    simulation
}

/// Plays one idle character up to and including the tick in which it lands.
fn play_until_landed(responder: Responder) -> Match<Responder> {
    let mut play = Match::new(responder, (), make_simulation(1));
    while !play.simulation().events().iter().any(|event| matches!(event.kind, EventKind::Landed { .. })) {
        assert!(play.tick() < 60 && play.commands().is_empty());
        play.advance(&[None]);
    }
    play
}

#[test]
fn a_reaction_takes_effect_in_the_tick_of_its_event_and_keeps_the_reports() {
    let play = play_until_landed(Responder(|id| vec![Command::Act(id, Action::SetVelocity(LAUNCH_VELOCITY))]));
    assert_eq!(play.simulation().state().character(HERO).unwrap().velocity(), LAUNCH_VELOCITY);
    assert_eq!(play.commands(), [Command::AfterMovement, Command::Act(HERO, Action::SetVelocity(LAUNCH_VELOCITY))]);
    assert!(!play.simulation().report(HERO).unwrap().contacts().is_empty());
}

#[test]
fn a_reaction_that_needs_a_move_is_refused_with_its_index() {
    let play = play_until_landed(Responder(|id| vec![Command::Act(id, Action::Jump)]));
    let last_event = play.simulation().events().last().unwrap();
    assert_eq!(last_event.kind, EventKind::Refused { command: 1, reason: Refusal::NeedsTick });
}

/// Stopping and despawning discard the input that the character moved with, and that move affects its neighbours.
#[test]
fn reactions_that_discard_inputs_roll_back_and_verify_with_and_without_the_rules() {
    const SEAT_COUNT: u32 = 6;
    const TICK_COUNT: u32 = 240;
    let responder = Responder(|id| match id.0 % 2 {
        0 => vec![Command::Act(id, Action::Stop)],
        _ => vec![Command::Despawn(id), make_spawn_command(id)],
    });
    let get_players = |tick: u32| (0..SEAT_COUNT as usize).map(|seat| Some(wander(seat, tick))).collect::<Vec<_>>();
    let simulation = make_simulation(SEAT_COUNT);
    synctest(&responder, (), simulation.clone(), TICK_COUNT, 2, |play, players| *players = get_players(play.tick()))
        .unwrap();

    let (mut play, mut reaction_count) = (Match::new(&responder, (), simulation), 0);
    let (mut recorder, mut frame) = (GameRecorder::of_match(Vec::new(), &play).unwrap(), play.blank_frame());
    for tick in 0..TICK_COUNT {
        frame.players = get_players(tick);
        play.advance_into(&mut frame);
        recorder.record(&frame).unwrap();
        reaction_count += usize::from(!frame.commands.is_empty());
    }
    assert!(reaction_count > 20, "reaction_count is {reaction_count}");
    let bytes = recorder.finish().unwrap();
    assert_eq!(replay::verify(&bytes[..]).unwrap().outcome, Outcome::Verified);
    assert_eq!(Verifier::new().game(&responder).verify(&bytes[..]).unwrap().outcome, Outcome::Verified);
}
