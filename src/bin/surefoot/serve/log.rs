//! The server's log on standard error, as text or as JSON lines.

use crate::terminal::note;
use serde_json::{Value, json};
use std::fmt::Display;
use std::time::SystemTime;
use surefoot::net::{MatchId, ServerEvent};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

#[derive(Clone, Copy)]
pub struct Log {
    format: LogFormat,
    /// The match, and its round number, that each line is about.
    round: Option<(MatchId, u32)>,
    has_text_prefix: bool,
}

impl Log {
    pub fn new(format: LogFormat) -> Self {
        Self { format, round: None, has_text_prefix: false }
    }

    /// JSON lines always name the round. Text lines do if `has_text_prefix` is true.
    pub fn for_round(self, id: MatchId, round_number: u32, has_text_prefix: bool) -> Self {
        Self { round: Some((id, round_number)), has_text_prefix, ..self }
    }

    pub fn format_prefix(self) -> String {
        let round = self.round.filter(|_| self.has_text_prefix);
        round.map(|(MatchId(id), number)| format!("match {id}, round {number}: ")).unwrap_or_default()
    }

    pub fn write_info(self, event: &str, message: impl Display, fields: Value) {
        self.write_line("info", event, message, fields);
    }

    pub fn write_warning(self, event: &str, message: impl Display, fields: Value) {
        self.write_line("warning", event, message, fields);
    }

    pub fn write_error(self, event: &str, message: impl Display, fields: Value) {
        self.write_line("error", event, message, fields);
    }

    pub fn write_server_event(self, event: ServerEvent) {
        let (name, fields) = match event {
            ServerEvent::Joined(player, seat) => ("player_joined", json!({ "player": player, "seat": seat })),
            ServerEvent::Started => ("match_started", json!({})),
            ServerEvent::Ended => ("match_ended", json!({})),
            ServerEvent::Desynced(player, tick) => ("player_desynced", json!({ "player": player, "tick": tick })),
            ServerEvent::Left(player) => ("player_left", json!({ "player": player })),
            ServerEvent::Dismissed(player, reason) => {
                ("player_dismissed", json!({ "player": player, "reason": reason.to_string() }))
            }
        };
        self.write_info(name, event, fields);
    }

    /// `fields` is a JSON object.
    fn write_line(self, level: &str, event: &str, message: impl Display, mut fields: Value) {
        if self.format == LogFormat::Text {
            let label = if level == "info" { String::new() } else { format!("{level}: ") };
            return note!("{label}{}{message}", self.format_prefix());
        }
        fields["time"] = json!(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs_f64());
        fields["level"] = json!(level);
        fields["event"] = json!(event);
        fields["message"] = json!(message.to_string());
        if let Some((id, number)) = self.round {
            fields["match"] = json!(id);
            fields["round"] = json!(number);
        }
        note!("{fields}");
    }
}
