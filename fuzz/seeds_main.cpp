// Turns saved games into each target's seed inputs, for fuzzing engines that run the targets themselves.
#include <cstdio>

#include "duckchess/text.hpp"
#include "saved_cases/cases.hpp"
#include "saved_cases/fuzz_corpus.hpp"

int main(int argc, char** argv) {
  using namespace duckchess;
  constexpr std::size_t longest_text = 100;  // In commands. A parser has no branch that takes more.
  try {
    if (argc != 3) throw std::runtime_error("usage: duckchess-make-seeds CASES FOLDER");
    plant_seeds(argv[1], argv[2]);
    for (const Game& game : load_games(argv[1])) {
      if (game.commands.size() > longest_text) continue;
      const std::string text = game.start ? to_fen(*game.start) : format_commands(game.commands);
      save_bytes(fs::path(argv[2]) / "text", "", text);
    }
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
  }
}
