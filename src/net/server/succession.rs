//! Connections that outlive their match.

use super::authority::Server;
use super::connection::Stage;
use super::output::Output;
use crate::net::{Dismissal, Role, ServerMessage};
use crate::rollback::Game;
use core::mem;
use core::time::Duration;

impl<G: Game> Server<G> {
    /// Continues `previous`'s connections in this match, which may have another level. Call it on a new server.
    ///
    /// `previous` must have [`keep_connections`](super::ServerConfig::keep_connections), or still be running, in which
    /// case it is ended. Players keep their seats. This match starts as soon as they have all loaded it, even if they
    /// are fewer than its `players`. The outputs still queued in `previous` become this server's.
    pub fn adopt_connections(&mut self, previous: &mut Self) {
        previous.end_for_next_match();
        if !previous.config.keep_connections {
            previous.close_connections();
        }
        // The due times of delayed messages are on the previous server's clock.
        self.now = self.now.max(previous.now);
        self.seats.inherit(&previous.seats, self.now);
        self.has_adopted_players = previous.count_connections(Role::Player) > 0;
        self.outputs.append(&mut previous.outputs);
        self.connections.append(&mut previous.connections);
        self.release_backlogs(self.now);
    }

    /// Ends the match if it is running, and then keeps its connections whatever its configuration says.
    pub(in crate::net) fn end_for_next_match(&mut self) {
        self.config.keep_connections |= !self.is_over();
        self.end();
    }

    /// Ends the match if it is running, and closes every connection: those kept for another match, and those of
    /// delayed spectators, who receive the rest of the match at once.
    pub fn close_connections(&mut self) {
        if !self.is_over() {
            self.config.keep_connections = false;
        }
        self.end();
        self.release_backlogs(Duration::MAX);
        self.config.keep_connections = false;
        for (id, connection) in mem::take(&mut self.connections) {
            debug_assert!(matches!(connection.stage, Stage::Greeting | Stage::Returning | Stage::Idle));
            self.send(id, &ServerMessage::Dismissed(Dismissal::Over));
            self.outputs.push_back(Output::Close(id));
        }
    }
}
