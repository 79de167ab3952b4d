#include "fuzz_corpus.hpp"

#include "cases.hpp"

namespace duckchess {

std::string name_of(FuzzTarget target) { return target == FuzzTarget::game ? "game" : "position"; }

void plant_seeds(const fs::path& saved_cases, const fs::path& corpus) {
  constexpr std::size_t longest_for_positions = 100;  // That target gains more from many short games.
  const auto plant = [&](FuzzTarget target, const Game& game) {
    save_bytes(corpus / name_of(target), "", encode_game(game, opening_of(target)));
  };
  for (const Game& game : load_games(saved_cases)) {
    if (!game.start) plant(FuzzTarget::game, game);
    if (game.commands.size() <= longest_for_positions) plant(FuzzTarget::position, game);
  }
}

}  // namespace duckchess
