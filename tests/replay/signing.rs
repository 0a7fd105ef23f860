//! Signed replays, and what a forger without the key can make of one.

use crate::chunks::{self, edit};
use crate::runs::{Run, push};
use std::io::Cursor;
use surefoot::replay::{self, Fault, KeyError, Outcome, Player, PublicKey, Recorder, SigningKey, Verdict, Verifier};

/// The private and public keys of RFC 8410, sections 10.3 and 10.1.
const PRIVATE_PEM: &str = "-----BEGIN PRIVATE KEY-----
MC4CAQAwBQYDK2VwBCIEINTuctv5E1hK1bbY8fdp+K06/nwoy/HU++CXqI9EdVhC
-----END PRIVATE KEY-----
";
const PUBLIC_PEM: &str = "-----BEGIN PUBLIC KEY-----
MCowBQYDK2VwAyEAGb9ECWmEzf6FQbrBZ9w7lshQhqowtrbLDFw4rXAxZuE=
-----END PUBLIC KEY-----
";

fn record_signed(run: &Run, key: &SigningKey) -> Vec<u8> {
    let mut recorder =
        Recorder::start_signed(Vec::new(), &run.level, run.start().state(), Default::default(), key).unwrap();
    run.play(|state, commands| recorder.record(state, state.hash(), commands).unwrap());
    recorder.finish().unwrap()
}

fn create_key() -> SigningKey {
    SigningKey::from_pem(PRIVATE_PEM).unwrap()
}

fn verify_signed(replay: &[u8]) -> Verdict {
    Verifier::new().signed_by(&create_key().public_key()).verify(replay).unwrap()
}

#[track_caller]
fn find_fault(replay: &[u8]) -> (u32, Fault) {
    match verify_signed(replay).outcome {
        Outcome::Mismatch(mismatch) => (mismatch.tick, mismatch.fault),
        other => panic!("expected a mismatch, found {other:?}"),
    }
}

#[test]
fn a_signed_replay_verifies_and_plays_as_the_unsigned_one_does() {
    let run = Run::of(250);
    let (signed, unsigned) = (record_signed(&run, &create_key()), replay::verify(&run.replay()[..]).unwrap());
    for verdict in [verify_signed(&signed), replay::verify(&signed[..]).unwrap()] {
        assert_eq!((verdict.outcome, verdict.history_hash), (Outcome::Verified, unsigned.history_hash));
    }
    let mut player = Player::open(Cursor::new(signed)).unwrap();
    player.seek(210).unwrap();
    assert_eq!(player.simulation().state(), &run.states()[210]);
}

#[test]
fn a_missing_signature_or_another_key_is_a_mismatch() {
    let (run, other_key) = (Run::of(20), SigningKey::generate().unwrap());
    assert_eq!(find_fault(&run.replay()), (0, Fault::Unsigned));
    let signed = record_signed(&run, &other_key);
    assert_eq!(find_fault(&signed), (0, Fault::OtherSigner));
    let relabelled =
        edit(&signed, b'H', 0, |body| *body.last_chunk_mut().unwrap() = create_key().public_key().to_bytes());
    assert_eq!(find_fault(&relabelled), (0, Fault::Signature));
}

#[test]
fn another_valid_match_cannot_reuse_the_signatures() {
    let honest = chunks::split(&record_signed(&Run::of(250), &create_key()));
    let mut forged = chunks::split(&Run { commands: vec![(3, push(0)), (150, push(1))], ..Run::of(250) }.replay());
    forged[0] = honest[0].clone();
    for (forged, honest) in forged.iter_mut().zip(&honest).filter(|(chunk, _)| b"KE".contains(&chunk.kind)) {
        forged.body.extend(honest.body.last_chunk::<64>().unwrap());
    }
    let forged = chunks::join(&forged);
    assert_eq!(replay::verify(&forged[..]).unwrap().outcome, Outcome::Verified);
    assert_eq!(find_fault(&forged), (101, Fault::Signature));
}

#[test]
fn a_match_cannot_be_ended_early() {
    let mut chunks = chunks::split(&record_signed(&Run::of(250), &create_key()));
    let keyframe_index = chunks.iter().position(|chunk| (chunk.kind, chunk.tick) == (b'K', 100)).unwrap();
    let keyframe_signature = chunks[keyframe_index].body.last_chunk::<64>().unwrap().to_vec();
    let end_signature = chunks.split_off(keyframe_index + 1).pop().unwrap().body;
    for body in [keyframe_signature, end_signature] {
        let ended = [&chunks[..], &[chunks::Chunk { kind: b'E', tick: 100, body, compressed: None }]].concat();
        assert_eq!(find_fault(&chunks::join(&ended)).1, Fault::Signature);
    }
}

#[test]
fn a_replay_that_is_cut_short_is_signed_up_to_its_last_keyframe() {
    let cut = chunks::unfinished(&record_signed(&Run::of(250), &create_key()));
    let (verdict, expected) = (verify_signed(&cut), replay::verify(&Run::of(200).replay()[..]).unwrap());
    assert_eq!((verdict.outcome, verdict.ticks), (Outcome::CutShort, 200));
    assert_eq!((verdict.hash, verdict.history_hash), (expected.hash, expected.history_hash));
    assert_eq!(replay::verify(&cut[..]).unwrap().ticks, 250);
}

#[test]
fn no_chunk_of_a_signed_replay_can_be_edited() {
    let chunks = chunks::split(&record_signed(&Run { tick_rate: 2, characters: 1, ..Run::of(23) }, &create_key()));
    for (index, chunk) in chunks.iter().enumerate() {
        for offset in [chunk.body.len() / 2, chunk.body.len() - 1] {
            let mut edited = chunks.clone();
            edited[index].body[offset] ^= 1;
            let result = Verifier::new().signed_by(&create_key().public_key()).verify(&chunks::join(&edited)[..]);
            let is_accepted = result.is_ok_and(|verdict| !matches!(verdict.outcome, Outcome::Mismatch(_)));
            assert!(!is_accepted, "chunk {index}, byte {offset}");
        }
    }
}

#[test]
fn keys_are_standard_pem_however_they_were_pasted() {
    let key = create_key();
    assert_eq!([key.to_pem(), key.public_key().to_pem()], [PRIVATE_PEM, PUBLIC_PEM]);
    let pasted = format!("\r\n  {}", PUBLIC_PEM.replace('\n', " \r\n  "));
    assert_eq!(PublicKey::from_pem(&pasted), Ok(key.public_key()));
    assert_eq!(PublicKey::from_pem(PRIVATE_PEM), Err(KeyError::ExpectedPublicKey));
    assert_eq!(SigningKey::from_pem(PUBLIC_PEM).unwrap_err(), KeyError::ExpectedSigningKey);
    assert_eq!(SigningKey::from_pem("").unwrap_err(), KeyError::NotASigningKey);
}
