#include "facts.hpp"

#include <algorithm>
#include <cstdlib>
#include <set>

namespace duckchess {
namespace {

using Compare = Condition::Compare;

int sign_of(int number) { return std::clamp(number, -1, 1); }
Square offset_of(const Question& question) {
  return {question.to.x - question.from.x, question.to.y - question.from.y};
}
Square shape_of(Square offset) { return {std::abs(offset.x), std::abs(offset.y)}; }
SquareSet blockers_of(const Question& question, Kind kind) {
  const Route* const route = geometry().route(kind, question.from, question.to);
  return route != nullptr ? question.situation->board.blockers(*route) : SquareSet{};
}

int blocker_fact(Fact fact, const Question& question) {
  const Board& board = question.situation->board;
  const Piece piece = question.piece();
  const SquareSet blockers = blockers_of(question, piece.kind());
  if (blockers.empty()) return fact == Fact::blocker_kind ? -1 : 0;
  const std::span<const Leg> legs =
      geometry().legs(*geometry().route(piece.kind(), question.from, question.to));
  switch (fact) {
    case Fact::blocked_before_last:
      return static_cast<int>(blockers != legs.back().square);
    case Fact::blocked_after_first:
      return static_cast<int>(blockers != legs.front().square);
    case Fact::blocked_by_enemy:
      return static_cast<int>(!(blockers - board.pieces(piece.side())).empty());
    case Fact::blocked_by_friend:
      return static_cast<int>(!(blockers & board.pieces(piece.side())).empty());
    default:
      return blockers.single() ? index(board[blockers.first()].kind()) : -1;
  }
}

bool exposes_captain(const Question& question) {
  const Board& board = question.situation->board;
  if (question.about_check || !board.allows({question.from, question.to})) return false;
  const Board after = board.after({question.from, question.to});
  return !after.over() && after.attacks(after.to_move(), after.captain(board.to_move()));
}

// NOLINTNEXTLINE(readability-function-cognitive-complexity,readability-function-size): it is a table.
int value_of(const Condition& condition, const Question& question) {
  const Situation& now = *question.situation;
  const Piece piece = question.piece();
  const Square offset = offset_of(question);
  const auto flag = [](bool set) { return set ? 1 : 0; };
  switch (condition.fact) {
    case Fact::kind:
      return index(piece.kind());
    case Fact::side:
      return index(piece.side());
    case Fact::offset:
      return flag(offset == condition.at);
    case Fact::shape:
      return flag(shape_of(offset) == condition.at);
    case Fact::heading:
      return flag(heading_of(offset) == condition.at);
    case Fact::row_sign:
      return sign_of(offset.x);
    case Fact::column_sign:
      return sign_of(offset.y);
    case Fact::rows_gone:
      return std::abs(offset.x);
    case Fact::columns_gone:
      return std::abs(offset.y);
    case Fact::distance:
      return std::max(std::abs(offset.x), std::abs(offset.y));
    case Fact::forwards:
      return sign_of(piece.is(Side::red) ? offset.x : -offset.x);
    case Fact::wraps: {
      const Route* const route = geometry().route(piece.kind(), question.from, question.to,
                                                  near_flaws.at(1 + condition.at.y - columns));
      return flag(route != nullptr);
    }
    case Fact::from_row:
      return question.from.x;
    case Fact::from_column:
      return question.from.y;
    case Fact::to_row:
      return question.to.x;
    case Fact::to_column:
      return question.to.y;
    case Fact::to_rank:
      return piece.is(Side::red) ? question.to.x : rows - 1 - question.to.x;
    case Fact::target_occupied:
      return flag(static_cast<bool>(now.board[question.to]));
    case Fact::target_kind:
      return now.board[question.to] ? index(now.board[question.to].kind()) : -1;
    case Fact::occupied:
    case Fact::occupied_ahead: {
      const Square square = square_asked(condition, question);
      return flag(square.on_board() && now.board[square]);
    }
    case Fact::line_clear:
      return flag(geometry().route(Kind::car, question.from, question.to) != nullptr &&
                  blockers_of(question, Kind::car).empty());
    case Fact::exposes_captain:
      return flag(exposes_captain(question));
    case Fact::attackers:
      return question.about_check ? attackers_in(now).size() : 0;
    case Fact::piece_just_moved:
      return flag(question.from == now.last_target);
    case Fact::side_just_moved:
      return flag(!piece.is(now.board.to_move()));
    case Fact::just_captured:
      return flag(now.last_move_captured);
    case Fact::check_stood:
      return flag(question.about_check ? now.check_before : now.check);
    case Fact::after_invalid:
      return flag(now.after_invalid);
    case Fact::target_was_left:
      return flag(now.left.contains(question.to));
    case Fact::target_captain_moved:
      return flag(question.about_check && now.touched.contains(question.to));
    case Fact::invalid_commands:
      return now.commands - now.moves;
    case Fact::command_number:
      return now.commands + flag(!question.about_check);
    case Fact::commands_left:
      return now.commands_left - flag(!question.about_check);
    case Fact::moves_made:
      return now.moves;
    case Fact::captures:
      return now.losses[0] + now.losses[1];
    case Fact::red_losses:
      return now.losses[index(Side::red)];
    case Fact::blue_losses:
      return now.losses[index(Side::blue)];
    default:
      return blocker_fact(condition.fact, question);
  }
}

bool has_order(Fact fact) {
  return (fact >= Fact::rows_gone && fact <= Fact::distance) || is_about_place(fact) ||
         fact == Fact::attackers || fact >= Fact::invalid_commands;
}

/// Every value of `at` with which the fact is worth asking of this question.
std::vector<Square> parameters(Fact fact, const Question& question) {
  constexpr int furthest_leg = 3;
  const Square offset = offset_of(question);
  switch (fact) {
    case Fact::offset:
      return {offset};
    case Fact::shape:
      return {shape_of(offset)};
    case Fact::heading:
      return {heading_of(offset)};
    case Fact::wraps:
      return {{0, columns}, {0, columns + 1}, {0, columns + 2}};
    case Fact::occupied:
    case Fact::occupied_ahead:
      break;
    default:
      return {{}};
  }
  std::vector<Square> near;
  for (int x = -furthest_leg; x <= furthest_leg; ++x) {
    for (int y = -furthest_leg; y <= furthest_leg; ++y) {
      if (x != 0 || y != 0) near.emplace_back(x, y);
    }
  }
  return near;
}

bool is_telling(const Condition& exact, const Question& question) {
  const Fact fact = exact.fact;
  if (fact >= Fact::blocked_before_last && fact <= Fact::blocker_kind &&
      blockers_of(question, question.piece().kind()).empty())
    return false;
  if (fact == Fact::blocker_kind || fact == Fact::target_kind) return exact.value >= 0;
  if (fact == Fact::wraps || fact == Fact::target_was_left || fact == Fact::exposes_captain)
    return exact.value == 1;
  return fact < Fact::invalid_commands || fact > Fact::moves_made;  // Any failure comes at some such count.
}

/// The lowest and the highest few values that the others have on either side of the seed's.
void add_thresholds(const Condition& exact, std::span<const Question> others,
                    std::vector<Condition>& conditions) {
  constexpr std::size_t most = 6;
  std::set<int> values{exact.value};
  for (const Question& other : others) values.insert(value_of(exact, other));
  std::size_t rank = 0;
  for (const int value : values) {
    if (value == exact.value || (value < exact.value && rank < most))
      conditions.push_back({exact.fact, value, Compare::at_least});
    const bool only_grows = exact.fact >= Fact::invalid_commands && exact.fact != Fact::commands_left;
    if (!only_grows && value >= exact.value && (value == exact.value || rank + most >= values.size()))
      conditions.push_back({exact.fact, value, Compare::at_most});
    ++rank;
  }
}

}  // namespace

Square square_asked(const Condition& condition, const Question& question) {
  const bool turned = condition.fact == Fact::occupied_ahead;
  return {question.from.x + (turned && question.to.x < question.from.x ? -condition.at.x : condition.at.x),
          question.from.y + (turned && question.to.y < question.from.y ? -condition.at.y : condition.at.y)};
}

SquareSet attackers_in(const Situation& now) {
  return now.board.attackers(Side::red, now.captains[index(Side::blue)]) |
         now.board.attackers(Side::blue, now.captains[index(Side::red)]);
}

Square heading_of(Square offset) { return {sign_of(offset.x), sign_of(offset.y)}; }

Objections objections_to(const Question& question) {
  const Board& board = question.situation->board;
  if (!question.from.on_board() || !question.to.on_board() || !question.piece()) return objection::no_piece;
  const Piece piece = question.piece();
  Objections all = question.situation->over ? objection::game_over : 0;
  if (!question.about_check && !piece.is(board.to_move())) all |= objection::wrong_side;
  if (question.from == question.to) return all | objection::no_movement;
  const bool own = question.about_check
                       ? question.to != question.situation->captains[index(opponent(piece.side()))]
                       : board[question.to].is(piece.side());
  if (own) all |= objection::own_piece;
  const Route* const route = geometry().route(piece.kind(), question.from, question.to);
  if (route == nullptr) return all | objection::out_of_reach;
  return board.blockers(*route).empty() ? all : all | objection::blocked;
}

bool holds(const Condition& condition, const Question& question) {
  const int value = value_of(condition, question);
  switch (condition.compare) {
    case Compare::is:
      return value == condition.value;
    case Compare::is_not:
      return value != condition.value;
    case Compare::at_least:
      return value >= condition.value;
    default:
      return value <= condition.value;
  }
}

bool all_hold(std::span<const Condition> conditions, const Question& question) {
  return std::ranges::all_of(conditions,
                             [&](const Condition& condition) { return holds(condition, question); });
}

std::vector<Condition> conditions_for(const Question& seed, std::span<const Question> others) {
  std::vector<Condition> conditions;
  for (int number = 0; number <= static_cast<int>(Fact::blue_losses); ++number) {
    const auto fact = static_cast<Fact>(number);
    for (const Square at : parameters(fact, seed)) {
      Condition exact{fact, 0, Compare::is, at};
      exact.value = value_of(exact, seed);
      if (is_telling(exact, seed)) conditions.push_back(exact);
      if (has_order(fact)) add_thresholds(exact, others, conditions);
    }
  }
  for (const Kind other : all_kinds) {
    if (!seed.piece().is(other)) conditions.push_back({Fact::kind, index(other), Compare::is_not});
  }
  for (const Fact fact : {Fact::rows_gone, Fact::columns_gone}) {
    for (int other = 0; other <= 3; ++other) {
      if (other != value_of({fact}, seed)) conditions.push_back({fact, other, Compare::is_not});
    }
  }
  return conditions;
}

double cost_of(const Condition& condition) {
  const Fact fact = condition.fact;
  const double inexact = condition.compare == Compare::is ? 0 : 0.3;
  if (condition.compare == Compare::is_not) return 3.5;
  if (fact == Fact::kind) return 0.5;
  if (fact <= Fact::heading && fact != Fact::side) return fact == Fact::offset ? 1 : 1.2;
  if (fact == Fact::blocked_before_last || fact == Fact::blocked_after_first || fact == Fact::wraps)
    return 1.1;
  if (fact == Fact::occupied || fact == Fact::occupied_ahead) {
    // A misplaced leg is usually near the piece.
    return 2.5 + 0.1 * (std::abs(condition.at.x) + std::abs(condition.at.y)) +
           (fact == Fact::occupied ? 0 : 0.05);
  }
  if (is_about_history(fact))
    return 4 - inexact;  // A count is more likely to have a limit than one bad value.
  return (fact == Fact::to_rank || fact == Fact::forwards ? 2.2 : 2) + inexact;
}

}  // namespace duckchess
