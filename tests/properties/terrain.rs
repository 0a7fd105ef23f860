//! Walking on heightfields, which has a method of its own, against walking on the same triangles as a mesh.

use crate::for_seeds;
use crate::harness::levels;
use crate::harness::scene::Scene;
use crate::harness::solid::{FloatCapsule, RESOLUTION, Solid};
use surefoot::math::{Scalar, Vec3};
use surefoot::*;

const WALKER: CharacterId = CharacterId(0);

#[test]
fn a_walker_rests_on_a_heightfield_by_its_skin_and_goes_where_it_would_on_the_same_mesh() {
    let walked = for_seeds(60, |fuzz| {
        let fuzz = &mut fuzz.without_extremes();
        let (field, pose) = levels::terrain(fuzz, Vec3::ZERO);
        let (solid, mesh) = (Solid::new(&field), Shape::new(levels::mesh_of(&field)).unwrap());
        let [mut on_field, mut on_mesh] = [field, mesh].map(|shape| {
            let mut scene = Scene::new(60);
            scene.put(shape, pose);
            scene.setup.push(Command::Spawn(Spawn::new(WALKER, Vec3::ZERO)));
            scene.start()
        });
        let (skin, mut strides) = (BodySettings::default().skin.to_f64(), 0);
        let mut input = Input::default();
        for tick in 0..200 {
            if tick >= 60 && tick % 20 == 0 {
                let back = -on_field.state().characters()[0].position() / 2;
                input = Input::toward(back + fuzz.vector(Scalar::ONE, Scalar::ONE));
            }
            // The two take each tick from one place, so that a difference cannot grow.
            let before = on_field.state().characters()[0];
            on_mesh.set_character(before).unwrap();
            let [here, there] = [&mut on_field, &mut on_mesh].map(|simulation| {
                simulation.step(&[(WALKER, input)], &[]);
                simulation.state().characters()[0]
            });
            let is_plain = |character: &Character| character.flags() == Flags::DOWN && character.step().is_none();
            if [before, here, there].iter().all(is_plain) && here.position() != before.position() {
                let capsule = FloatCapsule::from(on_field.state().capsule(WALKER).unwrap()).to_local(&pose);
                assert!(
                    (solid.gap(&capsule) - skin).abs() <= 64.0 * RESOLUTION,
                    "it rests {} away",
                    solid.gap(&capsule)
                );
                assert!(here.position().distance(there.position()).to_f64() <= 0.001, "{here:?}, not {there:?}");
                strides += 1;
            }
        }
        strides > 50
    });
    assert!(walked > 70, "only {walked}% walked far");
}
