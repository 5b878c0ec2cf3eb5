#!/usr/bin/env bash
# Builds the static site in dist/.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/tools.sh
need_rust
need_wasm_bindgen

built=$target/wasm/wasm32-unknown-unknown/web
site=$target/site
rm -rf "$site"
mkdir -p "$target"
cp -R public "$site"

# bind BINARY NAME
bind() {
  wasm-bindgen --target web --no-typescript --remove-name-section --remove-producers-section \
    --out-dir "$site/pkg" --out-name "$2" "$built/$1.wasm"
}

wasm_cargo build --profile web
bind page page
bind spelling spelling
bind neural cpu
wasm_cargo build --profile web --bin neural --features webgpu
bind neural webgpu

rm -rf dist
mv "$site" dist
