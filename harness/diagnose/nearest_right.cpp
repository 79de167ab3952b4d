#include "diagnose/nearest_right.hpp"

#include "duckchess/text.hpp"
#include "games/rules/names.hpp"
#include "games/rules/symmetry.hpp"

namespace duckchess {
namespace {

struct Neighbour {
  Game game;
  Note change;
};

constexpr std::array<Square, 4> one_step{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};

Square moved(Square square, Square step) { return {square.x + step.x, square.y + step.y}; }

/// Of a game of one command, the nearest first.
std::vector<Neighbour> neighbours_of(const Game& game) {
  const Board board = Board::of(game);
  const Command command = game.commands[0];
  const SquareSet bystanders = board.occupied() - command.from - command.to;
  const auto the = [&](Square square) {
    return Note::of([&] { return say({"the {0} on {1}", "{1} 的{0}"}, word_for(board[square]), square); });
  };
  std::vector<Neighbour> all{{game, Note({"the same position, set up afresh", "同一个局面，但直接摆出来"})}};
  for (const Square square : bystanders - board.captains())
    all.emplace_back(Neighbour{game, Note({"without {0}", "去掉 {0}"}, the(square))})
        .game.start.value()[square] = {};
  for (const Square square : bystanders) {
    for (const Square step : one_step) {
      const Square next = moved(square, step);
      if (!next.on_board() || board[next] || next == command.to) continue;
      Position& position =
          all.emplace_back(Neighbour{game, Note({"with {0} on {1}", "把 {0}移到 {1}"}, the(square), next)})
              .game.start.value();
      std::swap(position[square], position[next]);
    }
  }
  for (const Square step : one_step) {  // What has no room to move stays where it is, if it can.
    const Command shifted{moved(command.from, step), moved(command.to, step)};
    Position position{.to_move = board.to_move()};
    for (const Square square : board.occupied())
      position[moved(square, step).on_board() ? moved(square, step) : square] = board[square];
    if (shifted.on_board() && Board(position).occupied().size() == board.occupied().size())
      all.push_back(
          {{position, {shifted}},
           Note({"with the pieces one square along, and the command {0}", "棋子都平移一格，指令是 {0}"},
                shifted)});
  }
  for (const Symmetry symmetry : std::span(all_symmetries).subspan(1, 2))
    all.push_back(
        {symmetry(game),
         Note(symmetry.mirror ? Phrase{"mirrored, with the command {0}", "左右对调，指令是 {0}"}
                              : Phrase{"flipped, with the command {0}", "上下翻转并交换双方，指令是 {0}"},
              symmetry(command))});
  return all;
}

}  // namespace

std::optional<Note> nearest_right_position(const Finding& finding, const GameOracle& oracle,
                                           Material material) {
  const Failure& failure = finding.failure;
  if (!is_readable_answer(failure) || failure.request.ask != Ask::play || expects_wrong_answer(finding))
    return std::nullopt;
  const std::size_t before = failure.after.value() - 1;
  const Game last{Board::of(finding.game, before).position(), {finding.game.commands[before]}};
  if (!last.commands[0].on_board()) return std::nullopt;
  const auto reason_in = [&](const Game& game) {
    const Answer answer = right_answers(game)[0];
    return std::tuple(Board::of(game).refusal(game.commands[0]), static_cast<bool>(answer.captured),
                      answer.over, failure.field == Field::check && answer.check);
  };
  for (const auto& [game, change] : neighbours_of(last)) {
    if (allows(material, game) && reason_in(game) == reason_in(last) && oracle(game).empty())
      return Note({"the nearest position in which it answers rightly is {0}:\n{1}",
                   "能答对的最接近的局面是（{0}）：\n{1}"},
                  change, to_fen(game.start.value()));
  }
  return std::nullopt;
}

}  // namespace duckchess
