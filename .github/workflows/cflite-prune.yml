name: ClusterFuzzLite pruning

on:
  schedule:
    - cron: "43 6 * * 0"
  workflow_dispatch:

permissions:
  actions: read # The corpus is kept among the artifacts of earlier runs.
  contents: read

jobs:
  prune:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5 # Without project.yaml in the workspace, it would take an older base image.
      - uses: google/clusterfuzzlite/actions/build_fuzzers@v1
        with:
          language: c++
          github-token: ${{ secrets.GITHUB_TOKEN }}
      - uses: google/clusterfuzzlite/actions/run_fuzzers@v1
        with:
          github-token: ${{ secrets.GITHUB_TOKEN }}
          mode: prune
          fuzz-seconds: 600
