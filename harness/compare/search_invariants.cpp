// The questions about what a search uses. They follow from the game alone, so a saved game shows their
// failures again.
#include <algorithm>

#include "duckchess/text.hpp"
#include "games/rules/material.hpp"
#include "games/rules/rng.hpp"
#include "games/rules/symmetry.hpp"
#include "invariants.hpp"

namespace duckchess {
namespace {

void take_back(Players& players) {
  players.ask({Ask::undo});
  look(players);
}

/// The latest valid moves, up to `most` of them, in the order of play.
std::vector<Command> moves_made(const InvariantContext& context, std::size_t most) {
  std::vector<Command> moves;
  for (std::size_t i = context.now.played; i-- > 0 && moves.size() < most;) {
    if (context.answers[i].valid()) moves.push_back(context.game.commands[i]);
  }
  std::ranges::reverse(moves);
  return moves;
}

void play_each(Players& players, std::span<const Command> moves) {
  for (const Command move : moves) players.play(move);
}

/// The dearest questions are about a position alone, and a failure in one is saved as a short game.
bool is_lavish(const InvariantContext& context) {
  return context.thorough && context.game.commands.size() < short_game;
}

/// All of them if there is time, and otherwise a few.
std::size_t squares_to_try(const InvariantContext& context, bool has_time) {
  return has_time && !context.players.abilities().slow ? square_count : 4;
}

/// The game's last position in which play went on, if there was one.
Position last_in_play(const InvariantContext& context) {
  const auto ending = std::ranges::find(context.answers, true, &Answer::over) - context.answers.begin();
  return ending == std::ssize(context.answers) ? context.now.after
                                               : Board::of(context.game, ending).position();
}

}  // namespace

void look(Players& players) {
  for (const Ask ask : showing_the_state) players.compare({ask});
}

Breach own_invariants_hold_afresh(const InvariantContext& context) {
  for (const Position& position : {context.now.after, Symmetry{.flip = true}(context.now.after)}) {
    context.players.begin(position);
    context.players.compare({Ask::inspect});
  }
  return {};
}

/// The copy takes back a move of the original's and makes another, and the original then takes back its own.
Breach copies_are_independent(const InvariantContext& context) {
  const auto& [players, now, game, answers, chance, thorough] = context;
  if (now.moves.size() < 2 || (!thorough && chance % 4 != 1)) return {};
  const bool undoes = players.knows(Ask::undo);
  const auto move = [&, &moves = now.moves, first = chance / 4](std::size_t number) {
    return moves[(first + number) % moves.size()];
  };
  if (undoes) players.play(move(0));
  players.ask({Ask::copy});
  if (undoes) take_back(players);
  players.play(move(1));
  look(players);
  players.ask({Ask::drop});
  look(players);
  if (undoes) take_back(players);
  return {};
}

/// A move, a capture and a captain's move are each made and taken back, and so are the last few of the game.
/// The game then goes on, and shows what a look does not.
Breach undo_restores(const InvariantContext& context) {
  constexpr std::size_t most_taken_back = 6;
  const auto& [players, now, game, answers, chance, thorough] = context;
  if (!players.knows(Ask::play) || !players.knows(Ask::undo)) return {};
  std::vector<Command> moves = now.moves;
  std::ranges::sort(moves);
  if (!moves.empty())
    std::ranges::rotate(moves, moves.begin() + static_cast<std::ptrdiff_t>(chance % moves.size()));
  for (const auto move :
       {moves.begin(),
        std::ranges::find_if(moves,
                             [&](Command each) { return each.on_board() && context.now.after[each.to]; }),
        std::ranges::find_if(moves, [&](Command each) {
          return each.on_board() && context.now.after[each.from].is(Kind::captain);
        })}) {
    if (move == moves.end() || !players.play(*move).valid()) continue;
    look(players);  // So that taking a move back is not blamed for what making it did.
    take_back(players);
  }
  const std::vector<Command> latest = moves_made(context, chance / 64 % (most_taken_back + 1));
  for (std::size_t i = 0; i < latest.size(); ++i) take_back(players);
  play_each(players, latest);
  return {};
}

/// Each move in turn, so that each is played on what taking back the one before has left.
Breach undo_restores_every_move(const InvariantContext& context) {
  Players& players = context.players;
  for (const Command move : context.now.moves) {
    if (!players.knows(Ask::play) || !players.play(move).valid()) continue;
    players.play(move);  // It is refused, and leaves nothing to take back.
    look(players);
    take_back(players);
  }
  players.compare({Ask::moves});
  return {};
}

Breach undo_reaches_the_start(const InvariantContext& context) {
  constexpr std::size_t most_looks = 1000;
  constexpr std::size_t most_played_again = 50;
  Players& players = context.players;
  const std::vector<Command> moves = moves_made(context, SIZE_MAX);
  if (!players.knows(Ask::play) || moves.empty()) return {};
  players.begin(context.game.start);
  play_each(players, moves);
  look(players);
  if (players.knows(Ask::copy)) {  // It must not share its earlier moves with the original.
    players.ask({Ask::copy});
    take_back(players);
    players.ask({Ask::drop});
  }
  for (std::size_t left = moves.size(); left-- > 0;) {
    if (left % (1 + moves.size() / most_looks) == 0) {
      take_back(players);
    } else {
      players.ask({Ask::undo});
    }
  }
  players.compare({Ask::moves});
  play_each(players, std::span(moves).first(std::min(moves.size(), most_played_again)));
  return {};
}

/// Two moves of one side change places, where that leads to the same position.
Breach hash_ignores_order(const InvariantContext& context) {
  constexpr std::size_t most_moves = 40;
  std::vector<Command> moves = moves_made(context, SIZE_MAX);
  moves.resize(std::min(moves.size(), most_moves));
  Game game{context.game.start, moves};
  for (std::size_t length = moves.size(); length >= 3 && context.players.knows(Ask::play);
       game.commands.resize(--length)) {
    Game swapped = game;
    std::swap(swapped.commands[length - 3], swapped.commands[length - 1]);
    if (Board::of(swapped, length).position() != Board::of(game, length).position()) continue;
    for (const Game* const each : {&game, &swapped}) {
      context.players.begin(each->start);
      play_each(context.players, each->commands);
      context.players.compare({Ask::hash});
    }
    break;
  }
  return {};
}

/// The other side to move, and every content of a few squares. It adds no piece that an engine may have ruled
/// out.
Breach hash_tells_positions_apart(const InvariantContext& context) {
  // A narrow hash would clash by chance in the end, if the boards were always new ones.
  const Position base = context.players.abilities().hash_bits >= wide_hash
                            ? last_in_play(context)
                            : parse_fen("4k4/9/9/9/9/9/9/9/9/4K4 w");
  const auto ask = [&](const Position& position) {
    if (!well_formed(position) || (allows(Material::contest, base) && !allows(Material::contest, position)))
      return;
    context.players.begin(position);
    context.players.compare({Ask::hash});
  };
  ask(base);
  ask(with_turn_passed(base));
  for (std::size_t i = 0; i < squares_to_try(context, is_lavish(context)); ++i) {
    const Square square = all_squares[(context.chance + i) % square_count];
    for (const Position& other : with_each_content(base, square)) ask(other);
  }
  return {};
}

/// Each side's attacks on both captains, and on a few other squares or on all.
Breach attacks_could_capture(const InvariantContext& context) {
  const Board board(context.now.after);
  SquareSet squares = board.captains();
  for (std::size_t i = 0; i < squares_to_try(context, context.thorough); ++i)
    squares |= all_squares[(context.chance + 37 * i) % square_count];
  if (board.over()) return {};
  for (const Square square : squares) {
    for (const Side side : all_sides)
      context.players.compare({.ask = Ask::attacks, .command = {square, {}}, .side = side});
  }
  return {};
}

/// A move from a table belongs to another position: its piece may be blocked here, or another, or gone.
Breach is_valid_agrees_on_likely_commands(const InvariantContext& context) {
  constexpr int pieces_tried = 2;
  const Board board(context.now.after);
  Rng rng(context.chance, 3);
  for (int left = pieces_tried; left > 0; --left) {
    const Square from = rng.pick(board.occupied());
    for (const Route& route : geometry().routes(board[from].kind(), from))
      context.players.compare({Ask::is_valid, route.command()});
    context.players.compare(
        {Ask::is_valid, rng.pick(geometry().routes(rng.pick(all_kinds), from)).command()});
    context.players.compare({Ask::is_valid, rng.pick(geometry().routes()).command()});
  }
  return {};
}

Breach is_valid_agrees_on_every_command(const InvariantContext& context) {
  const Position& position = context.now.after;
  for (const Square from : all_squares) {
    if (context.players.abilities().slow && !position[from].is(position.to_move)) continue;
    for (const Square to : all_squares) context.players.compare({Ask::is_valid, {from, to}});
  }
  return {};
}

/// The same board for one side, for the other, and for the first again, each counted at one depth after
/// another.
Breach caches_change_nothing(const InvariantContext& context) {
  const Position base = last_in_play(context);
  for (const Position& position : {base, with_turn_passed(base), base}) {
    context.players.begin(position);
    for (const Request request :
         {Request{Ask::moves}, {Ask::captures}, {Ask::perft, {}, 2}, {Ask::perft, {}, 1}})
      context.players.compare(request);
  }
  return {};
}

/// With most pieces taken away a tree can be counted deep, past the end of arrays that are indexed by the
/// ply.
Breach perft_counts_deep_trees(const InvariantContext& context) {
  constexpr std::uint64_t usual_work = 3000;  // Roughly the pieces that the reference looks at.
  constexpr std::uint64_t most_work = 120'000;
  constexpr std::uint8_t deepest = 12;
  Players& players = context.players;
  const bool lavish = !players.abilities().slow && (is_lavish(context) || context.chance / 4 % 32 == 0);
  constexpr std::array<std::size_t, 4> others_kept{0, 1, 2, square_count};
  for (std::size_t choice = 0; choice < others_kept.size(); ++choice) {
    if (!is_lavish(context) && choice != context.chance % others_kept.size()) continue;
    Position position = last_in_play(context);
    std::size_t others = 0;
    for (std::size_t i = 0; i < square_count; ++i) {
      Piece& piece = position.board[(context.chance + i) % square_count];
      if (piece && !piece.is(Kind::captain) && ++others > others_kept[choice]) piece = {};
    }
    players.begin(position);
    const std::uint64_t work_for_a_node = std::min(others, others_kept[choice]) + 8;
    std::uint8_t depth = 0;
    for (std::uint64_t leaves = 1;
         leaves > 0 && depth < deepest && leaves * work_for_a_node <= (lavish ? most_work : usual_work);)
      leaves = players.ask<std::uint64_t>({Ask::perft, {}, ++depth});
    // A table may now answer from what it has kept. Many engines take a depth of 0 to mean no limit.
    players.compare({Ask::perft, {}, static_cast<std::uint8_t>(lavish ? depth : std::max(depth - 1, 1))});
    players.compare({Ask::fen});
  }
  return {};
}

}  // namespace duckchess
