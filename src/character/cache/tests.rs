//! Tests of the candidate list, the ground patch and the free space, which need a world.

use super::candidates::{BroadPhaseCache, MAX_COLLIDERS, MAX_MESH_TRIANGLES, MAX_PRIMITIVES};
use super::{CollisionCache, Scope};
use crate::character::fast_paths::FastPaths;
use crate::collision::tolerance::SLOP;
use crate::collision::{Segment, SupportSphere, Sweep};
use crate::level::{Collider, ColliderId, Level, Motion, ShapeId, Surface};
use crate::math::{Aabb, Direction, I64Vec3, METRE, Pose, Vec3};
use crate::shape::{Form, Shape};
use crate::world::{DynamicColliderSet, Edits, Filter, MoverPose, Placed, World};
use alloc::collections::BTreeSet;
use alloc::vec;

/// A level with a 2 m cube centred at each of the coordinates `xs` on the X axis.
fn build_cubes(xs: impl IntoIterator<Item = i32>) -> Level {
    let mut builder = Level::builder();
    let shape = builder.add_shape(Shape::cuboid(Vec3::from_ints(2, 2, 2)).unwrap()).unwrap();
    for x in xs {
        builder.add_collider(Collider::new(shape, Pose::at(Vec3::from_ints(x, 0, 0)))).unwrap();
    }
    builder.build()
}

fn box_at(x: i64) -> Aabb {
    Aabb::from_point(I64Vec3::new(x, 0, 0)).expanded(METRE / 4)
}

fn find_colliders(cache: &mut CollisionCache, world: &World, mask: u32, aabb: &Aabb) -> BTreeSet<u32> {
    let mut ids = BTreeSet::new();
    cache.bind(world, mask).visit_primitives(aabb, Scope::All, |instance, _| _ = ids.insert(instance.id.0));
    ids
}

#[test]
fn a_region_serves_nearby_queries_and_is_replaced_for_distant_ones() {
    let (level, mut cache) = (build_cubes([0, 50]), CollisionCache::new(FastPaths::ALL));
    let world = World::new(&level);
    assert_eq!(find_colliders(&mut cache, &world, 1, &box_at(0)), [0].into());
    let first_region_id = cache.region_id();
    assert_eq!(find_colliders(&mut cache, &world, 1, &box_at(METRE / 2)), [0].into());
    assert_eq!(cache.region_id(), first_region_id);
    assert_eq!(find_colliders(&mut cache, &world, 1, &box_at(50 * METRE)), [1].into());
    assert!(cache.region_id() > first_region_id && cache.is_static_since(first_region_id));
}

#[test]
fn another_level_mask_or_skip_list_invalidates_the_region() {
    let (level, other_level) = (build_cubes([0, 50]), build_cubes([50, 0]));
    let (world, mut cache) = (World::new(&level), CollisionCache::new(FastPaths::ALL));
    let skipping = world.with_filter(Filter { skip_colliders: &[ColliderId(0)], ..Filter::default() });
    let cases: [(_, _, &[u32]); 4] =
        [(world, 2, &[]), (skipping, 1, &[]), (World::new(&other_level), 1, &[1]), (world, 1, &[0])];
    for (other_world, mask, expected) in cases {
        assert_eq!(find_colliders(&mut cache, &world, 1, &box_at(0)), [0].into());
        assert!(find_colliders(&mut cache, &other_world, mask, &box_at(0)).iter().eq(expected));
    }
}

#[test]
fn a_region_with_too_many_colliders_stores_none_and_still_finds_them_all() {
    let level = build_cubes([0; MAX_COLLIDERS + 1]);
    let (world, mut broad_phase) = (World::new(&level), BroadPhaseCache::default());
    broad_phase.gather(&world, 1, &box_at(0), true);
    assert!(broad_phase.candidates.is_empty() && broad_phase.instances.capacity() <= MAX_COLLIDERS);
    assert_eq!(
        find_colliders(&mut CollisionCache::new(FastPaths::ALL), &world, 1, &box_at(0)).len(),
        MAX_COLLIDERS + 1
    );
}

#[test]
fn a_dense_mesh_or_a_region_with_too_many_primitives_stores_none_and_still_finds_them_all() {
    for (is_compound, max_count) in [(false, MAX_MESH_TRIANGLES), (true, MAX_PRIMITIVES)] {
        let triangle_count = max_count as u32 + 100;
        let apexes = (0..triangle_count).map(|index| Vec3::from_bits([index.into(), METRE / 8, 0]));
        let vertices = [Vec3::ZERO, Vec3::Z].into_iter().chain(apexes).collect();
        let triangles = (0..triangle_count).map(|index| [0, 1, index + 2]).collect();
        let hulls = vec![[Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z].map(|corner| corner + Vec3::X * 50).to_vec()];
        let form = if is_compound {
            Form::Compound { hulls, vertices, triangles }
        } else {
            Form::Mesh { vertices, triangles }
        };
        let mut builder = Level::builder();
        builder.add(Shape::new(form).unwrap(), Pose::default()).unwrap();
        let level = builder.build();

        let (world, mut broad_phase) = (World::new(&level), BroadPhaseCache::default());
        broad_phase.gather(&world, 1, &box_at(0), true);
        assert!(broad_phase.candidates.is_empty() && broad_phase.candidates.capacity() < 2 * max_count);
        let mut visit_count = 0;
        CollisionCache::new(FastPaths::ALL)
            .bind(&world, 1)
            .visit_primitives(&box_at(0), Scope::All, |_, _| visit_count += 1);
        assert_eq!(visit_count, triangle_count);
    }
}

#[test]
fn a_change_discards_a_region_only_if_it_is_near() {
    for (x, is_near) in [(1, true), (50, false)] {
        let mut builder = Level::builder();
        let (pose, shape) = (Pose::at(Vec3::X * x), Shape::cuboid(Vec3::from_ints(2, 2, 2)).unwrap());
        let fixed = Collider::new(builder.add_shape(shape).unwrap(), pose);
        builder.add_collider(fixed.clone()).unwrap();
        builder.add_collider(Collider { motion: Motion::Driven, ..fixed }).unwrap();
        let level = builder.build();
        let (mut colliders, mut cache) = (DynamicColliderSet::new(&level), CollisionCache::new(FastPaths::ALL));
        let mut update = |edits: &Edits, pose: Pose| {
            let region_id = cache.region_id();
            colliders.update(&level, &[MoverPose { before: pose, now: pose }], edits, 60);
            find_colliders(&mut cache, &World::with_dynamic_colliders(&level, &colliders), 1, &box_at(0));
            cache.region_id() != region_id
        };
        let mut edits = Edits::default();
        assert!(update(&edits, pose));
        edits.place(Placed { id: ColliderId::placed(0), shape: ShapeId(0), pose, surface: Surface::default() });
        assert_eq!(update(&edits, pose), is_near, "placed at {x}");
        for id in [ColliderId(0), ColliderId(1), ColliderId::placed(0)] {
            edits.set_switched(id, true);
            assert_eq!(update(&edits, pose), is_near, "{id:?} switched at {x}");
        }
        assert_eq!(update(&edits, Pose::at(pose.position + Vec3::Y * 9)), is_near, "moved at {x}");
    }
}

#[test]
fn the_ground_patch_agrees_with_the_face_test_across_an_edge_and_above_the_face() {
    let level = build_cubes([0]);
    let world = World::new(&level);
    let [mut cached, mut reference] = [FastPaths::ALL, FastPaths::NONE].map(CollisionCache::new);
    let mut supported_count = 0;
    for (x, gap) in (0..=24).flat_map(|step| [0, SLOP, SLOP + 1, -SLOP - 1].map(|gap| (step * METRE / 16, gap))) {
        let centre = I64Vec3::new(x, METRE + METRE / 4 + gap, 0);
        let sphere = SupportSphere { centre, radius: METRE / 4, normal: Direction::Y };
        let expected = reference.bind(&world, 1).is_supported(ColliderId(0), &sphere);
        assert_eq!(cached.bind(&world, 1).is_supported(ColliderId(0), &sphere), expected, "x {x}, gap {gap}");
        assert!(!cached.bind(&world, 1).is_supported(ColliderId(1), &sphere));
        supported_count += u32::from(expected);
    }
    assert_eq!(supported_count, 2 * 16);
}

/// A walk along X by `distance`, from `x`, of a capsule that stands on the cubes of [`build_cubes`].
fn walk_along_x(x: i64, distance: i64) -> Sweep {
    let segment = Segment::new(I64Vec3::new(x, METRE * 5 / 4, 0), Direction::Y, METRE);
    Sweep { floor: Some(Direction::Y), ..Sweep::new(segment, METRE / 4, I64Vec3::new(distance, 0, 0)) }
}

#[test]
fn free_space_ends_at_a_wall_and_applies_to_one_capsule_and_one_world() {
    let mut builder = Level::builder();
    for (x, y) in [(0, 0), (2, 2)] {
        builder.add(Shape::cuboid(Vec3::from_ints(2, 2, 2)).unwrap(), Pose::at(Vec3::from_ints(x, y, 0))).unwrap();
    }
    let (level, mut cache) = (builder.build(), CollisionCache::new(FastPaths::ALL));
    let (world, first_walk) = (World::new(&level), walk_along_x(METRE / 4, METRE / 16));
    assert_eq!(cache.bind(&world, 1).count_clear_sweeps(&first_walk, Scope::All, 1), 1);

    assert!(cache.is_in_free_space(&walk_along_x(METRE / 2, METRE / 4)));
    assert!(!cache.is_in_free_space(&walk_along_x(METRE / 2, METRE / 4 + SLOP)), "the capsule enters the wall");
    assert!(!cache.is_in_free_space(&walk_along_x(0, -2 * METRE)), "the capsule leaves the region");
    assert!(!cache.is_in_free_space(&Sweep { radius: METRE / 3, ..first_walk }));
    assert!(!cache.is_in_free_space(&Sweep { floor: None, ..first_walk }));
    cache.bind(&world, 2);
    assert!(!cache.is_in_free_space(&first_walk));
}
