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
    timeout-minutes: 40
    steps:
      - name: Install git
        run: apt-get update -qq && apt-get install -y -qq git ca-certificates
      - uses: actions/checkout@v5
      - name: Install micromamba, which fetches actionlint
        run: |
          apt-get install -y -qq curl bzip2
          curl -fsSL https://micro.mamba.pm/api/micromamba/linux-64/latest | tar -xj -C /usr/local bin/micromamba
      - name: Fuzz briefly, lint, test and prove
        run: |
          git config --global --add safe.directory "$PWD"
          .ci/run
      - name: Upload failing games, logs and reproducers
        if: failure()
        uses: actions/upload-artifact@v6
        with:
          name: failures
          path: |
            build/ci-out
            build/*/cli/duckchess-out
            build/*/cli/crash-*
            build/*/cli/leak-*
            build/*/cli/timeout-*
            build/*/cli/oom-*
            !build/ci-out/corpus
