//! Messages over a bad line, and packets that no link sends.

use crate::common::SeededRng;
use crate::network::{Conditions, STEP, Wire};
use std::time::Duration;
use surefoot::net::{Link, LinkError, MAX_CLIENT_MESSAGE};

#[test]
fn messages_of_every_size_arrive_whole_and_in_order_on_a_lossy_network() {
    let mut rng = SeededRng::new(2);
    // The longest is more than `renet` holds by default.
    let sent = [0, 1, 1149, 1150, 1151, 8192, 8193, 7, 6 << 20, 3, 20_000, 9].map(|length| rng.bytes(length));
    let (mut server, mut client) = (Link::to_client(), Link::to_server());
    sent.iter().for_each(|message| server.send(message.clone()));
    let (mut down, mut up, mut steps) = (Wire::new(Conditions::LOSSY, 1), Wire::new(Conditions::LOSSY, 2), 0);
    while !server.is_drained() {
        let before = down.bytes;
        down.carry(&mut server, &mut client);
        up.carry(&mut client, &mut server);
        steps += 1;
        assert!(down.bytes - before < 50 << 10 && STEP * steps < Duration::from_secs(20));
    }
    assert!(std::iter::from_fn(|| client.next_message()).eq(sent));
    assert!(down.bytes < 9 << 20, "{} bytes were sent", down.bytes);
}

#[test]
fn a_transfer_follows_the_speed_of_a_slow_line() {
    const LENGTH: usize = 2_000_000;
    for (rate_limit, delay_ms) in [(250_000, 50), (60_000, 20), (1_000_000, 100)] {
        let (mut server, mut client) = (Link::to_client(), Link::to_server());
        server.send(vec![0; LENGTH]);
        let [mut down, mut up] = [1, 2].map(|seed| Wire::new(Conditions { delay_ms, ..Conditions::LOSSLESS }, seed));
        down.rate_limit = rate_limit;
        let deadline = Duration::from_secs_f64(2.0 + 1.2 * LENGTH as f64 / f64::from(rate_limit));
        for _ in 0..deadline.div_duration_f64(STEP) as u32 {
            down.carry(&mut server, &mut client);
            up.carry(&mut client, &mut server);
        }
        assert!(server.is_drained() && down.bytes < LENGTH * 5 / 4, "{} bytes at {rate_limit} B/s", down.bytes);
    }
}

#[test]
fn a_client_may_send_a_message_up_to_the_limit_and_no_longer() {
    for (length, expected) in [(MAX_CLIENT_MESSAGE, Ok(())), (MAX_CLIENT_MESSAGE + 1, Err(LinkError::Oversized))] {
        let (mut server, mut client) = (Link::to_client(), Link::to_server());
        client.send(vec![0; length]);
        assert_eq!(server.receive(&client.flush(STEP).unwrap()[0]), expected);
    }
}

#[test]
fn a_flood_is_cut_off_after_two_thousand_packets() {
    let (mut server, mut client) = (Link::to_client(), Link::to_server());
    client.send(vec![1]);
    let packet = client.flush(STEP).unwrap().remove(0);
    assert_eq!((0..).find_map(|sent| Some(sent).zip(server.receive(&packet).err())), Some((2000, LinkError::Flooding)));
}

#[test]
fn packets_that_would_upset_renet_are_refused() {
    let slice_5_of_1 = [&[2, 0, 0, 0, 5, 1, 0x44, 0xb0][..], &[0; 1200]].concat();
    let empty_message_far_ahead = [0, 0, 0, 0, 1, 60, 0];
    let unknown_channel = [0, 0, 9, 0, 1, 0, 1, 1];
    for packet in [&slice_5_of_1[..], &empty_message_far_ahead, &unknown_channel, &[], &[4], &[9]] {
        assert_eq!(Link::to_client().receive(packet), Err(LinkError::Malformed));
        assert_eq!(Link::to_server().receive(packet), Err(LinkError::Malformed));
    }
}

#[test]
fn a_peer_that_takes_nothing_is_sent_little_and_then_given_up() {
    let (mut server, mut flushes) = (Link::to_client(), 0);
    let error = (0..30_000).find_map(|_| {
        server.send(vec![0; 100]);
        server.flush(STEP).map(|packets| flushes += usize::from(!packets.is_empty())).err()
    });
    assert_eq!(error, Some(LinkError::Backlog));
    // Every step for the first second, and four times a second for the 67 that follow.
    assert!((500..530).contains(&flushes), "{flushes}");
}
