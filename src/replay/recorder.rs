//! Writing a replay as the match goes.

use super::chunk::{ChunkWriter, Compression, KEYFRAME_BYTES, Kind};
use super::error::check_size;
use super::history::HistoryHasher;
use super::inputs::MAX_GAME_INPUT;
use super::signature::Signer;
use super::ticks::TickEncoder;
use super::{FORMAT_VERSION, Header, Keyframe, MAGIC, ReplayError};
use crate::delta::Record;
use crate::output_file::{FileKind, OutputFile};
use crate::{CharacterId, Command, Digest, Input, Level, SIMULATION_VERSION, State};
use std::borrow::ToOwned;
use std::boxed::Box;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::string::String;
use std::vec::Vec;

/// The kind of a replay or a desync dump, for [`OutputFile`].
pub const FILE_KIND: FileKind = FileKind { name: "replay", signature: &MAGIC };

/// What a recording holds besides movement.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// A game's own data. If there is any, record each tick with [`Recorder::record_game`].
    pub game: Option<GameStart>,
    /// Makes a desync dump: every tick's state is kept, and none has to be valid.
    pub dump: bool,
}

/// A game's own half of the starting state. Surefoot stores it without reading it.
#[derive(Clone, Debug, Default)]
pub struct GameStart {
    /// Names the rules and their version.
    pub name: String,
    /// The checksum of `state`.
    pub checksum: u64,
    /// The game's state.
    pub state: Vec<u8>,
}

/// A game's own half of one tick. Surefoot stores it without reading it.
#[derive(Clone, Copy, Debug, Default)]
pub struct GameTick<'a> {
    /// What the players did. It is stored as changes to 16-bit words, so keep each field at one even offset.
    pub input: &'a [u8],
    /// The checksum of `state`.
    pub checksum: u64,
    /// The game's state after the tick. It is stored only at keyframes.
    pub state: &'a [u8],
}

/// A [`GameTick`] whose input is divided into fields.
#[derive(Clone, Copy)]
pub(super) struct GameFields<'a> {
    pub input: &'a Record,
    pub checksum: u64,
    pub state: &'a [u8],
}

/// Writes a replay as the match goes.
///
/// It hands whole chunks to its sink and flushes it twice in each second of play, so the sink needs no buffer, and a
/// killed process leaves a valid prefix. Dropping it writes the ticks that are waiting, but only
/// [`finish`](Self::finish) marks the replay as complete.
pub struct Recorder<W: Write> {
    /// `None` once a write has failed: anything written after a torn chunk would turn a valid prefix into damage.
    sink: Option<W>,
    header: Header,
    ticks: TickEncoder,
    chunks: ChunkWriter,
    history: HistoryHasher,
    state: State,
    game_checksum: u64,
    game_state: Vec<u8>,
    game_input: Record,
    respawned: Vec<CharacterId>,
    saved_tick: u32,
    keyframe_tick: u32,
    bytes_since_keyframe: usize,
    /// Makes the finished replay durable.
    sync: fn(&W) -> io::Result<()>,
}

impl Recorder<File> {
    /// Starts a replay of movement alone at `path`. An old replay there is replaced once the starting state is written.
    /// It fails if the old file is of another kind, or is still being recorded.
    pub fn create(path: impl AsRef<Path>, level: &Level, start: &State) -> Result<Self, ReplayError> {
        let mut output = OutputFile::create(path, FILE_KIND).map_err(ReplayError::Io)?;
        let mut recorder = Self::new(output.as_file().try_clone().map_err(ReplayError::Io)?, level, start)?;
        output.flush().map_err(ReplayError::Io)?;
        if output.path().is_some() {
            recorder.sync = File::sync_data;
        }
        Ok(recorder)
    }
}

impl<W: Write> Recorder<W> {
    /// Starts a replay of movement alone. The match may be at any tick.
    pub fn new(sink: W, level: &Level, start: &State) -> Result<Self, ReplayError> {
        Self::start(sink, level, start, Options::default())
    }

    /// Starts a replay or a dump, and writes the level and the starting state.
    pub fn start(sink: W, level: &Level, start: &State, options: Options) -> Result<Self, ReplayError> {
        Self::start_with_signer(sink, level, start, options, None, None)
    }

    /// As [`start`](Self::start), and signs each keyframe and the end marker with `key`.
    #[cfg(feature = "signing")]
    pub fn start_signed(
        sink: W,
        level: &Level,
        start: &State,
        options: Options,
        key: &super::SigningKey,
    ) -> Result<Self, ReplayError> {
        Self::start_with_signer(sink, level, start, options, None, Some(Box::new(key.clone())))
    }

    pub(super) fn start_with_signer(
        mut sink: W,
        level: &Level,
        start: &State,
        options: Options,
        tuning: Option<Digest>,
        signer: Option<Box<dyn Signer>>,
    ) -> Result<Self, ReplayError> {
        if !options.dump {
            start.validate(level)?;
        }
        let tick = start.tick();
        let (game, game_checksum, game_state) =
            options.game.map_or_else(Default::default, |game| (Some(game.name), game.checksum, game.state));
        let header = Header {
            format_version: FORMAT_VERSION,
            simulation_version: SIMULATION_VERSION,
            tick_rate: start.tick_rate(),
            level: level.fingerprint(),
            dump: options.dump,
            game,
            tuning,
            signer: signer.as_ref().map(|signer| signer.public_key_bytes()),
        };
        let mut chunks = ChunkWriter::new(signer);
        chunks.append(Kind::Header, tick, Compression::Skip, |body| header.encode(body))?;
        chunks.append(Kind::Level, tick, Compression::Try, |body| body.append(&mut level.to_bytes()))?;
        chunks.append(Kind::Keyframe, tick, Compression::Try, |body| {
            Keyframe::encode(start, game_checksum, &game_state, body)
        })?;
        // Taking the buffer frees the memory of the level.
        let written = sink.write_all(&core::mem::take(&mut chunks.buffer)).and_then(|()| sink.flush());
        written.map_err(|cause| ReplayError::Write { saved: None, cause })?;
        Ok(Self {
            sink: Some(sink),
            history: HistoryHasher::new(&header, start.hash(), game_checksum, &game_state),
            header,
            ticks: TickEncoder::default(),
            chunks,
            state: start.clone(),
            game_checksum,
            game_state,
            game_input: Record::default(),
            respawned: Vec::new(),
            saved_tick: tick,
            keyframe_tick: tick,
            bytes_since_keyframe: 0,
            sync: |_| Ok(()),
        })
    }

    /// Records a step from the state that it left, that state's hash, and its commands. The inputs are in the state.
    ///
    /// Record every tick, in order, and only once it can no longer be rolled back.
    pub fn record(&mut self, state: &State, hash: Digest, commands: &[Command]) -> Result<(), ReplayError> {
        self.record_tick(state, hash.short(), commands, None)
    }

    /// Like [`record`](Self::record), for a recording that was started with a game's own data.
    pub fn record_game(
        &mut self,
        state: &State,
        hash: Digest,
        commands: &[Command],
        game: GameTick<'_>,
    ) -> Result<(), ReplayError> {
        let mut input = core::mem::take(&mut self.game_input);
        input.clear();
        input.push_bytes(game.input);
        let game = GameFields { input: &input, checksum: game.checksum, state: game.state };
        let result = self.record_tick(state, hash.short(), commands, Some(game));
        self.game_input = input;
        result
    }

    pub(super) fn record_tick(
        &mut self,
        state: &State,
        hash: u64,
        commands: &[Command],
        game: Option<GameFields<'_>>,
    ) -> Result<(), ReplayError> {
        self.sink.as_ref().ok_or(ReplayError::Stopped)?;
        let (expected, found) = (u64::from(self.tick()) + 1, state.tick());
        if expected != u64::from(found) {
            return Err(ReplayError::OutOfSequence { expected, found });
        }
        if game.is_some() != self.header.game.is_some() {
            return Err(ReplayError::MixedGameData);
        }
        let game_input = game.map_or(&[][..], |game| game.input.as_bytes());
        check_size("the game's input", game_input.len(), MAX_GAME_INPUT)?;

        self.respawned.clear();
        self.respawned.extend(commands.iter().filter_map(|command| match command {
            Command::Spawn(spawn) => Some(spawn.id),
            _ => None,
        }));
        self.respawned.sort_unstable();
        let inputs = changed_inputs(&self.state, state, &self.respawned);
        self.ticks.push(hash, inputs, commands, game.map(|game| (game.input, game.checksum)));
        self.state.clone_from(state);
        if let Some(game) = game {
            self.game_checksum = game.checksum;
            game.state.clone_into(&mut self.game_state);
        }
        self.history.add_tick(&self.ticks.step, game_input, hash, self.game_checksum);

        let keyframe_due = found - self.keyframe_tick >= self.header.keyframe_interval() || self.ticks.needs_keyframe();
        if keyframe_due || 2 * self.ticks.tick_count() >= self.header.tick_rate || self.ticks.is_full() {
            self.write(keyframe_due, false)?;
        }
        Ok(())
    }

    /// The last tick recorded.
    pub fn tick(&self) -> u32 {
        self.state.tick()
    }

    /// The [history hash](super::Verdict::history_hash) of the ticks recorded so far. To have it without a file, record
    /// into [`io::sink`].
    pub fn history_hash(&self) -> Digest {
        self.history.finalize()
    }

    /// Writes the ticks that are waiting. Call it when play pauses, or before reading the sink.
    pub fn flush(&mut self) -> Result<(), ReplayError> {
        self.write(false, false)
    }

    /// The sink, which holds a valid replay up to the last flush. `None` if a write has failed.
    pub fn sink(&self) -> Option<&W> {
        self.sink.as_ref()
    }

    /// Writes the last state and the end marker, and gives back the sink. After [`create`](Recorder::create), it waits
    /// until they are on the disk.
    pub fn finish(mut self) -> Result<W, ReplayError> {
        self.write(self.tick() != self.keyframe_tick, true)?;
        let sink = self.sink.take().ok_or(ReplayError::Stopped)?;
        (self.sync)(&sink).map(|()| sink).map_err(|cause| ReplayError::Write { saved: None, cause })
    }

    fn write(&mut self, keyframe: bool, end: bool) -> Result<(), ReplayError> {
        let mut sink = self.sink.take().ok_or(ReplayError::Stopped)?;
        let tick = self.tick();
        self.chunks.buffer.clear();
        if self.ticks.tick_count() > 0 {
            let compression = self.ticks.select_compression();
            self.bytes_since_keyframe +=
                self.chunks.append(Kind::Ticks, tick, compression, |body| self.ticks.drain_into(body))?;
        }
        if keyframe || self.bytes_since_keyframe >= KEYFRAME_BYTES {
            self.chunks.append(Kind::Keyframe, tick, Compression::Try, |body| {
                Keyframe::encode(&self.state, self.game_checksum, &self.game_state, body);
            })?;
            (self.keyframe_tick, self.bytes_since_keyframe) = (tick, 0);
            self.ticks.reset_deltas();
        }
        if end {
            self.chunks.append(Kind::End, tick, Compression::Skip, |_| ())?;
        }
        let written = sink.write_all(&self.chunks.buffer).and_then(|()| sink.flush());
        written.map_err(|cause| ReplayError::Write { saved: Some(self.saved_tick), cause })?;
        (self.sink, self.saved_tick) = (Some(sink), tick);
        Ok(())
    }
}

impl<W: Write> Drop for Recorder<W> {
    fn drop(&mut self) {
        // Whoever wants to hear of an error calls `finish`.
        let _ = self.flush();
    }
}

/// The inputs that the step from `before` to `after` must have been given.
fn changed_inputs<'a>(
    before: &'a State,
    after: &'a State,
    respawned: &'a [CharacterId],
) -> impl Iterator<Item = (CharacterId, Input)> + 'a {
    let mut earlier = before.characters().iter().peekable();
    let mut last_id = None;
    after.iter_movement_inputs().filter_map(move |(id, input)| {
        // Only a corrupted state, on its way into a dump, has ids out of order.
        if last_id >= Some(id) {
            return None;
        }
        last_id = Some(id);
        while earlier.next_if(|earlier| earlier.id() < id).is_some() {}
        let held = earlier.next_if(|earlier| earlier.id() == id).map(|earlier| earlier.input());
        let unchanged = held == Some(input) && respawned.binary_search(&id).is_err();
        (!unchanged).then_some((id, input))
    })
}
