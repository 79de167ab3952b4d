#include "explanation.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "duckchess/text.hpp"
#include "words.hpp"

namespace duckchess {
namespace {

/// "the red duck on (2,0)"
std::string the(const Board& board, Square square) {
  return say({"the {0} on {1}", "{1} 的{0}"}, word_for(board[square]), to_string(square));
}

std::string_view how_it_moves(Kind kind) {
  return pick(kind, {{"one step along a row or column", "横走或竖走一格"},
                     {"one step diagonally", "斜走一格"},
                     {"two steps diagonally", "走“田”字"},
                     {"two steps one way and one the other", "走“日”字"},
                     {"along a row or column", "沿直线走"},
                     {"three steps one way and two the other", "朝一个方向走三格、另一个方向走两格"},
                     {"one step in any direction", "朝任意方向走一格"}});
}

class Explainer {
 public:
  Explainer(const Board& before, Command command, std::optional<Kind> about)
      : before_(before), command_(command), about_(about), result_(just_the_move(before, command)) {}

  Explanation run(Field field) {
    result_.why = before_.allows(command_) ? accepted(field) : refused();
    return result_;
  }

  Explanation run_for_the_mover() {
    const Board after = before_.after(command_);
    std::vector<Threat> threats = after.threats();
    std::erase_if(threats, [&](const Threat& each) { return each.side != before_.to_move(); });
    const bool checks = std::ranges::any_of(threats, &Threat::open);
    const Square captain = after.captain(after.to_move());
    mark(captain, Mark::captain);
    for (const auto& [blockers, route, side] : threats) {
      const bool is_discovered = route->legs.contains(command_.from);
      if (checks ? !blockers.empty() : (route->from != command_.to && !is_discovered)) continue;
      if (route->from != command_.to) mark(route->from, Mark::attacker);
      const std::string by = the(after, route->from);
      result_.why += result_.why.empty() ? "" : "\n";
      if (!checks) {
        result_.why += say({"{0} does not check {1}: {2}", "{0}没有将军 {1}：{2}"}, by, the(after, captain),
                           obstruction(after, *route));
      } else if (is_discovered && route->from != command_.to) {
        result_.why +=
            say({"{0} checks {1} through {2}, which the move leaves", "{0}经过这步棋让开的 {2} 将军 {1}"}, by,
                the(after, captain), command_.from);
      } else {
        result_.why += say({"{0} checks {1} directly", "{0}直接将军 {1}"}, by, the(after, captain));
      }
    }
    if (result_.why.empty())
      result_.why = say({"after this move none of the mover's pieces reaches {0}",
                         "走完这一步，行棋方没有棋子能攻击到 {0}"},
                        the(after, captain));
    return result_;
  }

 private:
  void mark(SquareSet squares, Mark part) { result_.mark(squares, part); }

  std::string obstruction(const Board& board, const Route& route) {
    const SquareSet blockers = board.blockers(route);
    mark(blockers, Mark::blocker);
    if (route.kind == Kind::car)
      return say({"{0} is in the way", "{0}挡在中间"}, the(board, blockers.first()));
    return say({"its {0} {1} is occupied", "{0} {1} 被堵住了"}, leg_of(route.kind),
               to_string(blockers.first()));
  }

  std::string refused() {
    const Refusal refusal = before_.refusal(command_);
    if (refusal == Refusal::game_over)
      return say({"a captain has been taken, so the game is over and every command is invalid",
                  "王已被吃掉，对局已经结束，此后的指令都不合法"});
    if (refusal == Refusal::off_board)
      return say({"{0} is not on the board", "{0} 不在棋盘上"},
                 to_string(command_.from.on_board() ? command_.to : command_.from));
    if (refusal == Refusal::empty_source)
      return say({"there is no piece on {0}", "{0} 上没有棋子"}, to_string(command_.from));

    const std::string mover = the(before_, command_.from);
    if (refusal == Refusal::wrong_side)
      return say({"{0} cannot move: it is {1}'s turn", "{0}不能走：现在轮到{1}"}, mover,
                 word_for(before_.to_move()));
    if (refusal == Refusal::no_movement)
      return say({"{0} must go to another square", "{0}必须走到别的位置"}, mover);
    const std::string cannot =
        say({"{0} cannot go to {1}: ", "{0}不能走到 {1}："}, mover, to_string(command_.to));
    if (refusal == Refusal::blocked) return cannot + obstruction(before_, *before_.route(command_));
    if (refusal == Refusal::own_piece)
      return cannot + say({"its own side's {0} stands there", "那里是己方的{0}"},
                          word_for(before_[command_.to].kind()));
    return cannot + say({"it moves {0}", "它只能{0}"}, how_it_moves(before_[command_.from].kind()));
  }

  std::string accepted(Field field) {
    const Board after = before_.after(command_);
    const std::string mover = the(before_, command_.from);
    std::string move =
        before_[command_.to]
            ? say({"{0} takes {1}", "{0}吃掉 {1}"}, mover, the(before_, command_.to))
            : say({"{0} goes to {1}, which is empty", "{0}走到空位 {1}"}, mover, to_string(command_.to));
    if (after.over()) {
      move += say({", which ends the game", "，对局结束"});
      return field == Field::check || field == Field::none
                 ? move + say({", and a finished game is never check", "，而已结束的对局不算将军"})
                 : move;
    }
    if (field == Field::check || (field == Field::none && !after.threats().empty())) return check(after);
    if (field == Field::over)
      return say({"both captains are still on the board, and only taking one ends the game",
                  "双方的王都还在棋盘上，只有吃掉王才会结束对局"});
    if (field == Field::moved) return say({"the piece that moves is {0}", "移动的棋子是 {0}"}, mover);
    if (field == Field::captured) return move;

    const Route& route = *before_.route(command_);
    move += say({": it moves {0}", "：它{0}"}, how_it_moves(route.kind));
    if (route.legs.empty()) return move;
    if (route.kind == Kind::car) return move + say({", and nothing is in the way", "，中间没有阻挡"});
    const std::span<const Leg> legs = geometry().legs(route);
    if (legs.size() == 1)
      return move + say({", and its {0} {1} is empty", "，{0} {1} 没有被堵"}, leg_of(route.kind),
                        to_string(legs[0].square));
    return move + say({", and its {0}s {1} and {2} are empty", "，{0} {1} 和 {2} 都没有被堵"},
                      leg_of(route.kind), to_string(legs[0].square), to_string(legs[1].square));
  }

  std::string check(const Board& after) {
    const std::vector<Threat> threats = after.threats();
    const auto telling = [&](const Threat& threat) {
      return std::tuple(threat.open(), threat.route->kind == about_, -threat.blockers.size());
    };
    const auto chosen = std::ranges::max_element(threats, {}, telling);
    if (chosen == threats.end() || (!chosen->open() && about_ && chosen->route->kind != about_)) {
      mark(before_.captains(), Mark::captain);
      return say(
          {"after this move no enemy piece reaches {0} or {1}", "走完这一步，没有敌方棋子能攻击到 {0}或 {1}"},
          the(after, after.captain(Side::red)), the(after, after.captain(Side::blue)));
    }
    const Route& route = *chosen->route;
    if (route.from != command_.to) mark(route.from, Mark::attacker);
    if (route.to != command_.to) mark(route.to, Mark::captain);
    if (!chosen->open()) {
      return say({"{0} does not check {1}: {2}", "{0}没有将军 {1}：{2}"}, the(after, route.from),
                 the(after, route.to), obstruction(after, route));
    }
    const bool movers_own = chosen->side != before_.to_move();
    return say({"{0} checks {1}{2}", "{0}将军 {1}{2}"}, the(after, route.from), the(after, route.to),
               movers_own ? say({", and check counts for either side, whoever moved",
                                 "；不论是谁走的棋，任何一方被攻击都算将军"})
                          : "");
  }

  const Board& before_;
  Command command_;
  std::optional<Kind> about_;
  Explanation result_;
};

}  // namespace

std::string_view name_of(Mark mark) {
  return pick(mark, {{"", ""},
                     {"captain", "王"},
                     {"attacker", "将军的棋子"},
                     {"target", "终点"},
                     {"blocker", "阻挡"},
                     {"needed for the failure", "出错所需的棋子"},
                     {"should be tested", "应当检查的位置"},
                     {"is tested", "实际检查的位置"},
                     {"mover", "起点"},
                     {"differs", "不一致"}});
}

void Explanation::mark(SquareSet squares, Mark part) {
  for (const Square square : squares) marks[square.index()] = std::max(marks[square.index()], part);
}

Explanation just_the_move(const Board& before, Command command) {
  Explanation result{before.position()};
  if (command.to.on_board()) result.mark(command.to, Mark::target);
  if (command.from.on_board()) result.mark(command.from, Mark::mover);
  return result;
}

std::string to_move_text(const Position& position) {
  if (Board(position).over()) return say({"the game is over", "对局已结束"});
  return say({"{0} to move", "轮到{0}"}, word_for(position.to_move));
}

Explanation explain(const Board& before, Command command, Field field, std::optional<Kind> about) {
  return Explainer(before, command, about).run(field);
}

Explanation explain_giving_check(const Board& before, Command move) {
  return Explainer(before, move, {}).run_for_the_mover();
}

Explanation explain_evasion(const Board& before, Command move) {
  Explanation result = explain(before, move, Field::captured);
  const Square captain = before.captain(before.to_move());
  const SquareSet attackers = before.attackers(opponent(before.to_move()), captain);
  result.mark(attackers, Mark::attacker);
  result.mark(captain, Mark::captain);
  const Board after = before.after(move);
  Phrase effect{"after this move nothing does", "走完这一步就没有将军了"};
  if (before.route({attackers.first(), captain})->legs.contains(move.to))
    effect = {"this move blocks it", "这一步挡住了它"};
  if (!after.over() && after.in_check(before.to_move()))
    effect = {"it is attacked after this move too", "走完这一步仍被攻击"};
  if (after.over()) effect = {"this move takes the enemy captain", "这一步吃掉了对方的王"};
  result.why = say({"{0} checks {1}, and {2}", "{0}正将军 {1}，{2}"}, the(before, attackers.first()),
                   the(before, captain), effect.text());
  return result;
}

Explanation explain_attack(const Board& board, Side side, Square square) {
  Explanation result{board.position()};
  const Route* best = nullptr;
  for (const Square from : board.pieces(side)) {
    const Route* const route = board.route({from, square});
    if (route != nullptr && (best == nullptr || board.blockers(*route).size() < board.blockers(*best).size()))
      best = route;
  }
  result.marks[square.index()] = Mark::target;
  result.why = say({"no piece of {0}'s is aimed at {1}", "{0}没有棋子瞄着 {1}"}, word_for(side), square);
  if (best == nullptr) return result;
  const SquareSet blockers = board.blockers(*best);
  result.marks[best->from.index()] = Mark::attacker;
  for (const Square blocker : blockers) result.marks[blocker.index()] = Mark::blocker;
  result.why = blockers.empty()
                   ? say({"{0} reaches {1}", "{0}能走到 {1}"}, the(board, best->from), square)
                   : say({"{0} does not reach {1}: {2} is in the way", "{0}走不到 {1}：{2}挡住了"},
                         the(board, best->from), square, the(board, blockers.first()));
  return result;
}

}  // namespace duckchess
