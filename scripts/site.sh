#!/usr/bin/env bash
# Builds the static site in dist/.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/tools.sh
need_rust
need_wasm_bindgen
need python3 python python3

built=$target/wasm/wasm32-unknown-unknown/web
programs=$target/programs
rm -rf "$programs" "$target/site"

# bind BINARY NAME
bind() {
  wasm-bindgen --target web --no-typescript --remove-name-section --remove-producers-section \
    --out-dir "$programs" --out-name "$2" "$built/$1.wasm"
  mv "$programs/$2_bg.wasm" "$programs/$2.wasm"
}

wasm_cargo build --profile web
bind page page
bind spelling spelling
bind documents documents
bind neural cpu
wasm_cargo build --profile web --bin neural --features webgpu
bind neural webgpu

python3 scripts/release.py "$programs" "$target/site"
rm -rf dist
mv "$target/site" dist
