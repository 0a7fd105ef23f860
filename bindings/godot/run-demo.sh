#!/usr/bin/env bash
# Builds and runs the demo, with the Godot binary from $GODOT or PATH.
# usage: run-demo.sh [GODOT OPTIONS] -- [--bot SEED] [--ticks N] [--record FILE] [--connect ADDRESS]
set -euo pipefail
project_directory=$(dirname -- "$(realpath -- "$0")")
godot=$(command -v -- "${GODOT:-godot}") || { echo "cannot find Godot 4.6: put godot in PATH, or set GODOT" >&2; exit 2; }

"$project_directory/build.sh"
# Godot loads the extensions in this list, which otherwise only the editor writes.
mkdir -p "$project_directory/.godot"
echo res://addons/surefoot/surefoot.gdextension >"$project_directory/.godot/extension_list.cfg"
# Godot changes to the project's directory, so the demo resolves FILE against PWD.
export PWD
exec "$godot" --path "$project_directory" "$@"
