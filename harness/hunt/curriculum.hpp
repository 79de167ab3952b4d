#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "duckchess/game.hpp"
#include "system/files.hpp"

namespace duckchess {

/// The endless list of contest-legal games that `check` plays: the corpus's short cases, the complete suite,
/// and then generated games and sweeps. A game depends on the seed and its own number alone.
class Curriculum {
 public:
  /// `data` holds the folders corpus and suite. Throws InputError if it does not.
  Curriculum(const fs::path& data, std::uint64_t seed);

  Game game(std::size_t number) const;
  std::span<const Game> short_cases() const { return std::span(prepared_).first(short_cases_); }

 private:
  std::vector<Game> prepared_;
  std::size_t short_cases_ = 0;
  std::uint64_t seed_;
};

/// The corpus's games that are short enough to read, shortest first. Empty if there is no corpus.
std::vector<Game> short_games_of(const fs::path& data);

}  // namespace duckchess
