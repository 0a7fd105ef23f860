//! Prometheus metrics, summed over all matches so that their cardinality is constant.

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::{Metric, Registry};
use surefoot::net::{MatchPhase, MatchStatus, Measurement, ServerEvent};

pub const CONTENT_TYPE: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

pub struct Metrics {
    tick_duration: Histogram,
    tick_delay: Histogram,
    rollback_depth: Histogram,
    round_trip: Histogram,
    sent_packets: Counter,
    lost_packets: Counter,
    sent_bytes: Counter,
    received_bytes: Counter,
    late_inputs: Counter,
    desyncs: Counter,
    dismissals: Counter,
    finished_rounds: Counter,
    failed_rounds: Counter,
    waiting_matches: Gauge,
    running_matches: Gauge,
    players: Gauge,
    spectators: Gauge,
    registry: Registry,
}

fn register<M: Metric + Clone>(registry: &mut Registry, name: &str, help: &str, metric: M) -> M {
    registry.register(name, help, metric.clone());
    metric
}

impl Metrics {
    pub fn new() -> Self {
        let mut owned_registry = Registry::with_prefix("surefoot");
        let registry = &mut owned_registry;
        let create_histogram = |first_bound, count| Histogram::new(exponential_buckets(first_bound, 2.0, count));
        Self {
            tick_duration: register(
                registry,
                "tick_duration_seconds",
                "Wall time of a tick, with its network and replay",
                create_histogram(62.5e-6, 12),
            ),
            tick_delay: register(
                registry,
                "tick_delay_seconds",
                "How long after it was due a tick started",
                create_histogram(62.5e-6, 12),
            ),
            rollback_depth: register(
                registry,
                "rollback_depth_ticks",
                "Each client's deepest rollback in each second",
                create_histogram(1.0, 8),
            ),
            round_trip: register(
                registry,
                "round_trip_seconds",
                "Each client's round-trip time in each second",
                create_histogram(0.005, 9),
            ),
            sent_packets: register(registry, "sent_packets", "Packets sent to clients", Counter::default()),
            lost_packets: register(registry, "lost_packets", "Sent packets that were lost", Counter::default()),
            sent_bytes: register(registry, "sent_bytes", "UDP payload sent", Counter::default()),
            received_bytes: register(registry, "received_bytes", "UDP payload received", Counter::default()),
            late_inputs: register(registry, "late_inputs", "Inputs that arrived after their tick", Counter::default()),
            desyncs: register(registry, "desyncs", "Checksum mismatches that clients reported", Counter::default()),
            dismissals: register(registry, "dismissals", "Clients refused or dropped by a match", Counter::default()),
            finished_rounds: register(registry, "finished_rounds", "Rounds that ended normally", Counter::default()),
            failed_rounds: register(
                registry,
                "failed_rounds",
                "Rounds ended by a panic, a stall or a write error",
                Counter::default(),
            ),
            waiting_matches: register(registry, "waiting_matches", "Matches with too few players", Gauge::default()),
            running_matches: register(registry, "running_matches", "Matches that are ticking", Gauge::default()),
            players: register(registry, "players", "Connected players", Gauge::default()),
            spectators: register(registry, "spectators", "Connected spectators", Gauge::default()),
            registry: owned_registry,
        }
    }

    pub fn record_measurement(&self, measurement: Measurement) {
        match measurement {
            Measurement::Tick { delay, duration } => {
                self.tick_delay.observe(delay.as_secs_f64());
                self.tick_duration.observe(duration.as_secs_f64());
            }
            Measurement::Traffic(traffic) => {
                self.round_trip.observe(traffic.round_trip.as_secs_f64());
                self.sent_packets.inc_by(traffic.sent_packet_count);
                self.lost_packets.inc_by(traffic.lost_packet_count);
                self.sent_bytes.inc_by(traffic.sent_byte_count);
                self.received_bytes.inc_by(traffic.received_byte_count);
            }
            Measurement::RollbackDepth(depth) => self.rollback_depth.observe(depth.into()),
            Measurement::LateInputs(count) => _ = self.late_inputs.inc_by(count),
            _ => {}
        }
    }

    pub fn count_event(&self, event: ServerEvent) {
        match event {
            ServerEvent::Desynced(..) => _ = self.desyncs.inc(),
            ServerEvent::Dismissed(..) => _ = self.dismissals.inc(),
            _ => {}
        }
    }

    pub fn count_ended_round(&self, is_success: bool) {
        if is_success { &self.finished_rounds } else { &self.failed_rounds }.inc();
    }

    /// The text exposition, with the gauges computed from `statuses`.
    pub fn encode(&self, statuses: &[MatchStatus]) -> String {
        let set_sum = |gauge: &Gauge, count: fn(&MatchStatus) -> usize| {
            gauge.set(statuses.iter().map(count).sum::<usize>() as i64)
        };
        set_sum(&self.waiting_matches, |status| (status.phase == MatchPhase::Waiting).into());
        set_sum(&self.running_matches, |status| (status.phase == MatchPhase::Running).into());
        set_sum(&self.players, |status| status.player_count);
        set_sum(&self.spectators, |status| status.spectator_count);
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &self.registry)
            .expect("writing to a `String` cannot fail");
        text
    }
}
