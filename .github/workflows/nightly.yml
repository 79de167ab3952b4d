name: Nightly

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  fuzz:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        seed: [1, 2, 3, 4]
    steps:
      - name: Install git
        run: |
          apt-get update -qq && apt-get install -y -qq git ca-certificates
          git config --global --add safe.directory "$PWD"
      - uses: actions/checkout@v5
      - uses: actions/cache/restore@v5
        with:
          path: fuzz-corpus
          key: corpus-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: corpus-
      - name: Fuzz
        env:
          SEED: ${{ github.run_number }}${{ matrix.seed }}
        run: >-
          scripts/run fuzz --time 3600 --seed "$SEED" --corpus fuzz-corpus
          --junit duckchess-out/fuzz.xml --html duckchess-out/fuzz.html --summary "$GITHUB_STEP_SUMMARY"
      - name: Fuzz the parsers
        run: build/release/libexec/duckchess/duckchess-fuzz-text -max_total_time=300 -artifact_prefix=duckchess-out/
      - name: Upload failing games
        if: failure()
        uses: actions/upload-artifact@v6
        with:
          name: failures-${{ matrix.seed }}
          path: duckchess-out
      - name: Upload the corpus
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v6
        with:
          name: corpus-${{ matrix.seed }}
          path: fuzz-corpus
          retention-days: 1

  corpus:
    needs: fuzz
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 90
    steps:
      - name: Install git
        run: |
          apt-get update -qq && apt-get install -y -qq git ca-certificates
          git config --global --add safe.directory "$PWD"
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v7
        with:
          pattern: corpus-*
          path: runs
          merge-multiple: true # Inputs are named by their hashes, and a lone artifact would get no folder of its own.
      - name: Merge and prune
        run: |
          scripts/run corpus merge fuzz-corpus runs
          scripts/run corpus prune fuzz-corpus
      - uses: actions/cache/save@v5
        with:
          path: fuzz-corpus
          key: corpus-${{ github.run_id }}-${{ github.run_attempt }}

  long:
    runs-on: ubuntu-latest
    container:
      image: debian:12
      options: --privileged # One test makes a bare Debian 13 in a folder, and mounts /proc in it.
    timeout-minutes: 180
    steps:
      - name: Install git
        run: |
          apt-get update -qq && apt-get install -y -qq git ca-certificates
          git config --global --add safe.directory "$PWD"
      - uses: actions/checkout@v5
      - name: Install micromamba, which fetches newer versions of CMake
        run: |
          apt-get install -y -qq curl bzip2
          curl -fsSL https://micro.mamba.pm/api/micromamba/linux-64/latest | tar -xj -C /usr/local bin/micromamba
      - name: Run the long tests, with a new seed for the properties
        env:
          DUCKCHESS_PROPERTY_SEED: ${{ github.run_number }}
        run: scripts/test --long
      - name: Run all the tests under g++
        run: scripts/test --gcc
