# Copy this file as it is. It works for any CMake project that calls duckchess_add_harness(). Set the repository variable
# DUCKCHESS_REPOSITORY to the git URL of duckchess, unless your project fetches it from a URL that it holds itself.
name: Fuzz

on:
  push:
  pull_request:
    types: [opened, synchronize, reopened, labeled]
  schedule:
    - cron: "17 2 * * *"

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
    env:
      FUZZ_SECONDS: ${{ github.event_name == 'schedule' && 3000 || 60 }}
      DUCKCHESS_REPOSITORY: ${{ vars.DUCKCHESS_REPOSITORY }}
      BASE: ${{ github.event.pull_request.base.sha }}
    steps:
      - name: Install
        run: |
          apt-get update -qq
          apt-get install -y -qq --no-install-recommends ca-certificates git cmake ninja-build g++ clang-19 libclang-rt-19-dev \
            llvm-19 libfmt-dev libcli11-dev nlohmann-json3-dev pkgconf libre2-dev libseccomp-dev libzip-dev libgtest-dev librapidcheck-dev
          git config --global --add safe.directory "$PWD"
      - uses: actions/checkout@v5
      - uses: actions/cache/restore@v5
        with:
          path: fuzz-corpus
          key: fuzz-corpus-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: fuzz-corpus-
      - name: Install duckchess
        run: |
          [[ -n $DUCKCHESS_REPOSITORY ]] || exit 0
          git clone --depth 1 "$DUCKCHESS_REPOSITORY" "$RUNNER_TEMP/duckchess"
          cd "$RUNNER_TEMP/duckchess"
          cmake --preset release -DBUILD_TESTING=OFF
          cmake --build --preset release
          cmake --install build/release --prefix "$RUNNER_TEMP/installed"
      - name: Build
        run: |
          cmake -S . -B build -G Ninja -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_COMPILER=clang++-19 \
            -DCMAKE_PREFIX_PATH="$RUNNER_TEMP/installed"
          cmake --build build
      # It fails for each new bug, and only lists those in the harness's KNOWN folders. For a pull request, its summary also
      # names each changed line that never ran.
      - name: Fuzz
        run: |
          changes=()
          if [[ -n $BASE ]]; then
            git fetch --depth 1 origin "$BASE"
            changes=(--diff "$BASE")
          fi
          status=0
          for harness in build/duckchess-harnesses/*; do
            name=$(basename "$harness")
            "$(cat "$harness")" fuzz --time "$FUZZ_SECONDS" --corpus "fuzz-corpus/$name" --out "failures/$name" \
              "${changes[@]}" --html "failures/$name.html" --summary "$GITHUB_STEP_SUMMARY" || status=$?
            "$(cat "$harness")" corpus prune "fuzz-corpus/$name" --time "$FUZZ_SECONDS"
          done
          exit "$status"
      # Label a pull request "no functional change", and each value that the adapter states must be as in its base.
      - name: Compare with the base
        if: contains(github.event.pull_request.labels.*.name, 'no functional change')
        run: |
          git worktree add --detach "$RUNNER_TEMP/base" "$BASE"
          cmake -S "$RUNNER_TEMP/base" -B "$RUNNER_TEMP/base/build" -G Ninja -DCMAKE_BUILD_TYPE=Release \
            -DCMAKE_CXX_COMPILER=clang++-19 -DCMAKE_PREFIX_PATH="$RUNNER_TEMP/installed"
          for harness in build/duckchess-harnesses/*; do
            name=$(basename "$harness")
            cmake --build "$RUNNER_TEMP/base/build" --target "$name"
            "$(cat "$harness")" fuzz --time "$FUZZ_SECONDS" --baseline "'$(cat "$RUNNER_TEMP/base/$harness")' serve" \
              --out "failures/$name" --summary "$GITHUB_STEP_SUMMARY"
          done
      - name: Replay the regressions, verify, and test the properties
        run: ctest --test-dir build --output-on-failure -j "$(nproc)"
      - name: Upload the failing cases
        if: failure()
        uses: actions/upload-artifact@v6
        with:
          name: failures
          path: |
            failures
            build/**/*-out
      - if: ${{ !cancelled() }}
        uses: actions/cache/save@v5
        with:
          path: fuzz-corpus
          key: fuzz-corpus-${{ github.run_id }}-${{ github.run_attempt }}
