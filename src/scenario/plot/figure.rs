//! [`Plot`]: samples a run, and lays out the panels.

use super::chart::{self, Span};
use super::map;
use super::samples::{Path, Sample, Scene};
use super::style::{COLOURS, INNER_WIDTH, LEFT, OTHERS, WIDTH};
use super::svg::Svg;
use crate::math::{Direction, Rotation, Scalar};
use crate::scenario::{Member, Role, Scenario};
use crate::{Footing, State};
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

/// Paths beyond this many would only hide the level.
const MAX_PATHS: usize = 256;
/// The points in one path and in all of them. A longer run is sampled less often than every tick.
const MAX_POINTS_IN_PATH: usize = 4000;
const MAX_POINTS: usize = 100_000;
/// Room between two panels, for the axis of one and the heading of the next.
const GAP: f64 = 74.0;

/// Gathers a run tick by tick, in bounded memory, and draws it as SVG.
#[derive(Debug)]
pub struct Plot<'a> {
    scenario: &'a Scenario,
    /// Takes the first character's up to +Y.
    view: Rotation,
    stride: u32,
    paths: Vec<Path>,
}

impl<'a> Plot<'a> {
    /// An empty plot.
    pub fn new(scenario: &'a Scenario) -> Self {
        let path = |member: &Member| Path { label: label(member), samples: Vec::new(), last: None };
        let paths: Vec<Path> = scenario.cast().iter().take(MAX_PATHS).map(path).collect();
        let points = MAX_POINTS_IN_PATH.min(MAX_POINTS / paths.len().max(1));
        let up = scenario.cast().first().and_then(|member| member.spawn.up.direction());
        let view = Rotation::from_arc(up.unwrap_or(Direction::Y), Direction::Y);
        Self { scenario, view, stride: scenario.ticks().div_ceil(points as u32).max(1), paths }
    }

    /// Takes in one tick. Give it every state of the run, from the start.
    pub fn record(&mut self, state: &State) {
        if !state.tick().is_multiple_of(self.stride) && state.tick() != self.scenario.ticks() {
            return;
        }
        let tick_rate = f64::from(state.tick_rate());
        for character in state.characters() {
            let Some(path) = self.paths.get_mut(character.id().0 as usize) else { break };
            let (position, pace) = (character.position(), character.velocity().length().to_f64());
            let joined = path.last.replace((position, pace)).is_some_and(|(last, last_pace)| {
                // The allowance is for being carried, which is not in the velocity.
                let reach = 1.0 + (20.0 + 2.0 * pace.max(last_pace)) * f64::from(self.stride) / tick_rate;
                last.distance(position).to_f64() < reach
            });
            let feet = (self.view * position).to_f64();
            let motor = state.settings_of(character.id()).map(|settings| settings.motor).unwrap_or_default();
            let radial_height = motor.compute_up(position).map(|up| up.dot(position - motor.up_centre()));
            path.samples.push(Sample {
                seconds: f64::from(state.tick()) / tick_rate,
                feet,
                height: radial_height.map_or(feet[1], Scalar::to_f64),
                body_height: character.height().to_f64(),
                speed: character.velocity().reject_from(character.up()).length().to_f64(),
                grounded: character.footing() == Footing::Grounded,
                joined,
            });
        }
    }

    /// The picture, as one self-contained SVG.
    pub fn to_svg(&self, title: &str) -> String {
        let mut svg = Svg::default();
        let (ticks, tick_rate) = (self.scenario.ticks(), self.scenario.start().tick_rate());
        svg.text([LEFT, 34.0], "title", title);
        svg.text([LEFT + INNER_WIDTH, 34.0], "end", &format!("{ticks} ticks at {tick_rate} Hz"));
        self.draw_key(&mut svg, 60.0);
        let time = Span { low: 0.0, high: f64::from(ticks.max(1)) / f64::from(tick_rate) };
        let charted = &self.paths[..self.paths.len().min(COLOURS.len())];
        let scene = Scene { level: self.scenario.level(), view: self.view, paths: &self.paths };
        let bottom = map::draw(&mut svg, &scene, 104.0);
        let bottom = chart::draw_heights(&mut svg, bottom + GAP, time, charted);
        let bottom = chart::draw_speeds(&mut svg, bottom + GAP, time, charted);
        svg.finish(title, WIDTH, bottom + 50.0)
    }

    fn draw_key(&self, svg: &mut Svg, y: f64) {
        let (others, all) = (self.paths.len().saturating_sub(COLOURS.len()), self.scenario.cast().len());
        let rest = match all - self.paths.len() {
            0 => format!("{others} more"),
            hidden => format!("{others} more ({hidden} not drawn)"),
        };
        let named = self.paths.iter().zip(COLOURS).map(|(path, colour)| (path.label.as_str(), colour));
        let mut x = LEFT;
        for (label, colour) in named.chain((others > 0).then_some((rest.as_str(), OTHERS))) {
            svg.line([([x, y - 4.0], false), ([x + 16.0, y - 4.0], true)], colour, 3.0, 1.0);
            svg.text([x + 21.0, y], "", label);
            x += 34.0 + 6.8 * label.chars().count() as f64;
        }
    }
}

fn label(member: &Member) -> String {
    let (name, id) = (&member.name, member.spawn.id.0);
    match member.role {
        _ if name.chars().count() > 12 => name.chars().take(11).chain(['…']).collect(),
        _ if !name.is_empty() => name.clone(),
        Role::Character => format!("character {id}"),
        Role::Bot => format!("bot {id}"),
        Role::Prop => format!("prop {id}"),
    }
}
