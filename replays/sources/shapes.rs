//! Every shape, a long way from the origin. One character runs into each, one drops onto it, and bots roam.

use super::{Scene, cm, turned};
use surefoot::math::{Pose, Scalar, Vec3};
use surefoot::{Bot, Heightfield, Input, Level, Shape};

const FAR: Vec3 = Vec3::from_ints(-900_000, 70_000, 333_333);
const TICK_RATE: u32 = 30;

fn bumps() -> Heightfield {
    let height = |column: usize, row: usize| Scalar::from_ratio((column * (5 - column) * (2 + row % 3)) as i64, 21);
    Heightfield::from_fn(6, 5, [Scalar::from_ratio(3, 4), Scalar::ONE], height).unwrap()
}

/// Gentle enough to be crossed with no sweep.
fn downs() -> Heightfield {
    let height = |column: usize, row: usize| Scalar::from_ratio((column * (13 - column) + column * row % 5) as i64, 45);
    Heightfield::from_fn(14, 7, [Scalar::ONE; 2], height).unwrap()
}

fn stairs() -> Shape {
    let profile = [(-100, 0), (-100, 25), (-60, 25), (-60, 55), (-10, 55), (60, 90), (150, 90), (170, 0)];
    let vertices = profile.iter().flat_map(|&(x, y)| [cm(x, y, -150), cm(x, y, 150)]).collect();
    Shape::mesh(vertices, (0..14).map(|first| [first, first + 1, first + 2]).collect()).unwrap()
}

pub fn scene() -> Scene {
    let metres = |centimetres| Scalar::from_ratio(centimetres, 100);
    let rock =
        vec![cm(-150, 0, -120), cm(-140, 0, 130), cm(160, 0, 110), cm(120, 0, -140), cm(20, 170, 10), cm(70, 150, -30)];
    let ledge = rock.iter().map(|point| Vec3::new(point.x - Scalar::ONE, point.y / 5, point.z)).collect();
    let shapes = [
        (Shape::cuboid(cm(400, 60, 250)).unwrap(), cm(0, 20, 0), [5, 20, 18]),
        (Shape::sphere(metres(140)).unwrap(), cm(0, 10, 0), [0; 3]),
        (Shape::capsule(metres(45), metres(400)).unwrap(), cm(0, 10, 0), [80, 15, 0]),
        (Shape::cylinder(metres(110), metres(240)).unwrap(), cm(0, 60, 0), [0, 0, 12]),
        (Shape::hull(rock.clone()).unwrap(), cm(0, 0, 0), [0, 33, 0]),
        (stairs(), cm(0, 0, 0), [0, 10, 0]),
        (Shape::heightfield(bumps().with_holes([[2, 2]]).unwrap()), cm(-200, 0, -200), [0; 3]),
        (Shape::heightfield(bumps().into_sheet()), cm(-200, 5, -200), [0, -8, 3]),
        (Shape::heightfield(downs()), cm(-350, 0, -300), [0, 4, 0]),
        (Shape::compound(vec![rock, ledge]).unwrap(), cm(0, 0, 0), [0, -21, 0]),
    ];
    let lanes = (0..shapes.len() as i32).map(|lane| FAR + cm(0, 0, 700 * lane));

    let mut level = Level::builder();
    // Wide enough to be split into pieces, with a seam under the lanes.
    level.add(Shape::cuboid(Vec3::from_ints(4000, 2, 4000)).unwrap(), Pose::at(FAR - Vec3::Y)).unwrap();
    for ((shape, position, degrees), lane) in shapes.into_iter().zip(lanes.clone()) {
        level.add(shape, turned(lane + position, degrees)).unwrap();
    }

    // Longer than ten seconds, so that there is a keyframe on the way.
    let mut scene = Scene::new(level.build(), TICK_RATE, 330);
    for (lane, seed) in lanes.zip(0..) {
        let runner = scene.spawn(lane + cm(-400, 1, 17), Input::toward(Vec3::X));
        scene.steer(60, runner, Input::toward(-Vec3::X).with_jump(true));
        let dropper = scene.spawn(lane + cm(35, 400, -40), Input::default());
        for tick in (90..330).step_by(15) {
            scene.steer(tick, dropper, Bot::new(seed).input(tick, TICK_RATE));
        }
    }
    scene
}
