//! Access by name to the engine classes that this build of `godot` does not generate.

use godot::prelude::*;

/// Both methods panic if the engine's class has no such member of that type.
pub trait Reflect {
    fn read<T: FromGodot>(&self, property: &str) -> T;

    fn invoke<T: FromGodot>(&self, method: &str, arguments: &[Variant]) -> T;
}

impl<C: Inherits<Object>> Reflect for Gd<C> {
    fn read<T: FromGodot>(&self, property: &str) -> T {
        self.upcast_ref::<Object>().get(property).to()
    }

    fn invoke<T: FromGodot>(&self, method: &str, arguments: &[Variant]) -> T {
        self.clone().upcast::<Object>().call(method, arguments).to()
    }
}
