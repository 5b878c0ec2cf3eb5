#!/usr/bin/env bash
# Serves dist/ to this machine alone.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/tools.sh
need python3 python python3

port=${PORT:-8080}
echo "Kreyon is at http://127.0.0.1:$port/"
exec python3 -m http.server "$port" --bind 127.0.0.1 --directory dist
