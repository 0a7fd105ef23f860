//! `serve`, `join`, `token` and `synctest` as real processes on loopback.

use crate::brawler::empty_arena;
use crate::common::{ANY_PORT, Process, TIMEOUT, movement, wait_until};
#[cfg(unix)]
use crate::workspace::send_signal;
use crate::workspace::{SCENARIO, Workspace};
use std::convert::Infallible;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use surefoot::math::Vec3;
use surefoot::net::{Access, Client, Mode, PlayerId, Served, Server, ServerConfig, UdpClient, UdpError, UdpServer};
use surefoot::replay::{self, GameRecorder};
use surefoot::rollback::{Game, Match, Movement, SpawnPoints, Tick};
use surefoot::{Action, CharacterId, Input};

#[test]
fn a_server_and_sixteen_bots_finish_with_equal_hashes_and_replays_that_verify() {
    let workspace = Workspace::new();
    let (mut server, address) = workspace.serve("--players 16 --ticks 150 --record server.replay");
    let bots: Vec<_> =
        (0..16).map(|bot| workspace.run(&format!("join {address} --bot {bot} --record {bot}.replay"))).collect();
    let hash = server.exits(0).after("final hash ");
    for mut bot in bots {
        assert_eq!(bot.exits(0).after("150 ticks, 0 desyncs\nfinal hash "), hash);
    }
    let said = workspace.run("verify . --json").exits(0).said();
    assert_eq!(said.lines().filter(|line| line.contains(&hash)).count(), 17, "{said}");
}

#[test]
fn a_server_signs_its_replay_and_prints_its_history_hash() {
    let workspace = Workspace::new();
    workspace.run("keygen --signing -o server.key").exits(0);
    let (mut server, address) = workspace.serve("--players 1 --ticks 20 --record server.replay --sign server.key");
    workspace.run(&format!("join {address} --bot 1")).exits(0);
    let history_hash = server.exits(0).after("history hash ");
    let verdict = workspace.run("verify server.replay --signed-by server.key.pub --json").exits(0).said();
    assert!(verdict.contains(&format!(r#""history_hash":"{history_hash}""#)), "{verdict}");
}

#[test]
fn a_killed_server_leaves_a_replay_of_all_but_at_most_the_last_second() {
    let workspace = Workspace::new();
    let (mut server, address) = workspace.serve("--players 1 --record server.replay");
    let (mut socket, mut client) =
        (UdpClient::loopback(address.parse().unwrap(), PlayerId(0)).unwrap(), Client::new(Movement, None));
    let mut last_tick_heard = || {
        socket.receive().unwrap().iter().for_each(|message| _ = client.receive(message).unwrap());
        socket.send(&mut client).unwrap();
        client.history().map_or(0, |history| history.confirmed_tick())
    };
    wait_until(|| (last_tick_heard() >= 85).then_some(()));
    server.child.kill().and_then(|()| server.child.wait()).unwrap();
    let (played, recorded) = (last_tick_heard(), workspace.count_recorded_ticks("server.replay"));
    assert!(recorded + 60 >= played && recorded >= 60, "{recorded} of {played}");
    assert!(workspace.run("verify server.replay").exits(4).said().contains(&format!("tick {recorded}")));
}

#[cfg(unix)]
#[test]
fn a_signal_ends_the_match_in_good_order() {
    for name in ["-INT", "-TERM"] {
        let workspace = Workspace::new();
        let (mut server, address) = workspace.serve("--players 1 --lockstep --record server.replay");
        let mut bot = workspace.run(&format!("join {address} --bot 1"));
        wait_until(|| (workspace.count_recorded_ticks("server.replay") > 0).then_some(()));
        send_signal(name, &server);
        let hash = server.exits(0).after("final hash ");
        assert_eq!(bot.exits(0).after("final hash "), hash);
        assert!(workspace.run("verify server.replay --json").exits(0).said().contains(&hash));
    }
}

#[cfg(unix)]
#[test]
fn a_signal_finishes_the_replay_though_a_client_has_died() {
    let workspace = Workspace::new();
    let (mut server, address) = workspace.serve("--players 1 --record server.replay");
    let bot = workspace.run(&format!("join {address} --bot 1"));
    server.after("the match has started");
    drop(bot);
    send_signal("-TERM", &server);
    let replay = workspace.path().join("server.replay");
    let is_whole =
        || replay::verify(&std::fs::read(&replay).unwrap()[..]).unwrap().outcome == replay::Outcome::Verified;
    wait_until(|| is_whole().then_some(()));
    drop(server);
    workspace.run("verify server.replay").exits(0);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_a_clear_error() {
    let workspace = Workspace::new();
    let said = workspace.run(&format!("serve arena.toml --listen {ANY_PORT} --record /dev/full")).exits(2).said();
    assert!(said.contains("/dev/full: the replay could not be written: No space left on device"), "{said}");
}

#[cfg(unix)]
#[test]
fn a_disk_that_fills_during_the_match_ends_it_and_leaves_a_valid_prefix() {
    let workspace = Workspace::new();
    let script = format!(
        "trap '' XFSZ; ulimit -f 6; exec \"$0\" serve arena.toml --listen {ANY_PORT} --players 1 --record a.replay"
    );
    let mut server = Process::spawn(
        Command::new("sh").args(["-c", &script, env!("CARGO_BIN_EXE_surefoot")]).current_dir(workspace.path()),
    );
    let mut bot = workspace.run(&format!("join {} --bot 1", server.after("listening on ")));
    let cause = server.exits(2).after("error: a.replay: the replay could not be written after tick ");
    assert!(cause.starts_with(&format!("{}: File too large", workspace.count_recorded_ticks("a.replay"))), "{cause}");
    bot.exits(0);
    workspace.run("verify a.replay").exits(4);
}

#[test]
fn the_command_line_issues_tokens_that_its_server_admits() {
    let workspace = Workspace::new();
    workspace.run("keygen -o server.key").exits(0);
    assert!(workspace.run("keygen -o server.key").exits(2).said().contains("server.key: this file exists"));
    let (mut server, address) = workspace.serve("--players 1 --ticks 20 --key server.key");
    workspace.run(&format!("token {address} --key server.key --player 42 -o server.key")).exits(2);
    for _ in 0..2 {
        workspace.run(&format!("token {address} --key server.key --player 42 -o player.token")).exits(0);
    }
    #[cfg(unix)]
    for secret in ["server.key", "player.token"] {
        use std::os::unix::fs::PermissionsExt;
        assert_eq!(workspace.path().join(secret).metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
    assert!(
        workspace
            .run(&format!("join {address} --token server.key"))
            .exits(2)
            .said()
            .contains("not a Surefoot connect token")
    );
    let hash = workspace.run(&format!("join {address} --bot 1 --token player.token")).exits(0).after("final hash ");
    assert_eq!(server.exits(0).after("final hash "), hash);
    assert_eq!(server.after("player 42 joined in seat "), "0");
}

/// Passes for plain movement, but moves a character once without telling the clients.
struct Meddler;

impl Game for Meddler {
    type Input = Input;
    type State = SpawnPoints;
    type Event = Infallible;

    fn name(&self) -> &str {
        Movement.name()
    }

    fn tick(&self, points: &mut SpawnPoints, players: &[Option<Input>], tick: &mut Tick<'_, Infallible>) {
        Movement.tick(points, players, tick);
        if tick.simulation().state().tick() == 9 {
            tick.act(CharacterId(0), Action::Translate(Vec3::Y));
        }
    }
}

#[test]
fn a_bot_that_desyncs_writes_a_dump_and_records_on_in_another_file() {
    let workspace = Workspace::new();
    let play = Match::new(Meddler, movement().state().clone(), empty_arena());
    let mut recorder =
        GameRecorder::of_match(std::fs::File::create(workspace.path().join("server.replay")).unwrap(), &play).unwrap();
    // In lockstep the match cannot end before the bot has asked for the state.
    let config =
        ServerConfig { mode: Mode::Lockstep, silence_timeout: TIMEOUT, ticks: Some(90), ..ServerConfig::new(1) };
    let (mut server, mut socket) =
        (Server::new(play, config).unwrap(), UdpServer::bind(ANY_PORT, Access::Loopback).unwrap());
    let mut bot = workspace.run(&format!("join {} --bot 1 --record bot.replay", socket.address()));
    let stop = AtomicBool::new(false);
    std::thread::scope(|scope| {
        scope.spawn(|| {
            let record = |served: Served<'_, Meddler>| {
                if let Served::Tick(frame) = served {
                    recorder.record(frame).unwrap();
                }
                Ok::<_, UdpError>(())
            };
            socket.run(&mut server, &stop, record).unwrap();
        });
        let start = Instant::now();
        while bot.child.try_wait().unwrap().is_none() && start.elapsed() < TIMEOUT {
            std::thread::sleep(Duration::from_millis(20));
        }
        stop.store(true, Ordering::Relaxed);
    });
    recorder.finish().unwrap();

    assert_eq!(
        bot.exits(0).after("90 ticks, 1 desync\nfinal hash "),
        server.present().simulation().state().hash().to_string()
    );
    let dump = bot.after("wrote ").split_once(';').unwrap().0.to_owned();
    let said = workspace.run(&format!("diff server.replay {dump}")).exits(1).said();
    assert!(said.contains("differ at tick 10: a command differs") && said.contains("position"), "{said}");
    assert_eq!(workspace.count_recorded_ticks("bot.replay"), 9);
    let resumed: u32 = bot.after("replay\nplaying from tick ").parse().unwrap();
    assert_eq!(workspace.count_recorded_ticks(&format!("bot.from-{resumed}.replay")), 90 - resumed);
}

#[test]
fn serve_warns_of_the_commands_that_it_does_not_play() {
    let workspace = Workspace::new();
    let collect_startup_log = || {
        let (mut server, _) = workspace.serve("--players 1");
        server.after("waiting for ");
        server.said()
    };
    assert!(!collect_startup_log().contains("warning"));
    let prop = "prop = [{ shape = 'ball', radius = 1, position = [9, 1, 9], spawn_tick = 5 }]";
    std::fs::write(workspace.path().join("arena.toml"), format!("{SCENARIO}{prop}")).unwrap();
    assert!(collect_startup_log().contains("warning: arena.toml: `serve` ignores 1 scripted command "));
}

#[test]
fn synctest_ends_on_the_hash_of_a_plain_run() {
    let workspace = Workspace::new();
    std::fs::write(
        workspace.path().join("bots.toml"),
        format!("{SCENARIO}bots = [{{ count = 4, position = [9, 0.01, 9] }}]"),
    )
    .unwrap();
    let hash = workspace.run("run bots.toml --ticks 90").exits(0).after("final hash ");
    assert_eq!(workspace.run("synctest bots.toml --ticks 90 --depth 5").exits(0).after("final hash "), hash);
    workspace.run("synctest bots.toml --depth 0").exits(2);
}
