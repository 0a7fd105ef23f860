//! A brawl on an authoritative server, with three bots that join over loopback with connect tokens.
//!
//! ```sh
//! cargo run --example server
//! ```

#[path = "brawler/rules.rs"]
mod rules;

use rules::Brawler;
use std::error::Error;
use std::sync::atomic::AtomicBool;
use std::time::Duration;
use surefoot::net::{
    Access, Client, Key, PlayerId, Served, Server, ServerConfig, Token, UdpClient, UdpError, UdpServer,
};
use surefoot::replay::{GameRecorder, Verifier};

const PLAYERS: usize = 3;

/// A real program sets this from its signal handler.
static STOP: AtomicBool = AtomicBool::new(false);

fn main() -> Result<(), Box<dyn Error>> {
    let key = Key::generate();
    let config = ServerConfig { ticks: Some(3 * rules::TICK_RATE), ..ServerConfig::new(PLAYERS) };
    let mut server = Server::new(rules::new_match(), config)?;
    let mut socket = UdpServer::bind("127.0.0.1:0".parse()?, Access::Tokens { key: key.clone(), public: None })?;
    let mut recorder = GameRecorder::of_match(Vec::new(), server.present())?;

    // A matchmaker would issue these, and hand them to the players over HTTPS.
    let token = |player| key.issue(PlayerId(player as u64), socket.address(), Duration::from_secs(60));
    let bots: Vec<_> = (0..PLAYERS)
        .map(|bot| (bot, token(bot)))
        .map(|(bot, token)| std::thread::spawn(move || play(bot, token)))
        .collect();

    socket.run(&mut server, &STOP, |served| {
        match served {
            Served::Tick(frame) => recorder.record(frame)?,
            Served::Event(event) => println!("{event}"),
        }
        Ok::<_, Box<dyn Error>>(())
    })?;

    for bot in bots {
        println!("a bot ended in sync: {}", bot.join().map_err(|_| "a bot panicked")??);
    }
    let verdict = Verifier::new().game(&Brawler).verify(&recorder.finish()?[..])?;
    println!("the replay is {:?} for {} ticks", verdict.outcome, verdict.ticks);
    Ok(())
}

fn play(bot: usize, token: Token) -> Result<bool, UdpError> {
    // It has no level, so the server sends it.
    let mut client = Client::new(Brawler, None);
    UdpClient::connect(token)?.run(&mut client, &STOP, |tick| rules::bot(bot, tick), |_event| Ok(()))
}
