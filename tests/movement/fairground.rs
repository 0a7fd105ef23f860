//! Everything at once, where nothing can crush: so nobody may ever be inside anything.

use crate::prelude::*;

fn fairground() -> Scene {
    let there_and_back = |part: Part, travel: Vec3| {
        let leg = |offset| Waypoint { pose: Pose::at(part.collider.pose.position + offset), seconds: n(1.5) };
        let path = vec![leg(travel), leg(Vec3::ZERO)];
        part.motion(Motion::Waypoints(path))
    };
    Scene::floor().set("coyote_ticks", 4).set("jump_cutoff", 0.5).with_all([
        part(Shape::cylinder(n(2), n(0.4)), v(-3, 0, 3)).spinning(v(0, 70, 0)),
        there_and_back(block(v(2, -4, 2), v(4, 0, 4)), v(0, 1.5, 0)),
        there_and_back(block(v(-1, 0, -1), v(0, 0.9, 0)), v(2, 0, 0)),
        block(v(-5, 0, -5), v(-1, 0.1, -3)).surface(|surface| surface.conveyor = v(2, 0, 0)),
        block(v(2, 0.9, -5), v(5, 1, -2)).surface(|surface| surface.one_way = true),
        part(Shape::sphere(n(2)), v(0, 1, 0)).surface(|surface| surface.sensor = true),
        part(Shape::sphere(n(3)), v(6, -2, -1)),
    ])
}

pub fn play(seed: u32, ticks: u32) -> Run {
    let mut run = fairground().start_all((0..10).map(|index| v(index - 5, 2, 1.2)));
    run.add(v(0, 2, 3), Settings::ball(n(0.4), n(5), n(0.2)));
    run.add(v(0, 2, -3), Settings::barrel(n(0.35), n(1.1), n(40), n(0.4)));
    let mut noise = seed;
    let mut pick = |choices: u32| {
        noise = noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (noise >> 16) % choices
    };
    for _ in 0..ticks / 3 {
        let (id, goal) = (CharacterId(pick(10)), v(pick(11), 0, pick(11)) - v(5, 0, 5));
        let way = (goal - run.character(id).position()).clamp_length(n(1));
        run.steer(id, Input::toward(way).with_jump(pick(3) == 0).with_crouch(pick(5) == 0).with_drop(pick(9) == 0));
        let actions =
            [Action::Impulse(way * 9), Action::Override { velocity: way * 25, ticks: 6 }, Action::Freeze { ticks: 9 }];
        if let Some(&action) = actions.get(pick(12) as usize) {
            run.order(Command::Act(id, action));
        }
        run.ticks(3);
    }
    run
}

#[test]
fn a_crowd_with_props_roams_movers_and_surfaces() {
    for seed in 0..8 {
        let run = play(seed, 900);
        assert!(run.positions().iter().all(|feet| feet.y > n(0)));
        let raised = |kind: fn(&EventKind) -> bool| run.events.iter().any(|event| kind(&event.kind));
        assert!(
            raised(|kind| matches!(kind, EventKind::Pushed { .. }))
                && raised(|kind| matches!(kind, EventKind::Left { .. }))
        );
    }
}
