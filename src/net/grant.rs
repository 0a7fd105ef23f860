//! Who a connection is, and what it may do.

use serde::{Deserialize, Serialize};

/// Names a player across connections. The transport vouches for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PlayerId(pub u64);

/// Names one of the matches on a port. A `UdpServer` has only match 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct MatchId(pub u32);

/// How a connection takes part in a match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    /// It takes a seat and sends inputs.
    #[default]
    Player,
    /// It receives the confirmed ticks, after the server's spectator delay.
    Spectator,
}

/// What a connect token permits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grant {
    /// Who connects.
    pub player: PlayerId,
    /// The match that they join.
    pub match_id: MatchId,
    /// Whether they play or watch.
    pub role: Role,
}

impl Grant {
    /// A seat for `player` in match 0.
    pub const fn new(player: PlayerId) -> Self {
        Self { player, match_id: MatchId(0), role: Role::Player }
    }
}
