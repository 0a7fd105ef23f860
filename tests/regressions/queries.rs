//! Distances and sweeps that disagreed with the reference.

use crate::harness::queries::Probe;
use crate::words::*;
use surefoot::math::Direction;

fn capsule(position: Vec3, up: [i32; 3], radius: f64, height: f64) -> Capsule {
    Capsule { position, up: Direction::from_bits(up).unwrap(), radius: n(radius), height: n(height) }
}

#[test]
fn a_point_beyond_a_knife_edge_is_outside_the_hull() {
    let shape = hull([
        v(-1.149048, -721.248458, 721.248458),
        v(-0.000126, -1020.0, 0.0),
        v(0.0, 0.0, -0.927992),
        Vec3::ZERO,
        v(0.0, 1020.0, 0.0),
    ]);
    let capsule = capsule(Vec3::ZERO, [0, 1073741824, 0], 0.1, 0.0);
    Probe { shape, pose: Pose::at(v(1.149048, 721.248458, -721.248458)), capsule, motion: Vec3::ZERO }.check();
}

#[test]
fn a_long_sweep_does_not_drift_into_a_face() {
    let shape = cuboid(v(1.0, 1.0, 1.0));
    let capsule = capsule(v(3071.999993, 0.000852, -0.165268), [-1073741824, 0, 0], 0.0002, 2.0);
    let probe = Probe {
        shape,
        pose: Pose::at(v(0.45305, -0.505023, -0.083041)),
        capsule,
        motion: v(-6141.937487, -0.011748, 0.33022),
    };
    let hit = World::new(&probe.level()).sweep(&capsule, probe.motion).unwrap().unwrap();
    assert!((hit.distance - n(3069.047)).abs() < n(0.001), "it stopped after {} m", hit.distance);
}

#[test]
fn a_long_thin_capsule_meets_a_face_that_it_is_nearly_parallel_to() {
    let shape = cuboid(v(1.0, 1.0, 1.0));
    let capsule = capsule(v(1.3125, -0.9375, 0.000033), [1239821, -694, -1073741108], 0.0002, 128.0);
    Probe {
        shape,
        pose: turned(v(0.499998, 0.362435, -0.426383), [-495590, 0, 2245, 1073741710]),
        capsule,
        motion: v(-0.75, 1.5, 2.0625),
    }
    .check();
}

#[test]
fn a_ray_past_the_tip_of_a_needle_does_not_hit_beyond_it() {
    let shape = hull([
        v(-1020.0, 0.03039, 0.0),
        v(-0.000121, -0.000121, -0.000121),
        v(-0.000121, -0.000121, 1020.0),
        v(0.0, -0.000121, -0.000121),
        Vec3::ZERO,
        v(0.0, 0.125, -0.166142),
    ]);
    let capsule = capsule(v(0.0, 0.0, 0.75), [-432387048, -231719009, 955127869], 0.000299, 0.0);
    Probe { shape, pose: Pose::at(v(1020.0, -0.03039, 0.0)), capsule, motion: v(-0.000126, 0.0, -3072.75) }.check();
}

#[test]
fn a_ray_that_starts_beyond_a_knife_edge_is_not_inside() {
    let shape = hull([
        v(-2.0, -0.000121, -0.000121),
        v(-1.25, 0.5, 0.0),
        v(-0.009508, -1020.0, 0.0),
        v(-0.000121, -0.000121, -0.000121),
        v(-0.000121, -0.000121, 0.000121),
        v(0.0, -2.0, -0.000121),
        v(1.25, 0.0, 0.0),
    ]);
    let capsule = capsule(v(0.0, 1048576.0, 0.0), [0, -1073741824, 0], 0.004106, 7.999999);
    Probe { shape, pose: Pose::at(v(2.0, 1048576.0, 0.000121)), capsule, motion: v(-15.999999, -15.999999, 15.999999) }
        .check();
}

#[test]
fn a_ray_hits_a_hull_where_it_is_thinner_than_rounding() {
    let shape = hull([
        v(-282.5, 0.0, 0.0),
        v(-0.000373, 0.75, -2.0),
        v(0.2785635, -1019.99996, 0.0),
        v(0.47822, -1019.999886, 0.0),
    ]);
    let capsule = capsule(v(-0.1875, 0.0, 0.0), [0, 1073741824, 0], 0.1, 0.0);
    Probe { shape, pose: Pose::at(v(0.000373, -0.75, 2.0)), capsule, motion: v(0.1875, -15.999999, 14.312494) }.check();
}

#[test]
fn splitting_a_long_needle_of_a_triangle_leaves_no_gap_in_it() {
    let shape = mesh([
        [v(1.3125, -0.9375, -4999.999738), v(0.000002, 0.0, 0.000002), v(0.0, 0.000002, 0.000002)],
        [v(-1.6875, 1.3125, 0.0), v(-4999.99883, -2.674177, 2.129411), v(-1.5, 2.571286, -1.5)],
        [v(-1.6875, 1.3125, 0.0), v(-1.5, 2.571286, -1.5), v(0.0, 0.000002, 0.000002)],
    ]);
    let capsule = capsule(v(0.0, 0.000001, 324.972211), [0, 1073741824, 0], 0.1, 0.0);
    Probe { shape, pose: Pose::at(v(-1.3125, 0.937501, 5324.971949)), capsule, motion: Vec3::ZERO }.check();
}

#[test]
fn a_capsule_just_under_two_nearly_level_faces_is_inside_the_hull() {
    let shape = hull([
        Vec3::ZERO,
        v(0.0, 0.0, 0.25),
        v(0.0, 1.021518, -1.35109),
        v(0.001745, -223.567654, 0.0),
        v(1019.999968, 0.0, 0.25),
    ]);
    let capsule = capsule(v(0.0, 0.055391, 0.0), [0, 1073741824, 0], 0.59309, 1.634428);
    Probe { shape, pose: Pose::at(v(-0.001743, 223.417642, 0.001236)), capsule, motion: v(1.3125, -0.1875, 0.0) }
        .check();
}

#[test]
fn a_thin_capsule_that_runs_along_an_edge_meets_it() {
    let shape = hull([
        v(-0.000121, 1020.0, 0.0),
        v(0.0, 0.0, 2.0),
        v(0.000048, 3.168627, 3.168627),
        v(3.168627, 3.168627, 3.168627),
    ]);
    let capsule = capsule(v(0.000658, 0.563158, -0.000658), [0, 1073741824, 0], 0.0002, 0.0);
    Probe { shape, pose: Pose::at(v(-3.167969, -3.167969, -3.169285)), capsule, motion: v(0.0, -1.125, 0.0) }.check();
}

#[test]
fn a_long_thin_capsule_that_runs_along_an_edge_meets_it() {
    let shape = hull([v(0.0, 0.0, 1020.0), v(0.0, 1.088332, -0.125), v(2.0, 0.0, -1.928527), v(1020.0, 0.0, 0.0)]);
    let capsule = capsule(v(0.375, 0.0, 0.1875), [0, 0, -1073741824], 0.000254, 63.722384);
    Probe { shape, pose: Pose::at(v(-956.25, -0.068021, 0.0078125)), capsule, motion: v(-0.75, 0.000239, -0.375) }
        .check();
}

#[test]
fn a_shallow_ray_does_not_slip_between_two_triangles() {
    let shape = mesh([[v(0.0, 0.0, 1.875), v(-0.5625, 0.0, 0.0), v(4999.999935, -0.5625, -0.5625)]]);
    let capsule = capsule(v(-0.419757, 0.0, 0.0), [1073741824, 0, 0], 0.1, 0.0);
    Probe { shape, pose: Pose::at(v(-2499.719222, 0.28125, 0.279571)), capsule, motion: v(3072.0, 0.0, 0.0) }.check();
}

#[test]
fn a_ray_from_the_very_surface_of_a_heightfield_does_not_go_under_it() {
    let heights = [-0.031256, -0.031256, -0.031256, -0.031256, -0.031256, -0.031256, -0.031256, -0.075007, 0.037595];
    let shape = field(3, [2040.0, 2040.0], &heights, &[], true);
    let capsule = capsule(v(0.0, 0.0, -0.007781), [619925131, 619925131, 619925131], 0.1, 0.0);
    let pose = Pose::at(v(-2551.9999695, 0.059589, -3699.478507));
    Probe { shape, pose, capsule, motion: v(0.0, -2172.232031, -2172.232031) }.check();
}

#[test]
fn a_capsule_that_skims_a_face_from_beside_it_grazes_no_deeper_than_stated() {
    let shape = mesh([[Vec3::ZERO, v(0.1875, 0.0, 0.0), v(4999.999866, 0.0, -1.151589)]]);
    let capsule = capsule(v(2.478707, 0.0, 0.000022), [741724629, -661174119, 406958062], 0.0002, 0.0);
    Probe { shape, pose: Pose::at(v(-2683.085526, 0.0, 0.617955)), capsule, motion: v(0.0, 0.0, -0.020807) }.check();
}

#[test]
fn an_edge_that_leaves_a_corner_towards_a_capsule_is_nearer_than_the_corner() {
    let shape =
        hull([v(0.0, 0.0, -0.000002), Vec3::ZERO, v(0.0, 1019.999875, -0.5), v(1.999939, -255.951415, -0.000121)]);
    let capsule = capsule(Vec3::ZERO, [-1073741824, 0, 0], 0.1, 0.0);
    let pose = turned(v(0.000002, 0.0, 0.000001), [0, 631129610, 0, 868675383]);
    Probe { shape, pose, capsule, motion: v(0.0, 2.9765625, 0.0) }.check();
}

#[test]
fn a_long_capsule_across_a_needle_of_a_face_meets_the_face_beyond_it() {
    let shape = hull([
        v(-1.25, -28.5424, 0.0),
        v(-0.000121, -0.000121, -0.000121),
        v(-0.000121, -0.000121, 0.0),
        v(0.0, 0.0, -1.341176),
        v(0.0, 0.000016, 0.0),
    ]);
    let capsule = capsule(v(-2.132941, 0.417846, 0.19957), [0, 0, -1073741824], 0.0002, 128.0);
    let pose = turned(v(0.951113, 19.507884, 9.549904), [234573780, 0, 0, 1047805634]);
    Probe { shape, pose, capsule, motion: v(2.3908825, -0.431627, 0.767512) }.check();
}

#[test]
fn a_corner_that_is_kilometres_from_a_sweep_does_not_overflow() {
    let shape = mesh([[v(-5000.0, 0.0, 0.0), v(5000.0, 0.0, 0.0), v(2.892149, -0.00673, 0.000482)]]);
    let capsule = capsule(v(2.318582, -2.011765, -2.011771), [0, -1072443299, -52790864], 0.0002, 128.0);
    let pose = Pose::at(v(811.660332, -123.484329, 0.002119));
    Probe { shape, pose, capsule, motion: v(3067.360666, 6.35009, 6.8360405) }.check();
}
