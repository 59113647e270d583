#!/usr/bin/env bash
# Builds and runs the runtime's benchmark, in a build/ that the release preset has configured.
# usage: against_entt.sh [WORLD...]    The worlds are levels to time as a whole.
# Debian 12 has no EnTT, so it comes from conda-forge unless the system has it.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../../.."

if grep -q '^ENTT_INCLUDE_DIR.*NOTFOUND' build/CMakeCache.txt; then
  if ! command -v micromamba >/dev/null; then
    echo "against_entt.sh: install EnTT, or micromamba to fetch it from conda-forge" >&2
    exit 2
  fi
  micromamba create --yes --quiet --prefix "$PWD/build/entt" --channel conda-forge entt
  cmake --log-level WARNING -DENTT_INCLUDE_DIR="$PWD/build/entt/include" build
fi
cmake --build build --parallel "$(nproc)" --target runtime_bench level_bench
build/tests/runtime/bench/runtime_bench
if (($# > 0)); then
  build/tests/runtime/bench/level_bench "$@"
fi
