#!/usr/bin/env bash
# Unpacks the Debian source packages that the portable program needs, each into FOLDER/NAME.
# It leaves the system's apt settings alone, and needs no root.
# usage: fetch_sources.sh FOLDER
set -euo pipefail

mkdir -p "$1"
cd "$1"

# Objects are compiled against the installed headers, so the sources must be of the same version.
mapfile -t wanted < <(
  dpkg-query -W -f '${source:Package}=${source:Version}\n' libfmt-dev libmeshoptimizer-dev libmimalloc-dev libxerces-c-dev
)
# Four functions of SLEEF are called, whose bits are the same in every version.
wanted+=(sleef/trixie)
if [[ $(cat fetched 2>/dev/null) == "${wanted[*]}" ]]; then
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
for name in "${wanted[@]%%[=/]*}"; do
  rm -rf "$name"
  # apt has already checked the files against the archive's signature.
  dpkg-source -q --no-check --no-copy --extract "$scratch/$name"_*.dsc "$name"
done
echo "${wanted[*]}" >fetched
