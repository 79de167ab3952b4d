#include "explanation.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "duckchess/text.hpp"

namespace duckchess {
namespace {

/// "the red duck on (2,0)"
std::string the(const Board& board, Square square) {
  return fmt::format("the {} on {}", to_string(board[square]), to_string(square));
}

std::string_view how_it_moves(Kind kind) {
  constexpr std::array ways{"one step along a row or column", "one step diagonally",
                            "two steps diagonally",           "two steps one way and one the other",
                            "along a row or column",          "three steps one way and two the other",
                            "one step in any direction"};
  return ways.at(index(kind));
}

class Explainer {
 public:
  Explainer(const Board& before, Command command, std::optional<Kind> about)
      : before_(before), command_(command), about_(about), result_{before.position()} {
    if (command.to.on_board()) mark(command.to, Mark::target);
    if (command.from.on_board()) mark(command.from, Mark::mover);
  }

  Explanation run(Field field) {
    result_.why = before_.allows(command_) ? accepted(field) : refused();
    return result_;
  }

 private:
  void mark(SquareSet squares, Mark part) {
    for (const Square square : squares)
      result_.marks[square.index()] = std::max(result_.marks[square.index()], part);
  }

  std::string obstruction(const Board& board, const Route& route) {
    const SquareSet blockers = board.blockers(route);
    mark(blockers, Mark::blocker);
    if (route.kind == Kind::car) return the(board, blockers.first()) + " is in the way";
    return fmt::format("its leg {} is occupied", to_string(blockers.first()));
  }

  std::string refused() {
    const Refusal refusal = before_.refusal(command_);
    if (refusal == Refusal::game_over)
      return "a captain has been taken, so the game is over and every command is invalid";
    if (refusal == Refusal::off_board)
      return to_string(command_.from.on_board() ? command_.to : command_.from) + " is not on the board";
    if (refusal == Refusal::empty_source) return "there is no piece on " + to_string(command_.from);
    const std::string mover = the(before_, command_.from);
    if (refusal == Refusal::wrong_side)
      return fmt::format("{} cannot move: it is {}'s turn", mover, to_string(before_.to_move()));
    if (refusal == Refusal::no_movement) return mover + " must go to another square";
    const std::string cannot = fmt::format("{} cannot go to {}: ", mover, to_string(command_.to));
    if (refusal == Refusal::blocked) return cannot + obstruction(before_, *before_.route(command_));
    if (refusal == Refusal::own_piece)
      return cannot + "its own side's " + to_string(before_[command_.to].kind()) + " stands there";
    return cannot + "it moves " + std::string(how_it_moves(before_[command_.from].kind()));
  }

  std::string accepted(Field field) {
    const Board after = before_.after(command_);
    const std::string mover = the(before_, command_.from);
    if (after.over()) {
      return fmt::format(
          "{} takes {}, which ends the game{}", mover, the(before_, command_.to),
          field == Field::check || field == Field::none ? ", and a finished game is never check" : "");
    }
    if (field == Field::check || (field == Field::none && !after.threats().empty())) return check(after);
    if (field == Field::over)
      return "both captains are still on the board, and only taking one ends the game";
    if (field == Field::moved) return "the piece that moves is " + mover;
    std::string move = before_[command_.to]
                           ? fmt::format("{} takes {}", mover, the(before_, command_.to))
                           : fmt::format("{} goes to {}, which is empty", mover, to_string(command_.to));
    if (field == Field::captured) return move;
    const Route& route = *before_.route(command_);
    move += fmt::format(": it moves {}", how_it_moves(route.kind));
    if (route.legs.empty()) return move;
    if (route.kind == Kind::car) return move + ", and nothing is in the way";
    std::string legs;
    for (const Leg& leg : geometry().legs(route))
      legs += (legs.empty() ? "" : " and ") + to_string(leg.square);
    return fmt::format(
        fmt::runtime(route.legs.single() ? "{}, and its leg {} is empty" : "{}, and its legs {} are empty"),
        move, legs);
  }

  std::string check(const Board& after) {
    const std::vector<Threat> threats = after.threats();
    const auto telling = [&](const Threat& threat) {
      return std::tuple(threat.open(), threat.route->kind == about_, -threat.blockers.size());
    };
    const auto chosen = std::ranges::max_element(threats, {}, telling);
    if (chosen == threats.end() || (!chosen->open() && about_ && chosen->route->kind != about_)) {
      mark(before_.captains(), Mark::captain);
      return fmt::format("after this move no enemy piece reaches {} or {}",
                         the(after, after.captain(Side::red)), the(after, after.captain(Side::blue)));
    }
    const Route& route = *chosen->route;
    if (route.from != command_.to) mark(route.from, Mark::attacker);
    if (route.to != command_.to) mark(route.to, Mark::captain);
    if (!chosen->open()) {
      return fmt::format("{} does not check {}: {}", the(after, route.from), the(after, route.to),
                         obstruction(after, route));
    }
    const bool movers_own = chosen->side != before_.to_move();
    return fmt::format("{} checks {}{}", the(after, route.from), the(after, route.to),
                       movers_own ? ", and check counts for either side, whoever moved" : "");
  }

  const Board& before_;
  Command command_;
  std::optional<Kind> about_;
  Explanation result_;
};

}  // namespace

Explanation explain(const Board& before, Command command, Field field, std::optional<Kind> about) {
  return Explainer(before, command, about).run(field);
}

}  // namespace duckchess
