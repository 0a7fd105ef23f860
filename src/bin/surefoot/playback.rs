//! The arguments of the commands that play a range of a replay's ticks.

use crate::failure::{Exit, Failure, Outcome};
use crate::progress;
use crate::replays::{Limits, blame, cut_short, fail_at_damage, open, other_version};
use std::fs::File;
use std::path::PathBuf;
use surefoot::Simulation;
use surefoot::replay::{Player, PlayerOptions, ReplayError};

#[derive(clap::Args)]
pub struct PlaybackArguments {
    /// The replay or dump
    pub replay: PathBuf,
    /// The first tick [default: the replay's first]
    #[arg(long, value_name = "TICK")]
    from: Option<u32>,
    /// The last tick [default: the replay's last]
    #[arg(long, value_name = "TICK")]
    to: Option<u32>,
    #[command(flatten)]
    limits: Limits,
}

/// A player at the first tick of a valid range.
pub struct Playback<'a> {
    arguments: &'a PlaybackArguments,
    player: Player<File>,
    end_tick: u32,
}

impl PlaybackArguments {
    pub fn open(&self) -> Outcome<Playback<'_>> {
        let blame = |error| blame(&self.replay, &error);
        let options = PlayerOptions { stop_at_damage: true, limit_scale: self.limits.limit_scale };
        let mut player = Player::open_with(open(&self.replay)?, options).map_err(blame)?;
        // A dump holds every state, so it needs no simulation to agree with.
        if !player.header().is_supported() && !player.header().dump {
            let cause = other_version(player.header().simulation_version);
            return Err(Failure::new(Exit::OtherVersion, format_args!("{}: {cause}", self.replay.display())));
        }
        let (first, last) = (player.first_tick(), player.last_tick());
        let (start_tick, end_tick) = (self.from.unwrap_or(first), self.to.unwrap_or(last));
        if let Some(tick) = [start_tick, end_tick].into_iter().find(|tick| !(first..=last).contains(tick)) {
            return Err(match player.damage() {
                Some(damage) if tick > last => fail_at_damage(&self.replay, damage, last),
                _ => blame(ReplayError::NoSuchTick { tick, first, last }),
            });
        }
        if start_tick > end_tick {
            return Err(Failure::invalid(format_args!("--from {start_tick} is after --to {end_tick}")));
        }
        player.seek(start_tick).map_err(blame)?;
        Ok(Playback { arguments: self, player, end_tick })
    }
}

impl Playback<'_> {
    /// Calls `on_tick` at each tick of the range. `label`, if there is one, names a progress bar.
    pub fn play(&mut self, label: Option<&'static str>, mut on_tick: impl FnMut(&Simulation) -> Outcome) -> Outcome {
        let Self { arguments, player, end_tick } = self;
        let bar = label.map(|label| progress::bar(label, (*end_tick - player.tick()).into()));
        on_tick(player.simulation())?;
        while player.tick() < *end_tick && player.step().map_err(|error| blame(&arguments.replay, &error))? {
            on_tick(player.simulation())?;
            bar.iter().for_each(|bar| bar.inc(1));
        }
        Ok(())
    }

    /// Fails if the replay is damaged, or if the range ended because the replay is cut short.
    pub fn check_ending(&self) -> Outcome {
        let Self { arguments: PlaybackArguments { replay, to, .. }, player, .. } = self;
        match player.damage() {
            Some(damage) => Err(fail_at_damage(replay, damage, player.last_tick())),
            None if player.is_complete() || to.is_some() => Ok(()),
            None => Err(cut_short(replay, player.last_tick())),
        }
    }
}
