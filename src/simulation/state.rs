//! The state of a match: its accessors, validation and hash.

use super::character::Character;
use super::character_table::CharacterTable;
use super::extras::{CharacterExtras, find_entry};
use super::hitbox_posing::HitboxFrame;
use super::settings::{ProfileId, Settings};
use crate::codec::{self, DecodeError, Digest};
use crate::collision::Capsule;
use crate::level::{ColliderId, Level, MOVER_RANGE};
use crate::limits::{
    MAX_CHARACTERS, MAX_COLLIDERS, MAX_HEIGHT, MAX_PROFILES, MAX_SPEED, MAX_TICK_RATE, OutOfRange, WORLD_EXTENT, check,
    check_each, check_length,
};
use crate::math::{Bounds, Pose, Rotation, Scalar};
use crate::movement::{Input, Modifiers};
use crate::world::{CharacterId, Edits, Hitbox, MoverPose, Occupant, Occupants, Placed, PosedHitbox, Shared};
use alloc::vec::Vec;
use serde::{Deserialize, Serialize};

/// Incremented by any change that alters any hash. Peers must agree on it, and each replay runs under its own.
pub const SIMULATION_VERSION: u32 = 2;

/// Why a state was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum StateError {
    #[error("the state is for the level {found:.16}, not {expected:.16}")]
    WrongLevel { expected: Digest, found: Digest },
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
    #[error("the state's {0} do not fit its level or its limits, or are out of order")]
    Inconsistent(&'static str),
    #[error("the snapshot is from simulation version {found}, and this build has version {SIMULATION_VERSION}")]
    NewerSimulation { found: u32 },
    #[error(transparent)]
    Decode(#[from] DecodeError),
}

/// All the data that determines the later ticks of a match, apart from its level.
///
/// It is a plain value: clone it to save, and pass it to [`Simulation::restore`](super::Simulation::restore) to roll back.
/// `clone_from` allocates nothing once the target has the capacity.
#[derive(Debug, Serialize, Deserialize)]
pub struct State {
    pub(crate) level: Digest,
    pub(crate) tick_rate: u32,
    pub(crate) tick: u32,
    pub(crate) settings: Shared<Vec<Settings>>,
    pub(crate) edits: Edits,
    /// In the order of the level's movers.
    pub(crate) movers: Vec<MoverPose>,
    /// The overlaps of characters with sensors, sorted.
    pub(crate) in_sensors: Vec<(CharacterId, ColliderId)>,
    pub(crate) characters: CharacterTable,
    pub(crate) extras: CharacterExtras,
    /// If the last tick had commands after movement, the input that each character moved with. Those commands can discard
    /// an input, which a recorder still needs. No tick reads it, and equality and the hash ignore it.
    #[serde(skip)]
    pub(crate) movement_inputs: Vec<(CharacterId, Input)>,
    /// False for a decoded state that has not been validated. Equality and the hash ignore it.
    #[serde(skip)]
    pub(crate) trusted: bool,
}

pub(super) fn check_tick_rate(tick_rate: u32) -> Result<(), OutOfRange> {
    check("tick_rate", Scalar::from_ratio(tick_rate.into(), 1), Scalar::ONE, Scalar::from_int(MAX_TICK_RATE as i32))
}

impl State {
    pub(super) fn new(level: &Level, tick_rate: u32) -> Self {
        let get_initial_pose = |&id: &ColliderId| level.colliders()[id.0 as usize].pose;
        Self {
            level: level.fingerprint(),
            tick_rate,
            tick: 0,
            settings: Shared::new(alloc::vec![Settings::default()]),
            edits: Edits::default(),
            movers: level
                .movers()
                .iter()
                .map(get_initial_pose)
                .map(|pose| MoverPose { before: pose, now: pose })
                .collect(),
            in_sensors: Vec::new(),
            characters: CharacterTable::default(),
            extras: CharacterExtras::new(),
            movement_inputs: Vec::new(),
            trusted: true,
        }
    }

    /// The number of ticks simulated.
    #[inline]
    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// The number of ticks per second.
    #[inline]
    pub fn tick_rate(&self) -> u32 {
        self.tick_rate
    }

    /// The fingerprint of the state's level.
    pub fn fingerprint(&self) -> Digest {
        self.level
    }

    /// Every character and prop, in order of id.
    #[inline]
    pub fn characters(&self) -> &[Character] {
        &self.characters
    }

    /// The character with `id`, if it exists.
    #[inline]
    pub fn character(&self, id: CharacterId) -> Option<&Character> {
        self.search(id).ok().map(|index| &self.characters[index])
    }

    /// The index of the character `id`, or else the index at which to insert it.
    #[inline]
    pub(super) fn search(&self, id: CharacterId) -> Result<usize, usize> {
        // Most games number their players from zero.
        match self.characters.get(id.0 as usize) {
            Some(character) if character.id == id => Ok(id.0 as usize),
            _ => self.characters.binary_search_by_key(&id, |character| character.id),
        }
    }

    /// The input that each character moved with in the last tick, in order of id.
    #[cfg(feature = "std")]
    pub(crate) fn iter_movement_inputs(&self) -> impl Iterator<Item = (CharacterId, Input)> {
        let characters = if self.movement_inputs.is_empty() { &self.characters[..] } else { &[] };
        characters.iter().map(|character| (character.id, character.input)).chain(self.movement_inputs.iter().copied())
    }

    /// The table of settings, indexed by [`ProfileId`].
    pub fn settings(&self) -> &[Settings] {
        &self.settings
    }

    /// The settings at index `id` of the table.
    pub fn profile(&self, id: ProfileId) -> Option<&Settings> {
        self.settings.get(usize::from(id.0))
    }

    /// The settings of the character `id`: its profile, with any changes by [`Action::SetSetting`](crate::Action::SetSetting).
    pub fn settings_of(&self, id: CharacterId) -> Option<&Settings> {
        self.find_settings(self.character(id)?)
    }

    /// `None` only in a state that has not been validated.
    #[inline]
    pub(crate) fn find_settings(&self, character: &Character) -> Option<&Settings> {
        match character.has_own_settings {
            true => find_entry(&self.extras.own_settings, character.id).map(|own| &own.settings),
            false => self.profile(character.profile),
        }
    }

    /// The layered moves and the tether of the character `id`.
    pub fn modifiers(&self, id: CharacterId) -> Option<Modifiers> {
        self.character(id).map(|_| self.extras.get_modifiers(id))
    }

    /// Replaces the layered moves and the tether of the character `id`. It complements [`Self::set_character`].
    pub fn set_modifiers(&mut self, id: CharacterId, modifiers: Modifiers) -> Result<(), StateError> {
        self.character(id).ok_or(StateError::Inconsistent("characters"))?;
        modifiers.validate()?;
        self.extras.set_modifiers(id, modifiers);
        Ok(())
    }

    /// The capsule of the character `id`.
    pub fn capsule(&self, id: CharacterId) -> Option<Capsule> {
        let character = self.character(id)?;
        Some(character.body.capsule(self.find_settings(character)?.body.radius))
    }

    /// The hitboxes of the character `id` as commands set them, in order of tag.
    pub fn hitboxes(&self, id: CharacterId) -> &[Hitbox] {
        self.extras.hitboxes.get(id)
    }

    /// The hitboxes of the character `id` in the world frame, in order of tag.
    pub fn posed_hitboxes(&self, id: CharacterId) -> impl Iterator<Item = PosedHitbox> + '_ {
        self.find_hitboxes(id).into_iter().flat_map(|(frame, hitboxes)| frame.pose_hitboxes(hitboxes))
    }

    /// The hitboxes of the character `id` and their frame, unless it has none.
    #[inline]
    fn find_hitboxes(&self, id: CharacterId) -> Option<(HitboxFrame<'_>, &[Hitbox])> {
        let hitboxes = Some(self.extras.hitboxes.get(id)).filter(|hitboxes| !hitboxes.is_empty())?;
        let character = self.character(id)?;
        Some((HitboxFrame::new(character, self.find_settings(character)?.body.height), hitboxes))
    }

    /// The pose of each mover, in the order of [`Level::movers`].
    pub fn mover_poses(&self) -> impl ExactSizeIterator<Item = Pose> + '_ {
        self.movers.iter().map(|pose| pose.now)
    }

    /// The colliders that commands have placed, in order of id. The first call after any of them has changed copies them all.
    pub fn placed(&self) -> &[Placed] {
        self.edits.placed_slice()
    }

    /// The placed collider `id`, if it exists. It takes logarithmic time.
    pub fn find_placed(&self, id: ColliderId) -> Option<&Placed> {
        self.edits.placed(id)
    }

    /// The sensors that the character `id` overlaps.
    pub fn sensors_of(&self, id: CharacterId) -> impl Iterator<Item = ColliderId> + '_ {
        sensors_of(&self.in_sensors, id).iter().map(|&(_, sensor)| sensor)
    }

    /// The blake3 hash of the state. [`Simulation::hash`](super::Simulation::hash) gives it without allocating.
    pub fn hash(&self) -> Digest {
        self.hash_in(&mut Vec::new())
    }

    pub(crate) fn hash_in(&self, buffer: &mut Vec<u8>) -> Digest {
        let Self {
            level,
            tick_rate,
            tick,
            settings,
            edits,
            movers,
            in_sensors,
            characters,
            extras,
            movement_inputs: _,
            trusted: _,
        } = self;
        buffer.clear();
        codec::encode_into(&(SIMULATION_VERSION, tick_rate, tick), buffer);
        [level, settings.digest(), edits.digest()].iter().for_each(|digest| buffer.extend_from_slice(&digest.0));
        codec::encode_into(&(movers, in_sensors, characters), buffer);
        extras.encode_for_hash(buffer);
        Digest::of_bytes(buffer)
    }

    /// Checks that the state belongs to `level` and is within every limit, so that no tick from it can fail.
    pub fn validate(&self, level: &Level) -> Result<(), StateError> {
        self.check_level(level)?;
        check_tick_rate(self.tick_rate)?;
        let require = |is_valid: bool, field| if is_valid { Ok(()) } else { Err(StateError::Inconsistent(field)) };
        require((1..=MAX_PROFILES).contains(&self.settings.len()), "settings")?;
        self.settings.iter().try_for_each(Settings::validate)?;

        require(self.movers.len() == level.movers().len(), "movers")?;
        let mut poses = self.movers.iter().flat_map(|pose| [pose.before, pose.now]);
        poses.try_for_each(|pose| check_each("position", pose.position, MOVER_RANGE))?;

        let placed = self.edits.list_placed();
        let is_valid = |placed: &Placed| placed.id.is_placed() && level.shape(placed.shape).is_some();
        require(placed.len() <= MAX_COLLIDERS && placed.iter().all(is_valid), "placed colliders")?;
        placed.iter().try_for_each(check_placed)?;
        let exists = |&id: &ColliderId| level.collider(id).is_some() || self.edits.placed(id).is_some();
        require(self.edits.list_switched().iter().all(exists), "switches")?;

        let is_sorted = self.characters.is_sorted_by(|a, b| a.id < b.id);
        require(is_sorted && self.characters.len() <= MAX_CHARACTERS, "characters")?;
        self.characters.iter().try_for_each(|character| self.check_character(character))?;
        require(self.extras.has_valid_ids(|id| self.search(id).is_ok()), "modifiers")?;
        let has_entry = |id| find_entry(&self.extras.own_settings, id).is_some();
        require(
            self.characters.iter().all(|character| character.has_own_settings == has_entry(character.id)),
            "settings",
        )?;
        self.extras.validate()?;
        require(self.extras.hitboxes.is_valid(|id| self.search(id).is_ok()), "hitboxes")?;
        let is_sorted = self.in_sensors.is_sorted_by(|a, b| a < b);
        require(is_sorted && self.in_sensors.iter().all(|&(id, _)| self.search(id).is_ok()), "sensor overlaps")
    }

    pub(super) fn check_level(&self, level: &Level) -> Result<(), StateError> {
        let (expected, found) = (level.fingerprint(), self.level);
        if expected == found { Ok(()) } else { Err(StateError::WrongLevel { expected, found }) }
    }

    pub(super) fn check_character(&self, character: &Character) -> Result<(), StateError> {
        self.profile(character.profile).ok_or(StateError::Inconsistent("characters"))?;
        character.body.validate()?;
        character.motor.mode.validate()?;
        // Clamping rounds each component, so a length can exceed the limit slightly.
        check_length("velocity", character.motor.velocity.get().into(), MAX_SPEED + Scalar::ONE)?;
        check_length("frame_velocity", character.frame_velocity(), MAX_SPEED + Scalar::ONE)?;
        Ok(check("height", Scalar::from_bits(character.full_height.into()), Scalar::ZERO, MAX_HEIGHT)?)
    }

    /// Replaces the character that has the id of `character`: for a game that sends state, not inputs.
    pub fn set_character(&mut self, character: Character) -> Result<(), StateError> {
        self.check_character(&character)?;
        let index = self.search(character.id).map_err(|_| StateError::Inconsistent("characters"))?;
        self.characters[index] = Character { has_own_settings: self.characters[index].has_own_settings, ..character };
        Ok(())
    }

    /// This state with its characters, their facing and hitboxes, and its movers interpolated towards `next` by `fraction`, from 0 to 1.
    /// The result is what a player saw between the two ticks. Use it for queries, and do not step it.
    pub fn blend(&self, next: &Self, fraction: Scalar) -> Self {
        let fraction = fraction.clamp(Scalar::ZERO, Scalar::ONE);
        if fraction == Scalar::ONE {
            return next.clone();
        }
        let mut blended = Self { trusted: self.trusted && next.trusted, ..self.clone() };
        let interpolate_direction = |from, to| match from == to {
            true => from,
            false => Rotation::IDENTITY.slerp(Rotation::from_arc(from, to), fraction) * from,
        };
        for character in blended.characters.iter_mut() {
            if let Some(next_character) = next.character(character.id) {
                let body = &mut character.body;
                body.position = body.position().lerp(next_character.position(), fraction).into();
                body.height = body.height().lerp(next_character.height(), fraction).to_bits() as i32;
                body.up = interpolate_direction(body.up, next_character.up());
                character.motor.forward = interpolate_direction(character.forward(), next_character.forward());
                let yaw = character.input.yaw();
                character.input = character.input.with_yaw(yaw + (next_character.input.yaw() - yaw) * fraction);
            }
        }
        blended.extras.hitboxes.interpolate_towards(&next.extras.hitboxes, fraction);
        for (mover, next_mover) in blended.movers.iter_mut().zip(&next.movers) {
            mover.now = mover.now.lerp(&next_mover.now, fraction);
        }
        blended
    }
}

pub(super) fn check_placed(placed: &Placed) -> Result<(), OutOfRange> {
    check_each("position", placed.pose.position, WORLD_EXTENT)?;
    placed.surface.validate()
}

/// The entries of the sorted `overlaps` that belong to the character `id`.
#[inline]
pub(super) fn sensors_of(overlaps: &[(CharacterId, ColliderId)], id: CharacterId) -> &[(CharacterId, ColliderId)] {
    let suffix = &overlaps[overlaps.partition_point(|&(character, _)| character < id)..];
    &suffix[..suffix.partition_point(|&(character, _)| character == id)]
}

impl Occupants for State {
    fn for_each(&self, visit: &mut dyn FnMut(Occupant)) {
        for character in self.characters.iter().filter(|character| character.active) {
            if let Some(Settings { body, push, .. }) = self.find_settings(character) {
                visit(Occupant { id: character.id, capsule: character.body.capsule(body.radius), layers: push.layers });
            }
        }
    }

    fn get_hitbox_bounds(&self, id: CharacterId) -> Option<Bounds> {
        self.find_hitboxes(id).map(|(frame, hitboxes)| frame.compute_aabb(hitboxes).into())
    }

    fn for_each_hitbox(&self, id: CharacterId, visit: &mut dyn FnMut(PosedHitbox)) {
        self.posed_hitboxes(id).for_each(visit);
    }
}

impl Clone for State {
    fn clone(&self) -> Self {
        Self {
            settings: self.settings.clone(),
            edits: self.edits.clone(),
            movers: self.movers.clone(),
            in_sensors: self.in_sensors.clone(),
            characters: self.characters.clone(),
            extras: self.extras.clone(),
            movement_inputs: self.movement_inputs.clone(),
            ..*self
        }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        let Self {
            level,
            tick_rate,
            tick,
            settings,
            edits,
            movers,
            in_sensors,
            characters,
            extras,
            movement_inputs,
            trusted,
        } = source;
        (self.level, self.tick_rate, self.tick, self.trusted) = (*level, *tick_rate, *tick, *trusted);
        self.settings.copy_from(settings);
        self.edits.copy_from(edits);
        self.movers.clone_from(movers);
        self.in_sensors.clone_from(in_sensors);
        self.characters.clone_from(characters);
        self.extras.clone_from(extras);
        self.movement_inputs.clone_from(movement_inputs);
    }
}

impl PartialEq for State {
    fn eq(&self, other: &Self) -> bool {
        let Self {
            level,
            tick_rate,
            tick,
            settings,
            edits,
            movers,
            in_sensors,
            characters,
            extras,
            movement_inputs: _,
            trusted: _,
        } = self;
        (level, tick_rate, tick, settings, edits)
            == (&other.level, &other.tick_rate, &other.tick, &other.settings, &other.edits)
            && (movers, in_sensors, characters, extras)
                == (&other.movers, &other.in_sensors, &other.characters, &other.extras)
    }
}

impl Eq for State {}
