//! The presets are valid, and each has the moves that it is named for.

use crate::prelude::*;
use surefoot::schema::Choice;

fn apply_preset(scene: Scene, preset: Preset) -> Scene {
    Scene { settings: preset.settings(scene.tick_rate), ..scene }
}

#[test]
fn every_preset_is_valid_at_every_tick_rate() {
    for (preset, tick_rate) in
        Preset::VARIANTS.iter().flat_map(|preset| [1, 60, 1000, u32::MAX].map(|rate| (preset, rate)))
    {
        assert_eq!(preset.settings(tick_rate).validate(), Ok(()));
    }
    assert_eq!([60, 120].map(|tick_rate| Preset::Platformer.settings(tick_rate).motor.coyote_ticks), [6, 12]);
}

#[test]
fn the_tactical_shooter_mantles_chest_high_cover_and_not_a_wall() {
    for (height, expected_modes) in [(1.4, &[Mode::Mantle, Mode::Walk][..]), (1.8, &[])] {
        let mut run =
            apply_preset(Scene::floor().with(slab([0.5, 20.0], [0.0, height])), Preset::TacticalShooter).start();
        assert_eq!(run.hold(east()).ticks(20).hold(east().with_jump(true)).ticks(90).list_modes(), expected_modes);
    }
}

#[test]
fn the_arena_shooter_gains_speed_by_strafe_jumping() {
    let mut run = apply_preset(Scene::floor(), Preset::ArenaShooter).start();
    run.hold(east()).ticks(20);
    for tick in 0..180 {
        let side = run.hero().velocity().cross(Vec3::Y) * if tick / 30 % 2 == 0 { 1 } else { -1 };
        run.hold(Input::toward(side).with_jump(tick % 2 == 0)).ticks(1);
    }
    assert_near(
        run.hero().velocity().reject_from(Direction::Y).length(),
        (100.0 + 180.0 * 0.9375_f64.powi(2)).sqrt(),
        0.05,
    );
}

#[test]
fn the_platformer_has_a_hop_a_leap_and_a_double_jump() {
    for (presses, expected_height) in [(&[2][..], 0.7), (&[30], 2.06), (&[20, 30], 4.1)] {
        let mut run = apply_preset(Scene::floor(), Preset::Platformer).start();
        for &held_ticks in presses {
            run.hold(jump()).ticks(held_ticks).hold(idle()).ticks(1);
        }
        assert_near(run.until(Character::is_grounded).highest(), expected_height, 0.05);
    }
}
