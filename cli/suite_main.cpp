// Writes the full suite at build time, so that `check` has it at once.
#include <cstdio>

#include "contest/test_files.hpp"
#include "games/generate/suite.hpp"

int main(int argc, char** argv) {
  try {
    if (argc != 2) throw std::runtime_error("usage: duckchess-make-suite FOLDER");
    const std::vector<duckchess::Game> games = duckchess::make_suite();
    duckchess::write_suite(argv[1], games);
    duckchess::replace_file(std::string(argv[1]) + ".size", std::to_string(games.size()));
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
  }
}
