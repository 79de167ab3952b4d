name: ClusterFuzzLite on a pull request

on:
  pull_request:

permissions:
  actions: read # The corpus is kept among the artifacts of earlier runs.
  contents: read

jobs:
  fuzz:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    env:
      # One sanitizer to a run, because its artifacts are named for the target alone.
      SANITIZER: address
    steps:
      - uses: actions/checkout@v5 # Without project.yaml in the workspace, it would take an older base image.
      - uses: google/clusterfuzzlite/actions/build_fuzzers@v1
        with:
          language: c++
          github-token: ${{ secrets.GITHUB_TOKEN }}
          sanitizer: ${{ env.SANITIZER }}
      - uses: google/clusterfuzzlite/actions/run_fuzzers@v1
        env:
          REPORT_TIMEOUTS: true # Otherwise a hang leaves the run green.
        with:
          report-unreproducible-crashes: true # What is under test remembers, so one input may not repeat a crash.
          github-token: ${{ secrets.GITHUB_TOKEN }}
          mode: code-change
          fuzz-seconds: 300
          sanitizer: ${{ env.SANITIZER }}
