//! Surefoot as a GDExtension for Godot 4.
//!
//! The doc comments of the classes and their members are the editor's class reference.

mod bake;
mod character;
mod convert;
mod error;
mod input;
mod level;
mod math;
mod preview;
mod query;
mod runtime;
mod schema;
mod session_methods;
mod settings;
mod settings_reference;
mod world;

use godot::classes::Engine;
use godot::prelude::*;

struct Extension;

// SAFETY: this is the library's only entry point.
#[gdextension]
unsafe impl ExtensionLibrary for Extension {
    fn on_stage_init(stage: InitStage) {
        if stage == InitStage::Editor && Engine::singleton().is_editor_hint() {
            settings_reference::register_reference();
        }
    }
}
