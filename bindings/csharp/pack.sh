#!/usr/bin/env bash
# Builds the native library for this machine, and writes the Unity package and the NuGet package into a directory.
# With SUREFOOT_C_LIBRARY set, it packs that library instead of building one.
set -euo pipefail
[ $# -eq 1 ] || { echo "usage: $0 OUTPUT_DIRECTORY" >&2; exit 2; }
source_directory=$(dirname -- "$(realpath -- "$0")")

library=${SUREFOOT_C_LIBRARY:-}
if [ -z "$library" ]; then
  cargo build --release --manifest-path "$source_directory/../c/Cargo.toml"
  case $(uname) in
    Darwin) name=libsurefoot_c.dylib ;;
    MINGW* | MSYS*) name=surefoot_c.dll ;;
    *) name=libsurefoot_c.so ;;
  esac
  library=${CARGO_TARGET_DIR:-$source_directory/../c/target}/release/$name
fi

# The libraries of other platforms in artifacts/runtimes are packed too.
runtime=$(dotnet msbuild "$source_directory/Surefoot.csproj" -getProperty:NETCoreSdkPortableRuntimeIdentifier | tr -d '\r')
mkdir -p "$source_directory/artifacts/runtimes/$runtime/native"
cp -- "$library" "$source_directory/artifacts/runtimes/$runtime/native/"
dotnet pack "$source_directory/Surefoot.csproj" --verbosity quiet --output "$1"

package=$1/org.surefoot.controller
mkdir -p "$package/Plugins"
cp -R -- "$source_directory"/{package.json,Runtime} "$source_directory"/../../LICENSE-* "$package/"
cp -- "$source_directory"/../c/csharp/*.cs "$package/Runtime/Interop/"
cp -R -- "$source_directory"/artifacts/runtimes/* "$package/Plugins/"
