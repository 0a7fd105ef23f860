//! A game's rules in GDScript, as a [`Game`].

use crate::error::log_error;
use crate::input::{PlayerInput, SurefootInput, wrap_input};
use crate::schema::write_event;
use godot::prelude::*;
use std::cell::RefCell;
use std::rc::Rc;
use surefoot::rollback::{Game, Reaction, Tick};
use surefoot::{CharacterId, Command, Input, Simulation};

scoped_tls::scoped_thread_local! {
    /// The simulation that the running rules see. The history that owns it is mutably borrowed meanwhile.
    pub static RULES_SIMULATION: Simulation
}

/// Your game's rules, for `SurefootWorld.start_rollback()`. Extend this class.
///
/// A tick runs again whenever an input was mispredicted, so both methods must depend only on their arguments and on the
/// world's exact values, and must keep everything that changes in `state`. They may query the world and issue commands.
#[derive(GodotClass)]
#[class(init, base = RefCounted)]
pub struct SurefootRules {
    /// The name in replays.
    #[var]
    #[init(val = "gdscript".into())]
    name: GString,
    /// The `state` before the first tick.
    #[var]
    initial_state: PackedInt64Array,
    base: Base<RefCounted>,
}

#[godot_api]
impl SurefootRules {
    /// Runs before the step. `inputs` has an entry for each seat, which is `null` if the seat is empty. Afterwards the
    /// character whose id is the seat's index gets that entry, with any changes.
    #[func(virtual, gd_self)]
    fn tick(_this: Gd<Self>, _state: Array<i64>, _inputs: Array<Option<Gd<SurefootInput>>>) {}

    /// Runs after a step that raised `events`. Its commands take effect in the same tick.
    #[func(virtual, gd_self)]
    fn react(_this: Gd<Self>, _state: Array<i64>, _events: Array<VarDictionary>) {}
}

/// What scripts have issued for the next step.
#[derive(Default)]
pub struct TickQueue {
    pub commands: Vec<Command>,
    pub inputs: Vec<(CharacterId, Input)>,
    pub events: Vec<i64>,
}

/// Runs any rules in a script, and then gives each seat's input to the character whose id is the seat's index.
pub struct ScriptGame {
    name: String,
    rules: Option<Gd<SurefootRules>>,
    queue: Rc<RefCell<TickQueue>>,
}

impl ScriptGame {
    /// The game and its initial state. The rules' commands arrive in `queue`.
    pub fn new(rules: Option<Gd<SurefootRules>>, queue: Rc<RefCell<TickQueue>>) -> (Self, Vec<i64>) {
        let (name, values) = match rules.as_ref().map(Gd::bind) {
            Some(rules) => (rules.name.to_string(), rules.initial_state.to_vec()),
            None => ("gdscript".to_owned(), Vec::new()),
        };
        (Self { name, rules, queue }, values)
    }

    /// Calls the script with `state` as an array, and returns what the script issued.
    fn run_script(&self, simulation: &Simulation, state: &mut Vec<i64>, call: impl FnOnce(Array<i64>)) -> TickQueue {
        let values: Array<i64> = state.iter().copied().collect();
        RULES_SIMULATION.set(simulation, || call(values.clone()));
        *state = values.iter_shared().collect();
        self.queue.take()
    }
}

impl Game for ScriptGame {
    type Input = PlayerInput;
    type State = Vec<i64>;
    type Event = i64;

    fn name(&self) -> &str {
        &self.name
    }

    fn tick(&self, state: &mut Vec<i64>, players: &[Option<PlayerInput>], tick: &mut Tick<'_, i64>) {
        let mut players = players.to_vec();
        let mut queue = TickQueue::default();
        if let Some(rules) = &self.rules {
            let inputs: Array<_> = players.iter().map(|input| input.map(wrap_input)).collect();
            queue = self.run_script(tick.simulation(), state, |values| {
                SurefootRules::tick(rules.clone(), values, inputs.clone())
            });
            players = inputs.iter_shared().map(|input| input.map(|input| input.bind().value)).collect();
        }
        for (seat, input) in (0..).zip(players) {
            tick.steer(CharacterId(seat), input.unwrap_or_default().movement);
        }
        queue.inputs.into_iter().for_each(|(id, input)| tick.steer(id, input));
        queue.commands.into_iter().for_each(|command| tick.command(command));
        queue.events.into_iter().for_each(|event| tick.emit(event));
    }

    fn react(&self, state: &mut Vec<i64>, reaction: &mut Reaction<'_, i64>) {
        let simulation = reaction.simulation();
        if let Some(rules) = self.rules.as_ref().filter(|_| !simulation.events().is_empty()) {
            let events = simulation.events().iter().map(write_event).collect();
            let queue =
                self.run_script(simulation, state, |values| SurefootRules::react(rules.clone(), values, events));
            if !queue.inputs.is_empty() {
                log_error("`steer()` has no effect in `_react()`: call it in `_tick()`");
            }
            queue.commands.into_iter().for_each(|command| reaction.command(command));
            queue.events.into_iter().for_each(|event| reaction.emit(event));
        }
    }
}
