# Builds the binaries, the wheels and the site. A tag such as v0.2.0 also publishes them.
#
# Publishing needs Pages set to "GitHub Actions", with tags allowed in the environment `github-pages`,
# and this workflow as a trusted publisher on PyPI, in the environment `pypi`.

name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          - { name: linux-x86_64, runner: ubuntu-22.04 }
          - { name: linux-aarch64, runner: ubuntu-22.04-arm }
          - { name: macos-aarch64, runner: macos-latest }
          - { name: windows-x86_64, runner: windows-latest, suffix: .exe }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: |
          cargo build --release --locked --target-dir "$RUNNER_TEMP/binary"
          mkdir binaries
          cp "$RUNNER_TEMP/binary/release/plyad${{ matrix.suffix }}" "binaries/plyad-${{ matrix.name }}${{ matrix.suffix }}"
          python tests/clients/platform_check.py binaries/*
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --out wheels ${{ matrix.name == 'linux-x86_64' && '--sdist' || '' }}
          manylinux: auto
      - run: |
          pip install pytest wheels/*.whl
          pytest
      - uses: actions/upload-artifact@v4
        with:
          name: binaries-${{ matrix.name }}
          path: binaries
      - uses: actions/upload-artifact@v4
        with:
          name: wheels-${{ matrix.name }}
          path: wheels

  site:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: rustup target add wasm32-unknown-unknown && make site
      - uses: actions/upload-pages-artifact@v4
        with:
          path: target/site

  publish-binaries:
    if: github.ref_type == 'tag'
    needs: [build, site]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: binaries-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" plyad-* --repo "$GITHUB_REPOSITORY" --notes "See CHANGELOG.md."
        env:
          GH_TOKEN: ${{ github.token }}

  publish-wheels:
    if: github.ref_type == 'tag'
    needs: [build, site]
    runs-on: ubuntu-latest
    environment: pypi
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: wheels-*
          merge-multiple: true
          path: dist
      - uses: pypa/gh-action-pypi-publish@release/v1

  publish-site:
    if: github.ref_type == 'tag'
    needs: [build, site]
    runs-on: ubuntu-latest
    environment: github-pages
    permissions:
      id-token: write
      pages: write
    steps:
      - uses: actions/deploy-pages@v4
