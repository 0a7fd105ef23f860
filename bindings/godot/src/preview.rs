//! The outline of a character's capsule in the editor.

use crate::bake::Reflect;
use godot::classes::ClassDb;
use godot::classes::node::InternalMode;
use godot::prelude::*;

const PREVIEW_COLOR: Color = Color::from_rgba(0.1, 0.7, 0.5, 0.4);
/// `BaseMaterial3D.TRANSPARENCY_ALPHA`.
const TRANSPARENCY_ALPHA: i32 = 1;

/// An internal child, which is not saved with the scene.
#[derive(Default)]
pub struct CapsulePreview {
    instance: Option<Gd<Node3D>>,
    /// The radius and the height that `instance` shows.
    size: (f64, f64),
}

impl CapsulePreview {
    /// Shows a capsule that stands on the origin of `parent`.
    pub fn update(&mut self, parent: &mut Gd<Node3D>, radius: f64, height: f64) {
        if std::mem::replace(&mut self.size, (radius, height)) == (radius, height) {
            return;
        }
        let instance = self.instance.get_or_insert_with(|| {
            // A debug mesh is transparent unless a CollisionShape3D has coloured it.
            let mut material: Gd<Resource> = ClassDb::singleton().instantiate("StandardMaterial3D").to();
            material.set("albedo_color", &PREVIEW_COLOR.to_variant());
            material.set("transparency", &TRANSPARENCY_ALPHA.to_variant());
            let mut instance: Gd<Node3D> = ClassDb::singleton().instantiate("MeshInstance3D").to();
            instance.set("material_override", &material.to_variant());
            parent.add_child_ex(&instance).internal(InternalMode::BACK).done();
            instance
        });
        let mut shape: Gd<Resource> = ClassDb::singleton().instantiate("CapsuleShape3D").to();
        shape.set("radius", &radius.to_variant());
        shape.set("height", &height.to_variant());
        instance.set("mesh", &shape.invoke("get_debug_mesh", &[]));
        instance.set_position(Vector3::UP * height as real / 2.0);
        parent.update_configuration_warnings();
    }
}
