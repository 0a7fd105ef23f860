//! Scenarios, whose level files are given in memory.

use crate::convert::{vector, whole};
use crate::files::Files;
use crate::level::{Level, LevelBuilder};
use crate::simulation::Simulation;
use crate::{Result, settings};
use serde_json::{Value, json};
use surefoot::scenario::{self, Member, Role, ScenarioError};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Scenario(scenario::Scenario);

fn name_file(name: &str) -> impl FnOnce(ScenarioError) -> ScenarioError {
    move |error| ScenarioError { file: Some(name.into()), ..error }
}

#[wasm_bindgen]
impl Scenario {
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: &[u8], name: &str, builder: &LevelBuilder, files: Files) -> Result<Self> {
        let scenario = scenario::Scenario::from_bytes_with_importer(bytes, builder.0.clone(), move |path, options| {
            files.import(path, options)
        });
        Ok(Self(scenario.map_err(name_file(name))?))
    }

    pub fn list_level_paths(bytes: &[u8], name: &str) -> Result<Vec<String>> {
        Ok(scenario::Scenario::list_level_paths(bytes).map_err(name_file(name))?)
    }

    pub fn ticks(&self) -> u32 {
        self.0.ticks()
    }

    pub fn level(&self) -> Level {
        Level(self.0.level().clone())
    }

    pub fn warnings(&self) -> Vec<String> {
        self.0.warnings().iter().map(|(path, warning)| format!("{}: {warning}", path.display())).collect()
    }

    pub fn settings(&self) -> String {
        settings::to_json(self.0.settings())
    }

    pub fn profile_settings(&self, profile: f64) -> Result<Option<String>> {
        Ok(self.0.start().settings().get(whole("profile", profile)? as usize).map(settings::to_json))
    }

    pub fn compute_up(&self, position: &[f64]) -> Result<Option<Vec<f64>>> {
        Ok(self.0.compute_up(vector("position", position)?).map(|up| up.to_f64().into()))
    }

    pub fn cast(&self) -> String {
        let describe = |Member { name, role, spawn, .. }: &Member| {
            let role = match role {
                Role::Character => "character",
                Role::Bot => "bot",
                Role::Prop => "prop",
            };
            json!({
                "id": spawn.id,
                "name": name,
                "role": role,
                "profile": spawn.profile,
                "position": spawn.position.to_f64(),
                "up": spawn.up.direction().map(|up| up.to_f64()),
            })
        };
        Value::from_iter(self.0.cast().iter().map(describe)).to_string()
    }

    pub fn simulation(&self) -> Simulation {
        Simulation::of(self.0.simulation(), Some(self.0.script()))
    }
}
