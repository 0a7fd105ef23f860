#!/usr/bin/env bash
# Checks that replays of archived versions do not depend on the current simulation. It builds a copy of the crate whose
# simulation ignores every input, which must fail the current golden replays and still pass the archived ones.
set -euo pipefail
root=$(realpath -- "$(dirname -- "$0")/..")
copy=$root/target/mutated
output=$copy/surefoot

fail() {
  echo "$0: $1" >&2
  exit 1
}

rm -rf -- "$copy"
mkdir -p "$copy"
git -C "$root" ls-files -z -- Cargo.{toml,lock} README.md src archive benches examples replays tests |
  (cd "$root" && xargs -0 cp --parents -t "$copy")
cd "$copy"
find src/simulation -name '*.rs' -exec sed -i '/^    pub fn step(&mut self, inputs: .*{$/a let inputs = \&inputs[..0];' {} +

# The dependencies are those of the usual build. The binary has another name, so that it does not replace the usual one.
sed -i '/^\[\[bin\]\]/{n;s|.*|name = "mutated"\npath = "src/bin/surefoot/main.rs"|}; s/^\[package\]/&\nautobins = false/' Cargo.toml
cargo build --quiet --locked --all-features --bin mutated --target-dir "$root/target" \
  --config 'profile.dev.package.surefoot.opt-level=0'
mv "$root/target/debug/mutated" "$output"

status=0
"$output" verify replays/*.replay >/dev/null || status=$?
[ "$status" -eq 1 ] || fail "the mutation had no effect: verifying the current replays exited with $status"

for directory in replays/v*/; do
  while read -r name hash trace; do
    "$output" verify "$directory$name" | grep -q "ok, .* final hash $hash" || fail "$directory$name does not verify"
    [ "$("$output" trace "$directory$name" | cut -d, -f1-11 | sha256sum)" = "$trace  -" ] || fail "$directory$name has another trace"
    echo "$directory$name verifies and traces exactly"
  done <"${directory}expected.txt"
done
