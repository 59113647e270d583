#!/usr/bin/env bash
# rattler-build runs this in a copy of the source.
set -euo pipefail

read -ra options <<<"$CMAKE_ARGS"
# worldc needs a mimalloc that replaces malloc, and conda-forge's does not.
cmake -S . -B build -G Ninja "${options[@]}" -DCMAKE_UNITY_BUILD=ON -DWORLDC_STATIC_XERCES=OFF \
  -DCMAKE_DISABLE_FIND_PACKAGE_mimalloc=ON
cmake --build build --parallel "$CPU_COUNT"
cmake --install build --strip

python "$RECIPE_DIR/notices.py" "$PREFIX" build/_deps/js_grammar-src/LICENSE >third-party-notices.txt
cp third-party-notices.txt "$PREFIX/share/doc/worldc/"
