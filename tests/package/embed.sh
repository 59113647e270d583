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
cat >>source/CMakeLists.txt <<'END'
add_library(plugin SHARED wind.cpp)
target_link_libraries(plugin PRIVATE worldc::runtime)
file(WRITE ${CMAKE_BINARY_DIR}/plain.c "#include <worldc/runtime/c/worldc.h>\nint main(void) { return *worldc_error(); }")
add_executable(plain ${CMAKE_BINARY_DIR}/plain.c)
target_link_libraries(plain PRIVATE worldc::c)
END
cmake -S source -B build --log-level WARNING -DCMAKE_PREFIX_PATH="$scratch/prefix"
cmake --build build

"$build/worldc" build "$project/samples/behaviours/pasture.veml" -o pasture.world
build/wind pasture.world | tee output
# Ten seconds of the sample's own wind, and of the built-in falling.
grep -qx '/leaf is at 20, 40, 0' output

build/plain
"$build/worldc" build "$project/samples/behaviours/gatehouse.veml" -o gatehouse.world
hash=$("$build/worldc" run gatehouse.world --seed 1 --ticks 600 --set guard:patrol.speed=4 | sed 's/.* //')
python3 source/drive.py "$(find prefix -name libworldc.so.1)" gatehouse.world | tee output
# The guard's first two legs are each 19.7 m long.
for line in "hash $hash" "again $hash" "/guard reached point 2 at tick 591" "refused: .*'fast' is not a finite number"; do
  grep -qx "$line" output
done

if grep -ril xerces prefix; then
  echo "embed.sh: the library depends on Xerces" >&2
  exit 1
fi
