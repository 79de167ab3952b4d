#include "diagnose/what_matters.hpp"

#include <algorithm>

#include "duckchess/text.hpp"
#include "games/plan/planner.hpp"
#include "games/rules/names.hpp"

namespace duckchess {
namespace {

/// Whether the last answer is wrong in that field. Nothing if the program is out of step by then.
std::optional<bool> ends_wrongly(const Game& game, Field field, const GameOracle& oracle) {
  for (const Failure& failure : oracle(game)) {
    if (failure.after == game.commands.size() && failure.field == field) return true;
    if (failure.field == Field::validity || failure.field == Field::over || !is_readable_answer(failure))
      return std::nullopt;
  }
  return false;
}

/// The game, and then moves that lead to the board with one piece moved, and the last command.
std::optional<Game> walked_to(Game game, const Board& board, Command move, std::optional<Command> last,
                              Rng& rng) {
  Scene scene{.empty = SquareSet(move.from) - move.to, .to_move = board.to_move()};
  for (const Square each : board.occupied()) scene.put(each == move.from ? move.to : each, board[each]);
  if (last) scene.commands = {{*last, board.to_move()}};
  const auto commands = plan(Board::of(game, game.commands.size()), scene, rng, {.captures = false});
  if (!commands) return std::nullopt;
  game.commands.insert(game.commands.end(), commands->begin(), commands->end());
  return game;
}

/// Whether it fails again once the piece has come back. If not, it was the walking that mended the answer.
bool fails_once_back(Game away, const Board& board, std::optional<Command> last, Field field,
                     const GameOracle& oracle, Rng& rng) {
  constexpr int most_plans = 20;
  if (last) away.commands.pop_back();
  std::optional<Game> back;
  for (int i = 0; i < most_plans && !back; ++i) back = walked_to(away, board, {}, last, rng);
  return back && ends_wrongly(*back, field, oracle) == true;
}

/// Takes one piece well out of the way. A program cannot be given a board with a piece missing.
std::optional<Game> with_piece_elsewhere(const Game& game, Square square, std::optional<Command> last,
                                         Rng& rng) {
  const Board board = Board::of(game, game.commands.size());
  const Square place = rng.pick(geometry().territory(board[square]) | square);
  SquareSet near = board.occupied() | (last ? footprint(board, *last) : SquareSet{});
  for (const Threat& threat : (last && board.allows(*last) ? board.after(*last) : board).threats())
    near |= threat.route->legs;
  for (const Square captain : board.captains()) near |= geometry().sources(captain);
  const bool is_exposed =
      board[square].is(Kind::captain) && board.attacks(opponent(board[square].side()), place);
  if (is_exposed || near.contains(place) || place.x == square.x || place.y == square.y) return std::nullopt;
  return walked_to(game, board, {square, place}, last, rng);
}

enum class Need : std::uint8_t { needed, not_needed, unsteady, unknown, misleading };

/// A piece is needed if the answer is right with it in each of three other places, and wrong again once it is
/// back.
Need need_for(Square square, const Game& game, std::optional<Command> last, Field field,
              const GameOracle& oracle, Rng& rng) {
  constexpr int places = 3;
  constexpr int most_plans = 200;  // Most places are too near, or out of the piece's reach.
  constexpr int most_runs = 5;
  for (int plans = 0, runs = 0, right = 0; plans < most_plans && runs < most_runs; ++plans) {
    const std::optional<Game> changed = with_piece_elsewhere(game, square, last, rng);
    if (!changed) continue;
    ++runs;
    const std::optional<bool> wrong = ends_wrongly(*changed, field, oracle);
    if (wrong == true) return right > 0 ? Need::unsteady : Need::not_needed;
    if (wrong == false) ++right;
    if (right < places) continue;
    const Board board = Board::of(game, game.commands.size());
    return fails_once_back(*changed, board, last, field, oracle, rng) ? Need::needed : Need::misleading;
  }
  return Need::unknown;
}

/// If many are needed, or that comes and goes, it is the moves on the way that mend the answer, and none is
/// named.
SquareSet pieces_needed(const Game& game, std::optional<Command> last, Field field,
                        const GameOracle& oracle) {
  constexpr int most_needed = 6;
  constexpr int most_unsteady = 1;
  SquareSet pieces = Board::of(game, game.commands.size()).occupied();
  if (last) pieces = pieces - last->from;
  Rng rng(0);
  SquareSet needed;
  int not_needed = 0;
  int unsteady = 0;
  for (const Square square : pieces) {
    const Need need = need_for(square, game, last, field, oracle, rng);
    if (need == Need::needed) needed |= square;
    if (need == Need::unsteady) ++unsteady;
    if (need == Need::unsteady || need == Need::not_needed) ++not_needed;
    if (need == Need::misleading || needed.size() > most_needed || unsteady > most_unsteady) return {};
  }
  return not_needed > needed.size() ? needed : SquareSet{};
}

}  // namespace

void find_what_matters(Cause& cause, const Finding& finding, const GameOracle& oracle) {
  constexpr std::size_t longest_game = 200;  // A longer one has not been shrunk, and needs much by chance.
  const auto add = [&](const Note& more) {
    cause.evidence = Note({"{0}\n{1}", "{0}\n{1}"}, cause.evidence, more);
  };
  const Field field = finding.failure.field;
  const Game cut = cut_after(finding.game, finding.failure.after.value_or(1));
  if (cut != finding.game && ends_wrongly(cut, field, oracle) == false)
    return add(
        Note({"It answers rightly without the commands that come after.", "去掉后面的指令，它就答对了。"}));
  Game before{cut.start, {}};
  Board board = Board::of(cut);
  for (const Command command : std::span(cut.commands).first(cut.commands.size() - 1)) {
    if (board.play(command)) before.commands.push_back(command);
  }
  Game valid = before;
  const Command last = valid.commands.emplace_back(cut.commands.back());
  if (valid != cut && ends_wrongly(valid, field, oracle) == false)
    return add(Note(
        {"It answers rightly without the invalid commands that come before, which should change nothing.",
         "去掉前面不合法的指令后它就答对了，而那些指令本不应有任何影响。"}));
  if (cut.commands.size() > longest_game || board.over() || !last.on_board()) return;
  // A wrong check may lie in the position alone, and then the piece that moved last can be taken away too.
  if (field == Field::check && !board.after(last).over())
    cause.needed = pieces_needed(valid, std::nullopt, field, oracle);
  if (!cause.needed.empty()) board.move(last);
  if (cause.needed.empty()) cause.needed = pieces_needed(before, last, field, oracle);
  if (cause.needed.empty()) return;
  add(Note(cause.needed.single()
               ? Phrase{"The failure needs {0}. With that piece elsewhere, the answer is right.",
                        "出错需要 {0}：把它移到别处，答案就对了。"}
               : Phrase{"The failure needs {0}. With any one of them elsewhere, the answer is right.",
                        "出错需要 {0}：把其中任何一枚移到别处，答案就对了。"},
           Note::of([&] {
             std::vector<std::string> pieces;
             for (const Square square : cause.needed)
               pieces.push_back(say({"the {0} on {1}", "{1} 的{0}"}, word_for(board[square]), square));
             return comma_list(pieces);
           })));
}

}  // namespace duckchess
