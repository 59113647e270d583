#!/usr/bin/env bash
# Builds with several compilers, options and processors, and demands the same bits of them all.
#
# usage: compare.sh runtime|compiler [CONFIGURATION...]
#
#   runtime   builds format/ and runtime/ alone, runs the samples, and compares with the pinned hashes
#   compiler  builds all of worldc, and also compares the samples' content hashes with build/worldc's
#
# Needs build/worldc, and Debian's clang-16, g++-aarch64-linux-gnu and qemu-user.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

scope=${1:-}
configurations=("${@:2}")
if ((${#configurations[@]} == 0)); then
  configurations=(gcc-O0 gcc-O3-avx2-fma clang aarch64)
fi
readonly here=tests/determinism work=$PWD/build/determinism
readonly sysroot=$work/sysroot-$scope
arm64_packages=(libc6-dev libcapnp-dev libfast-float-dev libfmt-dev libssl-dev libutfcpp-dev libxxhash-dev libzstd-dev)

case $scope in
  runtime) runtime_only=ON ;;
  compiler)
    runtime_only=OFF
    arm64_packages+=(
      libcli11-dev libdraco-dev libmeshoptimizer-dev libpng-dev libsleef-dev libturbojpeg0-dev
      libtomlplusplus-dev libtree-sitter-dev libxerces-c-dev nlohmann-json3-dev
    )
    ;;
  *) sed -n 's/^# \?//; 2,9p' "$here/compare.sh" >&2 && exit 2 ;;
esac

# Sets the arrays `options`, for CMake, and `emulator`.
choose() {
  emulator=()
  case $1 in
    gcc-O0) options=(-DCMAKE_CXX_COMPILER=g++ -DCMAKE_CXX_FLAGS=-O0) ;;
    gcc-O3-avx2-fma)
      options=(-DCMAKE_CXX_COMPILER=g++ -DCMAKE_CXX_FLAGS='-O3 -mavx2 -mfma')
      grep -qw avx2 /proc/cpuinfo || emulator=(qemu-x86_64 -cpu max)
      ;;
    clang) options=(-DCMAKE_CXX_COMPILER=clang++-16 -DCMAKE_CXX_FLAGS=-O2) ;;
    aarch64)
      "$here/arm64_sysroot.sh" "$sysroot" "${arm64_packages[@]}"
      options=(
        -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 -DCMAKE_SYSROOT="$sysroot"
        -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++
        -DCMAKE_CXX_FLAGS=-O2 -DCMAKE_FIND_ROOT_PATH_MODE_PROGRAM=NEVER
        -DCMAKE_FIND_ROOT_PATH_MODE_{INCLUDE,LIBRARY,PACKAGE}"=ONLY"
      )
      emulator=(qemu-aarch64 -L "$sysroot")
      options+=(-DCMAKE_CROSSCOMPILING_EMULATOR="qemu-aarch64;-L;$sysroot")
      ;;
    *) echo "compare.sh: unknown configuration '$1'" >&2 && exit 2 ;;
  esac
}

build_samples_to_run() {
  local source scenario
  mkdir -p "$work/worlds"
  for source in samples/behaviours/*.veml; do
    scenario=()
    if [[ -f ${source%.veml}.scenario.xml ]]; then
      scenario=(--scenario "${source%.veml}.scenario.xml")
    fi
    "$@" build "$source" "${scenario[@]}" -o "$work/worlds/$(basename "$source" .veml).world" >/dev/null
  done
}

content_hashes() {
  local source
  git ls-files 'samples/*.veml' 'samples/*.html' 'samples/*.xhtml' | while read -r source; do
    echo "$source $("$@" build "$source" -o "$work/sample.world" | sed 's/.* hash //')"
  done
}

# One file takes most of each build's time, so the builds run side by side.
builds=()
for configuration in "${configurations[@]}"; do
  choose "$configuration"
  folder=$work/$scope-$configuration
  cmake -S "$here" -B "$folder" -G Ninja --log-level ERROR "${options[@]}" \
    -DWORLDC_RUNTIME_ONLY="$runtime_only" -DCMAKE_BUILD_TYPE=None \
    -DCMAKE_CXX_COMPILER_LAUNCHER=ccache -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 >/dev/null
  cmake --build "$folder" --parallel "$(($(nproc) / ${#configurations[@]} + 1))" -- --quiet &
  builds+=($!)
done
for build in "${builds[@]}"; do
  wait "$build"
done

build_samples_to_run build/worldc
for configuration in "${configurations[@]}"; do
  choose "$configuration"
  folder=$work/$scope-$configuration
  if [[ $scope == compiler ]]; then
    worldc=("${emulator[@]}" "$folder/worldc/worldc")
    content_hashes build/worldc >"$work/expected"
    content_hashes "${worldc[@]}" | diff "$work/expected" -
    build_samples_to_run "${worldc[@]}"
  fi
  "${emulator[@]}" "$folder/print_hashes" "$work"/worlds/*.world | diff "$here/pinned-hashes.txt" -
  echo "$configuration agrees ($SECONDS s in)"
done
