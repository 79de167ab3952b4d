#include "diagnose/facts.hpp"

#include <algorithm>
#include <cstdlib>

namespace duckchess {
namespace {

/// For a fact that is worth saying only where it is true.
int only_if(bool is_true) { return is_true ? 0 : -1; }

/// The row as the piece's own side counts.
int own_row(const Question& asked, Square square) {
  return asked.piece().is(Side::red) ? square.x : rows - 1 - square.x;
}

const Route* route_of(const Question& asked) { return asked.state->board.route({asked.from, asked.to}); }

SquareSet blockers_of(const Question& asked) {
  const Route* const route = route_of(asked);
  return route != nullptr ? asked.state->board.blockers(*route) : SquareSet{};
}

template <bool Last>
int only_one_leg_blocked(const Question& asked) {
  if (!blockers_of(asked).single()) return -1;
  const std::span<const Leg> legs = geometry().legs(*route_of(asked));
  return only_if(blockers_of(asked) == (Last ? legs.back() : legs.front()).square);
}

int kind_on(const Question& asked, Square square) {
  const Piece piece = asked.state->board[square];
  return piece ? index(piece.kind()) : -1;
}
int is_enemy(const Question& asked, Square square) {
  return asked.state->board[square].is(asked.piece().side()) ? 0 : 1;
}
int row_of(const Question& /*asked*/, Square square) { return square.x; }
int column_of(const Question& /*asked*/, Square square) { return square.y; }

/// The value that everything in the way has, if there is one.
template <int (*Value)(const Question&, Square)>
int of_all_blockers(const Question& asked) {
  int shared = -1;
  for (const Square blocker : blockers_of(asked)) {
    if (shared >= 0 && shared != Value(asked, blocker)) return -1;
    shared = Value(asked, blocker);
  }
  return shared;
}

int has_a_target(const Question& asked) {
  if (asked.about_check) return -1;
  return asked.state->board[asked.to] ? 1 : 0;
}

int its_side_has_just_moved(const Question& asked) {
  if (!asked.about_check) return -1;
  return asked.piece().is(asked.state->board.to_move()) ? 0 : 1;
}

int has_just_moved(const Question& asked) {
  if (!asked.about_check) return -1;
  return asked.from == asked.state->last_target ? 1 : 0;
}

int on_a_clear_line(const Question& asked) {
  const Route* const line = geometry().route(Kind::car, asked.from, asked.to);
  return only_if(line != nullptr && asked.state->board.blockers(*line).empty());
}

int exposes_captain(const Question& asked) {
  const Board& board = asked.state->board;
  if (asked.about_check || !board.allows({asked.from, asked.to})) return -1;
  const Board after = board.after({asked.from, asked.to});
  return only_if(!after.over() && after.attacks(after.to_move(), after.captain(board.to_move())));
}

}  // namespace

// NOLINTNEXTLINE(readability-function-cognitive-complexity,readability-function-size): it is a table.
std::span<const Fact> facts() {
  using enum Fact::About;
  using enum Fact::Type;
  using Asked = const Question&;
  // clang-format off
  static const std::array<Fact, fact::count> all{{
      {piece, kind, [](Asked it) -> int { return index(it.piece().kind()); }, {}},
      {piece, choice, [](Asked it) -> int { return index(it.piece().side()); }, {}},
      {way, step, [](Asked it) { return code_of(it.step()); }, {{"it goes {0}", "它{0}走"}}},
      {way, heading, [](Asked it) { return code_of(heading_of(it.step())); }, {{"it goes {0}", "它{0}走"}}},
      {target, choice, has_a_target,
       {{"the target is empty", "终点是空位"}, {"the target is occupied", "终点有棋子"}}},
      {target, kind, [](Asked it) { return it.about_check ? -1 : kind_on(it, it.to); },
       {{"the {0} stands on the target", "终点上是{0}"}}},
      {play, choice, its_side_has_just_moved,
       {{"the other side has just moved", "对方刚走过"}, {"its own side has just moved", "己方刚走过"}}},
      {blockers, choice, only_one_leg_blocked<true>,
       {{"only the square just before the target is in the way", "只有紧挨终点的位置被堵"}}},
      {blockers, choice, only_one_leg_blocked<false>,
       {{"only the square next to the piece is in the way", "只有紧挨棋子的位置被堵"}}},
      {blockers, choice, [](Asked it) { return std::min(blockers_of(it).size(), 2) - 1; },
       {{"just one piece is in the way", "只有一枚棋子挡路"}, {"several pieces are in the way", "不止一枚棋子挡路"}}},
      {blockers, choice, of_all_blockers<is_enemy>,
       {{"only its own side is in the way", "挡路的只有己方棋子"}, {"only enemies are in the way", "挡路的只有敌方棋子"}}},
      {blockers, kind, of_all_blockers<kind_on>, {{"only the {0} is in the way", "挡路的只有{0}"}}},
      {way, choice, [](Asked it) { return 1 + heading_of(it.step()).x; },
       {{"it goes down the board", "它向下走"}, {"it stays on its row", "它不换行"}, {"it goes up the board", "它向上走"}}},
      {way, choice, [](Asked it) { return 1 + heading_of(it.step()).y; },
       {{"it goes to the left", "它向左走"}, {"it stays on its column", "它不换列"}, {"it goes to the right", "它向右走"}}},
      {way, choice, [](Asked it) { return only_if(own_row(it, it.to) < own_row(it, it.from)); }, {{"it goes backwards", "它向后退"}}},
      {way, number, [](Asked it) { return std::abs(it.step().x); },
       {{"it goes {0} up or down", "它跨过的行数是 {0}"}}},
      {way, number, [](Asked it) { return std::abs(it.step().y); },
       {{"it goes {0} left or right", "它跨过的列数是 {0}"}}},
      {way, number, [](Asked it) { return std::max(std::abs(it.step().x), std::abs(it.step().y)); },
       {{"the length of its move is {0}", "它走的距离是 {0}"}}},
      {place, number, [](Asked it) -> int { return it.from.x; }, {{"its row is {0}", "它的行号是 {0}"}}},
      {place, number, [](Asked it) -> int { return it.from.y; }, {{"its column is {0}", "它的列号是 {0}"}}},
      {place, number, [](Asked it) -> int { return it.to.x; }, {{"the target's row is {0}", "终点的行号是 {0}"}}},
      {place, number, [](Asked it) -> int { return it.to.y; }, {{"the target's column is {0}", "终点的列号是 {0}"}}},
      {place, number, of_all_blockers<row_of>, {{"what is in the way is on row {0}", "挡路的棋子的行号是 {0}"}}},
      {place, number, of_all_blockers<column_of>, {{"what is in the way is on column {0}", "挡路的棋子的列号是 {0}"}}},
      {place, choice, [](Asked it) { return only_if(own_row(it, it.to) >= rows / 2); },
       {{"the target is in the enemy's half", "终点在对方半场"}}},
      {place, choice, [](Asked it) { return only_if(own_row(it, it.to) > 2 || std::abs(it.to.y - columns / 2) > 1); },
       {{"the target is outside its palace", "终点在九宫之外"}}},
      {place, square, [](Asked it) { return code_of(it.from); }, {{"it stands on {0}", "它在 {0}"}}},
      {place, square, [](Asked it) { return code_of(it.to); }, {{"the target is {0}", "终点是 {0}"}}},
      {blockers, choice, on_a_clear_line, {{"a clear row or column leads to the target", "有畅通的直线通向终点"}}},
      {play, choice, exposes_captain, {{"the move leaves its own captain attacked", "走完后己方的王会被攻击"}}},
      {play, choice, has_just_moved,
       {{"it is not the piece that just moved", "它不是刚走过的棋子"}, {"it has just moved", "它刚刚走过"}}},
  }};
  // clang-format on
  return all;
}

SquareSet attackers_in(const GameState& now) {
  return now.board.attackers(Side::red, now.captains[index(Side::blue)]) |
         now.board.attackers(Side::blue, now.captains[index(Side::red)]);
}

Objections objections_to(const Question& question) {
  const Board& board = question.state->board;
  if (!question.from.on_board() || !question.to.on_board() || !question.piece()) return objection::no_piece;
  const Piece piece = question.piece();
  Objections all = question.state->over ? objection::game_over : 0;
  if (!question.about_check && !piece.is(board.to_move())) all |= objection::wrong_side;
  if (question.from == question.to) return all | objection::no_movement;
  const bool own = question.about_check
                       ? question.to != question.state->captains[index(opponent(piece.side()))]
                       : board[question.to].is(piece.side());
  if (own) all |= objection::own_piece;
  const Route* const route = route_of(question);
  if (route == nullptr) return all | objection::out_of_reach;
  return board.blockers(*route).empty() ? all : all | objection::blocked;
}

}  // namespace duckchess
