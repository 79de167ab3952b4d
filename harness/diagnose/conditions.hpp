// Chooses the edit that best predicts a surprise, and measures how an edit fits.
#pragma once

#include <optional>

#include "condition_search.hpp"

namespace duckchess {

/// An edit, and how it fits the evidence.
struct FittedEdit {
  RuleEdit edit;
  std::size_t explained = 0;  ///< Surprises that it would predict.
  std::size_t contradicted = 0;

  /// Another mistake that is not known yet may spoil a few predictions of an edit that is right.
  /// A check that is imagined elsewhere on the board spoils more, as it stands in for the one that is missed.
  bool fits() const { return explained > (edit.effect == Effect::misses_check ? 4 : 10) * contradicted; }
};

FittedEdit fit(const RuleEdit& edit, const Evidence& evidence);

/// The edit that predicts this surprise, and as many others as it can with the fewest conditions.
std::optional<FittedEdit> best_edit_for(const Observation& surprise, const Evidence& evidence, Kinds kinds);

/// The questions of this observation that the edit answers differently from the rules.
std::vector<Question> questions_changed(const RuleEdit& edit, const Observation& observation);

}  // namespace duckchess
