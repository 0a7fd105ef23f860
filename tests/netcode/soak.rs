//! One server under random faults, on loopback: `SOAK_SECONDS=600 cargo test --test netcode soak -- --ignored --nocapture`.

use crate::common::{ANY_PORT, Process, SeededRng};
use crate::network::STEP;
use crate::workspace::{Workspace, send_request, send_signal};
use std::convert::Infallible;
use std::net::{SocketAddr, UdpSocket};
use std::thread::sleep;
use std::time::{Duration, Instant};
use surefoot::Input;
use surefoot::net::{Client, Grant, MatchId, PlayerId, ServerMessage, UdpClient, UdpError};
use surefoot::rollback::{Game, Movement, SpawnPoints, Tick};

const MATCH_COUNT: u32 = 2;
/// Three players and a spectator.
const BOTS_PER_MATCH: u32 = 4;
const FAULT_INTERVAL: Duration = Duration::from_millis(400);
/// Past the idle timeout, so that the bot must reconnect.
const LONG_STALL: Duration = Duration::from_secs(17);

/// Claims to be `Movement`, but its inputs are bytes, which the server cannot decode.
#[derive(Clone)]
struct MalformedInputs;

impl Game for MalformedInputs {
    type Input = u8;
    type State = SpawnPoints;
    type Event = Infallible;

    fn name(&self) -> &str {
        Movement.name()
    }

    fn tick(&self, _: &mut SpawnPoints, _: &[Option<u8>], _: &mut Tick<'_, Infallible>) {}
}

struct Bot {
    process: Process,
    resume_at: Option<Instant>,
}

/// Plays as `MalformedInputs` until the server dismisses it, or for two seconds.
fn send_malformed_messages(address: SocketAddr, match_id: MatchId) -> Result<(), UdpError> {
    let mut socket = UdpClient::loopback_with(address, Grant { match_id, ..Grant::new(PlayerId(99)) })?;
    let (mut client, start) = (Client::new(MalformedInputs, None), Instant::now());
    while start.elapsed() < 5 * FAULT_INTERVAL {
        for bytes in socket.receive()? {
            // This client cannot decode the other players' inputs, so they are left out.
            match ServerMessage::<Input>::decode(&bytes).unwrap() {
                ServerMessage::State { movement, game, players } => {
                    let players = vec![None::<u8>; players.len()];
                    client.receive(&ServerMessage::State { movement, game, players }.encode())?;
                }
                ServerMessage::Tick { .. } => {}
                _ => _ = client.receive(&bytes)?,
            }
        }
        sleep(STEP);
        client.update(STEP, |tick| tick as u8);
        socket.send(&mut client)?;
    }
    Ok(())
}

/// The heap and the stacks, in KiB. Pages of the executable are left out: they load as code first runs.
fn read_anonymous_memory(process: &Process) -> u64 {
    let status = std::fs::read_to_string(format!("/proc/{}/status", process.child.id())).unwrap();
    status.lines().find_map(|line| line.strip_prefix("RssAnon:")?.trim().strip_suffix(" kB")?.parse().ok()).unwrap()
}

#[test]
#[ignore = "it runs for minutes"]
fn the_server_survives_a_soak_with_every_replay_verified_and_flat_memory() {
    let duration = Duration::from_secs(std::env::var("SOAK_SECONDS").map_or(600, |text| text.parse().unwrap()));
    let (workspace, mut rng, stranger) = (Workspace::new(), SeededRng::new(1), UdpSocket::bind(ANY_PORT).unwrap());
    let options = format!("--matches {MATCH_COUNT} --players 1 --seats 6 --next small.toml --rounds 0 --ticks 180");
    let (mut server, address) =
        workspace.serve(&format!("{options} --spectator-delay 0.5 --record replays --admin {ANY_PORT}"));
    let admin = server.after("admin endpoints on ");
    let spawn_bot = |index: u32| {
        let role = if index.is_multiple_of(BOTS_PER_MATCH) { "--spectate" } else { "--analog" };
        let arguments =
            format!("join {address} --match {} --player {index} --bot {index} {role}", index / BOTS_PER_MATCH);
        Bot { process: workspace.run(&arguments), resume_at: None }
    };
    let mut bots: Vec<_> = (0..MATCH_COUNT * BOTS_PER_MATCH).map(spawn_bot).collect();
    let (mut memory_samples, mut bot_output, mut kill_count, start) = (Vec::new(), String::new(), 0, Instant::now());

    while start.elapsed() < duration {
        sleep(FAULT_INTERVAL);
        memory_samples.push(read_anonymous_memory(&server));
        for bot in &mut bots {
            assert!(bot.process.child.try_wait().unwrap().is_none(), "a bot exited:\n{}", bot.process.said());
            if bot.resume_at.take_if(|time| *time <= Instant::now()).is_some() {
                send_signal("-CONT", &bot.process);
            }
        }
        let index = rng.below(bots.len() as u32);
        let bot = &mut bots[index as usize];
        let is_playing = bot.resume_at.is_none() && bot.process.said().contains("playing from tick");
        match rng.below(20) {
            0..4 if bot.resume_at.is_none() => {
                bot_output += &std::mem::replace(bot, spawn_bot(index)).process.said();
                kill_count += 1;
            }
            fault @ 4..8 if is_playing => {
                send_signal("-STOP", &bot.process);
                bot.resume_at = Some(Instant::now() + if fault == 4 { LONG_STALL } else { FAULT_INTERVAL * 3 });
            }
            8 => {
                send_signal("-STOP", &server);
                sleep(FAULT_INTERVAL);
                send_signal("-CONT", &server);
            }
            9..12 => _ = send_malformed_messages(address.parse().unwrap(), MatchId(index / BOTS_PER_MATCH)),
            12 => {
                let created: serde_json::Value =
                    serde_json::from_str(&send_request(&admin, "POST /matches").1).unwrap();
                assert_eq!(send_request(&admin, &format!("DELETE /matches/{}", created["match"])).0, 202);
            }
            _ => (0..100).for_each(|length| _ = stranger.send_to(&rng.bytes(14 * length), &address).unwrap()),
        }
    }

    assert_eq!(send_request(&admin, "POST /drain").0, 202);
    let log = server.exits(0).said();
    bot_output.extend(bots.iter().map(|bot| bot.process.said()));
    let replay_count = workspace.run("verify replays --json").exits(0).said().lines().count();
    let [reconnect_count, malformed_count] =
        [bot_output.matches("reconnecting").count(), log.matches("malformed data").count()];
    let quarter_length = memory_samples.len() / 4;
    let quarters = memory_samples.chunks_exact_mut(quarter_length);
    let medians: Vec<_> = quarters.map(|quarter| *quarter.select_nth_unstable(quarter_length / 2).1).collect();
    println!(
        "{replay_count} replays, {kill_count} kills, {reconnect_count} reconnects, {malformed_count} malformed clients"
    );
    println!("median memory in each quarter: {medians:?} KiB");
    assert!(!bot_output.contains("desync at") && !log.contains("desynced"), "{log}");
    assert_eq!(replay_count, log.matches("final hash").count());
    assert!(kill_count > 0 && reconnect_count > 0 && malformed_count > 0, "the soak was too short for every fault");
    assert!(medians[3] <= medians[1] + medians[1] / 10, "memory grew by over a tenth");
}
