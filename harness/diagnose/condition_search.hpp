// Finds the few conditions under which a program departs from the rules in one given way.
#pragma once

#include "evidence.hpp"

namespace duckchess {

/// What an observation says about the edits with one effect: that one applies here, or that none does.
enum class Says : std::uint8_t { nothing, yes, no };

Says says(const RuleEdit& edit, const Observation& seen);

/// Calls visit() on each question that an edit with this effect could be about, until it returns true.
template <class Visit>
bool any_question(const RuleEdit& edit, const Ply& ply, const Prediction& prediction, Visit visit) {
  if (edit.effect == Effect::imagines_check) return ply.any_near_check(edit.waived, visit);
  if (edit.effect != Effect::misses_check) return visit(ply.move());
  for (const Square attacker : prediction.attackers) {
    if (visit(ply.check_by(attacker))) return true;
  }
  return false;
}

/// Higher for a better edit. One wrong prediction outweighs several right ones.
constexpr double score_of(double explained, double contradicted, double cost) {
  return 4 * explained - 14 * contradicted - cost;
}

/// Whether an edit may be about other kinds of piece than the one behind the surprise.
enum class Kinds : std::uint8_t { any, one };

/// `blank`, with the best set of the conditions that hold for `seed`.
RuleEdit with_best_conditions(const RuleEdit& blank, const Question& seed, const Evidence& evidence,
                              Kinds kinds);

}  // namespace duckchess
