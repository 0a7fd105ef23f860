//! Compound shapes: several hulls and a mesh in one collider.

use crate::prelude::*;

fn get_box_corners(min: Vec3, max: Vec3) -> Vec<Vec3> {
    let select = |index: usize, axis: usize| [min, max][index >> axis & 1].to_array()[axis];
    (0..8).map(|index| Vec3::new(select(index, 0), select(index, 1), select(index, 2))).collect()
}

/// Three overlapping steps that rise along +X, and a wall at x = 4.
fn get_staircase_hulls() -> Vec<Vec<Vec3>> {
    let steps = (1..=3).map(|step| get_box_corners(v(step, 0, -2), v(5, 0.3 * f64::from(step), 2)));
    steps.chain([get_box_corners(v(4, 0, -2), v(5, 4, 2))]).collect()
}

#[test]
fn a_compound_gives_the_same_path_as_separate_hulls() {
    let separate = get_staircase_hulls().into_iter().map(|points| part(Shape::hull(points), Vec3::ZERO));
    let compound = part(Shape::compound(get_staircase_hulls()), Vec3::ZERO);
    let paths = [Scene::floor().with_all(separate), Scene::floor().with(compound)].map(|scene| {
        let mut run = scene.start();
        run.hold(east()).ticks(90).is_at(v(4.0 - CLEARANCE, 0.9 + SKIN, 0)).hold(west()).ticks(90);
        run.path().map(Character::position).collect::<Vec<_>>()
    });
    assert_eq!(paths[0], paths[1]);
}

#[test]
fn one_command_moves_every_member_of_a_compound() {
    let cabin = [(v(-2, -1, -2), v(2, 0, 2)), (v(1, 0, -2), v(2, 3, 2))].map(|(min, max)| get_box_corners(min, max));
    let mut run = Scene::of([part(Shape::compound(cabin.into()), Vec3::ZERO).motion(Motion::Driven)]).start();
    run.hold(east()).ticks(1);
    for tick in 1..=60 {
        run.order(Command::SetMoverPose(ColliderId(0), Pose::at(v(-2, 3, 0) * tick / 60))).ticks(1);
    }
    run.is_at(v(-1.0 - CLEARANCE, 3.0 + SKIN, 0)).never_left_the_ground();
}

#[test]
fn the_mesh_of_a_compound_blocks_and_survives_baking() {
    let (vertices, triangles) = (vec![v(2, -9, -9), v(2, -9, 9), v(2, 9, 0)], vec![[0, 1, 2]]);
    let form = Form::Compound { hulls: vec![get_box_corners(v(-9, -1, -9), v(9, 0, 9))], vertices, triangles };
    let scene = Scene::of([part(Shape::new(form), Vec3::ZERO)]);
    scene.start().hold(east()).ticks(60).is_at(v(2.0 - CLEARANCE, SKIN, 0));

    let level = Level::from_bytes(&scene.level().to_bytes()).unwrap();
    assert_eq!((level.fingerprint(), level.shapes()), (scene.level().fingerprint(), scene.level().shapes()));
    let cast = |direction| World::new(&level).cast_ray(v(0, 1, 0), direction, n(9)).unwrap().unwrap().distance;
    assert_near(cast(Direction::X), 2.0, 0.001);
    assert_near(cast(-Direction::Y), 1.0, 0.001);
    let mut triangle_count = 0;
    level.shapes()[0].for_each_triangle(|_| triangle_count += 1);
    assert_eq!(triangle_count, 13);
}

#[test]
fn a_compound_needs_valid_hulls() {
    assert_eq!(Shape::compound(Vec::new()), Err(ShapeError::EmptyCompound));
    assert_eq!(Shape::compound(vec![vec![Vec3::ZERO, Vec3::X, Vec3::Y]]), Err(ShapeError::FlatHull));
}
