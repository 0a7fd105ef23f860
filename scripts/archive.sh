#!/usr/bin/env bash
# Builds the WebAssembly module of a released simulation version. archive/README.md says what it needs.
#   scripts/archive.sh add COMMIT   archives the simulation version of COMMIT, with its golden files
#   scripts/archive.sh check        rebuilds every module, and fails unless the bytes are the same
#   scripts/archive.sh rebuild      rebuilds every module in place, after a change to the adapter
set -euo pipefail
cd -- "$(dirname -- "$0")/.."
# shellcheck source=scripts/wasm-toolchain.sh
source scripts/wasm-toolchain.sh

# The compiler for a newly archived version.
rust_version=1.96.0
# Cargo hashes a path dependency's absolute path into its symbols, so the directory must be the same on every run.
# mkdir fails if it exists, which also keeps two runs apart.
checkout=/tmp/surefoot-archive
mkdir -m 700 "$checkout"
trap 'rm -rf -- "$checkout"' EXIT
module=$checkout/source/archive/adapter/target/wasm32-unknown-unknown/release/surefoot_archive.wasm

fail() {
  echo "$0: $1" >&2
  exit "${2-1}"
}

extract_commit() { # COMMIT
  rm -rf -- "$checkout/source"
  mkdir "$checkout/source"
  git archive "$1" | tar -x -C "$checkout/source"
}

# Compiles today's adapter against the extracted commit, with the dependency versions that the commit locks.
build_module() ( # SIMULATION_VERSION RUST_VERSION
  use_wasm_rust "$2"
  rm -rf -- "$checkout/source/archive/adapter"
  cp --parents -r archive/adapter/{Cargo.toml,src} src/replay/archive/protocol.rs "$checkout/source"
  cd "$checkout/source/archive/adapter"
  cp ../../Cargo.lock .
  local registry flags=("--remap-path-prefix=$checkout/source=surefoot")
  # Source paths reach the module through panic messages, and those of dependencies name the registry.
  cargo fetch --quiet
  for registry in "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*; do flags+=("--remap-path-prefix=$registry=registry"); done
  CARGO_ENCODED_RUSTFLAGS=$(IFS=$'\x1f' && echo "${flags[*]}") cargo build --quiet --release --target-dir target \
    --target wasm32-unknown-unknown --features "$([ "$1" != 1 ] || echo version-1)"
)

add_version() { # COMMIT
  local commit version format_version
  commit=$(git rev-parse --verify "$1^{commit}")
  extract_commit "$commit"
  version=$(grep -rhoP 'const SIMULATION_VERSION: u32 = \K\d+' "$checkout/source/src")
  format_version=$(od -An -tu4 --endian=little -j8 -N4 "$checkout/source/replays/shapes.replay" | tr -d ' ')
  [ ! -e "archive/v$version.wasm" ] || fail "simulation version $version is already archived"
  build_module "$version" "$rust_version"
  install -m 644 "$module" "archive/v$version.wasm"
  echo "$version $commit $rust_version" >>archive/sources.txt
  sed -i "/^];/i\\    ArchivedVersion::new($version, $format_version, include_bytes!(\"../../../archive/v$version.wasm\"))," \
    src/replay/archive/versions.rs
  mkdir -p "replays/v$version"
  cp "$checkout/source/replays"/*.{replay,dump,level,snapshot} "replays/v$version"
  write_expected_outputs "$version"
  echo "archived simulation version $version"
}

# Records what the commit's own binary says of each golden replay: its final hash, and the SHA-256 of its trace.
write_expected_outputs() ( # SIMULATION_VERSION
  cd "replays/v$1"
  cargo build --quiet --locked --manifest-path "$checkout/source/Cargo.toml" --target-dir "$checkout/target"
  local file hash trace surefoot=$checkout/target/debug/surefoot
  for file in *.replay *.dump; do
    hash=$("$surefoot" verify "$file" | grep -oP 'final hash \K\w+')
    trace=$("$surefoot" trace "$file" | cut -d, -f1-11 | sha256sum)
    echo "$file $hash ${trace%% *}"
  done >expected.txt
)

rebuild_versions() { # check|rebuild
  local version commit rust
  while read -r -u 3 version commit rust; do
    extract_commit "$commit"
    build_module "$version" "$rust"
    [ "$1" = check ] || install -m 644 "$module" "archive/v$version.wasm"
    cmp -s "$module" "archive/v$version.wasm" || fail "archive/v$version.wasm is not what commit $commit builds"
    echo "archive/v$version.wasm is what commit $commit builds"
  done 3< <(grep -v '^#' archive/sources.txt)
}

case ${1-}:$# in
  add:2) add_version "$2" ;;
  check:1 | rebuild:1) rebuild_versions "$1" ;;
  *) fail "usage: $0 add COMMIT | check | rebuild" 2 ;;
esac
