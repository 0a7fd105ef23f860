//! What the web app copies as Rust. `bindings/web/tests/suites/tuning.js` checks that this file holds its exact text.

#[test]
fn exported_settings_compile_and_have_the_tuned_values() {
    let mut settings = surefoot::Settings::default();
    settings.body.slope_speed = surefoot::SlopeSpeed::AlongSurface;
    settings.body.foot = surefoot::Foot::Flat;
    settings.body.walk_off_ledges = false;
    settings.motor.max_speed = surefoot::math::Scalar::from_int(7);
    settings.motor.max_fall_speed = None;
    settings.motor.up_axis_x = surefoot::math::Scalar::from_ratio(-5, 100);
    settings.motor.sprint_speed = Some(surefoot::math::Scalar::from_ratio(925, 100));
    settings.motor.air_jumps = 2;
    settings.push.mass = surefoot::math::Scalar::from_ratio(3, 10);

    assert_eq!(settings.validate(), Ok(()));
    // The app rounds floats, and the export rounds ratios.
    let expected = [-0.05, 0.3].map(surefoot::math::Scalar::from_f64);
    assert_eq!([settings.motor.up_axis_x, settings.push.mass].map(Some), expected);
}
