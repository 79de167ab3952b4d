#pragma once

#include <unordered_map>

#include "games/rules/material.hpp"
#include "under_test/under_test.hpp"

namespace duckchess {

/// Looks for two positions with one hash, among more than one script can hold. They are always the same ones.
class HashCensus {
 public:
  HashCensus(const UnderTest::Facts& facts, Material material);

  /// Any thread may call it.
  Script script(std::size_t number) const;
  void hear(std::size_t number, const Script& script, const Run& run);

  std::size_t positions() const { return positions_; }
  bool finished() const { return positions_ >= wanted_ || has_clashed_; }
  /// It gives the first clash once.
  std::optional<SeenFailure> take_clash() { return std::exchange(clash_, std::nullopt); }

 private:
  struct Entry {
    std::uint64_t fingerprint;  // Of the position.
    std::uint32_t script;
    std::uint32_t game;
  };

  std::vector<std::string> names_;
  Material material_;
  std::size_t wanted_;
  std::size_t positions_ = 0;
  std::vector<std::unordered_map<Hash, Entry>> seen_;  // By implementation.
  bool has_clashed_ = false;
  std::optional<SeenFailure> clash_;
};

}  // namespace duckchess
