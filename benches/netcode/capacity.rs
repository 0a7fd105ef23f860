//! How many 16-player matches one core holds. It needs Linux, `taskset` and two cores: the second plays the clients.

use crate::load_client::{LoadClient, create_config};
use crate::scene::{TICK, TICK_RATE, create_match, create_yard, get_analog_input, get_percentile};
use std::process::{self, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{fs, io, mem, thread};
use surefoot::net::{Access, Grant, Host, HostConfig, MatchId, Measurement, PlayerId, Served, Server};
use surefoot::replay::GameRecorder;

const PLAYER_COUNT: usize = 16;
const WARM_UP: Duration = Duration::from_secs(2);
const MEASURED_TIME: Duration = Duration::from_secs(6);

/// With no `match_counts`, adds ten matches at a time until the core is overloaded.
pub fn run(match_counts: &[u32]) {
    println!("16-player matches on one core at 60 Hz, with analog inputs, QUIC and recording.");
    println!(
        "A tick's time runs from when it is due until its packets are sent. It holds if 99.9% take under 16.7 ms."
    );
    println!("matches  core used    median     99.9%  late inputs  holds");
    if match_counts.is_empty() {
        (1..).map(|step| 10 * step).find(|&count| !measure_matches(count));
    }
    match_counts.iter().for_each(|&count| _ = measure_matches(count));
}

/// Moves the main thread, and so the threads that it starts later, to `core`.
fn pin_main_thread(core: u32) {
    let arguments = ["--pid".into(), "--cpu-list".into(), core.to_string(), process::id().to_string()];
    assert!(Command::new("taskset").args(arguments).stdout(Stdio::null()).status().expect("taskset runs").success());
}

/// The CPU time of every thread but the main one.
fn read_host_cpu_time() -> Duration {
    let tasks = fs::read_dir("/proc/self/task").unwrap().map(Result::unwrap);
    let statistics = tasks
        .filter(|task| task.file_name() != *process::id().to_string())
        .map(|task| fs::read_to_string(task.path().join("schedstat")).unwrap());
    statistics.map(|text| Duration::from_nanos(text.split(' ').next().unwrap().parse().unwrap())).sum()
}

fn measure_matches(match_count: u32) -> bool {
    let samples = Arc::new(Mutex::new((Vec::new(), 0)));
    let sink = samples.clone();
    let measure = Arc::new(move |_, measurement| match measurement {
        Measurement::Tick { delay, duration } => sink.lock().unwrap().0.push(delay + duration),
        Measurement::LateInputs(count) => sink.lock().unwrap().1 += count,
        _ => {}
    });
    pin_main_thread(0);
    let config = HostConfig { measure, ..HostConfig::default() };
    let (host, yard) = (Host::bind("127.0.0.1:0".parse().unwrap(), Access::Loopback, config).unwrap(), create_yard());
    for id in (0..match_count).map(MatchId) {
        let server = Server::new(create_match(&yard, PLAYER_COUNT), create_config(PLAYER_COUNT)).unwrap();
        let mut recorder = GameRecorder::of_match(io::sink(), server.present()).unwrap();
        let record = move |served: Served<'_, _>| match served {
            Served::Tick(frame) => Ok(recorder.record(frame)?),
            Served::Event(_) => Ok(()),
        };
        host.create_match(id, server, record).unwrap();
    }

    pin_main_thread(1);
    let mut clients = Vec::new();
    let run_frame = |clients: &mut [LoadClient]| {
        let start = Instant::now();
        clients.iter_mut().for_each(|client| client.poll(get_analog_input));
        thread::sleep(TICK.saturating_sub(start.elapsed()));
    };
    for match_id in (0..match_count).map(MatchId) {
        let grants = (0..PLAYER_COUNT as u64).map(|player| Grant { match_id, ..Grant::new(PlayerId(player)) });
        clients.extend(grants.map(|grant| LoadClient::connect(host.address(), grant)));
        run_frame(&mut clients);
    }
    let mut run_for = |duration| {
        let start = Instant::now();
        while start.elapsed() < duration {
            run_frame(&mut clients);
        }
        start.elapsed()
    };
    run_for(WARM_UP);
    *samples.lock().unwrap() = Default::default();
    let initial_cpu_time = read_host_cpu_time();
    let elapsed = run_for(MEASURED_TIME);
    let core_percent = 100.0 * (read_host_cpu_time() - initial_cpu_time).div_duration_f64(elapsed);
    let (mut times, late_count) = mem::take(&mut *samples.lock().unwrap());

    let expected_tick_count = f64::from(match_count * TICK_RATE) * elapsed.as_secs_f64();
    let late_percent = 100.0 * late_count as f64 / expected_tick_count / PLAYER_COUNT as f64;
    let [median, high] = [500, 999].map(|per_mille| get_percentile(&mut times, per_mille));
    let holds = high < TICK && times.len() as f64 > 0.99 * expected_tick_count;
    println!("{match_count:>7} {core_percent:>9.0}% {median:>9.2?} {high:>9.2?} {late_percent:>11.2}%  {holds}");
    holds
}
