#include "diagnose/fitting_legs.hpp"

#include <cstdlib>
#include <utility>

#include "games/plan/planner.hpp"

namespace duckchess {
namespace {

/// Where a piece took a step, and where it did not though nothing else forbade it.
struct StepTries {
  std::vector<Question> taken;
  std::vector<Question> refused;
};

StepTries tries_of_step(const RuleEdit& edit, Square step, const Evidence& evidence) {
  const Kind kind = edit.kind().value();
  StepTries tries;
  const auto add = [&](const Question& question, bool taken) {
    if (question.step() == step && objections_to(question) < objection::own_piece &&
        edit.applies_to(question))
      (taken ? tries.taken : tries.refused).push_back(question);
  };
  for (const Observation& seen : evidence.all()) {
    if (edit.of_moves) add(seen.ply.move(), seen.said.valid());
    if (edit.of_moves || !seen.shows_check()) continue;
    for (const Square captain : seen.ply.after->captains) {
      const Square from(captain.x - step.x, captain.y - step.y);
      const bool alone =
          from.on_board() && seen.ply.after->board[from].is(kind) &&
          (!seen.said.check || (seen.predicted == 0 && (attackers_in(*seen.ply.after) - from).empty()));
      if (alone) add({seen.ply.after, from, captain, true}, seen.said.check);
    }
  }
  return tries;
}

/// The squares that were empty whenever the step was taken, the likeliest to be tested first. With
/// `mixed_up`, they are its real legs, and squares with x and y confused.
std::vector<Relative> always_empty(const RuleEdit& edit, const Question& seed, const StepTries& tries,
                                   bool mixed_up) {
  constexpr int near = 3;
  const Square step = seed.step();
  const SquareSet legs = footprint(seed.state->board, {seed.from, seed.to}) - seed.from - seed.to;
  const auto is_leg = [&](Relative where) {
    return !where.is_mixed_up() && seed.beside(where).on_board() && legs.contains(seed.beside(where));
  };
  const std::size_t strays =
      seed.about_check ? tries.taken.size() / 5 : 0;  // Now and then a check is another mistake's.
  std::vector<Relative> empty;
  for (int x = std::min(-near, step.x - 1); x <= std::max(near, step.x + 1); ++x) {
    for (int y = std::min(-near, step.y - 1); y <= std::max(near, step.y + 1); ++y) {
      for (const Relative where :
           {Relative{{x, y}}, {{x, y}, true}, {{x, y}, false, true}, {{x, y}, true, true}}) {
        const auto is_occupied = [&](const Question& each) {
          return each.is_occupied(where, edit.edge_blocks);
        };
        if ((where.is_mixed_up() == mixed_up || is_leg(where)) &&
            std::cmp_less_equal(std::ranges::count_if(tries.taken, is_occupied), strays))
          empty.push_back(where);
      }
    }
  }
  std::ranges::stable_sort(empty, {}, [&](Relative where) {
    return is_leg(where) ? -1 : std::abs(2 * where.offset.x - step.x) + std::abs(2 * where.offset.y - step.y);
  });
  return empty;
}

/// Gives the edit the fewest of these squares whose being occupied stops its step, if there are such. No
/// piece has more than two legs.
bool fit_tested_squares(RuleEdit& edit, const std::vector<Relative>& empty, const StepTries& tries) {
  const auto stop_the_rest = [&](const std::vector<Relative>& tested) {
    edit.tested = tested;
    return std::ranges::all_of(tries.refused, [&](const Question& each) {
      return std::ranges::any_of(tested,
                                 [&](Relative where) { return each.is_occupied(where, edit.edge_blocks); });
    });
  };
  if (stop_the_rest({}) || std::ranges::any_of(empty, [&](Relative one) { return stop_the_rest({one}); }))
    return true;
  for (std::size_t second = 1; second < empty.size(); ++second) {
    for (std::size_t first = 0; first < second && !empty[first].is_mixed_up(); ++first) {
      if (stop_the_rest({empty[first], empty[second]})) return true;
    }
  }
  return false;
}

/// The edit, with squares to test that fit the tries. A square off the board may count as empty or as a
/// block.
std::optional<RuleEdit> with_its_legs(RuleEdit edit, const Question& seed, const StepTries& tries,
                                      bool mixed_up) {
  if (tries.taken.empty()) return std::nullopt;
  for (const bool edge_blocks : {false, true}) {
    edit.edge_blocks = edge_blocks;
    if (fit_tested_squares(edit, always_empty(edit, seed, tries, mixed_up), tries)) return edit;
  }
  return std::nullopt;
}

/// For a step that the rules have too: other legs, or legs with their coordinates mixed up, or a second way
/// to go beside the right one.
std::optional<RuleEdit> real_step_as_taken(RuleEdit edit, const Question& seed, StepTries tries) {
  for (const bool mixed_up : {false, true}) {
    if (std::optional<RuleEdit> fitted = with_its_legs(edit, seed, tries, mixed_up)) return fitted;
  }
  const auto is_allowed = [](const Question& each) { return objections_to(each) == 0; };
  if (std::ranges::any_of(tries.refused, is_allowed)) return std::nullopt;
  std::erase_if(tries.taken, is_allowed);
  edit.second_way = true;
  return with_its_legs(edit, seed, tries, false);
}

}  // namespace

std::optional<RuleEdit> step_as_taken(const Question& seed, const Evidence& evidence) {
  const Route* const route = seed.state->board.route({seed.from, seed.to});
  const bool is_real = route != nullptr;
  const bool has_no_legs_to_mistake = is_real && (route->kind == Kind::car || route->legs.empty());
  if (objections_to(seed) >= objection::own_piece || has_no_legs_to_mistake) return std::nullopt;

  for (const bool one_side : {false, true}) {
    RuleEdit edit{RuleEdit::Effect::overlooks, !seed.about_check, seed.about_check,
                  is_real ? objection::blocked : objection::out_of_reach};
    for (const std::size_t each : {fact::kind, fact::side, fact::step}) {
      if (each != fact::side || one_side) edit.conditions.push_back({each, facts()[each].value(seed)});
    }
    const StepTries tries = tries_of_step(edit, seed.step(), evidence);
    std::optional<RuleEdit> fitted =
        is_real ? real_step_as_taken(edit, seed, tries) : with_its_legs(edit, seed, tries, false);
    if (fitted) return fitted;
  }
  return std::nullopt;
}

}  // namespace duckchess
