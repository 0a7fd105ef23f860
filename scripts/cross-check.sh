#!/usr/bin/env bash
# Checks the golden files on other targets, and prints their hashes. replays/README.md says what it needs.
#   scripts/cross-check.sh [--release] [TARGET...]
set -euo pipefail

all=(x86-64 aarch64 armv7 i686 riscv64 s390x windows wasi wasm bare-metal)
rust=1.95.0
root=$(realpath -- "$(dirname -- "$0")/..")
cache=${XDG_CACHE_HOME:-$HOME/.cache}/surefoot-cross
rustlib=$cache/rust/lib/rustlib

# Sets what a target needs: `triple`, apt `packages`, `linker`, the `std` crates to build, and its `runner`.
describe() {
  packages=() runner=() linker='' std=std
  local node=(node --no-warnings "$root/replays/cross/run-wasm.mjs")
  case $1 in
    x86-64) triple=x86_64-unknown-linux-gnu std='' ;;
    aarch64) linux aarch64-unknown-linux-gnu aarch64-linux-gnu arm64 aarch64 ;;
    armv7) linux armv7-unknown-linux-gnueabihf arm-linux-gnueabihf armhf arm ;;
    i686) linux i686-unknown-linux-gnu i686-linux-gnu i386 i386 ;;
    riscv64) linux riscv64gc-unknown-linux-gnu riscv64-linux-gnu riscv64 riscv64 ;;
    s390x) linux s390x-unknown-linux-gnu s390x-linux-gnu s390x s390x ;;
    windows)
      triple=x86_64-pc-windows-gnu linker=x86_64-w64-mingw32-gcc-win32
      packages=(wine wine64 gcc-mingw-w64-x86-64-win32)
      runner=(env "WINEPREFIX=$cache/wine" "WINEPATH=Z:$cache/wine-dlls" "WINEDEBUG=-all,err+module"
        "WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe=" wine)
      ;;
    wasi) triple=wasm32-wasip1 std=std,panic_abort packages=(wasi-libc) runner=("${node[@]}") ;;
    wasm) triple=wasm32-unknown-unknown std=std,panic_abort runner=("${node[@]}") ;;
    bare-metal) triple=thumbv7em-none-eabihf std=core,alloc ;;
    *) echo "usage: $0 [--release] [TARGET...]; the targets are: ${all[*]}" >&2; exit 2 ;;
  esac
}

linux() { # RUST_TRIPLE GNU_TRIPLE DEBIAN_ARCHITECTURE QEMU_ARCHITECTURE
  triple=$1 linker=$2-gcc packages=(qemu-user "gcc-$2" "libc6-dev-$3-cross")
  # Without LD_LIBRARY_PATH, i686 loads the host's 32-bit C library and hangs.
  runner=("qemu-$4" -L "/usr/$2" -E "LD_LIBRARY_PATH=/usr/$2/lib")
}

install_packages() {
  local package missing=() as_root=()
  for package in "$@"; do
    [ "$(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null)" = installed ] || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  [ "$EUID" -eq 0 ] || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq -y --no-install-recommends -o DPkg::Lock::Timeout=300 "${missing[@]}"
}

# Rust and the source of its library, from which each target's is compiled. rustup is left alone.
install_rust() {
  [ ! -e "$cache/rust/.done-$rust" ] || return 0
  rm -rf "$cache/rust"
  MAMBA_ROOT_PREFIX=$cache/mamba CONDA_PKGS_DIRS=$cache/mamba/pkgs \
    micromamba create -q -y -p "$cache/rust" --override-channels -c conda-forge --no-deps \
    "rust=$rust" "rust-std-x86_64-unknown-linux-gnu=$rust" "rust-src=$rust"
  rm -rf "$cache/mamba"
  touch "$cache/rust/.done-$rust"
}

prepare_windows() {
  local object lib=$rustlib/$triple/lib shim=$cache/wine-dlls/bcryptprimitives.dll
  mkdir -p "$lib" "$cache/wine-dlls"
  # -Zbuild-std does not make the start-up objects.
  for object in rsbegin rsend; do
    [ -s "$lib/$object.o" ] ||
      rustc --target "$triple" --emit=obj -o "$lib/$object.o" "$rustlib/src/rust/library/rtstartup/$object.rs"
  done
  # Rust's library imports ProcessPrng from a DLL that Wine 8 lacks.
  [ -s "$shim" ] || "$linker" -shared -O2 -o "$shim" -xc - -ladvapi32 <<'C'
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE p, SIZE_T n) { return RtlGenRandom(p, (ULONG)n); }
C
}

prepare_wasi() {
  local lib=$rustlib/$triple/lib/self-contained
  mkdir -p "$lib"
  dpkg -L wasi-libc | grep -E '/(crt1-(command|reactor)\.o|libc\.a)$' | xargs cp -u -t "$lib"
}

build() { # PACKAGE_FOLDER CARGO_ARGUMENTS...
  local variable=${triple//-/_}
  env ${linker:+"CARGO_TARGET_${variable^^}_LINKER=$linker"} \
    cargo build --quiet --profile "$profile" --target "$triple" ${std:+"-Zbuild-std=$std"} \
    --manifest-path "$1/Cargo.toml" --target-dir "$root/target/cross" "${@:2}"
}

# Builds and runs the check for one target, and prints what it prints.
run() {
  local program=$root/target/cross/$triple/${profile/dev/debug}/surefoot-cross
  case $triple in wasm32-*) program+=.wasm ;; *-windows-*) program+=.exe ;; esac
  build "$root/replays/cross" && timeout 1800 "${runner[@]}" "$program" | tr -d '\r'
}

profile=dev
if [ "${1-}" = --release ]; then profile=release && shift; fi
[ $# -gt 0 ] || set -- "${all[@]}"

needed=()
for target in "$@"; do
  describe "$target"
  needed+=("${packages[@]}")
done
install_packages "${needed[@]}"
mkdir -p "$cache"
install_rust
export PATH=$cache/rust/bin:$PATH RUSTC_BOOTSTRAP=1
# The same versions of every dependency as the library's own tests.
cp "$root/Cargo.lock" "$root/replays/cross/"

expected='' failed=()
for target in "$@"; do
  describe "$target"
  echo "== $target ($triple)"
  case $target in
    windows) prepare_windows ;;
    wasi) prepare_wasi ;;
    bare-metal)
      if build "$root" --lib --no-default-features; then echo "builds without std"; else failed+=("$target"); fi
      continue
      ;;
  esac
  if hashes=$(run) && [ -n "$hashes" ]; then
    [ "$hashes" = "${expected:=$hashes}" ] || failed+=("$target")
  else
    failed+=("$target")
  fi
  echo "$hashes"
done

if [ ${#failed[@]} -gt 0 ]; then
  echo "failed: ${failed[*]}" >&2
  exit 1
fi
echo "passed: $*"
