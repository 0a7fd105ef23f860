//! The framing under the messages: a `Channel`'s datagrams and stream, and a browser's HTTP/3 streams.

#[allow(dead_code, reason = "only the parsers take bytes from the network")]
#[path = "../../src/net/udp/http3.rs"]
pub mod http3;

use crate::network::{FRAME, split_messages};
use std::iter;
use surefoot::net::{Channel, MAX_CLIENT_MESSAGE};

/// The first byte selects a receiver of the rest, which is split as for the `message` target.
pub fn run(bytes: &[u8]) {
    const RECEIVERS: [fn(Vec<Vec<u8>>); 3] = [feed_channel, disturb_channels, feed_http3];
    if let Some((&index, rest)) = bytes.split_first() {
        RECEIVERS[usize::from(index) % RECEIVERS.len()](split_messages(rest));
    }
}

/// Each unit's first byte says whether the rest is a datagram, stream data, or a message for the channel to send.
fn feed_channel(units: Vec<Vec<u8>>) {
    let mut channel = Channel::to_client();
    for (kind, payload) in units.iter().filter_map(|unit| unit.split_first()) {
        let result = match kind % 3 {
            0 => channel.receive_datagram(payload),
            1 => channel.receive_stream(payload),
            _ => {
                channel.send(payload.to_vec());
                channel.update(FRAME * u32::from(kind / 3))
            }
        };
        if result.is_err() {
            return;
        }
        assert!(iter::from_fn(|| channel.next_message()).all(|message| message.len() <= MAX_CLIENT_MESSAGE));
        while channel.next_datagram().is_some() || channel.next_stream_chunk().is_some() {}
    }
}

/// Two correct channels deliver every message in order, whichever datagrams are lost, duplicated or delayed.
fn disturb_channels(mut messages: Vec<Vec<u8>>) {
    /// Enough frames for the longest fallback timeout, and for its acknowledgement.
    const SETTLING_FRAME_COUNT: usize = 100;
    messages.iter_mut().for_each(|message| message.truncate(MAX_CLIENT_MESSAGE));
    let mut fates = messages.concat().into_iter();
    let (mut channels, mut received) = ([(); 2].map(|()| Channel::to_client()), [Vec::new(), Vec::new()]);
    let mut delayed = [Vec::new(), Vec::new()];
    for frame in 0..messages.len() + SETTLING_FRAME_COUNT {
        for (source, destination) in [(0, 1), (1, 0)] {
            messages.get(frame).into_iter().for_each(|message| channels[source].send(message.clone()));
            channels[source].update(FRAME).unwrap();
            while let Some(datagram) = channels[source].next_datagram() {
                let fate = fates.next().unwrap_or_default();
                let stale = delayed[source].pop_if(|_| fate & 4 != 0);
                let copies = stale.into_iter().chain((fate & 1 == 0).then(|| datagram.clone()));
                copies.for_each(|copy| channels[destination].receive_datagram(&copy).unwrap());
                delayed[source].extend((fate & 2 != 0).then_some(datagram));
            }
            while let Some(chunk) = channels[source].next_stream_chunk() {
                channels[destination].receive_stream(&chunk).unwrap();
            }
            received[destination].extend(iter::from_fn(|| channels[destination].next_message()));
        }
    }
    assert!(received.iter().all(|received| *received == messages));
}

fn feed_http3(chunks: Vec<Vec<u8>>) {
    let (mut request, mut header) = (http3::RequestParser::default(), http3::StreamHeaderParser::default());
    let _ = chunks.iter().try_for_each(|chunk| request.push_bytes(chunk));
    let _ = chunks.iter().try_for_each(|chunk| header.strip_header(chunk).map(|rest| assert!(chunk.ends_with(rest))));
}
