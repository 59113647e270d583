#!/usr/bin/env bash
# Unpacks Debian's arm64 packages, and all that they need, into a folder. Nothing is installed, and
# the machine's own package lists are left alone.
# usage: arm64_sysroot.sh FOLDER PACKAGE...
set -euo pipefail

sysroot=$(realpath -m "$1")
packages=("${@:2}")
if [[ -f $sysroot/packages && $(<"$sysroot/packages") == "${packages[*]}" ]]; then
  exit
fi

state=$(mktemp -d)
trap 'rm -rf "$state"' EXIT
mkdir -p "$sysroot" "$state/lists/partial" "$state/archives/partial"
touch "$state/status"
apt=(
  apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Debug::NoLocking=1
  -o APT::Sandbox::User="$(id -un)" -o Dir::Cache="$state" -o Dir::State="$state"
  -o Dir::State::status="$state/status"
)
"${apt[@]}" update
"${apt[@]}" install --download-only --no-install-recommends "${packages[@]}" >/dev/null
for package in "$state"/archives/*.deb; do
  dpkg-deb --extract "$package" "$sysroot"
done

# A link to an absolute path would lead to this machine's own files.
find "$sysroot" -type l -lname '/*' -print0 | while IFS= read -r -d '' link; do
  ln -sfnr "$sysroot$(readlink "$link")" "$link"
done
echo "${packages[*]}" >"$sysroot/packages"
