# shellcheck shell=bash
# Sourced by scripts that compile to WebAssembly.

# Puts conda-forge's build of one Rust version first on PATH, with its library for wasm32-unknown-unknown.
use_wasm_rust() { # VERSION
  local prefix=${XDG_CACHE_HOME:-$HOME/.cache}/surefoot-web/rust-$1
  if [ ! -e "$prefix/.installed" ]; then
    rm -rf -- "$prefix"
    # A standard library works only with the compiler that built it. --no-deps leaves out conda's own C compiler.
    micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge --no-deps \
      "rust=$1" "rust-std-$(rustc --print host-tuple)=$1" "rust-std-wasm32-unknown-unknown=$1"
    touch "$prefix/.installed"
  fi
  export PATH=$prefix/bin:$PATH
}
