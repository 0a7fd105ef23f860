//! CUBIC with a larger minimum window.

use alloc::boxed::Box;
use alloc::sync::Arc;
use core::any::Any;
use quinn_proto::RttEstimator;
use quinn_proto::congestion::{Controller, ControllerFactory, CubicConfig};
use std::time::Instant;

/// Under a few percent of random loss CUBIC's window falls to 2,400 bytes, less than one round trip of a large match's
/// ticks. Those are produced at a fixed rate and cannot back off. A transfer still backs off, down to this window.
const MIN_WINDOW_BYTES: u64 = 16 << 10;

pub(super) struct FlooredCubicFactory;

impl ControllerFactory for FlooredCubicFactory {
    fn build(self: Arc<Self>, now: Instant, current_mtu: u16) -> Box<dyn Controller> {
        Box::new(FlooredCubic(Arc::new(CubicConfig::default()).build(now, current_mtu)))
    }
}

struct FlooredCubic(Box<dyn Controller>);

impl Controller for FlooredCubic {
    fn on_ack(&mut self, now: Instant, sent: Instant, bytes: u64, app_limited: bool, rtt: &RttEstimator) {
        self.0.on_ack(now, sent, bytes, app_limited, rtt);
    }

    fn on_congestion_event(&mut self, now: Instant, sent: Instant, is_persistent: bool, lost_bytes: u64) {
        self.0.on_congestion_event(now, sent, is_persistent, lost_bytes);
    }

    fn on_mtu_update(&mut self, new_mtu: u16) {
        self.0.on_mtu_update(new_mtu);
    }

    fn window(&self) -> u64 {
        self.0.window().max(MIN_WINDOW_BYTES)
    }

    fn initial_window(&self) -> u64 {
        self.0.initial_window().max(MIN_WINDOW_BYTES)
    }

    fn clone_box(&self) -> Box<dyn Controller> {
        Box::new(Self(self.0.clone_box()))
    }

    fn into_any(self: Box<Self>) -> Box<dyn Any> {
        self
    }
}
