#pragma once

#include "diagnose/edits.hpp"

namespace duckchess {

/// For an edit to the legs of one step, as offsets: the squares that it tests wrongly, and the legs that it
/// does not test.
struct LegChange {
  explicit LegChange(const RuleEdit& edit);

  /// For the step of a horse or a duck, the same squares by how far they lie along its long and its short
  /// side.
  std::optional<LegChange> along_the_move() const;
  bool operator==(const LegChange&) const = default;

  Square step;
  std::vector<Relative> tested;
  std::vector<Relative> legs;
};

}  // namespace duckchess
