#!/usr/bin/env bash
# Unpacks worldc, puts it on the PATH of later steps, and runs its check. action.yml sets the variables.
set -euo pipefail

if [[ $(uname -s) != Linux ]]; then
  echo "::error::worldc's action needs a Linux runner"
  exit 2
fi

archive=$WORLDC_ARCHIVE
if [[ -z $archive ]]; then
  # The action may be named by a commit or a branch, so its version is not that name.
  version=$(sed -n 's/^project(worldc VERSION \([0-9.]*\).*/\1/p' "$GITHUB_ACTION_PATH/../../../CMakeLists.txt")
  archive=$GITHUB_SERVER_URL/$WORLDC_REPOSITORY/releases/download/v$version/worldc-$version-linux-$(uname -m).tar.gz
fi

prefix=$(mktemp -d "$RUNNER_TEMP/worldc.XXXXXX")
if [[ $archive == *://* ]]; then
  if ! curl --fail --silent --show-error --location --retry 3 --output "$prefix/archive" "$archive"; then
    echo "::error::cannot download worldc from $archive; give its place in the input 'archive'"
    exit 2
  fi
  archive=$prefix/archive
fi
if ! tar --extract --gzip --strip-components 1 --directory "$prefix" <"$archive"; then
  echo "::error::cannot unpack worldc from the input 'archive'; if it is in Git LFS, check out with 'lfs: true'"
  exit 2
fi
echo "$prefix/bin" >>"$GITHUB_PATH"

mapfile -t paths < <(sed '/^\s*$/d' <<<"$WORLDC_PATHS")
read -ra options <<<"${WORLDC_OPTIONS//$'\n'/ }"
exec "$prefix/bin/worldc" check --format github "${options[@]}" -- "${paths[@]}"
