//! Making shapes, baked levels and snapshots.

use crate::geometry::{Mesh, Random};
use crate::probes::ball_of_points;
use crate::scenes::{self, level_of, vector};
use crate::timing::fastest;
use surefoot::{Level, Shape, State};

pub fn report() {
    let mut random = Random(1);
    let cloud = (0..100_000).map(|_| vector([(); 3].map(|()| random.between(-10.0, 10.0)))).collect();
    let clouds = [
        ("16 points on a sphere", ball_of_points(16, 2.0)),
        ("256 points on a sphere", ball_of_points(256, 10.0)),
        ("4,000 points on a sphere", ball_of_points(4000, 10.0)),
        ("100,000 points in a cube", cloud),
    ];
    for (name, points) in clouds {
        println!("hull of {name}: {:.1?}", fastest(|| Shape::hull(points.clone()).unwrap()));
    }

    for side in [2, 32] {
        let rooms = Mesh::rooms(side);
        let (triangles, level) = (rooms.triangles.len(), level_of(scenes::mesh(rooms)));
        let bytes = level.to_bytes();
        let (write, read) = (fastest(|| level.to_bytes()), fastest(|| Level::from_bytes(&bytes).unwrap()));
        println!("baked level of {triangles} triangles: {} bytes, write {write:.1?}, read {read:.1?}", bytes.len());
    }

    for count in [8, 10_000] {
        let simulation = scenes::crowd(count);
        let (state, level) = (simulation.state(), simulation.level());
        let bytes = state.to_snapshot();
        let (write, read) = (fastest(|| state.to_snapshot()), fastest(|| State::from_snapshot(&bytes, level).unwrap()));
        println!("snapshot of {count} characters: {} bytes, write {write:.1?}, read {read:.1?}", bytes.len());
    }
}
