# Publishes a release for each tag such as v0.2.0. Run by hand, it only packs one, to be tried first.
name: Release

on:
  push:
    tags: ["v[0-9]*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  program:
    strategy:
      matrix:
        include:
          # An older Ubuntu, so that the program runs with an older glibc.
          - { runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-latest, target: aarch64-apple-darwin }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: windows-latest, target: x86_64-pc-windows-msvc, suffix: .exe }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
      PROGRAM: target/${{ matrix.target }}/release/faultline${{ matrix.suffix }}
      # Windows then needs no Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal --no-self-update --target "$TARGET"
      - run: cargo +stable build --release --locked --target "$TARGET"
      - name: Run both labs
        run: |
          mkdir built
          cp "$PROGRAM" built/program
          for example in figure-2 mending labels sanctions; do
            "$PROGRAM" run "static/examples/$example.json"
          done > built/rows.csv
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: built

  pack:
    needs: program
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: target/programs
      - name: Check that every platform gives the same numbers
        run: diff --from-file target/programs/*/rows.csv
      - uses: mamba-org/setup-micromamba@v2
      - run: ./dev build
      - name: Pack
        run: |
          tag=$GITHUB_REF_NAME
          [ "$GITHUB_REF_TYPE" = tag ] || tag=v$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
          programs=()
          for folder in target/programs/*; do programs+=("$(basename "$folder")=$folder/program"); done
          ./dev package "$tag" target/release-files "${programs[@]}"
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: target/release-files

  publish:
    if: github.event_name == 'push'
    needs: pack
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: release
          path: release
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          SOURCE: ${{ github.server_url }}/${{ github.repository }}/blob/${{ github.ref_name }}
        run: |
          gh release create "$GITHUB_REF_NAME" release/* --verify-tag --title "Faultline ${GITHUB_REF_NAME#v}" \
            --notes "See [which file to take]($SOURCE/docs/installing.md) and [what has changed]($SOURCE/CHANGELOG.md)."
