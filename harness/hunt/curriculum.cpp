#include "curriculum.hpp"

#include "cases/cases.hpp"
#include "duckchess/text.hpp"
#include "generate/generator.hpp"
#include "generate/sweep.hpp"

namespace duckchess {

std::vector<Game> short_games_of(const fs::path& data) {
  constexpr std::size_t longest = 100;
  std::vector<Game> games =
      fs::is_directory(data / "corpus") ? load_games(data / "corpus") : std::vector<Game>{};
  std::erase_if(games,
                [](const Game& game) { return game.commands.size() > longest || !contest_legal(game); });
  return games;
}

Curriculum::Curriculum(const fs::path& data, std::uint64_t seed)
    : prepared_(short_games_of(data)), seed_(seed) {
  if (!fs::is_directory(data / "suite"))
    throw InputError((data / "suite").string() + " is missing: build or install duckchess again");
  // A program that fails on everything is best shown on a game with something in it.
  std::erase_if(prepared_, [](const Game& game) { return game.commands.empty(); });
  short_cases_ = prepared_.size();
  for (const fs::path& path : files_below(data / "suite")) {
    if (path.extension() == ".in")
      prepared_.push_back({std::nullopt, parse_commands(read_file(path), path.string())});
  }
}

Game Curriculum::game(std::size_t number) const {
  if (number < prepared_.size()) return prepared_[number];
  const std::size_t generated = number - prepared_.size();
  Rng rng(seed_, generated);
  if (generated % 4 == 3) return sweep_game(generated / 4, rng);
  // Starting a program costs more than a command, so most games are full. Some bugs need another length.
  const std::size_t commands =
      rng.chance(80) ? contest_command_limit : 1 + rng.below(rng.chance(50) ? 128 : contest_command_limit);
  return generate_game(rng, {.commands = commands});
}

}  // namespace duckchess
