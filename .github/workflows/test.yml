name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 30
    steps:
      - name: Install git
        run: apt-get update -qq && apt-get install -y -qq git ca-certificates
      - uses: actions/checkout@v4
      - name: Lint, test with both compilers, and fuzz briefly
        run: |
          git config --global --add safe.directory "$PWD"
          .ci/run
      - name: Upload failing games
        if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: failures
          path: |
            build/ci-out
            build/*/cli/duckchess-out
            !build/ci-out/corpus
