#!/usr/bin/env bash
# Installs the library from a finished build, then builds and runs samples/embedding against that
# installation alone.
# usage: embed.sh BUILD_FOLDER
set -euo pipefail

build=$(realpath "$1")
project=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

cmake --install "$build" --component library --prefix staged >/dev/null
mv staged prefix # A package must work wherever it is unpacked.
cp -r "$project/samples/embedding" source
cmake -S source -B build --log-level WARNING -DCMAKE_PREFIX_PATH="$scratch/prefix"
cmake --build build

"$build/worldc" build "$project/samples/behaviours/pasture.veml" -o pasture.world
build/wind pasture.world | tee output
# Ten seconds of the sample's own wind, and of the built-in falling.
grep -qx '/leaf is at 20, 40, 0' output

if grep -ril xerces prefix; then
  echo "embed.sh: the library depends on Xerces" >&2
  exit 1
fi
