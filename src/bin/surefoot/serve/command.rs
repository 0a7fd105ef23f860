//! Starts the service, and runs it until its last match has closed.

use super::admin::AdminServer;
use super::arguments::Arguments;
use super::service::Service;
use crate::failure::{Failure, Outcome};
use crate::online::register_signals;
use serde_json::json;
use signal_hook::consts::{SIGINT, SIGTERM};
use std::sync::Arc;
use std::sync::atomic::Ordering;

pub fn execute(arguments: &Arguments) -> Outcome {
    if arguments.matches == Some(0) && !arguments.keep_running {
        return Err(Failure::invalid("--matches 0 needs --keep-running"));
    }
    let service = Arc::new(Service::bind(arguments)?);
    let should_drain = register_signals(&[SIGTERM])?;
    let should_stop = register_signals(if arguments.drain_on_sigterm { &[SIGINT] } else { &[SIGINT, SIGTERM] })?;
    let admin = arguments.admin.map(AdminServer::bind).transpose()?;
    let mut outcome = (0..arguments.matches.unwrap_or(1)).try_for_each(|_| service.create_match().map(drop));
    outcome = outcome.and_then(|()| service.announce_address());
    if let Some(admin) = &admin {
        let address = admin.address();
        outcome = outcome.and_then(|()| admin.start(&service));
        service.log.write_info(
            "admin_listening",
            format_args!("admin endpoints on {address}"),
            json!({ "address": address }),
        );
    }

    let mut is_stopping = false;
    while service.has_matches() || arguments.keep_running && !service.host.is_draining() {
        if should_drain.load(Ordering::Relaxed) && arguments.drain_on_sigterm {
            service.drain();
        }
        if !is_stopping && (outcome.is_err() || should_stop.load(Ordering::Relaxed)) {
            is_stopping = true;
            service.close_all_matches();
        }
        outcome = outcome.and(service.handle_next_event());
    }
    admin.iter().for_each(AdminServer::wait_for_responses);
    outcome.and_then(|()| service.get_outcome())
}
