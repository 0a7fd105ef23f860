//! The golden files in `replays/`.

#[path = "../../replays/check.rs"]
mod check;
mod coverage;
#[cfg(feature = "cli")]
mod released;

#[test]
fn this_build_reads_the_golden_files_and_makes_them_again_byte_for_byte() {
    let faults: Vec<String> = check::check().filter_map(Result::err).collect();
    assert!(faults.is_empty(), "\n{}", faults.join("\n\n"));
}
