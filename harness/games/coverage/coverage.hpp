#pragma once

#include <bitset>
#include <span>
#include <vector>

#include "duckchess/game.hpp"
#include "features.hpp"

namespace duckchess {

/// Which of the reachable features some games have shown.
class Coverage {
 public:
  Coverage();

  void add(std::span<const FeatureId> features);
  void add(const Game& game);

  /// Whether the feature is reachable and has not been shown.
  bool lacks(FeatureId id) const { return lacking_[id]; }
  std::vector<FeatureId> missing() const;
  std::size_t covered() const { return covered_; }
  bool complete() const;

  struct FamilyCount {
    Family family;
    std::size_t reachable = 0;
    std::vector<FeatureId> missing{};
  };
  std::vector<FamilyCount> by_family() const;

 private:
  std::bitset<feature_id_limit> lacking_;
  std::size_t covered_ = 0;
};

}  // namespace duckchess
