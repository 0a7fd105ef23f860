//! The methods that read and query a match, which several exported types share.

use crate::client::Client;
use crate::convert::whole;
use crate::history::History;
use crate::level::Level;
use crate::query::{self, Query};
use crate::read::SimulationSource;
use crate::replay::Replay;
use crate::rules::RulesWorld;
use crate::simulation::{Simulation, State};
use crate::smoother::Smoother;
use crate::{Result, event, probe, read, settings};
use serde_json::json;
use surefoot::CharacterId;
use wasm_bindgen::prelude::*;

/// `wasm_bindgen` exports no traits, so each type that implements [`SimulationSource`] gets its own copy.
macro_rules! world_methods {
    ($($Type:ident),+) => {$(
        #[wasm_bindgen]
        impl $Type {
            pub fn level(&self) -> Level {
                self.read(|simulation| Level(simulation.level().clone()))
            }

            pub fn tick(&self) -> u32 {
                self.read(|simulation| simulation.state().tick())
            }

            pub fn tick_rate(&self) -> u32 {
                self.read(|simulation| simulation.state().tick_rate())
            }

            pub fn hash(&self) -> String {
                self.compute_hash().to_string()
            }

            pub fn snapshot(&self) -> Vec<u8> {
                self.read(|simulation| simulation.state().to_snapshot())
            }

            pub fn save(&self) -> State {
                self.read(|simulation| State(simulation.state().clone()))
            }

            pub fn differences(&self, other: &State) -> String {
                self.read(|simulation| json!(simulation.state().differences(&other.0)).to_string())
            }

            pub fn poses(&self) -> Vec<f64> {
                self.read(|simulation| read::poses(simulation.state()))
            }

            pub fn mover_poses(&self) -> Vec<f64> {
                self.read(|simulation| read::mover_poses(simulation.state()))
            }

            pub fn character(&self, id: f64) -> Result<Option<String>> {
                let id = CharacterId(whole("character", id)?);
                Ok(self.read(|simulation| read::character(simulation, id)).map(|object| object.to_string()))
            }

            pub fn character_settings(&self, id: f64) -> Result<Option<String>> {
                let id = CharacterId(whole("character", id)?);
                Ok(self.read(|simulation| simulation.state().settings_of(id).map(settings::to_json)))
            }

            pub fn hitboxes(&self, id: f64) -> Result<String> {
                let id = CharacterId(whole("character", id)?);
                Ok(self.read(|simulation| read::list_hitboxes(simulation.state(), id)).to_string())
            }

            pub fn probe(&self, character: f64, arguments: &str) -> Result<Option<String>> {
                let result = self.read(|simulation| probe::run_probe(simulation, character, arguments))?;
                Ok(result.map(|result| result.to_string()))
            }

            pub fn profile_count(&self) -> usize {
                self.read(|simulation| simulation.state().settings().len())
            }

            pub fn settings(&self, profile: f64) -> Result<Option<String>> {
                let index = whole("profile", profile)? as usize;
                Ok(self.read(|simulation| simulation.state().settings().get(index).map(settings::to_json)))
            }

            pub fn events(&self) -> Option<String> {
                self.read(|simulation| event::list_events(simulation.events()))
            }

            pub fn placed(&self) -> String {
                self.read(|simulation| read::list_placed(simulation.state())).to_string()
            }

            pub fn disabled_colliders(&self) -> Vec<u32> {
                self.read(read::list_disabled_colliders)
            }

            pub fn query(&self, query: Query, numbers: &[f64], filter: Option<String>) -> Result<Vec<f64>> {
                self.read(|simulation| query::ask(simulation, query, numbers, filter.as_deref()))
            }

            pub fn show_to(&self, smoother: &mut Smoother) {
                self.read(|simulation| smoother.0.observe(simulation));
            }
        }
    )+};
}

world_methods!(Simulation, Replay, History, Client, RulesWorld);
