//! The authoritative server of one match at a time.

use crate::buffer::{copy_to_array, fill, fill_text};
use crate::game::{Rules, SfGame};
use crate::replay::{SfRecorder, Sink};
use crate::rules::{ByRules, NetworkRules, borrow_handle, fill_state};
use crate::server_config::SfServerConfig;
use crate::status::{Error, Result, SfStatus, answer, create, destroy, guard};
use crate::token::read_address;
use crate::world::{SfWorld, simulation_of, world_of};
use std::cell::{RefCell, RefMut};
use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;
use std::sync::atomic::AtomicBool;
use surefoot::net::{PlayerId, Role, Server, ServerConfig, ServerEvent, UdpServer};
use surefoot::replay::GameRecorder;
use surefoot::rollback::{Match, Movement};

/// A match, and the socket that its clients connect to. It does its work only inside `sf_server_update`.
///
/// Its own callbacks must not free it, and any other call on it from them is refused.
pub struct SfServer(RefCell<AnyHosting>);

type AnyHosting = ByRules<Hosting<Movement>, Hosting<Rules>>;

unsafe fn borrow_server<'a>(server: *mut SfServer) -> Result<RefMut<'a, AnyHosting>> {
    borrow_handle("server", unsafe { server.as_ref() }.map(|server| &server.0))
}

struct Hosting<G: NetworkRules> {
    rules: G,
    /// As the caller gave it. Ending a match changes the server's own copy.
    config: ServerConfig,
    socket: UdpServer,
    server: Server<G>,
    events: Vec<ServerEvent>,
}

unsafe fn create_server<G: NetworkRules>(
    rules: &G,
    config: ServerConfig,
    world: *const SfWorld,
    state: *const c_void,
) -> Result<Server<G>> {
    let (state, simulation) = unsafe { (rules.convert_state(state), simulation_of(world)?.clone()) };
    Ok(Server::new(Match::new(rules.clone(), state, simulation), config)?)
}

impl<G: NetworkRules> Hosting<G> {
    unsafe fn new(
        rules: G,
        config: ServerConfig,
        socket: UdpServer,
        world: *const SfWorld,
        state: *const c_void,
    ) -> Result<Self> {
        let server = unsafe { create_server(&rules, config, world, state) }?;
        Ok(Self { rules, config, socket, server, events: Vec::new() })
    }

    fn update(&mut self, mut recorder: Option<&mut GameRecorder<Sink>>) -> Result {
        self.rules.run_receiver(|| self.socket.receive(&mut self.server))?;
        let mut recording_result = Ok(());
        while let Some(frame) = self.server.next_tick() {
            recording_result =
                recording_result.and_then(|()| recorder.as_mut().map_or(Ok(()), |recorder| recorder.record(frame)));
        }
        self.events = self.socket.send(&mut self.server);
        Ok(recording_result?)
    }

    unsafe fn start_next_match(&mut self, world: *const SfWorld, state: *const c_void) -> Result {
        let mut next = unsafe { create_server(&self.rules, self.config, world, state) }?;
        next.adopt_connections(&mut self.server);
        self.server = next;
        Ok(())
    }
}

/// What an `SfServerEvent` reports.
#[repr(u32)]
pub enum SfServerEventKind {
    /// `player` has the level, and is in `seat`.
    Joined,
    /// Enough players have joined.
    Started,
    /// The match is over.
    Ended,
    /// The checksum of `player` differed at `tick`. They are being sent the state.
    Desynced,
    /// `player` quit, or their connection was lost.
    Left,
    /// `player` was refused or dropped. `description` says why.
    Dismissed,
}

/// A change in a server's players or match. The members that its kind does not name are zero.
#[repr(C)]
pub struct SfServerEvent {
    pub player: u64,
    pub kind: SfServerEventKind,
    pub seat: u32,
    pub tick: u32,
    /// The event as a line for a log.
    pub description: [c_char; 140],
}

impl From<&ServerEvent> for SfServerEvent {
    fn from(event: &ServerEvent) -> Self {
        let (kind, PlayerId(player), seat, tick) = match *event {
            ServerEvent::Joined(player, seat) => (SfServerEventKind::Joined, player, seat as u32, 0),
            ServerEvent::Started => (SfServerEventKind::Started, PlayerId(0), 0, 0),
            ServerEvent::Ended => (SfServerEventKind::Ended, PlayerId(0), 0, 0),
            ServerEvent::Desynced(player, tick) => (SfServerEventKind::Desynced, player, 0, tick),
            ServerEvent::Left(player) => (SfServerEventKind::Left, player, 0, 0),
            ServerEvent::Dismissed(player, _) => (SfServerEventKind::Dismissed, player, 0, 0),
        };
        Self { player, kind, seat, tick, description: copy_to_array(&event.to_string()) }
    }
}

/// How far a server's match has got.
#[repr(u32)]
pub enum SfServerPhase {
    /// Too few players have joined.
    Waiting,
    /// The match is running.
    Running,
    /// The match is over.
    Ended,
}

/// The state of a server.
#[repr(C)]
pub struct SfServerStatus {
    pub phase: SfServerPhase,
    /// The tick that will be simulated next.
    pub tick: u32,
    /// How many players are connected.
    pub player_count: u32,
    /// How many spectators are connected.
    pub spectator_count: u32,
    /// How many inputs have arrived after their tick.
    pub late_input_count: u64,
}

fn compute_status<G: NetworkRules>(server: &Server<G>) -> SfServerStatus {
    SfServerStatus {
        phase: match () {
            () if server.is_over() => SfServerPhase::Ended,
            () if server.is_running() => SfServerPhase::Running,
            () => SfServerPhase::Waiting,
        },
        tick: server.present().tick(),
        player_count: server.count_connections(Role::Player) as u32,
        spectator_count: server.count_connections(Role::Spectator) as u32,
        late_input_count: server.late_input_count(),
    }
}

/// Listens on `address`, where port 0 lets the system choose, for a match that starts from a copy of `world` and of the
/// game's `state`, which may be NULL for zeros.
///
/// If `game` is NULL it plays the built-in rules: the player in seat n steers character n, which must be in `world`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_server_new(
    world: *const SfWorld,
    game: Option<&SfGame>,
    state: *const c_void,
    address: *const c_char,
    config: Option<&SfServerConfig>,
    out: Option<&mut MaybeUninit<*mut SfServer>>,
) -> SfStatus {
    create(out, || unsafe {
        let config = need!(config);
        let (config, socket) =
            (config.get()?, UdpServer::bind(read_address("address", address)?, config.get_access()?)?);
        Ok(SfServer(RefCell::new(match game {
            Some(game) => ByRules::Custom(Hosting::new(Rules::new(game)?, config, socket, world, state)?),
            None => ByRules::Movement(Hosting::new(Movement, config, socket, world, state)?),
        })))
    })
}

/// Frees a server. Call `sf_server_close` first, or its clients learn of it only when their connections time out.
#[unsafe(no_mangle)]
pub extern "C" fn sf_server_free(server: Option<Box<SfServer>>) {
    destroy(server);
}

/// The address that the server listens on, as a text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_server_address(
    server: *mut SfServer,
    buffer: *mut c_char,
    capacity: u32,
    size: Option<&mut MaybeUninit<u32>>,
) -> SfStatus {
    guard(|| unsafe {
        fill_text(buffer, capacity, size, dispatch!(&*borrow_server(server)?, |hosting| hosting.socket.address()))
    })
}

/// Receives, runs the ticks that are due by the system's clock, and sends. Call it at least once a tick. It never blocks.
///
/// `recorder` records the ticks, or is NULL. If it fails, the update is completed before its error is returned.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_server_update(server: *mut SfServer, recorder: Option<&mut SfRecorder>) -> SfStatus {
    guard(|| {
        let recorder = recorder.map(SfRecorder::of_game).transpose()?;
        dispatch!(&mut *unsafe { borrow_server(server) }?, |hosting| hosting.update(recorder))
    })
}

/// The events of the last update.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_server_events(
    server: *mut SfServer,
    buffer: *mut SfServerEvent,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> SfStatus {
    guard(|| unsafe {
        dispatch!(&*borrow_server(server)?, |hosting| fill(
            buffer,
            capacity,
            count,
            hosting.events.iter().map(Into::into)
        ))
    })
}

/// The state of the match and of its connections.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_server_status(
    server: *mut SfServer,
    out: Option<&mut MaybeUninit<SfServerStatus>>,
) -> SfStatus {
    answer(out, || Ok(dispatch!(&*unsafe { borrow_server(server) }?, |hosting| compute_status(&hosting.server))))
}

/// The match, to read until the next update or the next match.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_server_world(
    server: *mut SfServer,
    out: Option<&mut MaybeUninit<*const SfWorld>>,
) -> SfStatus {
    answer(out, || {
        Ok(dispatch!(&*unsafe { borrow_server(server) }?, |hosting| world_of(hosting.server.present().simulation())))
    })
}

/// The game's state. The built-in rules have none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_server_state(
    server: *mut SfServer,
    buffer: *mut c_void,
    capacity: u32,
    size: Option<&mut MaybeUninit<u32>>,
) -> SfStatus {
    guard(|| unsafe {
        dispatch!(&*borrow_server(server)?, |hosting| fill_state(hosting.server.present(), buffer, capacity, size))
    })
}

/// Ends the match. The following updates tell the clients.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_server_end(server: *mut SfServer) -> SfStatus {
    guard(|| {
        dispatch!(&mut *unsafe { borrow_server(server) }?, |hosting| hosting.server.end());
        Ok(())
    })
}

/// Starts another match on the same connections, from a copy of `world`, which may have another level, and of `state`.
/// The current match must be running, or have ended with `keep_connections`. Players keep their seats. The new match
/// needs a new recorder.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_server_next_match(
    server: *mut SfServer,
    world: *const SfWorld,
    state: *const c_void,
) -> SfStatus {
    guard(|| unsafe { dispatch!(&mut *borrow_server(server)?, |hosting| hosting.start_next_match(world, state)) })
}

/// Ends the match if it is running, and blocks until every client has been told or has timed out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_server_close(server: *mut SfServer) -> SfStatus {
    guard(|| {
        dispatch!(&mut *unsafe { borrow_server(server) }?, |hosting| {
            hosting.socket.run(&mut hosting.server, &AtomicBool::new(true), |_| Ok::<_, Error>(()))
        })
    })
}

/// As `sf_recorder_new`, from a server's present state. Give it to each `sf_server_update` of this match.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_recorder_new_for_server(
    server: *mut SfServer,
    path: *const c_char,
    out: Option<&mut MaybeUninit<*mut SfRecorder>>,
) -> SfStatus {
    create(out, || {
        let (hosting, sink) = unsafe { (borrow_server(server)?, Sink::open(path)?) };
        Ok(dispatch!(&*hosting, |hosting| GameRecorder::of_match(sink, hosting.server.present()))?.into())
    })
}
