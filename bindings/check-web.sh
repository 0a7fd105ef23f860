#!/usr/bin/env bash
# Lints, builds and tests the npm package and the web app against a native binary of the same commit.
# Needs Node and Chromium. Without a Rust for WebAssembly, it gets one from rustup or else from conda-forge.
set -euo pipefail
if [ $# -ne 1 ] || [ ! -x "$1" ]; then
  echo "usage: $0 PATH/TO/surefoot" >&2
  exit 2
fi
SUREFOOT=$(realpath -- "$1")
export SUREFOOT
cd -- "$(dirname -- "$0")"

target=wasm32-unknown-unknown
conda_rust=1.96.0
conda_prefix=${XDG_CACHE_HOME:-$HOME/.cache}/surefoot-web/rust-$conda_rust

find_rust() {
  [ -d "$(rustc --print target-libdir --target $target)" ] && return
  if [ ! -e "$conda_prefix/.installed" ]; then
    timeout 90 rustup target add $target && return
    rm -rf -- "$conda_prefix"
    # A standard library works only with the compiler that built it. --no-deps leaves out conda's own C compiler.
    micromamba create --quiet --yes --prefix "$conda_prefix" --override-channels --channel conda-forge --no-deps \
      "rust=$conda_rust" "rust-std-$(rustc --print host-tuple)=$conda_rust" "rust-std-$target=$conda_rust"
    touch "$conda_prefix/.installed"
  fi
  export PATH=$conda_prefix/bin:$PATH
}

npm ci --no-audit --no-fund --loglevel error &
installing=$!
find_rust
wait $installing

# No hash depends on optimisation, and this shortens the build.
export CARGO_PROFILE_RELEASE_OPT_LEVEL=1 CARGO_PROFILE_RELEASE_LTO=off CARGO_PROFILE_RELEASE_CODEGEN_UNITS=16
npm run build
(
  cd wasm
  cargo fmt --check --package surefoot-wasm --package bindgen
  cargo clippy --locked --release --target $target --target-dir target -- -D warnings
  cargo clippy --locked --package bindgen --target-dir target -- -D warnings
) &
linting=$!
npm run lint
wait $linting
npm test
