#!/bin/bash
# Lints, builds and tests the C interface and its C# declarations. On Debian, it installs any tool that is missing.
set -euo pipefail
cd "$(dirname "$0")/c"

if ! type g++ mcs mono valgrind >/dev/null 2>&1; then
    as_root=()
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" apt-get install -qq --no-install-recommends g++ mono-mcs mono-runtime valgrind >/dev/null
fi

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
source=$PWD
built=$(realpath -m "${CARGO_TARGET_DIR:-target}")/debug

echo "== Rust"
cargo fmt --check --package surefoot-c --package generate
# Clippy as the compiler lints and builds in one pass. A separate `cargo clippy` would check every dependency again.
export RUSTC_WORKSPACE_WRAPPER=clippy-driver CLIPPY_ARGS=-Dwarnings
cargo build --quiet --workspace --all-targets
cargo test --quiet --workspace --lib --bins

echo "== The generated files are up to date (if not: cargo run --manifest-path bindings/generate/Cargo.toml)"
"$built/generate" "$scratch/generated" >/dev/null
(cd "$scratch/generated" && find . -type f) | while read -r file; do
    diff -u "../$file" "$scratch/generated/$file"
done

echo "== C, C++ and C#"
cd "$scratch"
export LD_LIBRARY_PATH=$built
strict=(-Wall -Wextra -Wpedantic -Werror -I "$source/include")
shared=(-L "$built" -lsurefoot_c)
cc -std=c99 "${strict[@]}" "$source/examples/match.c" "$built/libsurefoot_c.a" -lpthread -ldl -lm -o match
cc -std=c99 "${strict[@]}" -g -DREPLAY_DIRECTORY="\"$source/../../replays\"" "$source"/tests/*.c "${shared[@]}" -o tests
cc -std=c99 "${strict[@]}" -fsyntax-only "$source/benches/tick.c"
g++ -std=c++11 "${strict[@]}" "$source/tests/from_cpp.cpp" "${shared[@]}" -o from_cpp
for program in examples/Match tests/Engine; do
    mcs -unsafe -warn:4 -warnaserror -out:"${program#*/}.exe" "$source/$program.cs" "$source"/csharp/*.cs
done
valgrind --quiet --error-exitcode=1 --leak-check=full --show-leak-kinds=definite \
    --errors-for-leak-kinds=definite ./tests
# Under Memcheck these take minutes, and it reports the AES-GCM tags from ring's assembly as uninitialised.
./tests network
./from_cpp
mono Engine.exe

echo "== One match gives the same in Rust, C and C#"
"$built/examples/reference" | tee rust.txt
./match c.replay | diff rust.txt -
mono Match.exe csharp.replay | diff rust.txt -
cmp c.replay csharp.replay
