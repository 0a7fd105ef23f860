//! Moving a crate and testing a placement.

use crate::prelude::*;

fn make_crate(centre: Vec3, yaw_degrees: f64) -> OrientedBox {
    OrientedBox { pose: Pose::new(centre, Rotation::from_euler_degrees(v(0, yaw_degrees, 0))), size: v(1, 1, 1) }
}

/// Floors whose top is at a height of zero and has seams: adjacent boxes, triangles, and heightfield cells.
fn list_floors() -> [Scene; 3] {
    [
        Scene::of((-5..10).map(f64::from).map(|x| slab([x, x + 1.0], [-1.0, 0.0]))),
        Scene::of([sheet([v(-20, 0, -20), v(20, 0, -20), v(20, 0, 20), v(-20, 0, 20)])]),
        Scene::of([terrain(field(|_, _| 0.0))]),
    ]
}

#[test]
fn a_resting_box_slides_across_seams_and_stops_at_a_wall() {
    for level in list_floors().map(|floor| floor.with(wall(8.0)).level()) {
        for (yaw_degrees, half_width) in [(0.0, 0.5), (45.0, 0.5_f64.sqrt())] {
            let (world, resting) = (World::new(&level), make_crate(v(-2, 0.5, 0), yaw_degrees));
            assert_eq!(world.overlaps_box(&resting), Ok(vec![]));
            let hit = world.sweep_box(&resting, v(20, 0, 0)).unwrap().unwrap();
            assert_near(hit.distance, 10.0 - half_width, 0.00002);
            assert_at(hit.point, v(8, 0.5, 0), 0.0001);
            assert_eq!((hit.normal, hit.surface_normal), (-Direction::X, -Direction::X));
        }
    }
}

#[test]
fn a_box_pushed_down_and_forward_at_a_seam_hits_the_floor_and_not_the_seam() {
    for level in list_floors().map(|floor| floor.level()) {
        let hit = World::new(&level).sweep_box(&make_crate(v(0.5, 0.5, 0.5), 0.0), v(1, -0.1, 0)).unwrap().unwrap();
        assert_eq!((hit.distance, hit.normal), (n(0), Direction::Y));
    }
}

#[test]
fn a_box_that_exactly_fills_a_gap_overlaps_nothing_and_a_misplaced_one_gives_the_way_out() {
    let level = Scene::floor().with(wall(0.5)).with(slab([-1.5, -0.5], [0.0, 3.0])).level();
    let find_overlaps = |x: f64| World::new(&level).overlaps_box(&make_crate(v(x, 0.5, 0), 90.0)).unwrap();
    assert_eq!(find_overlaps(0.0), []);
    let hit = only(find_overlaps(0.125));
    assert_eq!((hit.obstacle, hit.distance, hit.normal), (collider(1), n(-0.125), -Direction::X));
}

#[test]
fn an_overlapping_box_can_move_out_and_not_further_in() {
    let (level, sunk) = (Scene::floor().level(), make_crate(v(0, 0.4, 0), 30.0));
    let sweep = |displacement| World::new(&level).sweep_box(&sunk, displacement).unwrap().map(|hit| hit.distance);
    assert_eq!([v(0, 1, 0), v(0, -1, 0)].map(sweep), [None, Some(n(0))]);
}

#[test]
fn a_box_passes_up_through_a_one_way_platform_and_lands_on_it() {
    let level = Scene::of([slab([-5.0, 5.0], [2.0, 2.25]).surface(|surface| surface.one_way = true)]).level();
    let sweep = |y: f64, rise: f64| World::new(&level).sweep_box(&make_crate(v(0, y, 0), 10.0), v(0, rise, 0)).unwrap();
    assert_eq!(sweep(0.5, 5.0), None);
    assert_near(sweep(5.0, -5.0).unwrap().distance, 2.25, 0.00002);
}

#[test]
fn a_box_hits_a_character() {
    let run = Scene::floor().start();
    let hit = run.simulation.world().sweep_box(&make_crate(v(-3, 1, 0), 0.0), v(9, 0, 0)).unwrap().unwrap();
    assert_eq!((hit.obstacle, hit.hitbox), (Obstacle::Character(HERO), None));
    assert_near(hit.distance, 2.2, 0.00002);
    assert_near(
        only(run.simulation.world().overlaps_box(&make_crate(v(-0.7, 1, 0), 0.0)).unwrap()).distance,
        -0.1,
        0.00002,
    );
}

#[test]
fn a_box_outside_the_limits_is_refused() {
    let level = Scene::floor().level();
    for size in [v(0, 1, 1), v(1, -1, 1), v(1, 1, 129)] {
        let (world, invalid) = (World::new(&level), OrientedBox { pose: Pose::default(), size });
        assert_eq!(world.overlaps_box(&invalid).unwrap_err().field, "size");
        assert_eq!(world.sweep_box(&invalid, Vec3::X).unwrap_err().field, "size");
    }
}
