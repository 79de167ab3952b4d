#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "duckchess/game.hpp"
#include "support/system/files.hpp"

namespace duckchess {

/// The endless list of contest-legal games that `check` plays. A pass needs the suite, broadest game first,
/// and the corpus's short cases. Then come games of every length, sweeps, odd shapes and random games.
/// A game depends on the seed and its own number alone.
class GameList {
 public:
  /// `data` holds the folders corpus and suite. Throws InputError if it does not.
  GameList(const fs::path& data, std::uint64_t seed);

  Game game(std::size_t number) const;
  std::size_t required() const { return suite_.size() + short_cases_.size(); }
  std::span<const Game> suite() const { return suite_; }

 private:
  std::vector<Game> suite_;
  std::vector<Game> short_cases_;
  std::vector<std::size_t> lengths_;
  std::uint64_t seed_;
};

}  // namespace duckchess
