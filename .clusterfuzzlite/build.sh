#!/usr/bin/env bash
# Builds the fuzz targets and their seeds into $OUT, with $CXX, $CXXFLAGS and $LIB_FUZZING_ENGINE.
# Run it from the top of the source tree.
set -euo pipefail

build=${WORK:-$PWD/build}/fuzzing-engine
rm -rf "$build"
cmake -S . -B "$build" -G Ninja -DCMAKE_BUILD_TYPE=None -DBUILD_TESTING=OFF \
  -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 \
  -DCMAKE_CXX_COMPILER="$CXX" -DCMAKE_CXX_FLAGS="${CXXFLAGS-}" -DDUCKCHESS_FUZZING_ENGINE="$LIB_FUZZING_ENGINE"
cmake --build "$build" -j "$(nproc)" --target duckchess-fuzz-{game,position,text} duckchess-make-seeds

mkdir -p "$OUT"
out=$(cd "$OUT" && pwd)
"$build/fuzz/duckchess-make-seeds" corpus "$build/seeds"
for target in game position text; do
  cp "$build/fuzz/duckchess-fuzz-$target" "$out"
  zip -q -j -FS "$out/duckchess-fuzz-${target}_seed_corpus.zip" "$build/seeds/$target"/*
  printf '[libfuzzer]\nmax_len = 2400\nentropic = 0\n' >"$out/duckchess-fuzz-$target.options"
done
