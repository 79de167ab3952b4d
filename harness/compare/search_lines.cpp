// The questions that a search asks, in the order in which it would: down a line of moves and null moves,
// and back.
#include <algorithm>

#include "games/rules/rng.hpp"
#include "games/rules/symmetry.hpp"
#include "invariants.hpp"

namespace duckchess {
namespace {

/// Of every move if there is time, and otherwise of those that give check and a few more.
void ask_which_give_check(Players& players, const Board& board, bool of_all, Rng& rng) {
  constexpr int others_percent = 10;
  if (!players.knows(Ask::gives_check) || board.over() || board.in_check(opponent(board.to_move()))) return;
  for (const Command move : board.moves()) {
    if (of_all || rng.chance(others_percent) || board.gives_check(move))
      players.compare({Ask::gives_check, move});
  }
}

void ask_everything(Players& players, Rng& rng) {
  const Board board(players.position());
  look(players);
  std::vector<Request> requests{{Ask::moves}, {Ask::captures}, {Ask::quiets}, {Ask::evasions}};
  for (const Square captain : board.captains())
    requests.push_back(
        {.ask = Ask::attacks, .command = {captain, {}}, .side = opponent(board[captain].side())});
  for (const Request request : requests) {
    if (!objection_to(request, board)) players.compare(request);
  }
  ask_which_give_check(players, board, !players.abilities().slow, rng);
}

/// A search looks first at checks and captures.
Command pick_move(const Board& board, Rng& rng) {
  std::vector<Command> moves = board.moves();
  rng.shuffle(moves);
  const int wanted = rng.below(3);
  const auto found = std::ranges::find_if(moves, [&](Command move) {
    return wanted == 0 || (board[move.to] ? wanted == 1 : wanted == 2 && board.gives_check(move));
  });
  return found != moves.end() ? *found : moves[0];
}

/// One ply of a line, and the position that it leads to.
using Line = std::vector<std::pair<Request, Position>>;

/// It follows from the context alone. Most moments have none, as a line costs as much as all the rest.
Line line_for(const InvariantContext& context) {
  constexpr int most_plies = 5;
  constexpr int null_percent = 40;
  const Players& players = context.players;
  Rng rng(context.chance);
  Line line;
  if (!players.knows(Ask::play) || (!context.thorough && !rng.chance(players.abilities().slow ? 6 : 25)))
    return line;
  Board board(context.now.after);
  for (int left = rng.between(1, most_plies); left > 0 && board.move_count() > 0; --left) {
    const bool may_pass = players.knows(Ask::null) && !objection_to({Ask::null}, board) &&
                          (line.empty() || line.back().first.ask != Ask::null);
    const bool passes = may_pass && (rng.chance(null_percent) || (context.thorough && line.empty()));
    const Request ply = passes ? Request{Ask::null} : Request{Ask::play, pick_move(board, rng)};
    board = passes ? Board(with_turn_passed(board.position())) : board.after(ply.command);
    line.emplace_back(ply, board.position());
  }
  return line;
}

}  // namespace

Breach gives_check_foresees_check(const InvariantContext& context) {
  Rng rng(context.chance);
  ask_which_give_check(context.players, Board(context.now.after),
                       context.thorough || !context.players.abilities().slow, rng);
  return {};
}

/// A question may refresh what is stale, so some plies get none.
Breach search_line_leaves_no_trace(const InvariantContext& context) {
  constexpr int asked_percent = 60;
  Players& players = context.players;
  const Line line = line_for(context);
  Rng rng(context.chance, 1);
  for (const auto& [ply, position] : line) {
    if (ply.ask == Ask::null) {
      players.ask(ply);
    } else {
      players.play(ply.command);
    }
    if (rng.chance(asked_percent) || &ply == &line.back().first) ask_everything(players, rng);
  }
  for (std::size_t left = line.size(); left-- > 0;) {
    players.ask({Ask::undo});
    if (rng.chance(asked_percent) || left == 0) ask_everything(players, rng);
  }
  return {};
}

Breach search_line_is_as_if_set_up(const InvariantContext& context) {
  Players& players = context.players;
  if (!players.knows(Ask::hash) && !players.knows(Ask::inspect)) return {};
  for (const auto& [ply, position] : line_for(context)) {
    players.begin(position);
    look(players);
  }
  return {};
}

Breach actions_change_nothing(const InvariantContext& context) {
  Rng rng(context.chance, 2);
  for (const Action action : context.now.actions) {
    look(context.players);
    // What the first leaves behind, such as a killer move, is most likely to matter in the same position.
    context.players.compare({.ask = Ask::act, .action = action});
    context.players.compare({.ask = Ask::act, .action = action});
    ask_everything(context.players, rng);
    undo_restores(context);
  }
  return {};
}

/// For the values that they state.
Breach actions_agree_afresh(const InvariantContext& context) {
  if (!context.thorough && context.chance % 4 != 0) return {};
  for (const Action action : context.now.actions) {
    for (const Position& position : {context.now.after, Symmetry{.flip = true}(context.now.after)}) {
      context.players.begin(position);
      context.players.compare({.ask = Ask::act, .action = action});
    }
  }
  return {};
}

}  // namespace duckchess
