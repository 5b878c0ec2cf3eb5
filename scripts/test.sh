#!/usr/bin/env bash
# Every lint and every test.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/tools.sh
need_rust
need npm nodejs npm
need shellcheck shellcheck shellcheck
need hunspell hunspell hunspell
need raxmlHPC raxml raxml
need flake8 flake8 flake8
need mypy mypy mypy
need_chromium
need_firefox
[ tests/browser/node_modules -nt tests/browser/package-lock.json ] || npm ci --prefix tests/browser --no-audit --no-fund

cargo fmt --all --check
shellcheck -x scripts/*.sh .ci/run
npm run --prefix tests/browser lint
flake8 --max-line-length 120 scripts tests/benchmarks
mypy --strict --ignore-missing-imports --cache-dir "$target/mypy" scripts tests/benchmarks

# The release profile shares its build of Burn with the command that the browser tests compare against.
cargo test --locked --release
scripts/site.sh
KREYON=$target/release/kreyon npm test --prefix tests/browser

# These profiles have already built the macros.
cargo clippy --locked --release --all-targets -- -D warnings
cargo clippy --locked --release --all-targets --features kreyon/wgpu -- -D warnings
wasm_cargo clippy --profile web --all-targets -- -D warnings
wasm_cargo clippy --profile web --all-targets --features webgpu -- -D warnings
