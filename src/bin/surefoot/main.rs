//! The `surefoot` command: argument parsing and printing over the library.

mod bake;
mod bench;
mod completions;
mod content;
mod diff;
mod events;
mod failure;
mod inspect;
mod interrupt;
mod join;
mod online;
mod output;
mod playback;
mod progress;
mod replay_sink;
mod replays;
mod rerecord;
mod run;
mod serve;
mod signing;
mod source;
mod synctest;
mod terminal;
mod token;
mod trace;
mod verify;

use clap::{CommandFactory, Parser, Subcommand};
use std::process::ExitCode;

const EXIT_CODES: &str = "\
Exit codes:
  0  fine
  1  the runs differ: a desync or a tampered replay
  2  wrong usage, or a file that is unreadable, invalid or damaged
  3  recorded by a simulation version that this release does not know
  4  the replay is cut short; what is there is valid";

/// Runs, records and verifies deterministic character movement.
#[derive(Parser)]
#[command(name = "surefoot", version, after_help = EXIT_CODES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Run(run::Arguments),
    Verify(verify::Arguments),
    Diff(diff::Arguments),
    Trace(trace::Arguments),
    Events(events::Arguments),
    Rerecord(rerecord::Arguments),
    Inspect(inspect::Arguments),
    Bake(bake::Arguments),
    Bench(bench::Arguments),
    Synctest(synctest::Arguments),
    Serve(serve::Arguments),
    Join(join::Arguments),
    Keygen(token::KeygenArguments),
    Token(token::Arguments),
    Completions(completions::Arguments),
}

fn main() -> ExitCode {
    let outcome = match &Cli::parse().command {
        Command::Run(arguments) => run::execute(arguments),
        Command::Verify(arguments) => verify::execute(arguments),
        Command::Diff(arguments) => diff::execute(arguments),
        Command::Trace(arguments) => trace::execute(arguments),
        Command::Events(arguments) => events::execute(arguments),
        Command::Rerecord(arguments) => rerecord::execute(arguments),
        Command::Inspect(arguments) => inspect::execute(arguments),
        Command::Bake(arguments) => bake::execute(arguments),
        Command::Bench(arguments) => bench::execute(arguments),
        Command::Synctest(arguments) => synctest::execute(arguments),
        Command::Serve(arguments) => serve::execute(arguments),
        Command::Join(arguments) => join::execute(arguments),
        Command::Keygen(arguments) => token::keygen(arguments),
        Command::Token(arguments) => token::execute(arguments),
        Command::Completions(arguments) => completions::execute(arguments, Cli::command()),
    };
    outcome.map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}
