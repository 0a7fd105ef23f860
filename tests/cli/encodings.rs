//! Text files work in the encodings that Windows tools save them in.

use crate::{Folder, WALK};

/// `text` with CRLF line endings and a byte-order mark, in UTF-8, UTF-16LE and UTF-16BE.
fn encode_as_on_windows(text: &str) -> [Vec<u8>; 3] {
    let text = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let encode_utf16 = |to_bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(to_bytes).collect();
    [text.clone().into_bytes(), encode_utf16(u16::to_le_bytes), encode_utf16(u16::to_be_bytes)]
}

#[test]
fn a_scenario_gives_the_same_hash_in_every_encoding() {
    let directory = Folder::new("scenario-encodings");
    let expected = directory.exits(0, "run walk.toml").0;
    for bytes in encode_as_on_windows(&format!("# 45°\n{WALK}")) {
        directory.write("saved.toml", bytes);
        assert_eq!(directory.exits(0, "run saved.toml").0, expected);
    }
}

#[test]
fn an_error_has_the_same_position_in_every_encoding() {
    let directory = Folder::new("error-encodings");
    for bytes in encode_as_on_windows("# 45°\nticks = 'é'\n") {
        directory.write("saved.toml", bytes);
        assert!(directory.exits(2, "run saved.toml").1.starts_with("error: saved.toml:2:9: `ticks` needs"));
    }
}

#[test]
fn a_key_is_read_in_every_encoding() {
    let directory = Folder::new("key-encodings");
    directory.exits(0, "keygen -o key");
    for bytes in encode_as_on_windows(&directory.read("key")) {
        directory.write("saved.key", bytes);
        directory.exits(0, "token 127.0.0.1:7777 --key saved.key --player 1 -o token");
    }
}
