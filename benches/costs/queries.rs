//! Each query on each shape.

use crate::probes::{person, probes, shapes, time};
use crate::scenes::level_of;
use surefoot::World;
use surefoot::math::Scalar;

pub fn report() {
    println!("{:24} {:>8} {:>8} {:>8} {:>8}", "ns a query", "ray", "sweep", "overlaps", "closest");
    for (name, shape) in shapes() {
        let level = level_of(shape);
        let (world, probes) = (World::new(&level), probes(&level));
        let times = [
            time(&probes, |probe| world.cast_ray(probe.origin, probe.direction, probe.length).unwrap()),
            time(&probes, |probe| world.sweep(&person(probe.origin), probe.direction * probe.length).unwrap()),
            time(&probes, |probe| world.overlaps(&person(probe.near_surface)).unwrap()),
            time(&probes, |probe| world.closest_point(probe.near_surface, Scalar::from_int(10)).unwrap()),
        ];
        println!("{name:24}{}", times.map(|time| format!(" {time:>8}")).concat());
    }
}
