//! The keys that give a collider its pose, surface and motion.

use super::document::{Keys, Node, Read, Table};
use crate::declare::{Choice, SettingType};
use crate::import::normalize_name;
use crate::math::{Pose, Scalar, Vec3};
use crate::{Motion, Surface, Waypoint};
use alloc::string::String;
use alloc::vec::Vec;

pub(super) const POSE_KEYS: Keys = &["position", "offset", "rotation"];
pub(super) const SURFACE_KEYS: Keys =
    &["layers", "tag", "sensor", "volume", "player_clip", "one_way", "conveyor", "grip", "dynamic_mass"];
const MOTIONS: [Keys; 3] = [&["velocity", "spin"], &["waypoints"], &["driven"]];
pub(super) const BEHAVIOUR_KEYS: [Keys; 5] = [SURFACE_KEYS, MOTIONS[0], MOTIONS[1], MOTIONS[2], &["name", "enabled"]];

/// Reads the name of a variant of `T`.
pub(super) fn read_choice<T: Choice + SettingType>(node: Node<'_>) -> Read<T> {
    T::from_name(node.read()?).ok_or_else(|| node.expected(T::EXPECTED))
}

/// What [`BEHAVIOUR_KEYS`] set, in a collider or in a part of a file.
pub(super) struct Behaviour<'a> {
    pub name: &'a mut String,
    pub surface: &'a mut Surface,
    pub motion: &'a mut Motion,
    pub enabled: &'a mut bool,
}

impl Behaviour<'_> {
    /// Changes what the table speaks of, for something that starts at `start`.
    pub fn adjust(self, table: Table<'_>, start: Pose) -> Read<()> {
        if let Some(name) = table.get::<&str>("name")? {
            *self.name = normalize_name(name).into();
        }
        if let Some(motion) = motion(table, start)? {
            *self.motion = motion;
        }
        *self.surface = surface(table, *self.surface)?;
        *self.enabled = table.get_or("enabled", *self.enabled)?;
        Ok(())
    }
}

/// `current`, with what the table changes. An `offset` is from `home`.
pub(super) fn pose(table: Table<'_>, current: Pose, home: Vec3) -> Read<Pose> {
    table.exclusive(&[&["position"], &["offset"]])?;
    let position = table.get::<Vec3>("offset")?.map_or(current.position, |offset| home + offset);
    Ok(Pose::new(table.get_or("position", position)?, table.get_or("rotation", current.rotation)?))
}

pub(super) fn surface(table: Table<'_>, base: Surface) -> Read<Surface> {
    let surface = Surface {
        layers: table.get_or("layers", base.layers)?,
        tag: table.get_or("tag", base.tag)?,
        sensor: table.get_or("sensor", base.sensor)?,
        one_way: table.get_or("one_way", base.one_way)?,
        conveyor: table.get_or("conveyor", base.conveyor)?,
        grip: table.get_or("grip", base.grip)?,
        dynamic_mass: table.get("dynamic_mass")?.or(base.dynamic_mass),
        volume: table.node("volume").map(read_choice).transpose()?.or(base.volume),
        player_clip: table.get_or("player_clip", base.player_clip)?,
    };
    surface.validate().map_err(|error| table.mistake(error))?;
    Ok(surface)
}

fn motion(table: Table<'_>, start: Pose) -> Read<Option<Motion>> {
    table.exclusive(&MOTIONS)?;
    if let Some(driven) = table.get("driven")? {
        return Ok(Some(if driven { Motion::Driven } else { Motion::Fixed }));
    }
    if table.node("waypoints").is_some() {
        return path(table, start).map(|path| Some(Motion::Waypoints(path)));
    }
    let (velocity, spin) = (table.get_or("velocity", Vec3::ZERO)?, table.get_or("spin", Vec3::ZERO)?);
    let motion = if [velocity, spin] == [Vec3::ZERO; 2] { Motion::Fixed } else { Motion::Constant { velocity, spin } };
    Ok(table.node("velocity").or(table.node("spin")).map(|_| motion))
}

fn path(table: Table<'_>, start: Pose) -> Read<Vec<Waypoint>> {
    let (mut path, mut at) = (Vec::new(), start);
    for entry in table.tables("waypoints")? {
        entry.allow(&[POSE_KEYS, &["seconds"]])?;
        at = pose(entry, at, start.position)?;
        path.push(Waypoint { pose: at, seconds: entry.need("seconds")? });
    }
    if path.is_empty() {
        return Err(table.need::<Node<'_>>("waypoints")?.expected("at least one waypoint"));
    }
    if at != start {
        path.push(Waypoint { pose: start, seconds: time_to_return(&path, start) });
    }
    Ok(path)
}

/// How long the way back from the end of an open path takes, at the path's own mean rates of travel and of turning.
fn time_to_return(path: &[Waypoint], start: Pose) -> Scalar {
    let at_mean_rate = |measure: fn(&Pose, &Pose) -> Scalar| {
        let (mut from, mut amount, mut seconds) = (&start, Scalar::ZERO, Scalar::ZERO);
        for leg in path {
            let gone = measure(from, &leg.pose);
            (from, amount, seconds) = (&leg.pose, amount + gone, seconds + leg.seconds * gone.signum());
        }
        seconds.mul_div(measure(from, &start), amount)
    };
    let travelling = at_mean_rate(|from, to| from.position.distance(to.position));
    let turning = at_mean_rate(|from, to| {
        let turn = (to.rotation * from.rotation.inverse()).to_axis_angle();
        turn.map_or(Scalar::ZERO, |(_, angle)| angle.to_degrees().abs())
    });
    travelling.max(turning).max(Scalar::from_ratio(1, 1000))
}
