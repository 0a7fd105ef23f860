//! Reading the keys that sign and verify replays.

use crate::failure::{InFile, Outcome};
use crate::online::read_secret;
use std::path::Path;
use surefoot::replay::{PublicKey, SigningKey};

fn read_key_text(path: &Path) -> Outcome<String> {
    Ok(surefoot::import::decode_text(&read_secret(path).in_file(path)?).text.into_owned())
}

pub fn read_signing_key(path: &Path) -> Outcome<SigningKey> {
    SigningKey::from_pem(&read_key_text(path)?).in_file(path)
}

pub fn read_public_key(path: &Path) -> Outcome<PublicKey> {
    PublicKey::from_pem(&read_key_text(path)?).in_file(path)
}
