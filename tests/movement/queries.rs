//! Rays, sweeps, overlaps and closest points.

use crate::prelude::*;

fn ray(world: World, origin: Vec3) -> Option<(Obstacle, Scalar)> {
    world.cast_ray(origin, Direction::X, n(100)).unwrap().map(|hit| (hit.obstacle, hit.distance))
}

#[test]
fn every_query_meets_every_shape_at_any_pose() {
    let shapes = [
        Shape::cuboid(v(2, 2, 2)),
        Shape::sphere(n(1)),
        Shape::capsule(n(0.5), n(2)),
        Shape::cylinder(n(0.5), n(2)),
        Shape::hull(vec![v(-1, 1, -1), v(1, 1, -1), v(0, 1, 1), v(0, -1, 0)]),
        Shape::mesh(vec![v(-1, 1, -1), v(1, 1, -1), v(0, 1, 1)], vec![[0, 1, 2]]),
        Heightfield::new(2, [n(1); 2], &[n(1); 4]).map(Shape::heightfield),
    ];
    for shape in shapes {
        let inset = if shape.as_ref().is_ok_and(|shape| shape.bounds().min.x == n(0)) { 0.3 } else { 0.0 };
        let part = part(shape, v(70_000, -300, 9)).turned(v(20, 50, 130));
        let (pose, level) = (part.collider.pose, Scene::of([part]).level());
        let (world, up) = (World::new(&level), pose.rotation * Direction::Y);
        let above = |height: f64| pose.transform_point(v(inset, 1.0 + height, inset));
        let capsule = |height| Capsule { position: above(height), up, radius: n(0.3), height: n(1.8) };
        let hits = [
            (world.cast_ray(above(5.0), -up, n(9)).unwrap().unwrap(), 5.0),
            (world.sweep(&capsule(5.0), up * n(-9)).unwrap().unwrap(), 5.0),
            (only(world.overlaps(&capsule(-0.1)).unwrap()), -0.1),
            (world.closest_point(above(5.0), n(9)).unwrap().unwrap(), 5.0),
        ];
        for (hit, distance) in hits {
            assert_eq!(hit.obstacle, collider(0));
            assert_near(hit.distance, distance, 0.0002);
            assert_at(hit.point, above(0.0), 0.0002);
            assert_at(hit.normal.to_vec3(), up.to_vec3(), 0.0002);
        }
        assert_eq!(world.cast_ray(above(5.0), -up, n(4.99)), Ok(None));
        assert_eq!(world.sweep(&capsule(0.01), up * n(9)), Ok(None));
        assert_eq!(world.overlaps(&capsule(0.01)), Ok(vec![]));
        assert_eq!(world.closest_point(above(5.0), n(4.99)), Ok(None));
    }
}

#[test]
fn an_edge_has_a_contact_normal_apart_from_its_surface_normal() {
    let level = Scene::of([slab([-2.0, 0.0], [-1.0, 0.0])]).level();
    let hit = World::new(&level).sweep(&Capsule::sphere(v(0.3, 2, 0), n(0.5)), v(0, -3, 0)).unwrap().unwrap();
    assert_at(hit.normal.to_vec3(), v(0.6, 0.8, 0), 0.001);
    assert_eq!(hit.surface_normal, Direction::Y);
    assert_near(hit.distance, 1.6, 0.001);
}

#[test]
fn a_filter_leaves_out_any_characters_colliders_layers_and_sensors() {
    let parts = [
        wall(5.0).surface(|surface| surface.sensor = true),
        wall(7.0),
        wall(9.0).surface(|surface| surface.layers = 2),
    ];
    let run = Scene::floor().with_all(parts).start_row([0.0, 2.0, 3.0]);
    let first = |filter| ray(run.simulation.world().with_filter(filter), v(0, 1, 0)).unwrap().0;
    let (all, level) = (Filter::default(), Filter { characters: false, ..Filter::default() });
    assert_eq!(first(all), Obstacle::Character(HERO));
    assert_eq!(first(Filter { skip_characters: &[OTHER, HERO], ..all }), Obstacle::Character(CharacterId(2)));
    assert_eq!(first(level), collider(2));
    assert_eq!(first(Filter { sensors: true, ..level }), collider(1));
    assert_eq!(first(Filter { skip_colliders: &[ColliderId(2)], ..level }), collider(3));
    assert_eq!(first(Filter { mask: 2, ..all }), collider(3));
}

#[test]
fn queries_see_movers_and_characters_where_they_are_now() {
    let mut run = Scene::floor().with(wall(5.0).moving(v(3, 0, 0))).start();
    let world = run.hold(east()).ticks(60).simulation.world();
    assert_near(ray(world, v(0, 1, 0)).unwrap().1, walked(60) - 0.3, 0.001);
    assert_near(ray(world, v(0, 3, 0)).unwrap().1, 8, 0.001);
}

#[test]
fn overlaps_come_deepest_first() {
    let run = Scene::floor().with(wall(1.0)).start();
    let hits = run.simulation.world().overlaps(&Capsule::sphere(v(0.5, 0.9, 0), n(1))).unwrap();
    let found: Vec<_> = hits.iter().map(|hit| hit.obstacle).collect();
    assert_eq!(found, [Obstacle::Character(HERO), collider(1), collider(0)]);
}

#[test]
fn a_ray_crosses_the_whole_world() {
    let level = Scene::of([wall(1_000_000.0)]).level();
    let hit = World::new(&level).cast_ray(v(-1_000_000, 1, 0), Direction::X, n(3_000_000)).unwrap().unwrap();
    assert_near(hit.distance, 2_000_000, 0.001);
}

#[test]
fn a_query_beyond_the_limits_is_an_error_that_names_its_field() {
    let level = Scene::floor().level();
    let world = World::new(&level);
    assert_eq!(world.cast_ray(Vec3::splat(Scalar::MAX), Direction::X, n(1)).unwrap_err().field, "origin");
    assert_eq!(world.closest_point(Vec3::ZERO, n(-1)).unwrap_err().field, "max_distance");
    assert_eq!(world.overlaps(&Capsule::sphere(Vec3::ZERO, n(-1))).unwrap_err().field, "radius");
    assert_eq!(
        world.sweep(&Capsule::sphere(Vec3::Y, n(1)), Vec3::splat(Scalar::MIN)).unwrap_err().field,
        "displacement"
    );
}
