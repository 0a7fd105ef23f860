//! The HTTP endpoints for metrics, health, readiness, draining, and creating and ending matches.

use super::http::{Request, Response, read_request};
use super::metrics::CONTENT_TYPE;
use super::service::Service;
use crate::failure::{Failure, Outcome};
use serde_json::json;
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, RwLock};
use std::thread;
use std::time::Duration;
use surefoot::net::{MatchId, MatchPhase};

/// More than one, so that a slow scraper does not fail a health probe.
const THREAD_COUNT: usize = 4;
/// After a failed `accept`, as when the process is out of file descriptors.
const RETRY_INTERVAL: Duration = Duration::from_millis(100);

const OK: &str = "200 OK";
const ACCEPTED: &str = "202 Accepted";
const NOT_FOUND: &str = "404 Not Found";
const UNAVAILABLE: &str = "503 Service Unavailable";

pub struct AdminServer {
    listener: Arc<TcpListener>,
    address: SocketAddr,
    /// Read-locked from the handling of a request until its response is written.
    response_lock: Arc<RwLock<()>>,
}

impl AdminServer {
    pub fn bind(address: SocketAddr) -> Outcome<Self> {
        let bound = TcpListener::bind(address).and_then(|listener| Ok((listener.local_addr()?, listener)));
        let (address, listener) =
            bound.map_err(|error| Failure::invalid(format_args!("--admin {address}: {error}")))?;
        Ok(Self { listener: listener.into(), address, response_lock: Arc::default() })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Answers requests on background threads until the process exits.
    pub fn start(&self, service: &Arc<Service>) -> Outcome {
        for _ in 0..THREAD_COUNT {
            let (listener, service, response_lock) =
                (self.listener.clone(), service.clone(), self.response_lock.clone());
            let serve_forever = move || {
                loop {
                    match listener.accept() {
                        Ok((stream, peer)) => serve_connection(&stream, peer, &service, &response_lock),
                        Err(_) => thread::sleep(RETRY_INTERVAL),
                    }
                }
            };
            thread::Builder::new().name("admin".into()).spawn(serve_forever).map_err(Failure::invalid)?;
        }
        Ok(())
    }

    /// Lets the request that caused the process to exit receive its response.
    pub fn wait_for_responses(&self) {
        drop(self.response_lock.write());
    }
}

fn serve_connection(stream: &TcpStream, peer: SocketAddr, service: &Service, response_lock: &RwLock<()>) {
    let request = read_request(stream);
    let _guard = response_lock.read();
    let response = match request {
        Ok(request) if !is_permitted(&request, peer) => {
            Response::from_text("403 Forbidden", "only a program on this machine may change the server")
        }
        Ok(request) => route_request(&request, service),
        Err(error) => Response::from_text("400 Bad Request", error),
    };
    // A client that has gone needs no response.
    let _ = response.write(stream);
}

/// The endpoints have no authentication, so another machine, or a web page on this one, may only read.
fn is_permitted(request: &Request, peer: SocketAddr) -> bool {
    request.method == "GET" || peer.ip().to_canonical().is_loopback() && !request.has_origin
}

fn route_request(request: &Request, service: &Service) -> Response {
    let host = &service.host;
    let segments: Vec<_> = request.path.split('/').filter(|segment| !segment.is_empty()).collect();
    match (request.method.as_str(), &segments[..]) {
        ("GET", ["healthz" | "readyz"]) if !host.is_healthy() => {
            Response::from_text(UNAVAILABLE, "the network thread has stopped")
        }
        ("GET", ["readyz"]) if host.is_draining() => Response::from_text(UNAVAILABLE, "draining"),
        ("GET", ["healthz" | "readyz"]) => Response::from_text(OK, "ok"),
        ("GET", ["metrics"]) => {
            let statuses: Vec<_> = host.list_matches().into_values().collect();
            Response { status: OK, content_type: CONTENT_TYPE, body: service.metrics.encode(&statuses) }
        }
        ("GET", ["matches"]) => Response::from_json(OK, &describe_matches(service)),
        ("POST", ["matches"]) => match service.create_match() {
            Ok(id) => Response::from_json("201 Created", &json!({ "match": id })),
            Err(failure) => Response::from_text(UNAVAILABLE, failure.message.unwrap_or_default()),
        },
        ("DELETE", ["matches", id]) => match id.parse().map(|id| host.close_match(MatchId(id))) {
            Ok(Ok(())) => Response::from_text(ACCEPTED, "ending"),
            _ => Response::from_text(NOT_FOUND, "no such match"),
        },
        ("POST", ["drain"]) => {
            service.drain();
            Response::from_text(ACCEPTED, "draining")
        }
        _ => Response::from_text(
            NOT_FOUND,
            "use GET /healthz, /readyz, /metrics or /matches, POST /matches or /drain, or DELETE /matches/ID",
        ),
    }
}

fn describe_matches(service: &Service) -> serde_json::Value {
    let matches = service.host.list_matches().into_iter().map(|(id, status)| {
        let phase = match status.phase {
            MatchPhase::Waiting => "waiting",
            MatchPhase::Running => "running",
            MatchPhase::Ended => "ended",
        };
        let (players, spectators) = (status.player_count, status.spectator_count);
        json!({ "match": id, "phase": phase, "tick": status.tick, "players": players, "spectators": spectators })
    });
    matches.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn another_machine_or_a_web_page_may_only_read() {
        let check = |method: &str, peer: &str, has_origin| {
            is_permitted(&Request { method: method.into(), path: "/drain".into(), has_origin }, peer.parse().unwrap())
        };
        assert!(check("POST", "127.0.0.1:1", false) && check("DELETE", "[::ffff:127.0.0.1]:1", false));
        assert!(check("GET", "192.0.2.1:1", true));
        assert!(!check("POST", "192.0.2.1:1", false) && !check("POST", "127.0.0.1:1", true));
    }
}
