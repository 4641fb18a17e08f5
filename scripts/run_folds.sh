#!/usr/bin/env bash
# Runs every fold of one partition of a data set, and prints the means.
set -euo pipefail
if [ $# -lt 2 ]; then
  echo "usage: scripts/run_folds.sh DATASET_DIR OUT_DIR [--partition SCHEME] [--method NAME] ..." >&2
  exit 2
fi
if ! command -v keel-fkbel >/dev/null; then
  root=$(cd "$(dirname "$0")/.." && pwd)
  "$root/scripts/setup-venv" stats
  PATH="$root/.venv/bin:$PATH"
fi
keel-fkbel experiment "$1" --out "$2" "${@:3}"
keel-fkbel run "$2"
keel-fkbel compare "$2"
