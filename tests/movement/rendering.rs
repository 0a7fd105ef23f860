//! Poses between ticks.

use crate::prelude::*;

/// The pose at the end of each of so many ticks.
fn film(run: &mut Run, ticks: u32) -> Vec<RenderPose> {
    let mut smoother = Smoother::new(HERO);
    let mut frame = |_| {
        smoother.observe(&run.ticks(1).simulation);
        smoother.pose(Scalar::ONE).unwrap()
    };
    (0..ticks).map(&mut frame).collect()
}

fn worst_jolt(poses: &[RenderPose], height: impl Fn(&RenderPose) -> Scalar) -> Scalar {
    poses.windows(2).map(|pair| (height(&pair[1]) - height(&pair[0])).abs()).max().unwrap()
}

#[test]
fn a_pose_lies_between_the_last_two_ticks() {
    let (mut run, mut smoother) = (Scene::floor().start(), Smoother::new(HERO));
    assert_eq!(smoother.pose(n(0.5)), None);
    smoother.observe(&run.hold(east()).ticks(30).simulation);
    smoother.observe(&run.hold(east().with_crouch(true)).ticks(1).simulation);
    let pose = smoother.pose(n(0.25)).unwrap();
    assert_at(pose.position, v(walked(30) + 1.0 / 60.0, SKIN, 0), 0.0001);
    assert_near(pose.height, 1.6, 0.0001);
    smoother.observe(&run.order(Command::Despawn(HERO)).ticks(1).simulation);
    assert_eq!(smoother.pose(n(0.5)), None);
}

#[test]
fn the_camera_eases_up_and_down_a_step_and_catches_up() {
    let scene = Scene::floor().with(slab([1.0, 3.0], [0.0, 0.4]));
    let poses = film(scene.start().hold(east()), 120);
    assert!(worst_jolt(&poses, |pose| pose.position.y) > n(0.15));

    assert!(worst_jolt(&poses, |pose| pose.camera_position.y) < n(0.08));
    assert_at(poses[119].camera_position, poses[119].position, 0.001);
}

#[test]
fn the_camera_does_not_lag_on_a_slope_a_lift_or_a_jump() {
    let mut climb = Scene::of([ramp(0.0, 30.0)]).start_at(on_ramp(1.0, 30.0));
    let mut lift = Scene::of([crate::movers::deck().moving(v(0, 5, 0))]).start();
    for run in [climb.hold(east()), &mut lift, Scene::floor().start().hold(jump())] {
        film(run, 60).iter().for_each(|pose| assert_at(pose.camera_position, pose.position, 0.002));
    }
}

#[test]
fn a_blended_state_is_what_a_player_saw_between_ticks() {
    let mut run = Scene::floor().with(wall(9.0).moving(v(6, 0, 0))).start();
    run.hold(east()).ticks(31);
    let seen = run.states[29].blend(&run.states[30], n(0.5));
    assert_near(seen.character(HERO).unwrap().position().x, walked(30) + 1.0 / 30.0, 0.0001);
    assert_near(seen.mover_poses().next().unwrap().position.x, 12.55, 0.0001);
}
