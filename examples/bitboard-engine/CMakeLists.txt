# An outside project with an engine in Stockfish's style: bitboards, a position that cannot be copied, and threads.
cmake_minimum_required(VERSION 3.25)
project(heron LANGUAGES CXX)

find_package(duckchess 2.0 REQUIRED)
find_package(Threads REQUIRED)

add_library(heron STATIC bitboard.cpp evaluate.cpp movegen.cpp movepick.cpp perft.cpp position.cpp search.cpp)
target_compile_features(heron PUBLIC cxx_std_20)
target_link_libraries(heron PUBLIC Threads::Threads)

enable_testing()
duckchess_add_harness(heron-check ADAPTER adapter.cpp ENGINE heron)
