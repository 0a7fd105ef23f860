//! Writes a starting corpus for every target: `cargo run --example seeds [FOLDER]`.
//!
//! The seeds are made from the code and from the golden files, so they never fall behind a format.

use std::path::{Path, PathBuf};
use std::{env, fs};
use surefoot::net::{Client, ConnectionId, Link, Output, PlayerId};
use surefoot::replay::Recorder;
use surefoot::rollback::Movement;
use surefoot::{Digest, Input};
use surefoot_fuzz::checksums::expand_replay;
use surefoot_fuzz::files::STAGES;
use surefoot_fuzz::harness::fuzz_input::generate_bytes;
use surefoot_fuzz::imports::MESHOPT_CODECS;
use surefoot_fuzz::network::{self, FRAME, NEW_SPECTATOR, NEXT_ROUND, convert_compressed_fields};
use surefoot_fuzz::transport::http3;

fn main() {
    let fuzz = Path::new(env!("CARGO_MANIFEST_DIR"));
    let corpus = env::args_os().nth(1).map_or(fuzz.join("corpus"), PathBuf::from);
    let write = |target: &str, bytes: &[u8]| {
        fs::create_dir_all(corpus.join(target)).unwrap();
        fs::write(corpus.join(target).join(format!("seed-{:.16}", Digest::of_bytes(bytes))), bytes).unwrap();
    };

    for (target, length) in [("world", 4096), ("rollback", 4096), ("sweep", 256), ("hull", 256)] {
        (0..64).for_each(|seed| write(target, &generate_bytes(seed)[..length]));
    }
    for ((scene, level), stage) in STAGES.iter().zip(0..) {
        let mut simulation = scene.start();
        let mut recorder = Recorder::new(Vec::new(), level, simulation.state()).unwrap();
        for tick in scene.ticks.iter().take(12) {
            simulation.step(&tick.inputs, &tick.commands);
            let hash = simulation.hash();
            recorder.record(simulation.state(), hash, &tick.commands).unwrap();
        }
        let replay = recorder.finish().unwrap();
        write("replay", &replay);
        write("replay", &expand_replay(&replay));
        write("snapshot", &[vec![stage], simulation.state().to_snapshot()].concat());
        write("level", &level.to_bytes());
    }
    let write_messages = |target, receiver: u8, messages: &[Vec<u8>]| {
        let framed = messages.iter().flat_map(|message| [&(message.len() as u16).to_le_bytes()[..], message].concat());
        write(target, &[receiver].into_iter().chain(framed).collect::<Vec<u8>>());
    };
    for is_spectator in [false, true] {
        let conversation = record_conversation(is_spectator);
        conversation.iter().zip(0..).for_each(|(messages, receiver)| write_messages("message", receiver, messages));
        write_messages("transport", 1, &conversation[0]);
    }
    let channel_units: [&[u8]; 3] = [&[2, 7, 7], &[0, 0, 1, 0, 1, 1, 9, 0], &[1, 0, 0, 2, 8, 8]];
    write_messages("transport", 0, &channel_units.map(Vec::from));
    write_messages("transport", 2, &[http3::encode_response(), http3::encode_close(1, "reason")]);
    write_messages("transport", 2, &[vec![0x40, 0x41, 0, 1]]);
    let read_glb = |name| split_glb(&fs::read(fuzz.join("../replays/sources").join(name)).unwrap());
    write("draco", &read_glb("mound_draco.glb").1);
    let (document, buffer) = read_glb("mound_meshopt.glb");
    for view in document["bufferViews"].as_array().unwrap() {
        let view = &view["extensions"]["EXT_meshopt_compression"];
        let [offset, length, stride, count] =
            ["byteOffset", "byteLength", "byteStride", "count"].map(|key| view[key].as_u64().unwrap() as usize);
        for codec in 0..MESHOPT_CODECS.len() as u8 {
            let header = [codec, stride as u8 - 1, count as u8, (count >> 8) as u8];
            write("meshopt", &[&header, &buffer[offset..][..length]].concat());
        }
    }
    for folder in ["../replays", "../replays/v1", "../replays/sources", "../examples", "../examples/obstacle_course"] {
        for path in fs::read_dir(fuzz.join(folder)).unwrap().map(|entry| entry.unwrap().path()) {
            let target = match path.extension().and_then(|extension| extension.to_str()) {
                Some("dump") => "replay",
                Some("toml") => "scenario",
                Some("gltf" | "glb") => "gltf",
                Some("png" | "r16" | "r32") => "heightmap",
                Some("tif") => "tiff",
                Some(same @ ("obj" | "map" | "level")) => same,
                _ => continue,
            };
            write(target, &fs::read(&path).unwrap());
        }
    }
}

/// The JSON and the binary chunk of a valid GLB.
fn split_glb(bytes: &[u8]) -> (serde_json::Value, Vec<u8>) {
    let json_length = u32::from_le_bytes(bytes[12..16].try_into().unwrap());
    let (json, binary_chunk) = bytes[20..].split_at(json_length as usize);
    (serde_json::from_slice(json).unwrap(), binary_chunk[8..].to_vec())
}

/// What a server, a client and the link of each receive in two short rounds.
fn record_conversation(is_spectator: bool) -> [Vec<Vec<u8>>; 4] {
    let (mut server, mut client) = (network::server(), Client::with_rules_builder(None, |_| Ok(Movement)));
    let (mut from_client, mut from_server, mut id) = (Vec::new(), Vec::new(), ConnectionId(0));
    for frame in 0..24 {
        if frame == 6 && is_spectator {
            (id, client) = (ConnectionId(1), Client::new(Movement, None));
            server.connect_spectator(id, PlayerId(1));
            from_client.push(NEW_SPECTATOR.into());
            from_server.clear();
        } else if frame == 12 {
            let mut previous = std::mem::replace(&mut server, network::create_server());
            server.adopt_connections(&mut previous);
            from_client.push(NEXT_ROUND.into());
        }
        client.update(FRAME, |tick| Input::default().with_jump(tick % 2 == 0));
        while let Some(message) = client.next_message() {
            server.receive(id, &message);
            from_client.push(message);
        }
        server.update(FRAME);
        while server.next_tick().is_some() {}
        if frame == 23 {
            server.end();
        }
        while let Some(output) = server.next_output() {
            if let Output::Send(destination, message) = output
                && destination == id
                && client.receive(&message).is_ok()
            {
                let decompress = |field: &[u8]| miniz_oxide::inflate::decompress_to_vec(field).unwrap();
                from_server.push(convert_compressed_fields(&message, decompress));
            }
        }
    }
    let packets = |mut link: Link, messages: &[Vec<u8>]| {
        let send = |message: &Vec<u8>| {
            link.send(message.clone());
            link.flush(FRAME).unwrap()
        };
        messages.iter().take(4).flat_map(send).collect()
    };
    let (up, down) = (packets(Link::to_server(), &from_client), packets(Link::to_client(), &from_server));
    [from_client, from_server, up, down]
}
