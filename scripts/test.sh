#!/usr/bin/env bash
# Every lint and every test.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/tools.sh
need_rust
need npm nodejs npm
need shellcheck shellcheck shellcheck
need hunspell hunspell hunspell
need_chromium
[ tests/browser/node_modules -nt tests/browser/package-lock.json ] || npm ci --prefix tests/browser --no-audit --no-fund

cargo fmt --all --check
shellcheck -x scripts/*.sh .ci/run
npm run --prefix tests/browser lint

# The release profile shares its build of Burn with the command that the browser tests compare against.
cargo test --locked --release
scripts/site.sh
KREYON=$target/release/kreyon npm test --prefix tests/browser

cargo clippy --locked --all-targets -- -D warnings
cargo clippy --locked --all-targets --features kreyon/wgpu -- -D warnings
wasm_cargo clippy --all-targets -- -D warnings
wasm_cargo clippy --all-targets --features webgpu -- -D warnings
