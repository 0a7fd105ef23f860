//! `serve` with several matches and rounds, and its admin endpoints, as real processes on loopback.

use crate::common::{ANY_PORT, TIMEOUT, movement, wait_until};
use crate::workspace::{Workspace, send_request};
use serde_json::Value;
use surefoot::net::{Access, ConnectionId, Dismissal, Key, PlayerId, Server, ServerConfig, ServerEvent, UdpServer};

fn collect_hashes(output: &str, prefix: &str) -> Vec<String> {
    let lines = output.lines().filter(|line| line.starts_with(prefix));
    lines.filter_map(|line| Some(line.split_once("final hash ")?.1.into())).collect()
}

#[test]
fn two_matches_play_two_levels_each_on_the_same_connections() {
    let workspace = Workspace::new();
    let (mut server, address) =
        workspace.serve("--matches 2 --players 1 --next small.toml --ticks 40 --record replays");
    let bots = [0, 1].map(|index| {
        workspace.run(&format!("join {address} --match {index} --bot {index} --analog --record {index}.replay"))
    });
    let output = server.exits(0).said();
    for (index, mut bot) in bots.into_iter().enumerate() {
        let hashes = collect_hashes(&output, &format!("match {index}, "));
        assert_eq!((hashes.len(), &collect_hashes(&bot.exits(0).said(), "")), (2, &hashes), "{output}");
        let files = format!("replays/match-{index}-round-2.replay {index}.round-2.replay");
        assert_eq!(workspace.run(&format!("verify {files} --json")).exits(0).said().matches(&hashes[1]).count(), 2);
    }
    assert_eq!(workspace.run("verify replays --json").exits(0).said().matches(r#""ticks":40"#).count(), 4);
}

#[test]
fn the_admin_endpoints_create_measure_drain_and_end_matches() {
    let workspace = Workspace::new();
    let (mut server, address) =
        workspace.serve(&format!("--matches 0 --players 1 --keep-running --admin {ANY_PORT} --log-format json"));
    let admin = server.after("admin endpoints on ").split('"').next().unwrap().to_owned();
    let request = |line| send_request(&admin, line);
    assert_eq!([request("GET /healthz").0, request("GET /readyz").0, request("DELETE /matches/0").0], [200, 200, 404]);
    assert_eq!([(); 2].map(|()| request("POST /matches")), [0, 1].map(|id| (201, format!("{{\"match\":{id}}}\n"))));
    assert!(workspace.run(&format!("join {address} --match 2")).exits(2).said().contains("no such match"));

    let mut player = workspace.run(&format!("join {address} --match 1 --player 7 --desync-at 5"));
    let mut spectator = workspace.run(&format!("join {address} --match 1 --spectate"));
    spectator.after("playing from tick ");
    let nonzero_metrics = [
        "tick_duration_seconds_count",
        "rollback_depth_ticks_count",
        "round_trip_seconds_sum",
        "sent_packets_total",
        "desyncs_total",
        "spectators",
    ];
    wait_until(|| {
        let metrics = request("GET /metrics").1;
        let get_value = |name| {
            metrics.lines().find_map(|line| line.strip_prefix(&format!("surefoot_{name} "))?.parse::<f64>().ok())
        };
        nonzero_metrics.into_iter().all(|name| get_value(name).unwrap() > 0.0).then_some(())
    });
    wait_until(|| (player.said().matches("playing from tick").count() == 2).then_some(()));

    assert_eq!(
        ["POST /drain", "GET /readyz", "GET /healthz", "POST /matches"].map(|line| request(line).0),
        [202, 503, 200, 503]
    );
    let matches = wait_until(|| serde_json::from_str::<[Value; 1]>(&request("GET /matches").1).ok());
    assert_eq!((&matches[0]["match"], &matches[0]["phase"]), (&1.into(), &"running".into()));
    assert_eq!(request("DELETE /matches/1").0, 202);
    assert_eq!(player.exits(0).after("final hash "), spectator.exits(0).after("final hash "));

    let output = server.exits(0).said();
    let log = output.lines().filter(|line| !line.starts_with("listening on") && !line.starts_with("match "));
    let entries: Vec<Value> = log.map(|line| serde_json::from_str(line).expect(line)).collect();
    let desync = entries.iter().find(|entry| entry["event"] == "player_desynced").unwrap();
    assert_eq!((&desync["match"], &desync["player"]), (&1.into(), &7.into()));
}

#[cfg(unix)]
#[test]
fn sigterm_can_drain_so_that_the_round_finishes_and_no_other_starts() {
    let workspace = Workspace::new();
    let (mut server, address) = workspace.serve("--players 1 --ticks 90 --rounds 0 --drain-on-sigterm");
    let mut bot = workspace.run(&format!("join {address}"));
    server.after("the match has started");
    crate::workspace::send_signal("-TERM", &server);
    assert!(
        server.exits(0).after("round 1: 90 ticks").contains(&bot.exits(0).after("90 ticks, 0 desyncs\nfinal hash "))
    );
}

#[test]
fn join_reconnects_with_its_token_after_a_timeout_but_not_after_a_ban() {
    let (workspace, key) = (Workspace::new(), Key::generate());
    let mut socket = UdpServer::bind(ANY_PORT, Access::Tokens { key: key.clone(), public: None }).unwrap();
    let mut server = Server::new(movement(), ServerConfig { patience: TIMEOUT, ..ServerConfig::new(1) }).unwrap();
    std::fs::write(workspace.path().join("token"), key.issue(PlayerId(7), socket.address(), TIMEOUT).to_bytes())
        .unwrap();
    let mut bot = workspace.run(&format!("join {} --token token --record bot.replay", socket.address()));
    let mut events = Vec::new();
    let mut run_until = |server: &mut Server<_>, is_done: &dyn Fn(&str) -> bool| {
        wait_until(|| {
            socket.receive(server).unwrap();
            while server.next_tick().is_some() {}
            events.extend(socket.send(server));
            is_done(&bot.said()).then_some(())
        });
    };
    for (index, reason) in [Dismissal::TooSlow, Dismissal::Flooding].into_iter().enumerate() {
        run_until(&mut server, &|output| output.matches("playing from tick").count() > index);
        server.dismiss(ConnectionId(index as u64), reason);
    }
    run_until(&mut server, &|output| output.contains("error: "));
    assert!(bot.exits(2).said().contains("too many packets"));
    assert_eq!(events.iter().filter(|&&event| event == ServerEvent::Joined(PlayerId(7), 0)).count(), 2);
    workspace.run("verify bot.replay").exits(0);
}
