use super::{Decoder, Encoder, Record, is_key_frame};
use crate::codec::{self, DecodeError};
use alloc::string::String;
use alloc::vec::Vec;
use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::Rng;
use serde::Serialize;

const FRAME_COUNT: usize = 2000;

/// Encodes one record for each index, checks that each decodes, and returns the frames.
fn round_trip<T: Serialize>(mut generate_parts: impl FnMut(usize) -> Vec<T>) -> Vec<Vec<u8>> {
    let (mut encoder, mut decoder, mut record) = (Encoder::default(), Decoder::new(1 << 16), Record::default());
    let encode_frame = |index| {
        let (parts, mut frame) = (generate_parts(index), Vec::new());
        record.clear();
        parts.iter().for_each(|part| record.push(part));
        encoder.encode(&record, &mut frame);
        let (expected, followed) = (parts.iter().flat_map(codec::encode), [&frame[..], &[0xFF]].concat());
        let mut rest = &followed[..];
        assert_eq!(decoder.decode(&mut rest).unwrap(), expected.collect::<Vec<_>>(), "frame {index}");
        assert_eq!(rest, [0xFF]);
        frame
    };
    (0..FRAME_COUNT).map(encode_frame).collect()
}

/// The mean size of one part, in tenths of a bit, if each of 32 parts is updated by `update_part` on every frame.
fn measure_tenth_bits<T: Serialize + Clone>(initial: T, mut update_part: impl FnMut(usize, usize, &mut T)) -> usize {
    let mut parts = alloc::vec![initial; 32];
    let frames = round_trip(|frame| {
        parts.iter_mut().enumerate().for_each(|(index, part)| update_part(frame, index, part));
        parts.clone()
    });
    80 * frames.concat().len() / (32 * FRAME_COUNT)
}

/// Uniform from −`max_magnitude` to `max_magnitude`.
fn generate_noise(random: &mut Pcg64Mcg, max_magnitude: u32) -> i32 {
    (random.next_u32() % (2 * max_magnitude + 1)) as i32 - max_magnitude as i32
}

type MixedPart = Option<(u8, i16, Option<u32>, i64, i64, i64, u128, String)>;

fn generate_mixed_frames() -> Vec<Vec<u8>> {
    let mut random = Pcg64Mcg::new(1);
    let mut values = [0_u64; 5];
    round_trip(|frame| {
        let part_count = if frame % 97 == 0 { frame % 5 } else { 5 };
        let generate_part = |value: &mut u64| -> MixedPart {
            let choice = random.next_u64();
            *value = match (frame / 50 + usize::from(choice.is_multiple_of(16))) % 6 {
                0 => *value,
                1 => value.wrapping_add(choice >> 60),
                2 => choice >> 58 << 58,
                3 => [0, 1 << 63, u64::MAX, 1 << 31, (1 << 31) - 1, !0 << 31][(choice >> 8) as usize % 6],
                4 => choice >> (choice >> 58),
                _ => choice,
            };
            let (bits, text) = (*value, "é".repeat(frame / 40 % 7));
            let optional = (!choice.is_multiple_of(23)).then_some(bits as u32);
            let signed = bits as i64;
            (!choice.is_multiple_of(101)).then_some((
                bits as u8,
                bits as i16,
                optional,
                signed,
                0,
                !signed,
                bits.into(),
                text,
            ))
        };
        values[..part_count].iter_mut().map(generate_part).collect()
    })
}

#[test]
fn extreme_values_and_changing_layouts_round_trip() {
    assert_eq!(generate_mixed_frames().iter().filter(|frame| is_key_frame(frame)).count(), 1);
}

#[test]
fn an_unchanged_record_takes_one_byte() {
    let frames = round_trip(|_| alloc::vec![Some((7_u32, u64::MAX)); 80]);
    assert!(frames[1..].iter().all(|frame| frame.len() == 1));
}

#[test]
fn a_field_that_wraps_at_a_constant_rate_takes_about_one_bit() {
    let size = measure_tenth_bits(0_u16, |_, index, yaw| *yaw = yaw.wrapping_add(1001 + index as u16));
    assert!(size <= 14, "{size}");
}

#[test]
fn noise_takes_within_a_bit_of_its_entropy() {
    let mut random = Pcg64Mcg::new(2);
    // Each has 8 bits of entropy: in the delta, in the delta above 13 zero bits, and in the second difference.
    let walk = measure_tenth_bits(0, |_, _, value| *value += generate_noise(&mut random, 128));
    let coarse = measure_tenth_bits(0, |_, _, value| *value += generate_noise(&mut random, 128) << 13);
    let mut velocities = [0; 32];
    let smooth = measure_tenth_bits(0, |_, index, value| {
        velocities[index] += generate_noise(&mut random, 128);
        *value += velocities[index];
    });
    assert!([walk, coarse, smooth].iter().all(|&size| size <= 90), "{walk} {coarse} {smooth}");
}

#[test]
fn the_second_component_of_a_unit_vector_takes_few_bits() {
    let (mut random, mut angles) = (Pcg64Mcg::new(3), [0_u32; 32]);
    // The angle has 15 bits of entropy at the precision of the components.
    let size = measure_tenth_bits([0_i32; 3], |_, index, vector| {
        angles[index] = angles[index].wrapping_add_signed(generate_noise(&mut random, 10 << 20));
        let (sine, cosine) = crate::math::Angle::from_bits(angles[index]).sin_cos();
        *vector = [cosine.to_bits() as i32, 0, sine.to_bits() as i32];
    });
    assert!(size <= 190, "{size}");
}

#[test]
fn a_layout_change_in_one_part_does_not_disturb_the_others() {
    // The first and the last part lose a field on every tenth frame.
    let measure_with = |middle_count: usize| {
        let frames = round_trip(|frame| {
            let (middle, outer) = (Some((frame * 1001) as u16), (frame % 10 != 0).then_some(5));
            [&[outer], &alloc::vec![middle; middle_count][..], &[outer]].concat()
        });
        8 * frames.concat().len()
    };
    let added_bits = measure_with(40) - measure_with(8);
    assert!(10 * added_bits <= 14 * 32 * FRAME_COUNT, "{added_bits}");
}

#[test]
fn a_decoder_starts_and_recovers_only_at_a_key_frame() {
    let (mut encoder, mut record) = (Encoder::default(), Record::default());
    let frames = [0_u32, 1, 2, 3].map(|value| {
        let mut frame = Vec::new();
        record.clear();
        record.push(&(value + 1000));
        if value == 2 {
            encoder.reset();
        }
        encoder.encode(&record, &mut frame);
        frame
    });
    let mut decoder = Decoder::new(4);
    let mut decode = |mut frame: &[u8]| decoder.decode(&mut frame).and_then(codec::decode::<u32>);
    let missing_key_frame = Err(DecodeError::Malformed("a key frame is missing".into()));
    assert_eq!(decode(&frames[1]), missing_key_frame);
    assert_eq!([decode(&frames[0]), decode(&[])], [Ok(1000), Err(DecodeError::Truncated)]);
    assert_eq!([1, 2, 3].map(|index| decode(&frames[index])), [missing_key_frame, Ok(1002), Ok(1003)]);
    assert!(Decoder::new(3).decode(&mut &frames[0][..]).is_err());
}

#[test]
fn a_corrupted_stream_never_panics_or_exceeds_the_limit() {
    let (stream, mut random) = (generate_mixed_frames()[..300].concat(), Pcg64Mcg::new(4));
    for _ in 0..200 {
        let mut corrupted = stream.clone();
        corrupted[random.next_u32() as usize % stream.len()] ^= 1 << (random.next_u32() % 8);
        let (mut decoder, mut rest) = (Decoder::new(400), &corrupted[..]);
        while let Ok(record) = decoder.decode(&mut rest) {
            assert!(record.len() <= 400);
        }
    }
}

#[test]
fn a_wide_field_that_changes_every_few_frames_costs_nothing_in_between() {
    let mut random = Pcg64Mcg::new(5);
    let size = measure_tenth_bits(0, |frame, _, value| {
        if frame % 6 == 0 {
            *value = generate_noise(&mut random, 1 << 20);
        }
    });
    // 21 bits of entropy, and the cost of listing.
    assert!(6 * size <= 10 * (21 + 16), "{size}");
}
