name: Release

# A tag makes a draft release, for a maintainer to publish. A manual run only builds and tests.
on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends bzip2 ca-certificates curl git
      - uses: actions/checkout@v4
      - run: git config --system --add safe.directory '*'
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: ./dev release
      - name: Gather the packages
        run: |
          mkdir dist
          cp build/worldc-*.tar.gz build/worldc-*.whl build/worldc_*.deb build/conda-channel/linux-*/worldc-*.conda dist
          cd dist
          sums=$(sha256sum -- *)
          echo "$sums" >SHA256SUMS
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: dist

  try-action:
    needs: build
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: packages
          path: dist
      - id: find
        run: echo "archive=$(echo dist/*.tar.gz)" >>"$GITHUB_OUTPUT"
      - uses: ./.github/actions/check
        with:
          archive: ${{ steps.find.outputs.archive }}
          paths: samples/valley
      - name: Require the tag to be the program's version
        if: github.ref_type == 'tag'
        run: test "$(worldc --version)" = "worldc ${GITHUB_REF_NAME#v}"

  draft:
    if: github.ref_type == 'tag'
    needs: try-action
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: packages
          path: dist
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes dist/*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
