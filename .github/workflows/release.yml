# Pushing a tag such as v1.2.3 makes a draft release, with an installer for each platform and
# Carrel Bridge for Zotero.
name: Release

on:
  push:
    tags: ["v*"]

permissions: {}

defaults:
  run:
    shell: bash

jobs:
  version:
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Check that the tag names this version
        run: grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml

  test:
    needs: version
    permissions:
      contents: read
    uses: ./.github/workflows/test.yml

  package:
    needs: version
    strategy:
      matrix:
        # A .deb runs where libc is at least as new as where it was built.
        os: [ubuntu-22.04, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - name: Install Rust
        run: rustup default "$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)"
      - run: scripts/package
      - name: Check that both programs start
        run: target/release/carrel journey && target/release/carrel-app --version
      - name: Add Carrel Bridge, which is the same on every platform
        if: runner.os == 'Linux'
        run: target/release/carrel addon --output "target/package/carrel-bridge-${GITHUB_REF_NAME#v}.xpi"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: target/package/*
          if-no-files-found: error

  # The only job that may write, and it runs none of the project's code.
  draft:
    needs: [test, package]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - run: sha256sum -- *.deb *.dmg *.msi *.xpi >SHA256SUMS
      - name: Make the draft
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes ./*
