//! Changing one setting for one character.

use crate::prelude::*;

fn set_number(name: &str, value: f64) -> Action {
    Action::set_setting(name, SettingValue::Number(n(value))).unwrap()
}

fn get_settings(run: &Run) -> Settings {
    *run.simulation.state().settings_of(HERO).unwrap()
}

#[test]
fn one_character_changes_and_the_table_does_not() {
    let mut run = Scene::floor().start_all([v(0, SKIN, 0), v(0, SKIN, 5)]);
    run.act(set_number("max_speed", 7.0)).hold(east()).steer(OTHER, east()).ticks(30).has_velocity(v(7, 0, 0));
    assert_eq!(
        (run.character(OTHER).velocity(), run.simulation.state().settings()),
        (v(4, 0, 0), &[Settings::default()][..])
    );
    run.act(Action::ResetSetting(Some(SettingKey::new("max_speed").unwrap()))).ticks(30).has_velocity(v(4, 0, 0));
}

#[test]
fn the_other_settings_follow_the_profile() {
    let mut run = Scene::floor().start();
    let mut profile = Preset::Parkour.settings(60);
    run.act(set_number("gravity", 5.0)).order(Command::SetSettings(ProfileId(0), profile.into())).ticks(1);
    profile.motor.gravity = n(5);
    assert_eq!(get_settings(&run), profile);
    run.order(Command::SetSettings(ProfileId(1), Settings::default().into()))
        .act(Action::SetProfile(ProfileId(1)))
        .ticks(1);
    assert_eq!((get_settings(&run).motor.gravity, get_settings(&run).motor.max_speed), (n(5), n(4)));
    assert_eq!(get_settings(run.act(Action::ResetSetting(None)).ticks(1)), Settings::default());
}

#[test]
fn every_setting_accepts_each_presets_value() {
    let mut run = Scene::floor().start();
    for expected in [Preset::ArenaShooter.settings(60), Preset::Parkour.settings(60), Settings::default()] {
        for name in Settings::NAMES {
            run.act(Action::set_setting(name, expected.get(name).unwrap()).unwrap());
        }
        assert_eq!((run.ticks(1).refusals(), get_settings(&run)), (vec![], expected));
    }
}

#[test]
fn a_changed_radius_reaches_queries_and_collisions() {
    let mut run = Scene::floor().with(wall(2.0)).start();
    run.act(set_number("radius", 0.6)).hold(east()).ticks(60).is_at(v(1.39, SKIN, 0));
    assert_eq!(run.simulation.state().capsule(HERO).unwrap().radius, n(0.6));
}

#[test]
fn a_change_that_is_invalid_alone_or_in_combination_is_refused() {
    let mut run = Scene::floor().start();
    let mut short = Settings::default();
    short.body.height = n(1);
    let half_flag = Action::SetSetting { setting: SettingKey::new("walk_off_ledges").unwrap(), value: Some(n(0.5)) };
    run.act(set_number("radius", 0.8)).act(set_number("air_control", 2.0)).act(half_flag);
    run.order(Command::SetSettings(ProfileId(0), short.into())).ticks(1);
    assert!(matches!(run.refusals()[..], [Refusal::OutOfRange(_), Refusal::InvalidValue, Refusal::OutOfRange(_)]));
    assert_eq!(run.simulation.state().settings(), [Settings::default()]);
    assert!(Action::set_setting("foot", SettingValue::Flag(true)).is_err());
}

#[test]
fn diff_names_the_setting_and_a_despawn_removes_it() {
    let (mut left, mut right) = (Scene::floor().start(), Scene::floor().start());
    left.act(set_number("gravity", 5.0)).ticks(1);
    right.act(set_number("gravity", 6.0)).ticks(1);
    let difference = &left.simulation.state().differences(right.simulation.state())[0];
    assert_eq!((difference.character, difference.field.as_str()), (Some(HERO), "own_settings.gravity"));
    let [left, right] = [left, right].map(|mut run| run.set_up(Command::Despawn(HERO)).simulation.hash());
    assert_eq!(left, right);
}
