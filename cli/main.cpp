#include "cli/start.hpp"

int main(int argc, char** argv) {
  const char* const commit =
#include "duckchess-commit.inc"
      ;
  return duckchess::cli::start(
      {argv, static_cast<std::size_t>(argc)},
      {"duckchess", argv[0], DUCKCHESS_PARTS, DUCKCHESS_DATA, DUCKCHESS_VERSION, commit});
}
