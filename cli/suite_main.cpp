// Writes the full suite at build time, so that `check` has it at once.
#include <cstdio>

#include "generate/suite.hpp"
#include "subcommands/test_files.hpp"

int main(int argc, char** argv) {
  try {
    if (argc != 2) throw std::runtime_error("usage: duckchess-make-suite FOLDER");
    duckchess::write_suite(argv[1], duckchess::make_suite());
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
  }
}
