# shellcheck shell=bash
# Sourced by the other scripts. Each need_* uses what the machine has, or installs it under $tools.

tools=${KREYON_TOOLS:-$PWD/.tools}
target=${CARGO_TARGET_DIR:-$PWD/target}
export PATH="$tools/bin:$PATH:$HOME/.cargo/bin:$tools/conda/bin:$tools/extras/bin"

has() { command -v "$1" >/dev/null; }

fail() {
  echo "error: $*" >&2
  exit 1
}

# conda FOLDER PACKAGE...
conda() {
  local folder=$tools/$1 verb=create
  shift
  [ ! -d "$folder" ] || verb=install
  has micromamba && micromamba "$verb" -q -y -p "$folder" -c conda-forge "$@"
}

debian() {
  local sudo=()
  [ "$(id -u)" = 0 ] || sudo=(sudo)
  has apt-get && "${sudo[@]}" apt-get update -qq && "${sudo[@]}" apt-get install -qq -y --no-install-recommends "$@"
}

# need PROGRAM CONDA_PACKAGE DEBIAN_PACKAGE
need() {
  has "$1" || conda extras "$2" || debian "$3" || fail "install $1, then try again"
}

knows_wasm() { [ -d "$("$1" --print target-libdir --target wasm32-unknown-unknown 2>/dev/null)" ]; }

# Sets wasm_path to a PATH whose Rust builds for the browser. It may be newer than the native one.
need_rust() {
  wasm_path=$PATH
  if ! knows_wasm rustc && ! knows_wasm "$tools/conda/bin/rustc"; then
    { has rustup && rustup target add wasm32-unknown-unknown; } ||
      conda conda rust=1.96.0 rust-std-wasm32-unknown-unknown=1.96.0 ||
      fail "install Rust with rustup (https://rustup.rs), then try again"
  fi
  knows_wasm rustc || wasm_path=$tools/conda/bin:$PATH
}

# Its own folder, since two toolchains in one would rebuild each other's work.
wasm_cargo() {
  local verb=$1
  shift
  PATH=$wasm_path CARGO_TARGET_DIR=$target/wasm \
    cargo "$verb" --locked -p kreyon-web --target wasm32-unknown-unknown "$@"
}

need_wasm_bindgen() {
  local version
  version=$(sed -n 's/^wasm-bindgen = "=\(.*\)"/\1/p' web/Cargo.toml)
  [ "$(wasm-bindgen --version 2>/dev/null)" = "wasm-bindgen $version" ] ||
    cargo install wasm-bindgen-cli --version "$version" --locked --debug --bin wasm-bindgen --root "$tools"
}

need_chromium() {
  CHROMIUM=${CHROMIUM:-$(command -v chromium chromium-browser google-chrome | head -n 1 || true)}
  if [ -z "$CHROMIUM" ]; then
    debian chromium || fail "install Chromium or Chrome, or set CHROMIUM to its path"
    CHROMIUM=$(command -v chromium)
  fi
  export CHROMIUM
}

need_firefox() {
  has firefox-esr || [ -n "${FIREFOX:-}" ] || has firefox || debian firefox-esr || conda extras firefox ||
    fail "install Firefox, or set FIREFOX to its path"
  FIREFOX=${FIREFOX:-$(command -v firefox-esr firefox | head -n 1 || true)}
  export FIREFOX
}
