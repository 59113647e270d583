#!/usr/bin/env bash
# Prints the licence notices of all that is compiled or linked into worldc, from Debian's packages.
# usage: notices.sh BUILD_FOLDER [SOURCE_FOLDER...]
# A SOURCE_FOLDER is an unpacked source package that is linked in place of the installed one.
set -euo pipefail

readonly packages=(
  libc6-dev libcapnp-dev libcli11-dev libdraco-dev libfast-float-dev libfmt-dev libicu-dev
  libmeshoptimizer-dev libmimalloc-dev libpng-dev libsleef-dev "libstdc++-$(g++ -dumpversion)-dev"
  libtomlplusplus-dev libtree-sitter-dev libturbojpeg0-dev libutfcpp-dev libxerces-c-dev libxxhash-dev
  libzstd-dev nlohmann-json3-dev zlib1g-dev
)

# section TITLE FILE...
section() {
  printf '\n\n======== %s ========\n\n' "$1"
  cat "${@:2}"
}

cat <<'END'
worldc contains or links the following libraries. Each is named by its Debian source package,
whose code is at https://sources.debian.org/.

This software is based in part on the work of the Independent JPEG Group.

The portable program contains the GNU C Library, under the LGPL. To link worldc with another
version of that library, run `./dev portable` in worldc's source. Its Xerces-C and mimalloc are
modified, by the files in .packaging/patches there.
END

notices=()
for package in "${packages[@]}"; do
  notices+=("/usr/share/doc/$package/copyright")
  section "$(dpkg-query -W -f '${source:Package}\n' "$package" | head -n 1)" "${notices[-1]}"
done
for source in "${@:2}"; do
  notices+=("$source/debian/copyright")
  section "$(sed 's/).*/)/; q' "$source/debian/changelog")" "${notices[-1]}"
done
section "xerces-c, NOTICE" /usr/share/doc/libxerces-c-dev/NOTICE
section "icu, LICENSE" /usr/share/icu/*/LICENSE
section tree-sitter-javascript "$1/_deps/js_grammar-src/LICENSE"

# Debian's notices only point to the commonest licences, which other systems do not have.
for licence in /usr/share/common-licenses/*; do
  if grep -qwF "$licence" "${notices[@]}"; then
    section "$licence" "$licence"
  fi
done
