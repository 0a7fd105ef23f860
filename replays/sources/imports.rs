//! One level from a file of each format, with a character crossing each. Draco is absent, because it is
//! refused on a big-endian host.

use super::{Scene, cm};
use surefoot::import::{self, Options};
use surefoot::math::Pose;
use surefoot::{Input, Level};

macro_rules! source {
    ($name:literal) => {
        ($name, &include_bytes!($name)[..])
    };
}

pub fn scene() -> Scene {
    let heightmap = Options { cell_size: Some([1.5, 1.3]), max_height: Some(1.7), ..Options::default() };
    let files = [
        (source!("yard.obj"), Options { scale: Some(1.01), ..Options::default() }, cm(0, 0, 0)),
        (source!("hall.gltf"), Options::default(), cm(0, 0, 0)),
        (source!("roof.glb"), Options::default(), cm(0, 0, 0)),
        (source!("keep.map"), Options::default(), cm(0, 0, 0)),
        (source!("dunes.png"), heightmap, cm(-600, -100, -500)),
        (source!("ridge.r16"), heightmap, cm(-600, -100, -500)),
        (source!("crater.tif"), heightmap, cm(-600, -100, -500)),
        (source!("crater.r32"), heightmap, cm(-600, -100, -500)),
        (source!("mound_meshopt.glb"), Options::default(), cm(0, 0, 0)),
        (source!("props.gltf"), Options::default(), cm(0, 0, 0)),
        (source!("arch.map"), Options::default(), cm(0, 0, 0)),
    ];
    let lanes = (0..files.len() as i32).map(|lane| cm(0, 0, 2000 * lane));

    let mut level = Level::builder();
    for (((name, bytes), options, corner), lane) in files.into_iter().zip(lanes.clone()) {
        import::read_bytes(name, bytes, &options).unwrap().add_to(&mut level, Pose::at(lane + corner)).unwrap();
    }
    let mut scene = Scene::new(level.build(), 120, 360);
    for lane in lanes {
        let runner = scene.spawn(lane + cm(-450, 90, 10), Input::toward(cm(100, 0, 3)));
        scene.steer(240, runner, Input::toward(cm(-80, 0, -50)).with_jump(true));
    }
    scene
}
