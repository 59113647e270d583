#!/usr/bin/env bash
# Unpacks the Debian source packages that the portable program needs, in BUILD_FOLDER/portable.
# It leaves the system's apt settings alone, and needs no root.
# usage: fetch_sources.sh BUILD_FOLDER
set -euo pipefail

patches=$(realpath "$(dirname "${BASH_SOURCE[0]}")/patches")
work=$(realpath -m "$1/portable")

# Objects are compiled against the installed headers, so the sources must be of the same version.
mapfile -t wanted < <(
  dpkg-query -W -f '${source:Package}=${source:Version}\n' libfmt-dev libmeshoptimizer-dev libmimalloc-dev libxerces-c-dev
)
# SLEEF is the exception: its four functions that we call have kept their types and their bits.
wanted+=(sleef/trixie)
stamp="${wanted[*]} $(cat "$patches"/*.patch | cksum)"
if [[ $(cat "$work/sources/fetched" 2>/dev/null) == "$stamp" ]]; then
  exit
fi

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir -p "$scratch/lists/partial"
release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
sort -u >"$scratch/sources.list" <<END
deb-src http://deb.debian.org/debian $release main
deb-src http://deb.debian.org/debian-security $release-security main
deb-src http://deb.debian.org/debian trixie main
END
apt=(
  apt-get -qq -o Dir::Etc::SourceList="$scratch/sources.list" -o Dir::Etc::SourceParts=/dev/null
  -o Dir::State::Lists="$scratch/lists" -o Dir::Cache="$scratch" -o APT::Sandbox::User="$(id -un)"
)
"${apt[@]}" update
(cd "$scratch" && "${apt[@]}" source --download-only --only-source "${wanted[@]}")

rm -rf "$work"
mkdir -p "$work/sources"
cd "$work/sources"
for name in "${wanted[@]%%[=/]*}"; do
  # apt has already checked the files against the archive's signature.
  dpkg-source -q --no-check --no-copy --extract "$scratch/$name"_*.dsc "$name"
done
for patch in "$patches"/*.patch; do
  patch --quiet --strip 1 --directory "$(basename "$patch" .patch)" --input "$patch"
done
echo "$stamp" >fetched
