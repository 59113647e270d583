#!/usr/bin/env bash
# Packs the portable program with the manual, schemas and samples, as an archive and as a wheel.
# usage: pack_portable.sh BUILD_FOLDER
set -euo pipefail

here=$(dirname "${BASH_SOURCE[0]}")
build=$1
version=$("$build/worldc_portable" --version)
name=worldc-${version##* }-linux-$(uname -m)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
prefix=$scratch/$name

cmake --install "$build" --component Unspecified --prefix "$prefix" >/dev/null
install --strip "$build/worldc_portable" "$prefix/bin/worldc"
"$here/notices.sh" "$build" "$build/portable/sources/sleef" >"$prefix/share/doc/worldc/third-party-notices.txt"

tar --create --gzip --sort=name --owner=0 --group=0 --numeric-owner --file "$build/$name.tar.gz" \
  --directory "$scratch" "$name/bin" "$name/share"
echo "$build/$name.tar.gz"
python3 "$here/make_wheel.py" "$prefix" "${version##* }" "$build"
