// Turns saved games into each target's seed inputs, for fuzzing engines that run the targets themselves.
#include <cstdio>

#include "fuzzing/campaign.hpp"

int main(int argc, char** argv) {
  try {
    if (argc != 3) throw std::runtime_error("usage: duckchess-make-seeds CASES FOLDER");
    duckchess::plant_seeds(argv[1], argv[2], true);
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
  }
}
