//! What a scenario feeds to each tick.

use crate::{Bot, CharacterId, Command, Input, State};
use alloc::sync::Arc;
use alloc::vec::Vec;

/// The arguments of one [`Simulation::step`](crate::Simulation::step).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cues {
    /// The inputs that change on this tick.
    pub inputs: Vec<(CharacterId, Input)>,
    /// The commands of this tick.
    pub commands: Vec<Command>,
}

#[derive(Debug, Default)]
pub(super) struct Timeline {
    pub inputs: Vec<(u32, (CharacterId, Input))>,
    pub commands: Vec<(u32, Command)>,
    pub bots: Vec<(CharacterId, Bot)>,
}

/// Gives the inputs and commands for any state. It remembers nothing, so ticks may be repeated after a rollback.
#[derive(Clone, Debug)]
pub struct Script {
    timeline: Arc<Timeline>,
    cues: Cues,
}

impl Script {
    pub(super) fn new(mut timeline: Timeline) -> Self {
        timeline.inputs.sort_by_key(|(tick, _)| *tick);
        timeline.commands.sort_by_key(|(tick, _)| *tick);
        Self { timeline: Arc::new(timeline), cues: Cues::default() }
    }

    /// How many commands it issues over all ticks, including the spawns that `spawn_tick` delays.
    pub fn command_count(&self) -> usize {
        self.timeline.commands.len()
    }

    /// What to step `state` with.
    pub fn cues(&mut self, state: &State) -> &Cues {
        let (Timeline { inputs, commands, bots }, cues, tick) = (&*self.timeline, &mut self.cues, state.tick());
        cues.inputs.clear();
        cues.inputs.extend(due(inputs, tick));
        cues.inputs.extend(bots.iter().filter_map(|&(id, bot)| {
            let input = bot.input(tick, state.tick_rate());
            (state.character(id)?.input() != input).then_some((id, input))
        }));
        cues.commands.clear();
        cues.commands.extend(due(commands, tick));
        cues
    }
}

fn due<T: Clone>(entries: &[(u32, T)], now: u32) -> impl Iterator<Item = T> {
    let later = &entries[entries.partition_point(|(tick, _)| *tick < now)..];
    later.iter().take_while(move |(tick, _)| *tick == now).map(|(_, entry)| entry.clone())
}
