#include "diagnose/steady_errors.hpp"

#include <array>
#include <cstdlib>

namespace duckchess {
namespace {

/// Where one case was tried. Experiments repeat what has failed, so squares are counted, and not answers.
struct Tries {
  SquareSet right;
  SquareSet wrong;
};
using AllTries = std::map<StepCase, Tries>;

AllTries tries_in(const Evidence& evidence, SquareSet doubtful) {
  AllTries all;
  for (const Observation& seen : evidence.all()) {
    const Question move = seen.ply.move();
    const std::optional<StepCase> tried = step_case_of(move);
    const bool names_another_piece = tried && seen.said.valid() && seen.said.moved != move.piece();
    if (!tried || names_another_piece || doubtful.contains(move.from)) continue;
    Tries& squares = all[*tried];
    ((seen.wrong & bit_of(Field::validity)) != 0 ? squares.wrong : squares.right) |= move.from;
  }
  return all;
}

bool is_steady(const StepCase& tried, const Tries& squares) {
  const int right = squares.right.size();
  const int wrong = squares.wrong.size();
  // A piece that is refused its steps gets to few squares.
  if (tried.objections == 0) return wrong >= 2 && wrong >= contrast * right;
  // A step that it should not have may have legs, and is then often refused after all.
  return wrong >= 3 && 2 * wrong >= right;
}

/// Whether the step could be walked with that entry of a table of the eight directions.
bool leads_along(const StepCase& tried, Square direction) {
  const Square step = offset_coded(tried.step);
  const int rows_crossed = std::abs(step.x);
  const int columns_crossed = std::abs(step.y);
  const Square long_side(rows_crossed >= columns_crossed ? step.x : 0,
                         columns_crossed >= rows_crossed ? step.y : 0);
  return heading_of(step) == direction || heading_of(long_side) == direction;
}

/// The direction in which most kinds cannot move, if several cannot.
std::optional<Square> lost_direction(const AllTries& all) {
  constexpr std::array<Square, 8> directions{
      {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}};
  std::optional<Square> lost;
  std::size_t most_kinds = 2;
  for (const Square direction : directions) {
    std::set<Kind> kinds;
    for (const auto& [tried, squares] : all) {
      if (tried.objections == 0 && leads_along(tried, direction) && is_steady(tried, squares))
        kinds.insert(tried.kind);
    }
    if (kinds.size() <= most_kinds) continue;
    lost = direction;
    most_kinds = kinds.size();
  }
  return lost;
}

/// A wrong start may hold back some pieces of a kind, but hardly four, or both captains.
bool is_steady_for_its_kind(const StepCase& error, const AllTries& all) {
  const int fewest_squares = error.kind == Kind::captain ? 2 : 4;
  if (!is_steady(error, all.at(error))) return false;
  SquareSet wrong;
  for (const auto& [tried, squares] : all) {
    if (tried.kind == error.kind && is_steady(tried, squares)) wrong |= squares.wrong;
  }
  return wrong.size() >= fewest_squares;
}

/// Whether the other kinds seldom go wrong in the same way, and none does steadily.
bool is_alone(const StepCase& error, const AllTries& all) {
  int own_wrong = 0;
  int others_wrong = 0;
  int others_right = 0;
  for (const auto& [tried, squares] : all) {
    if (tried.objections != error.objections) continue;
    if (tried.kind == error.kind) {
      own_wrong += squares.wrong.size();
      continue;
    }
    if (is_steady_for_its_kind(tried, all)) return false;
    others_wrong += squares.wrong.size();
    others_right += squares.right.size();
  }
  if (error.objections == 0) return 2 * others_wrong < others_right;
  // Even a badly broken program refuses most of what it should, so that says nothing for the others.
  return contrast * others_wrong < own_wrong;
}

}  // namespace

std::optional<StepCase> step_case_of(const Question& move) {
  const Objections objections = objections_to(move);
  if (objections > objection::out_of_reach) return std::nullopt;
  const Kind kind = move.piece().kind();
  const bool slides = kind == Kind::car && objections != objection::out_of_reach;
  return StepCase{kind, objections, code_of(slides ? heading_of(move.step()) : move.step())};
}

std::map<Kind, std::set<StepCase>> steady_errors_of_lone_kinds(const Evidence& evidence, SquareSet doubtful) {
  AllTries all = tries_in(evidence, doubtful);
  // A wrong entry in a table of directions takes steps away from most kinds, and gives them others.
  if (const std::optional<Square> lost = lost_direction(all)) {
    std::erase_if(all, [&](const auto& each) {
      return leads_along(each.first, *lost) || each.first.objections == objection::out_of_reach;
    });
  }

  std::map<Kind, std::set<StepCase>> lone;
  for (const auto& [tried, squares] : all) {
    if (is_steady_for_its_kind(tried, all) && is_alone(tried, all)) lone[tried.kind].insert(tried);
  }
  return lone;
}

}  // namespace duckchess
