#!/usr/bin/env bash
# Builds, lints and tests the Bevy plug-in, the Godot add-on and the C# layer, with no display.
# usage: check.sh SUREFOOT_BINARY [bevy] [godot] [csharp]
# The binary must be built from this commit. It runs as root on Debian with micromamba, and installs the other tools.
set -euo pipefail
[ $# -ge 1 ] || { echo "usage: $0 SUREFOOT_BINARY [bevy] [godot] [csharp]" >&2; exit 2; }
surefoot=$(realpath -- "$1")
shift
[ $# -gt 0 ] || set -- bevy godot csharp
bindings=$(dirname -- "$(dirname -- "$(realpath -- "$0")")")
engines_target=${CARGO_TARGET_DIR:-$bindings/engines/target}
c_target=${CARGO_TARGET_DIR:-$bindings/c/target}
tools=${SUREFOOT_TOOLS:-$engines_target/tools}

scratch=$(mktemp -d)
server_pid=
trap '[ -z "$server_pid" ] || kill "$server_pid"; rm -rf "$scratch"' EXIT
cd "$scratch"

# Clippy as the compiler lints and builds in one pass. A separate `cargo clippy` would check every dependency again.
export RUSTC_WORKSPACE_WRAPPER=clippy-driver CLIPPY_ARGS=-Dwarnings

run_cargo() {
  cargo "$1" --quiet --locked --manifest-path "$bindings/engines/Cargo.toml" --workspace --features ggrs "${@:2}"
}

# Builds the C interface as check-c.sh does, so that the two share the result, and plays its reference match in Rust.
play_reference_match() {
  cargo build --quiet --manifest-path "$bindings/c/Cargo.toml" --workspace --all-targets
  "$c_target/debug/examples/reference" >expected.txt
}

check_bevy() {
  run_cargo build --lib --examples --test bevy
  run_cargo test --test bevy
  "$engines_target/debug/examples/headless" bevy.replay | diff expected.txt -
  "$surefoot" verify bevy.replay
}

# Godot exits with 0 after a script error, so any error or warning in its output is a failure.
run_godot() {
  local status=0
  timeout 300 "$bindings/godot/run-demo.sh" --headless --no-header "$@" >godot.txt 2>&1 || status=$?
  if [ $status != 0 ] || grep -qE 'ERROR|WARNING' godot.txt; then
    cat godot.txt >&2
    return 1
  fi
}

check_godot() {
  if [ -z "${GODOT:-}" ]; then
    "$bindings/engines/install-godot.sh" "$tools/godot" >/dev/null
    export GODOT=$tools/godot/godot
  fi
  if [ ! -x "$tools/python/bin/gdlint" ]; then
    python3 -m venv "$tools/python"
    "$tools/python/bin/pip" install --quiet --disable-pip-version-check gdtoolkit==4.8.0
  fi
  (cd "$bindings/godot" && "$tools/python/bin/gdformat" --check . && "$tools/python/bin/gdlint" .)

  run_cargo build --lib --examples --test bevy
  export SUREFOOT_GODOT_LIBRARY=$engines_target/debug/libsurefoot_godot.so
  # The tests log errors on purpose, and check the log themselves.
  timeout 600 "$bindings/godot/run-demo.sh" --headless --fixed-fps 60 --script tests/run.gd >tests.txt 2>&1 || true
  grep -E '^[0-9]+ tests, 0 failures$' tests.txt || { cat tests.txt >&2; return 1; }
  run_godot --check-only --script benchmark/benchmark.gd

  "$surefoot" bake "$bindings/godot/tests/reference.toml" -o reference.level
  run_godot --script tests/reference.gd -- "$scratch/reference.level" "$scratch/godot.replay"
  diff <(tail -n 3 expected.txt) <(tail -n 3 godot.txt)
  run_godot --fixed-fps 60 -- --bot 1 --ticks 600 --record demo.replay
  "$surefoot" verify godot.replay demo.replay

  echo "The demo as a client of the server"
  run_godot --script addons/surefoot/bake.gd -- demo/demo.tscn "$scratch/demo.level"
  printf '%s\n' 'collider = [{ shape = "file", path = "demo.level" }]' 'character = [{ position = [0, 0.01, 9] }]' >demo.toml
  exec {server_output}< <(exec timeout 300 "$surefoot" serve demo.toml --listen 127.0.0.1:0 --players 1 --ticks 240)
  server_pid=$!
  read -r -u "$server_output" greeting
  run_godot -- --bot 2 --connect "$(grep -oE '127\.0\.0\.1:[0-9]+' <<<"$greeting")" --record client.replay
  wait "$server_pid"
  server_pid=
  diff <(grep 'final hash' <&"$server_output") <(tail -n 1 godot.txt)
  "$surefoot" verify client.replay
}

check_csharp() {
  export DOTNET_ROOT=$tools/dotnet/lib/dotnet
  if [ ! -d "$DOTNET_ROOT/packs/NETStandard.Library.Ref" ]; then
    # The current SDK would download the reference assemblies of netstandard2.1. An older one includes them.
    micromamba create --quiet --yes --prefix "$tools/dotnet" --channel conda-forge dotnet-sdk=10
    micromamba create --quiet --yes --prefix "$scratch/old-sdk" --channel conda-forge --no-deps dotnet-sdk=3.1.426
    cp -r "$scratch/old-sdk/lib/dotnet/packs/NETStandard.Library.Ref" "$DOTNET_ROOT/packs/"
  fi
  export PATH=$DOTNET_ROOT:$PATH DOTNET_NOLOGO=1 DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
  export MSBUILDDISABLENODEREUSE=1 UseSharedCompilation=false RestoreSources=$scratch NuGetAudit=false
  local csharp=$bindings/csharp
  dotnet format whitespace "$csharp" --folder --exclude artifacts --verify-no-changes
  dotnet build "$csharp/Tests~" --configuration Release --verbosity quiet
  LD_LIBRARY_PATH=$c_target/debug dotnet "$csharp/artifacts/bin/Tests/release/Tests.dll"

  echo "The sample, as a new project that uses the NuGet package"
  SUREFOOT_C_LIBRARY=$c_target/debug/libsurefoot_c.so "$csharp/pack.sh" "$scratch"
  mkdir sample
  cp "$csharp/Samples~/Match/Program.cs" "$csharp/Directory.Build.props" sample/
  sed 's|<ProjectReference.*|<PackageReference Include="Surefoot" Version="*" />|' "$csharp/Samples~/Match/Match.csproj" >sample/Match.csproj
  NUGET_PACKAGES=$scratch/packages dotnet build sample --verbosity quiet
  dotnet sample/artifacts/bin/Match/debug/Match.dll csharp.replay | diff expected.txt -
  "$surefoot" verify csharp.replay
}

play_reference_match
for engine in "$@"; do
  echo "== $engine"
  "check_$engine"
done
