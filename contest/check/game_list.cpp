#include "game_list.hpp"

#include <algorithm>
#include <numeric>

#include "games/generate/generator.hpp"
#include "games/generate/shapes.hpp"
#include "games/generate/sweep.hpp"
#include "saved_cases/cases.hpp"

namespace duckchess {
namespace {

/// Every length that the contest allows. The limits come first, then those at and beside a power of two or a
/// round number, and then the rest at random.
std::vector<std::size_t> lengths_by_promise(Rng rng) {
  const auto rank = [](std::size_t length) {
    const auto round = [](std::size_t n) { return std::has_single_bit(n) || n == 10 || n % 100 == 0; };
    if (length <= 2 || length >= contest_command_limit - 1) return 0;
    if (round(length)) return 1;
    return round(length - 1) || round(length + 1) ? 2 : 3;
  };
  std::vector<std::size_t> lengths(contest_command_limit + 1);
  std::iota(lengths.begin(), lengths.end(), 0);
  rng.shuffle(lengths);
  std::ranges::stable_sort(lengths, {}, rank);
  return lengths;
}

}  // namespace

GameList::GameList(const fs::path& data, std::uint64_t seed)
    : suite_(load_suite(data)),
      short_cases_(load_short_games(data / "corpus")),
      lengths_(lengths_by_promise(Rng(seed))),
      seed_(seed) {}

Game GameList::game(std::size_t number) const {
  if (number < suite_.size()) return suite_[number];
  if (number < required()) return short_cases_[number - suite_.size()];

  // Each round has five games of set lengths, two sweeps and one odd shape.
  constexpr std::size_t lengths = 5;
  constexpr std::size_t sweeps = 2;
  const std::size_t round = (number - required()) / (lengths + sweeps + 1);
  const std::size_t place = (number - required()) % (lengths + sweeps + 1);
  Rng rng(seed_, number - required());
  if (place < lengths) {
    const std::size_t nth = round * lengths + place;
    // Once every length has been tried most games are full, as starting a program costs more than a command.
    if (nth < lengths_.size() || rng.chance(20)) return game_of_length(rng, lengths_[nth % lengths_.size()]);
    return generate_game(rng, {});
  }
  if (place < lengths + sweeps) return sweep_game(round * sweeps + place - lengths, rng);
  Game game;
  extend_with_any_shape(game, rng, contest_command_limit);
  return game;
}

}  // namespace duckchess
