#include "invariants.hpp"

#include <algorithm>
#include <array>

#include "rules/symmetry.hpp"

namespace duckchess {
namespace {

const Breach holds;

bool lacks_a_captain(const Position& position) {
  return position.count({Side::red, Kind::captain}) == 0 || position.count({Side::blue, Kind::captain}) == 0;
}

Breach over_iff_captain_missing(const Moment& now) {
  if (!now.answer.valid() || now.answer.over == lacks_a_captain(now.after)) return holds;
  return Note{now.answer.over ? About::over_with_both_captains : About::not_over_without_captain};
}

Breach capture_ends_game(const Moment& now) {
  if (!now.answer.valid()) return holds;
  if (lacks_a_captain(now.before)) return Note{About::accepted_after_end};
  if (now.answer.over != now.answer.captured.is(Kind::captain)) return Note{About::end_without_capture};
  if (now.answer.over && now.answer.check) return Note{About::final_answer_is_check};
  return holds;
}

Breach invalid_changes_nothing(const Moment& now) {
  if (now.answer.valid()) return holds;
  if (now.answer != Answer{}) return Note{About::refusal_says_more};
  return now.before == now.after ? holds : Note{About::refusal_changes_position, {now.after}};
}

Breach valid_moves_one_piece(const Moment& now) {
  if (!now.answer.valid()) return holds;
  if (!now.command.on_board()) return Note{About::accepted_off_board};
  const Piece moved = now.before[now.command.from];
  const Piece captured = now.before[now.command.to];
  if (!moved.is(now.before.to_move)) return Note{About::accepted_without_mover};
  if (captured.is(now.before.to_move)) return Note{About::accepted_own_capture};
  if (now.answer.moved != moved || now.answer.captured != captured) return Note{About::names_other_pieces};
  Position expected = now.before;
  expected[now.command.from] = {};
  expected[now.command.to] = moved;
  expected.to_move = opponent(expected.to_move);
  return now.after == expected ? holds : Note{About::move_changes_more, {now.after}};
}

Breach consistent_state(const Moment& now) {
  return now.player.consistent() ? holds : Note{About::inconsistent};
}

Breach check_iff_capture(const Moment& now) {
  if (!now.answer.valid() || !well_formed(now.after)) return holds;
  const auto takes_captain = [&](Command move) {
    return move.on_board() && now.after[move.to].is(Kind::captain);
  };
  Position passed = now.after;
  passed.to_move = opponent(passed.to_move);
  const bool threatened = std::ranges::any_of(now.player.moves(), takes_captain) ||
                          std::ranges::any_of(now.subject.start(passed)->moves(), takes_captain);
  if (threatened == now.answer.check) return holds;
  return Note{threatened ? About::capture_without_check : About::check_without_capture};
}

Breach moves_are_accepted(const Moment& now) {
  std::vector<Command> accepted;
  std::unique_ptr<Player> trial = now.player.clone();
  for (const Square from : all_squares) {
    for (const Square to : all_squares) {
      if (!trial->play({from, to}).valid()) continue;
      accepted.push_back({from, to});
      trial = now.player.clone();
    }
  }
  std::vector<Command> listed = now.player.moves();
  std::ranges::sort(listed);
  const auto [extra, missing] = std::ranges::mismatch(listed, accepted);
  if (missing != accepted.end() && (extra == listed.end() || *missing < *extra)) {
    return Note{About::accepted_but_not_listed, {*missing}};
  }
  return extra == listed.end() ? holds : Note{About::listed_but_not_accepted, {*extra}};
}

Breach perft_counts_moves(const Moment& now) {
  constexpr std::uint64_t small_tree = 400;
  const std::vector<Command> moves = now.player.moves();
  std::vector<std::uint64_t> counts{1, moves.size(), 0};
  std::vector<std::unique_ptr<Player>> children;
  for (const Command move : moves) {
    children.emplace_back(now.player.clone())->play(move);
    counts[2] += children.back()->moves().size();
  }
  // A counter may treat its last two plies apart, so go one further where it is cheap.
  if (counts[2] <= small_tree) {
    counts.push_back(0);
    for (const std::unique_ptr<Player>& child : children) counts[3] += child->perft(2);
  }
  for (int depth = 0; depth < std::ssize(counts); ++depth) {
    const std::uint64_t counted = now.player.perft(depth);
    if (counted != counts[depth])
      return Note{About::perft_differs, {static_cast<std::uint64_t>(depth), counted, counts[depth]}};
  }
  return holds;
}

Breach answers_alike(const Subject& subject, const Game& variant, std::span<const Answer> expected) {
  const std::vector<Answer> actual = subject.start(variant.start)->play_all(variant.commands);
  const auto [wanted, got] = std::ranges::mismatch(expected, actual);
  if (wanted == expected.end()) return holds;
  const auto at = static_cast<std::size_t>(wanted - expected.begin());
  return Note{About::changed_game_differs, {at + 1, variant.commands[at], *got, *wanted}};
}

template <bool Mirror, bool Flip>
Breach symmetric(const Subject& subject, const Game& game, std::span<const Answer> answers) {
  const Symmetry symmetry{Mirror, Flip};
  std::vector<Answer> expected(answers.size());
  std::ranges::transform(answers, expected.begin(), symmetry);
  return answers_alike(subject, symmetry(game), expected);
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
  if (Breach breach = answers_alike(subject, without, answers_without)) return breach;
  return answers_alike(subject, with, answers_with);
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
    {"mirror", Cost::replay, nullptr, symmetric<true, false>},
    {"flip", Cost::replay, nullptr, symmetric<false, true>},
    {"invalid-commands-are-inert", Cost::replay, nullptr, invalid_commands_are_inert},
});

}  // namespace

std::span<const Invariant> invariants() { return all; }

}  // namespace duckchess
