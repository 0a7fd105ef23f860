//! Desyncs, and what `diff` says of them.

use crate::chunks::{self, of_next_version, with_hashes_of};
use crate::runs::{Run, bot, floor, mismatch, push};
use surefoot::replay::{self, Cause, DiffError, Parting};
use surefoot::{CharacterId, Command, Input, ProfileId, SettingValue, Settings};

#[track_caller]
fn parting(left: &[u8], right: &[u8]) -> Parting {
    replay::diff(left, right).unwrap().parting.expect("the runs should part")
}

#[test]
fn runs_that_start_and_end_apart_agree_on_their_overlap() {
    let comparison = replay::diff(&Run::of(150).record().dump[..], &Run::of(250).replay()[..]).unwrap();
    assert_eq!((comparison.first_tick, comparison.last_tick, comparison.parting), (111, 150, None));
    assert_eq!(comparison.goes_on, [false, true]);
}

#[test]
fn runs_with_no_tick_in_common_say_so() {
    let result = replay::diff(&Run::of(150).record().dump[..], &Run::of(20).replay()[..]);
    assert!(matches!(result, Err(DiffError::NoOverlap { end: 20, start: 111 })));
}

#[test]
fn one_field_corrupted_between_keyframes_is_named_with_its_tick_character_and_values() {
    let (server, client) = (Run::of(160), Run { corruption: Some((137, push(2))), ..Run::of(150) });
    let speed = |run: &Run| run.states()[137].character(CharacterId(2)).unwrap().velocity().x.to_string();
    let (dump, recorded) = (client.record().dump, server.record());
    for truth in [recorded.replay, recorded.dump] {
        let Parting { tick, cause, fields } = parting(&dump, &truth);
        let fields = fields.unwrap();
        assert_eq!((tick, cause, fields.tick), (137, Cause::State, 137));
        let [difference] = &fields.movement[..] else { panic!("{fields}") };
        assert_eq!(difference.character, Some(CharacterId(2)));
        assert!(difference.field.starts_with("velocity"), "{difference}");
        assert!(
            difference.left.contains(&speed(&client)) && difference.right.contains(&speed(&server)),
            "{difference}"
        );
    }
    let alone = mismatch(&dump);
    assert_eq!((alone.tick, alone.fields.unwrap().movement.len()), (137, 1));
}

#[test]
fn between_two_replays_the_tick_is_exact_and_the_fields_come_from_the_next_keyframe() {
    let client = Run { corruption: Some((137, push(2))), ..Run::of(250) };
    let Parting { tick, cause, fields } = parting(&Run::of(250).replay(), &client.replay());
    let fields = fields.unwrap();
    assert_eq!((tick, cause, fields.tick), (137, Cause::State, 200));
    assert_eq!(fields.movement, Run::of(250).states()[200].differences(&client.states()[200]));
}

#[test]
fn a_dump_that_starts_too_late_says_that_the_runs_already_differ() {
    let dump = Run { corruption: Some((20, push(2))), ..Run::of(150) }.record().dump;
    let text = replay::diff(&dump[..], &Run::of(150).replay()[..]).unwrap().to_string();
    assert!(text.starts_with("The runs differ at tick 111, the first that both hold"), "{text}");
}

#[test]
fn a_different_input_is_named_even_under_forged_hashes() {
    let input =
        |id, tick, rate| if (id, tick) == (1, 41) { Input::default().with_drop(true) } else { bot(id, tick, rate) };
    let (honest, other) = (Run::of(60).replay(), Run { input, ..Run::of(60) }.replay());
    for other in [with_hashes_of(&honest, &other), other] {
        let found = parting(&honest, &other);
        assert_eq!((found.tick, found.cause), (42, Cause::Input(CharacterId(1), [bot(1, 41, 10), input(1, 41, 10)])));
    }
}

#[test]
fn a_missing_command_is_named() {
    let found = parting(&Run::of(20).replay(), &Run { commands: Vec::new(), ..Run::of(20) }.replay());
    assert_eq!((found.tick, found.cause), (4, Cause::Command(Box::new([Some(push(0)), None]))));
}

#[test]
fn a_different_setting_is_named() {
    let mut settings = Settings::default();
    settings.set("jump_speed", SettingValue::Number(9.into())).unwrap();
    let tuned = Run { corruption: Some((5, Command::SetSettings(ProfileId(0), settings.into()))), ..Run::of(20) };
    let found = parting(&Run::of(20).replay(), &tuned.record().dump);
    assert_eq!((found.tick, found.cause), (5, Cause::Setting));
    let difference = &found.fields.unwrap().movement[0];
    assert!(difference.field.ends_with("jump_speed"), "{difference}");
    assert_eq!((&*difference.left, &*difference.right), ("7", "9"));
}

#[test]
fn a_different_level_tick_rate_or_version_is_named() {
    let usual = Run::of(20).replay();
    let level = parting(&usual, &Run { level: floor(50), ..Run::of(20) }.replay()).cause;
    assert_eq!(
        level,
        Cause::Level { fingerprints: [floor(2000).fingerprint(), floor(50).fingerprint()], part: "shape 0".into() }
    );
    assert_eq!(parting(&usual, &Run { tick_rate: 20, ..Run::of(20) }.replay()).cause, Cause::TickRate([10, 20]));
    let version = surefoot::SIMULATION_VERSION;
    assert_eq!(parting(&usual, &of_next_version(&usual)).cause, Cause::Version([version, version + 1]));
}

#[test]
fn two_dumps_of_one_other_version_can_be_compared() {
    let [server, client] =
        [None, Some((30, push(2)))].map(|corruption| Run { corruption, ..Run::of(50) }.record().dump);
    assert_eq!(parting(&of_next_version(&server), &of_next_version(&client)), parting(&server, &client));
}

#[test]
fn a_replay_that_is_cut_short_is_compared_as_far_as_it_goes() {
    let cut = chunks::unfinished(&Run::of(30).replay());
    let comparison = replay::diff(&Run::of(50).replay()[..], &cut[..]).unwrap();
    assert_eq!((comparison.last_tick, comparison.parting, comparison.cut_short), (30, None, [false, true]));
}
