#include "invariants.hpp"

#include <algorithm>
#include <array>

#include "rules/symmetry.hpp"

namespace duckchess {
namespace {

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

Breach over_iff_captain_missing(const Moment& now) {
  if (!now.answer.valid() || now.answer.over == lacks_a_captain(now.after)) return {};
  return breach(now.answer.over ? Phrase{"the game is called over, but both captains are on the board",
                                         "它说对局已结束，但双方的王都还在棋盘上"}
                                : Phrase{"a captain is missing, but the game is not called over",
                                         "有一方的王已被吃掉，它却没有说对局结束"});
}

Breach capture_ends_game(const Moment& now) {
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

Breach invalid_changes_nothing(const Moment& now) {
  if (now.answer.valid()) return {};
  if (now.answer != Answer{})
    return breach(Phrase{"an invalid command's answer reports a capture, a check or the end",
                         "不合法指令的答案里却报告了吃子、将军或结束"});
  if (now.before == now.after) return {};
  return position_differs(Phrase{"an invalid command must change nothing", "不合法的指令不应改变任何东西"},
                          now.before, now.after);
}

Breach valid_moves_one_piece(const Moment& now) {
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
  Position expected = now.before;
  expected[now.command.from] = {};
  expected[now.command.to] = moved;
  expected.to_move = opponent(expected.to_move);
  if (now.after == expected) return {};
  return position_differs(Phrase{"a move must pass the turn, move one piece and change nothing else",
                                 "一步棋应当只移动一枚棋子并交换行棋方，此外不改变任何东西"},
                          expected, now.after);
}

Breach consistent_state(const Moment& now) {
  return now.player.consistent()
             ? Breach{}
             : breach(Phrase{"its own consistency check fails", "它自己的一致性检查没有通过"});
}

Breach check_iff_capture(const Moment& now) {
  if (!now.answer.valid() || !well_formed(now.after)) return {};
  const auto takes_captain = [&](Command move) {
    return move.on_board() && now.after[move.to].is(Kind::captain);
  };
  Position passed = now.after;
  passed.to_move = opponent(passed.to_move);
  const std::vector<Command> replies = now.subject.start(passed)->moves();
  for (const std::span<const Command> moves : {now.moves, std::span(replies)}) {
    const auto capture = std::ranges::find_if(moves, takes_captain);
    if (capture != moves.end())
      return now.answer.check
                 ? Breach{}
                 : breach(
                       Phrase{
                           "its own move list has {0}, which captures a captain, but its answer is not check",
                           "它自己的着法列表里有能吃王的 {0}，答案却不是将军"},
                       *capture);
  }
  return now.answer.check ? breach(Phrase{"its answer is check, but its own move lists have no capture of a "
                                          "captain, for either side",
                                          "它的答案是将军，但按它自己的着法列表，双方都不能吃王"})
                          : Breach{};
}

Breach moves_are_accepted(const Moment& now) {
  std::vector<Command> accepted;
  std::unique_ptr<Player> trial = now.player.clone();
  for (const Square from : all_squares) {
    for (const Square to : all_squares) {
      if (!trial->play(now.probe.emplace(Command{from, to})).valid()) continue;
      accepted.push_back({from, to});
      trial = now.player.clone();
    }
  }
  const std::optional<ListDifference> wrong = list_difference(accepted, now.moves);
  if (!wrong) return {};
  if (wrong->how.is(phrase::list_lacks_move))
    return {{Note({"{0} is accepted, but is not in the move list", "{0} 被接受了，却不在着法列表里"},
                  wrong->move)},
            wrong->move};
  if (wrong->how.is(phrase::list_has_extra_move))
    return {
        {Note({"{0} is in the move list, but is not accepted", "{0} 在着法列表里，却不被接受"}, wrong->move)},
        wrong->move};
  return {{wrong->how}, wrong->move};
}

Breach perft_counts_moves(const Moment& now) {
  constexpr std::uint64_t small_tree = 400;
  std::vector<std::uint64_t> counts{1, now.moves.size(), 0};
  std::vector<std::unique_ptr<Player>> children;
  for (const Command move : now.moves) {
    children.emplace_back(now.player.clone())->play(now.probe.emplace(move));
    counts[2] += children.back()->moves().size();
  }
  // A counter may treat its last two plies apart, so go one further where it is cheap.
  if (counts[2] <= small_tree) {
    counts.push_back(0);
    for (std::size_t i = 0; i < children.size(); ++i) {
      now.probe = now.moves[i];
      counts[3] += children[i]->perft(2);
    }
  }
  now.probe.reset();
  for (std::uint64_t depth = 0; depth < counts.size(); ++depth) {
    const std::uint64_t counted = now.player.perft(static_cast<int>(depth));
    if (counted != counts[depth])
      return breach(
                 depth < 3
                     ? Phrase{"its perft {0} is {1}, but its own move lists give {2}",
                              "它的 perft {0} 是 {1}，但按它自己的着法列表应为 {2}"}
                     : Phrase{"its perft {0} is {1}, but its own counts after each first move add up to {2}",
                              "它的 perft {0} 是 {1}，但它对每个第一步分别计数之和为 {2}"},
                 depth, counted, counts[depth])
          .off_by(depth, counted, counts[depth]);
  }
  return {};
}

Breach answers_alike(const Subject& subject, Phrase change, const Game& changed,
                     std::span<const Answer> expected) {
  const std::vector<Answer> actual = subject.start(changed.start)->play_all(changed.commands);
  const auto [wanted, got] = std::ranges::mismatch(expected, actual);
  if (wanted == expected.end()) return {};
  const auto at = static_cast<std::size_t>(wanted - expected.begin());
  return {.how = {Note(change), Note({"there, command {0} ({1}) gets \"{2}\" instead of \"{3}\"",
                                      "但那时第 {0} 条指令（{1}）得到“{2}”，而不是“{3}”"},
                                     at + 1, changed.commands[at], *got, *wanted)},
          .changed_game = changed};
}

Breach batch_plays_alike(const Subject& subject, const Game& game, std::span<const Answer> answers) {
  return answers_alike(
      subject,
      Phrase{"the game should play alike when it is given as one batch", "整批传入指令时，结果应当相同"},
      game, answers);
}

template <bool Mirror, bool Flip>
Breach symmetric(const Subject& subject, const Game& game, std::span<const Answer> answers) {
  const Symmetry symmetry{Mirror, Flip};
  std::vector<Answer> expected(answers.size());
  std::ranges::transform(answers, expected.begin(), symmetry);
  return answers_alike(
      subject,
      Flip ? Phrase{"the game should play alike with the board turned over and the sides swapped",
                    "把棋盘上下翻转并交换双方后，结果应当相同"}
           : Phrase{"the game should play alike with left and right swapped",
                    "把对局左右对调后，结果应当相同"},
      symmetry(game), expected);
}

Breach invalid_commands_are_inert(const Subject& subject, const Game& game, std::span<const Answer> answers) {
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
  Breach found = answers_alike(
      subject,
      Phrase{"the game should play alike without its invalid commands", "去掉不合法的指令后，结果应当相同"},
      without, answers_without);
  if (!found.how.empty()) return found;
  return answers_alike(subject,
                       Phrase{"the game should play alike with invalid commands put round each move",
                              "在每步棋前后插入不合法的指令后，结果应当相同"},
                       with, answers_with);
}

constexpr auto all = std::to_array<Invariant>({
    {"over-iff-captain-missing", Cost::slight, over_iff_captain_missing},
    {"capture-ends-game", Cost::slight, capture_ends_game},
    {"invalid-changes-nothing", Cost::slight, invalid_changes_nothing},
    {"valid-moves-one-piece", Cost::slight, valid_moves_one_piece},
    {"consistent-state", Cost::lists, consistent_state},
    {"check-iff-capture", Cost::lists, check_iff_capture},
    {"moves-are-accepted", Cost::exhaustive, moves_are_accepted},
    {"perft-counts-moves", Cost::exhaustive, perft_counts_moves},
    {batch_invariant, Cost::replay, nullptr, batch_plays_alike},
    {"mirror", Cost::replay, nullptr, symmetric<true, false>},
    {"flip", Cost::replay, nullptr, symmetric<false, true>},
    {"invalid-commands-are-inert", Cost::replay, nullptr, invalid_commands_are_inert},
});

}  // namespace

std::span<const Invariant> invariants() { return all; }

std::optional<ListDifference> list_difference(std::span<const Command> wanted,
                                              std::span<const Command> listed) {
  // Sets of targets by source, which are several times quicker than sorting the lists.
  using Moves = std::array<SquareSet, square_count>;
  const auto holds = [](const Moves& moves, Command move) {
    return move.on_board() && moves[move.from.index()].contains(move.to);
  };
  Moves allowed;
  for (const Command move : wanted) {
    if (move.on_board()) allowed[move.from.index()] |= move.to;
  }
  Moves seen;
  for (const Command move : listed) {
    if (!holds(allowed, move)) return ListDifference{Note(phrase::list_has_extra_move, move), move};
    if (holds(seen, move))
      return ListDifference{
          Note({"the move list has {0} more than once", "着法列表里 {0} 出现了不止一次"}, move), move};
    seen[move.from.index()] |= move.to;
  }
  for (const Command move : wanted) {
    if (!holds(seen, move)) return ListDifference{Note(phrase::list_lacks_move, move), move};
  }
  return std::nullopt;
}

}  // namespace duckchess
