//! A stand-in for a player.

use crate::Input;
use crate::math::{Angle, Scalar};

/// A seeded wanderer: it runs, turns, jumps, crouches and rests, whichever way is up.
///
/// Its input depends on the seed and the tick alone, so it has no state to roll back.
///
/// ```
/// use surefoot::Bot;
///
/// assert_eq!(Bot::new(7).input(90, 60), Bot::new(7).input(90, 60));
/// assert!((0..600).any(|tick| Bot::new(7).input(tick, 60) != Bot::new(8).input(tick, 60)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bot {
    key: u64,
}

/// A bot decides twice a second whether to jump, and keeps a heading for this many such beats.
const BEATS_IN_LEG: u64 = 3;

impl Bot {
    /// Bots with different seeds are unrelated.
    pub const fn new(seed: u64) -> Self {
        Self { key: mix(seed, 0) }
    }

    /// What the bot presses on a tick, at `tick_rate` ticks a second.
    pub fn input(&self, tick: u32, tick_rate: u32) -> Input {
        let ticks_in_beat = u64::from(tick_rate / 2).max(2);
        // Each bot has its own phase, so that a crowd does not turn as one.
        let clock = u64::from(tick) + (self.key >> 40);
        let (beat, within_beat) = (clock / ticks_in_beat, clock % ticks_in_beat);
        let leg = mix(self.key, 2 * (beat / BEATS_IN_LEG));
        let (resting, crouching) = (leg % 12 == 1, leg % 12 == 2);
        let jumping = !resting && mix(self.key, 2 * beat + 1).is_multiple_of(8) && 2 * within_beat < ticks_in_beat;
        let forward = if resting { Scalar::ZERO } else { Scalar::ONE };
        Input::local(forward, Scalar::ZERO, Angle::from_bits((leg >> 32) as u32))
            .with_jump(jumping)
            .with_crouch(crouching)
    }

    /// As [`input`](Self::input), but the stick and the yaw change smoothly on every tick. Each stick axis has 8
    /// bits, as a gamepad reports it.
    pub fn analog_input(&self, tick: u32, tick_rate: u32) -> Input {
        // Each oscillator has its own phase, and a period from `min_seconds` to twice that.
        let oscillate = |index: u64, min_seconds: u64| {
            let random = mix(!self.key, index);
            let min_period = min_seconds * u64::from(tick_rate.max(1));
            let phase_step = (1 << 32) / (min_period + (random >> 32) % min_period);
            Angle::from_bits((random as u32).wrapping_add((phase_step as u32).wrapping_mul(tick))).sin_cos().0
        };
        let quantize = |axis: Scalar| Scalar::from_ratio((axis * Scalar::from_int(128)).round_to_int(), 128);
        let forward = quantize(Scalar::from_ratio(3, 5) + oscillate(0, 3) / 5);
        let right = quantize(oscillate(1, 2) * Scalar::from_ratio(3, 5));
        let degrees = oscillate(2, 11) * Scalar::from_int(270) + oscillate(3, 2) * Scalar::from_int(30);
        let buttons = self.input(tick, tick_rate);
        Input::local(forward, right, Angle::from_degrees(degrees))
            .with_jump(buttons.jump())
            .with_crouch(buttons.crouch())
    }
}

/// Output number `index` of SplitMix64 (Steele, Lea and Flood, 2014, with Stafford's variant 13 as the mixer).
const fn mix(seed: u64, index: u64) -> u64 {
    let value = seed.wrapping_add((index + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let value = (value ^ (value >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ (value >> 31)
}
