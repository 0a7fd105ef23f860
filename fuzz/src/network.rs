//! Messages and packets, handed straight to the layers that do no I/O.

use crate::checksums::mend_envelopes;
use crate::files::STAGES;
use std::time::Duration;
use surefoot::net::*;
use surefoot::rollback::{Match, Movement, SpawnPoints};
use surefoot::{Input, math::Vec3};

pub const FRAME: Duration = Duration::from_millis(20);

/// The first byte says who receives the rest: a row of messages, each after its length as two bytes.
pub const RECEIVERS: [fn(Vec<Vec<u8>>); 5] = [
    to_server,
    to_client,
    |packets| to_link(Link::to_client(), packets),
    |packets| to_link(Link::to_server(), packets),
    |tokens| tokens.iter().for_each(|token| drop(Token::from_bytes(token))),
];

pub fn messages(bytes: &[u8]) {
    if let Some((&receiver, rest)) = bytes.split_first() {
        RECEIVERS[usize::from(receiver) % RECEIVERS.len()](split_messages(rest));
    }
}

pub fn split_messages(mut bytes: &[u8]) -> Vec<Vec<u8>> {
    let mut messages = Vec::new();
    while let Some((&length, after)) = bytes.split_first_chunk() {
        let (message, after) = after.split_at(after.len().min(u16::from_le_bytes(length).into()));
        messages.push(message.to_vec());
        bytes = after;
    }
    messages
}

/// Applies `convert` to each compressed field of a server's message. The corpus holds those fields uncompressed.
pub fn convert_compressed_fields(message: &[u8], convert: impl Fn(&[u8]) -> Vec<u8>) -> Vec<u8> {
    match ServerMessage::<Input>::decode(message) {
        Ok(ServerMessage::Level(level)) => ServerMessage::<Input>::Level(&convert(level)).encode(),
        Ok(ServerMessage::State { movement, game, players }) => {
            ServerMessage::State { movement: &convert(movement), game: &convert(game), players }.encode()
        }
        _ => message.into(),
    }
}

/// Stands for the server's operator starting the next round.
pub const NEXT_ROUND: &[u8] = &[0xff];
/// Stands for a new connection, of a spectator.
pub const NEW_SPECTATOR: &[u8] = &[0xfe];

pub fn create_server() -> Server<Movement> {
    let play = Match::new(Movement, SpawnPoints::default(), STAGES[0].0.start());
    Server::new(play, ServerConfig { seats: 2, spectator_delay: 2 * FRAME, ..ServerConfig::new(1) }).unwrap()
}

/// A server with one connection, which starts its match as soon as that has joined.
pub fn server() -> Server<Movement> {
    let mut server = create_server();
    server.connect(ConnectionId(0), PlayerId(0));
    server
}

/// An empty message stands for a quit and a new connection.
fn to_server(messages: Vec<Vec<u8>>) {
    let (mut server, mut connection) = (server(), 0);
    for message in messages {
        match &message[..] {
            [] => {
                server.quit(ConnectionId(connection));
                server.connect(ConnectionId(connection), PlayerId(connection % 3));
            }
            NEXT_ROUND => {
                let mut previous = std::mem::replace(&mut server, create_server());
                server.adopt_connections(&mut previous);
            }
            NEW_SPECTATOR => {
                connection += 1;
                server.connect_spectator(ConnectionId(connection), PlayerId(connection % 3));
            }
            _ => server.receive(ConnectionId(connection), &message),
        }
        server.update(FRAME);
        while server.next_tick().is_some() {}
        while let Some(output) = server.next_output() {
            if matches!(output, Output::Close(id) if id.0 == connection) {
                connection += 1;
                server.connect(ConnectionId(connection), PlayerId(connection % 3));
            }
        }
    }
    assert!(!server.is_over(), "a client ended the match");
    server.close_connections();
}

fn to_client(messages: Vec<Vec<u8>>) {
    let mut client = Client::new(Movement, None);
    for mut message in messages {
        mend_envelopes(&mut message);
        let message = convert_compressed_fields(&message, |field| miniz_oxide::deflate::compress_to_vec(field, 0));
        if client.receive(&message).is_err() {
            return;
        }
        client.update(FRAME, |_| Input::toward(Vec3::X));
        while client.next_message().is_some() {}
    }
}

fn to_link(mut link: Link, packets: Vec<Vec<u8>>) {
    for packet in packets {
        link.send(packet.clone());
        if link.flush(FRAME).is_err() || link.receive(&packet).is_err() {
            return;
        }
        while link.next_message().is_some() {}
    }
}
