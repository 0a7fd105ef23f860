#!/usr/bin/env bash
# Builds the extension for this machine, and completes addons/surefoot, the directory to copy into a project.
# With SUREFOOT_GODOT_LIBRARY set, it installs that library instead of building one.
set -euo pipefail
source_directory=$(dirname -- "$(realpath -- "$0")")

library=${SUREFOOT_GODOT_LIBRARY:-}
if [ -z "$library" ]; then
  cargo build --release --manifest-path "$source_directory/Cargo.toml"
  case $(uname) in
    Darwin) name=libsurefoot_godot.dylib ;;
    MINGW* | MSYS*) name=surefoot_godot.dll ;;
    *) name=libsurefoot_godot.so ;;
  esac
  library=${CARGO_TARGET_DIR:-$source_directory/../engines/target}/release/$name
fi

mkdir -p "$source_directory/addons/surefoot/bin"
# Unlike cp, install unlinks the old file, which a running editor may have mapped.
install -- "$library" "$source_directory/addons/surefoot/bin/"
cp -- "$source_directory"/../../LICENSE-* "$source_directory/addons/surefoot/"
