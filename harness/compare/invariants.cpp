#include "invariants.hpp"

#include "duckchess/text.hpp"

#include <algorithm>
#include <array>

#include "games/rules/symmetry.hpp"

namespace duckchess {
namespace {

using Moves = std::vector<Command>;

template <class... Values>
Breach breach(Phrase how, const Values&... values) {
  return {{Note(how, values...)}};
}

Breach position_differs(Phrase rule, const Position& expected, const Position& actual) {
  Breach found{differences(expected, actual)};
  found.how.insert(found.how.begin(), Note(rule));
  return found;
}

bool lacks_a_captain(const Position& position) {
  return position.count({Side::red, Kind::captain}) == 0 || position.count({Side::blue, Kind::captain}) == 0;
}

Breach over_iff_captain_missing(const InvariantContext& context) {
  const Moment& now = context.now;
  if (!now.answer.valid() || now.answer.over == lacks_a_captain(now.after)) return {};
  return breach(now.answer.over ? Phrase{"the game is called over, but both captains are on the board",
                                         "它说对局已结束，但双方的王都还在棋盘上"}
                                : Phrase{"a captain is missing, but the game is not called over",
                                         "有一方的王已被吃掉，它却没有说对局结束"});
}

Breach capture_ends_game(const InvariantContext& context) {
  const Moment& now = context.now;
  if (!now.answer.valid()) return {};
  if (lacks_a_captain(now.before))
    return breach(
        Phrase{"a command was accepted after a captain had been taken", "王被吃掉之后，它仍接受了一条指令"});
  if (now.answer.over != now.answer.captured.is(Kind::captain))
    return breach(Phrase{"the game must end when a captain is taken, and at no other time",
                         "对局应当在王被吃掉时结束，也只能在那时结束"});
  if (now.answer.over && now.answer.check)
    return breach(Phrase{"the answer that ends the game is check, but a finished game never is",
                         "结束对局的那条答案报告了将军，但已结束的对局不算将军"});
  return {};
}

Breach invalid_changes_nothing(const InvariantContext& context) {
  const Moment& now = context.now;
  if (now.answer.valid()) return {};
  if (now.answer != Answer{}) return breach(phrase::refusal_says_more);
  if (now.before == now.after) return {};
  return position_differs(Phrase{"an invalid command must change nothing", "不合法的指令不应改变任何东西"},
                          now.before, now.after);
}

Breach valid_moves_one_piece(const InvariantContext& context) {
  const Moment& now = context.now;
  if (!now.answer.valid()) return {};
  if (!now.command.on_board())
    return breach(Phrase{"a command off the board was accepted", "它接受了一条超出棋盘的指令"});
  const Piece moved = now.before[now.command.from];
  const Piece captured = now.before[now.command.to];
  if (!moved.is(now.before.to_move))
    return breach(Phrase{"a command was accepted whose source held no piece of the side to move",
                         "它接受了一条指令，但起点上没有行棋方的棋子"});
  if (captured.is(now.before.to_move))
    return breach(Phrase{"a command was accepted whose target held a piece of the side to move",
                         "它接受了一条指令，但终点上是行棋方自己的棋子"});
  if (now.answer.moved != moved || now.answer.captured != captured)
    return breach(Phrase{"the answer names other pieces than stood on the source and the target",
                         "答案里的棋子不是起点和终点上的棋子"});
  Position expected = with_turn_passed(now.before);
  expected[now.command.from] = {};
  expected[now.command.to] = moved;

  if (now.after == expected) return {};
  return position_differs(Phrase{"a move must pass the turn, move one piece and change nothing else",
                                 "一步棋应当只移动一枚棋子并交换行棋方，此外不改变任何东西"},
                          expected, now.after);
}

Breach consistent_state(const InvariantContext& context) {
  return context.players.ask<bool>({Ask::consistent}) ? Breach{} : breach(phrase::inconsistent);
}

Breach check_iff_capture(const InvariantContext& context) {
  const auto& [players, now, game, answers, chance, thorough] = context;
  if (!now.answer.valid() || !well_formed(now.after)) return {};
  const Position passed = with_turn_passed(now.after);
  players.begin(passed);
  const auto replies = players.ask<Moves>({Ask::moves});
  for (const Moves* const moves : {&now.moves, &replies}) {
    for (const Command move : *moves) {
      if (move.on_board() && passed[move.to].is(Kind::captain))
        return now.answer.check
                   ? Breach{}
                   : breach(
                         {"its own move list has {0}, which captures a captain, but its answer is not check",
                          "它自己的着法列表里有能吃王的 {0}，答案却不是将军"},
                         move);
    }
  }
  return now.answer.check ? breach({"its answer is check, but its own move lists have no capture of a "
                                    "captain, for either side",
                                    "它的答案是将军，但按它自己的着法列表，双方都不能吃王"})
                          : Breach{};
}

/// Plays a listed move, calls `then` and returns to the position, by a copy or else by `undo`. Gives whether
/// it was accepted.
bool try_move(Players& players, Command move, const std::function<void()>& then = [] {}) {
  const bool copies = players.knows(Ask::copy);
  if (copies) players.ask({Ask::copy});
  const bool accepted = players.play(move).valid();
  then();
  if (copies || accepted) players.ask({copies ? Ask::drop : Ask::undo});
  return accepted;
}

bool can_try_moves(const Players& players) {
  return players.knows(Ask::copy) || (players.knows(Ask::undo) && !players.abilities().slow);
}

/// Any command that is not listed changes nothing, so there is no need to return from it.
Breach moves_are_accepted(const InvariantContext& context) {
  const auto& [players, now, game, answers, chance, thorough] = context;
  if (!players.knows(Ask::play)) return {};
  std::array<SquareSet, square_count> listed;
  for (const Command move : now.moves) {
    if (!move.on_board() || listed[move.from.index()].contains(move.to))
      return {{list_difference({}, {&move, 1})->words()}, move};
    listed[move.from.index()] |= move.to;
    if (can_try_moves(players) && !try_move(players, move))
      return {{Note({"{0} is in the move list, but is not accepted", "{0} 在着法列表里，却不被接受"}, move)},
              move};
  }
  for (const Square from : all_squares) {
    if (players.abilities().slow && !now.after[from].is(now.after.to_move)) continue;
    for (const Square to : all_squares) {
      const Command command{from, to};
      if (!listed[from.index()].contains(to) && players.play(command).valid())
        return {{Note({"{0} is accepted, but is not in the move list", "{0} 被接受了，却不在着法列表里"},
                      command)},
                command};
    }
  }
  return {};
}

/// The sum of what `count` gives after each move.
std::uint64_t sum_after_each(const InvariantContext& context, const std::function<std::uint64_t()>& count) {
  std::uint64_t sum = 0;
  for (const Command move : context.now.moves) try_move(context.players, move, [&] { sum += count(); });
  return sum;
}

Breach perft_counts_moves(const InvariantContext& context) {
  constexpr std::uint64_t small_tree =
      400;  // A counter may treat its last two plies apart, so go one further where it is cheap.
  Players& players = context.players;
  const auto perft = [&](std::size_t depth) {
    return players.ask<std::uint64_t>({Ask::perft, {}, static_cast<std::uint8_t>(depth)});
  };
  if (!can_try_moves(players)) {
    if (players.knows(Ask::perft) && perft(1) > 0 && perft(2) <= small_tree)
      players.compare({Ask::perft, {}, 3});
    return {};
  }
  std::vector<std::uint64_t> counts{1, context.now.moves.size(), sum_after_each(context, [&] {
                                      return players.ask<Moves>({Ask::moves}).size();
                                    })};
  if (!players.knows(Ask::perft)) return {};
  if (counts[2] <= small_tree) counts.push_back(sum_after_each(context, [&] { return perft(2); }));
  for (std::size_t depth = 0; depth < counts.size(); ++depth) {
    if (const std::uint64_t counted = perft(depth); counted != counts[depth])
      return breach(depth < 3 ? Phrase{"its perft {0} is {1}, but its own move lists give {2}",
                                       "它的 perft {0} 是 {1}，但按它自己的着法列表应为 {2}"}
                              : phrase::perft_differs_from_its_parts,
                    depth, counted, counts[depth]);
  }
  players.compare({Ask::fen});  // A count that makes and unmakes moves must leave the position as it was.
  return {};
}

Breach answers_alike(Phrase change, const Game& changed, std::span<const Answer> expected,
                     std::span<const Answer> actual) {
  const auto [wanted, got] = std::ranges::mismatch(expected, actual);
  if (wanted == expected.end()) return {};
  const auto at = static_cast<std::size_t>(wanted - expected.begin());
  return {{Note(change), Note({"there, command {0} ({1}) gets \"{2}\" instead of \"{3}\"",
                               "但那时第 {0} 条指令（{1}）得到“{2}”，而不是“{3}”"},
                              at + 1, changed.commands[at], *got, *wanted)}};
}

Breach plays_alike(Players& players, Phrase change, const Game& changed, std::span<const Answer> expected) {
  std::vector<Answer> actual;
  actual.reserve(expected.size());
  players.begin(changed.start);
  for (const Command command : changed.commands) actual.push_back(players.play(command));
  return answers_alike(change, changed, expected, actual);
}

Breach batch_plays_alike(const InvariantContext& context) {
  const auto& [players, now, game, answers, chance, thorough] = context;

  players.begin(game.start);
  for (const Command command : game.commands) players.ask({Ask::queue, command});
  return answers_alike(
      {"the game should play alike when it is given as one batch", "整批传入指令时，结果应当相同"}, game,
      answers, players.ask<std::vector<Answer>>({Ask::batch}));
}

template <bool Mirror, bool Flip>
Breach symmetric(const InvariantContext& context) {
  const Symmetry symmetry{Mirror, Flip};
  std::vector<Answer> expected(context.answers.size());
  std::ranges::transform(context.answers, expected.begin(), symmetry);
  return plays_alike(
      context.players,
      Flip ? Phrase{"the game should play alike with the board turned over and the sides swapped",
                    "把棋盘上下翻转并交换双方后，结果应当相同"}
           : Phrase{"the game should play alike with left and right swapped",
                    "把对局左右对调后，结果应当相同"},
      symmetry(context.game), expected);
}

Breach invalid_commands_are_inert(const InvariantContext& context) {
  const auto& [players, now, game, answers, chance, thorough] = context;
  Game without{game.start, {}};
  Game with{game.start, {}};
  std::vector<Answer> answers_without;
  std::vector<Answer> answers_with;
  for (std::size_t i = 0; i < answers.size(); ++i) {
    if (!answers[i].valid()) continue;
    const Command move = game.commands[i];
    without.commands.push_back(move);
    answers_without.push_back(answers[i]);
    // No rule is needed to know these invalid: no movement, off the board, and from a square just left.
    with.commands.insert(with.commands.end(),
                         {{move.from, move.from}, {move.from, {rows, move.to.y}}, move, move});
    answers_with.insert(answers_with.end(), {Answer{}, Answer{}, answers[i], Answer{}});
  }
  Breach found = plays_alike(
      players,
      {"the game should play alike without its invalid commands", "去掉不合法的指令后，结果应当相同"},
      without, answers_without);
  return found.how.empty()
             ? plays_alike(players,
                           {"the game should play alike with invalid commands put round each move",
                            "在每步棋前后插入不合法的指令后，结果应当相同"},
                           with, answers_with)
             : found;
}

constexpr auto all_invariants = std::to_array<Invariant>({
    {"over-iff-captain-missing", Cost::slight, over_iff_captain_missing},
    {"capture-ends-game", Cost::slight, capture_ends_game},
    {"invalid-changes-nothing", Cost::slight, invalid_changes_nothing},
    {"valid-moves-one-piece", Cost::slight, valid_moves_one_piece},
    {"consistent-state", Cost::lists, consistent_state, Ask::consistent},
    {"check-iff-capture", Cost::new_game, check_iff_capture},
    {"moves-are-accepted", Cost::exhaustive, moves_are_accepted},
    {"perft-counts-moves", Cost::exhaustive, perft_counts_moves},
    {"batch-plays-alike", Cost::replay, batch_plays_alike, Ask::batch},
    {"mirror", Cost::replay, symmetric<true, false>},
    {"flip", Cost::replay, symmetric<false, true>},
    {"invalid-commands-are-inert", Cost::replay, invalid_commands_are_inert},
    {"caches-change-nothing", Cost::replay, caches_change_nothing, Ask::position},
    {"perft-counts-deep-trees", Cost::replay, perft_counts_deep_trees, Ask::perft},
    {"captures-take-pieces", Cost::lists, just_ask<Ask::captures>, Ask::captures},
    {"attacks-could-capture", Cost::lists, attacks_could_capture, Ask::attacks},
    {"hash-depends-on-position", Cost::lists, just_ask<Ask::hash>, Ask::hash},
    {"hash-depends-on-position", Cost::new_game, ask_afresh<Ask::hash>, Ask::hash},
    {"hash-depends-on-position", Cost::replay, hash_ignores_order, Ask::hash},
    {"hash-tells-positions-apart", Cost::replay, hash_tells_positions_apart, Ask::hash},
    {"own-invariants", Cost::lists, just_ask<Ask::inspect>, Ask::inspect},
    {"own-invariants", Cost::new_game, own_invariants_hold_afresh, Ask::inspect},
    {"undo-restores", Cost::lists, undo_restores, Ask::undo},
    {"undo-restores", Cost::exhaustive, undo_restores_every_move, Ask::undo},
    {"undo-restores", Cost::replay, undo_reaches_the_start, Ask::undo},
    {"copies-are-independent", Cost::lists, copies_are_independent, Ask::copy},
    {"quiets-take-nothing", Cost::lists, just_ask<Ask::quiets>, Ask::quiets},
    {"evasions-hold-every-escape", Cost::lists, just_ask<Ask::evasions>, Ask::evasions},
    {"gives-check-foresees-check", Cost::lists, gives_check_foresees_check, Ask::gives_check},
    {"is-valid-agrees-with-moves", Cost::lists, is_valid_agrees_on_likely_commands, Ask::is_valid},
    {"is-valid-agrees-with-moves", Cost::exhaustive, is_valid_agrees_on_every_command, Ask::is_valid},
    {"search-leaves-no-trace", Cost::lists, search_line_leaves_no_trace, Ask::undo},
    {"search-leaves-no-trace", Cost::new_game, search_line_is_as_if_set_up, Ask::undo},
    {"actions-change-nothing", Cost::lists, actions_change_nothing, Ask::act},
    {"actions-change-nothing", Cost::new_game, actions_agree_afresh, Ask::act},
});

}  // namespace

std::span<const Invariant> invariants() { return all_invariants; }

}  // namespace duckchess
