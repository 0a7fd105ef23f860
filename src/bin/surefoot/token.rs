//! `surefoot keygen` and `surefoot token`.

use crate::failure::{InFile, Outcome};
use crate::online::{self, GrantArguments};
use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::time::Duration;
use surefoot::net::{Key, Token};
use surefoot::replay::SigningKey;

/// Make the secret key that `serve --key` and `token` share, or a key pair for signing replays
#[derive(clap::Args)]
pub struct KeygenArguments {
    /// The file to create. An existing one is never replaced
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Make an Ed25519 key for --sign in FILE, and its public key for `verify --signed-by` in FILE.pub
    #[arg(long)]
    signing: bool,
}

/// Issue a connect token, which admits one client to one match of a running server
#[derive(clap::Args)]
pub struct Arguments {
    /// The server as its clients reach it: HOST:PORT
    #[arg(value_parser = online::address)]
    address: SocketAddr,
    /// The server's key, from `surefoot keygen`
    #[arg(long, value_name = "FILE")]
    key: PathBuf,
    /// Who it admits; the same number gets its seat back after a lost connection
    #[arg(long, value_name = "N")]
    player: u64,
    #[command(flatten)]
    grant: GrantArguments,
    /// How long it may go unused
    #[arg(long, value_name = "SECONDS", default_value_t = 300, value_parser = clap::value_parser!(u32).range(1..))]
    expires: u32,
    /// The file to create. It may replace only another token
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

pub fn keygen(arguments: &KeygenArguments) -> Outcome {
    if arguments.signing {
        return write_key_pair(&arguments.output);
    }
    write_secret(&arguments.output, format!("{}\n", Key::generate().to_hex()).as_bytes())
}

/// Writes both files or neither.
fn write_key_pair(path: &Path) -> Outcome {
    if path == Path::new("-") {
        return Err("a key pair is two files, so it cannot go to standard output").in_file(path);
    }
    let (key, public_path) = (SigningKey::generate().in_file(path)?, path.with_added_extension("pub"));
    write_secret(path, key.to_pem().as_bytes())?;
    let written =
        File::create_new(&public_path).and_then(|mut file| file.write_all(key.public_key().to_pem().as_bytes()));
    written.inspect_err(|_| drop(fs::remove_file(path))).in_file(&public_path)
}

pub fn execute(Arguments { address, key, player, grant, expires, output }: &Arguments) -> Outcome {
    let token = online::read_key(key)?.issue_grant(
        grant.create_grant(*player),
        *address,
        Duration::from_secs((*expires).into()),
    );
    if output.is_file() && online::read_secret(output).is_ok_and(|old| Token::from_bytes(&old).is_ok()) {
        fs::remove_file(output).in_file(output)?;
    }
    write_secret(output, &token.to_bytes())
}

/// Creates a file that only its owner can read.
fn write_secret(path: &Path, bytes: &[u8]) -> Outcome {
    if path == Path::new("-") {
        return crate::terminal::print_bytes(bytes);
    }
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    match options.write(true).create_new(true).open(path) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            Err("this file exists; choose another name").in_file(path)
        }
        file => file.and_then(|mut file| file.write_all(bytes)).in_file(path),
    }
}
