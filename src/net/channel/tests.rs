//! Two channels on a simulated connection, in virtual time.

use super::duplex::Channel;
use super::receiver::MAX_REORDER_COUNT;
use super::sender::MAX_DATAGRAM_BYTES;
use crate::net::link_error::MAX_QUEUED_MESSAGES;
use crate::net::{LinkError, MAX_CLIENT_MESSAGE};
use alloc::vec;
use alloc::vec::Vec;
use core::iter;
use core::time::Duration;

const TICK: Duration = Duration::from_millis(16);

/// Runs one tick of one direction, and returns how many bytes the stream carried.
fn transfer(source: &mut Channel, destination: &mut Channel, mut is_lost: impl FnMut() -> bool) -> usize {
    source.update(TICK).unwrap();
    while let Some(datagram) = source.next_datagram() {
        assert!(datagram.len() <= MAX_DATAGRAM_BYTES);
        if !is_lost() {
            destination.receive_datagram(&datagram).unwrap();
        }
    }
    let stream: Vec<u8> = iter::from_fn(|| source.next_stream_chunk()).flatten().collect();
    stream.chunks(3).for_each(|chunk| destination.receive_stream(chunk).unwrap());
    stream.len()
}

#[test]
fn a_lost_datagram_delays_its_message_by_one_tick_and_never_uses_the_stream() {
    for length in [3, 40, 500] {
        let [mut sender, mut receiver] = [(); 2].map(|()| Channel::to_client());
        let mut received_count = 0;
        for tick in 0..100 {
            sender.send(vec![tick as u8; length]);
            let is_lost = tick % 2 == 0;
            assert_eq!(transfer(&mut sender, &mut receiver, || is_lost), 0);
            transfer(&mut receiver, &mut sender, || false);
            received_count += iter::from_fn(|| receiver.next_message()).count();
            assert_eq!(received_count, tick + usize::from(!is_lost));
        }
    }
}

#[test]
fn messages_of_every_size_arrive_once_and_in_order_under_burst_loss_and_index_wraparound() {
    let [mut sender, mut receiver] = [(); 2].map(|()| Channel::new(5000));
    let create_message = |index: usize| {
        let length = if index.is_multiple_of(997) { [1094, 1095, 5000, 600][index % 4] } else { index % 7 };
        vec![index as u8; length]
    };
    let (message_count, mut received) = (70_000, Vec::new());
    for tick in 0..message_count / 20 + 40 {
        (20 * tick..message_count).take(20).for_each(|index| sender.send(create_message(index)));
        transfer(&mut sender, &mut receiver, || tick % 50 < 20);
        transfer(&mut receiver, &mut sender, || tick % 7 < 2);
        received.extend(iter::from_fn(|| receiver.next_message()));
    }
    assert!(received.into_iter().eq((0..message_count).map(create_message)));
    assert!(sender.is_drained());
}

#[test]
fn framing_violations_are_refused() {
    let oversized = (0x4000 | (MAX_CLIENT_MESSAGE as u16 + 1)).to_be_bytes();
    let datagrams: [(&[u8], _); 5] = [
        (&[0], LinkError::Malformed),
        (&[0, 0, 0], LinkError::Malformed),
        (&[0, 1], LinkError::Malformed),
        (&[0, 0, 0, 0, 2, 9], LinkError::Malformed),
        (&[0, 0, 0, 0, oversized[0], oversized[1]], LinkError::Oversized),
    ];
    for (datagram, expected) in datagrams {
        assert_eq!(Channel::to_client().receive_datagram(datagram), Err(expected), "{datagram:?}");
    }
    assert_eq!(Channel::to_client().receive_stream(&[0, 1, 0]), Err(LinkError::Malformed));
    assert_eq!(Channel::to_client().receive_stream(&[0, 0, oversized[0], oversized[1]]), Err(LinkError::Oversized));
}

#[test]
fn memory_is_bounded_in_both_directions() {
    let mut channel = Channel::to_client();
    for index in (0..1000u16).rev() {
        channel.receive_datagram(&[&[0, 0], &index.to_be_bytes()[..], &[0]].concat()).unwrap();
    }
    assert_eq!(iter::from_fn(|| channel.next_message()).count(), MAX_REORDER_COUNT);
    (0..MAX_QUEUED_MESSAGES).for_each(|_| channel.send(vec![0]));
    assert_eq!(channel.update(TICK), Ok(()));
    channel.send(vec![0]);
    assert_eq!(channel.update(TICK), Err(LinkError::Backlog));
}
