use super::Bvh;
use crate::math::{Aabb, I64Vec3, METRE, SweptAabb, UNIT};
use alloc::vec::Vec;

/// `count` boxes of varied sizes, at scattered points of a lattice of 11 × 7 × 13 points that are `spacing` apart.
fn scatter_boxes(count: i64, spacing: i64) -> Vec<Aabb> {
    let centre = |index: i64| I64Vec3::new(index * 5 % 11 - 5, index * 3 % 7 - 3, index * 8 % 13 - 6).mul_int(spacing);
    (0..count).map(|index| Aabb::from_point(centre(index)).expanded(index % 4 * spacing / 2)).collect()
}

/// Sixteen cubes with edges of 2 m, centred every 10 m along +X from the origin.
fn build_row() -> Bvh {
    Bvh::new((0..16).map(|index| Aabb::from_point(I64Vec3::new(index * 10 * METRE, 0, 0)).expanded(METRE)))
}

fn find_overlaps(bvh: &Bvh, region: &Aabb) -> Vec<u32> {
    let mut items = Vec::new();
    bvh.visit(region, |item, _| items.push(item));
    items.sort_unstable();
    items
}

#[test]
fn visit_matches_brute_force_at_every_count() {
    // The larger spacing makes the tree drop low bits, though far fewer than separate any two boxes.
    for spacing in [METRE, 100_000 * METRE] {
        for count in 0..70 {
            let aabbs = scatter_boxes(count, spacing);
            let bvh = Bvh::new(aabbs.iter().copied());
            for region in scatter_boxes(12, 2 * spacing) {
                let expected: Vec<u32> =
                    (0..count as u32).filter(|&item| aabbs[item as usize].overlaps(&region)).collect();
                assert_eq!(find_overlaps(&bvh, &region), expected, "{count} boxes, region {region:?}");
            }
        }
    }
}

#[test]
fn reported_boxes_contain_their_items() {
    let aabbs = scatter_boxes(50, 100_000 * METRE + 1);
    let (bvh, mut visit_count) = (Bvh::new(aabbs.iter().copied()), 0);
    bvh.visit(&bvh.aabb(), |item, aabb| {
        assert!(aabb.contains(&aabbs[item as usize]), "item {item}");
        visit_count += 1;
    });
    assert_eq!(visit_count, aabbs.len());
}

#[test]
fn visit_while_stops_when_the_visitor_returns_false() {
    let (bvh, mut visit_count) = (build_row(), 0);
    bvh.visit_while(&bvh.aabb(), |_, _| {
        visit_count += 1;
        visit_count < 3
    });
    assert_eq!(visit_count, 3);
}

#[test]
fn rebuild_discards_the_previous_items() {
    let mut bvh = build_row();
    let region = bvh.aabb();
    bvh.rebuild([Aabb::from_point(I64Vec3::ZERO)].into_iter());
    assert_eq!(find_overlaps(&bvh, &region), [0]);
}

#[test]
fn cast_visits_every_box_on_the_path() {
    for count in [1, 2, 5, 60] {
        let aabbs = scatter_boxes(count, 10 * METRE);
        let (bvh, start) = (Bvh::new(aabbs.iter().copied()), Aabb::from_point(I64Vec3::new(METRE, 2, -3)));
        // Each cast ends in a box, so it hits at least that one.
        for target in &aabbs {
            let (mut swept, mut visited) = (SweptAabb::new(start, target.centre() - start.min, UNIT), Vec::new());
            bvh.cast(&mut swept, |item, _| visited.push(item as usize));
            for (item, aabb) in aabbs.iter().enumerate() {
                assert!(visited.contains(&item) || swept.entry_fraction(aabb).is_none(), "item {item} of {count}");
            }
        }
    }
}

#[test]
fn lowering_the_limit_prunes_farther_boxes() {
    let start = Aabb::from_point(I64Vec3::new(200 * METRE, 0, 0));
    let (mut swept, mut visited) = (SweptAabb::new(start, I64Vec3::new(-200 * METRE, 0, 0), UNIT), Vec::new());
    build_row().cast(&mut swept, |item, swept| {
        visited.push(item);
        swept.limit = UNIT / 4;
    });
    assert_eq!(visited, [15]);
}

#[test]
fn a_near_sweep_visits_every_box_within_the_radius_and_none_far_beyond_it() {
    for spacing in [METRE / 64, METRE, 40 * METRE] {
        let aabbs = scatter_boxes(200, spacing);
        let (bvh, radius, motion) =
            (Bvh::new(aabbs.iter().copied()), 2 * spacing, I64Vec3::new(spacing, 0, -spacing / 3));
        for core in scatter_boxes(12, 2 * spacing + 1) {
            let mut visited = Vec::new();
            bvh.visit_near_sweep(&core, radius, motion, UNIT, |item| {
                visited.push(item as usize);
                UNIT
            });
            for (item, aabb) in aabbs.iter().enumerate() {
                let swept = core.swept(motion);
                let distance = (aabb.min - swept.max).max(swept.min - aabb.max).max(I64Vec3::ZERO).length();
                let max_distance = if visited.contains(&item) { radius + radius / 100 } else { i64::MAX };
                assert!(distance <= max_distance && (visited.contains(&item) || distance > radius), "item {item}");
            }
        }
    }
}

#[test]
fn a_near_sweep_skips_boxes_beyond_a_lowered_limit() {
    let (core, motion) = (Aabb::from_point(I64Vec3::ZERO), I64Vec3::new(150 * METRE, 0, 0));
    let mut later_items = Vec::new();
    build_row().visit_near_sweep(&core, METRE, motion, UNIT, |item| {
        later_items.push(item);
        UNIT / 10
    });
    later_items.remove(0);
    assert!(later_items.contains(&1) && later_items.iter().all(|&item| item <= 1), "visited {later_items:?}");
}
