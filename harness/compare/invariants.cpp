#include "invariants.hpp"

#include <algorithm>
#include <array>

#include "rules/symmetry.hpp"

namespace duckchess {
namespace {

Breach breach(About about, std::vector<Note::Value> values = {}) { return {{{about, std::move(values)}}}; }

Breach position_differs(About rule, const Position& expected, const Position& actual) {
  Breach found{differences(expected, actual)};
  found.how.insert(found.how.begin(), {rule});
  return found;
}

bool lacks_a_captain(const Position& position) {
  return position.count({Side::red, Kind::captain}) == 0 || position.count({Side::blue, Kind::captain}) == 0;
}

Breach over_iff_captain_missing(const Moment& now) {
  if (!now.answer.valid() || now.answer.over == lacks_a_captain(now.after)) return {};
  return breach(now.answer.over ? About::over_with_both_captains : About::not_over_without_captain);
}

Breach capture_ends_game(const Moment& now) {
  if (!now.answer.valid()) return {};
  if (lacks_a_captain(now.before)) return breach(About::accepted_after_end);
  if (now.answer.over != now.answer.captured.is(Kind::captain)) return breach(About::end_without_capture);
  if (now.answer.over && now.answer.check) return breach(About::final_answer_is_check);
  return {};
}

Breach invalid_changes_nothing(const Moment& now) {
  if (now.answer.valid()) return {};
  if (now.answer != Answer{}) return breach(About::refusal_says_more);
  if (now.before == now.after) return {};
  return position_differs(About::refusal_changes_position, now.before, now.after);
}

Breach valid_moves_one_piece(const Moment& now) {
  if (!now.answer.valid()) return {};
  if (!now.command.on_board()) return breach(About::accepted_off_board);
  const Piece moved = now.before[now.command.from];
  const Piece captured = now.before[now.command.to];
  if (!moved.is(now.before.to_move)) return breach(About::accepted_without_mover);
  if (captured.is(now.before.to_move)) return breach(About::accepted_own_capture);
  if (now.answer.moved != moved || now.answer.captured != captured) return breach(About::names_other_pieces);
  Position expected = now.before;
  expected[now.command.from] = {};
  expected[now.command.to] = moved;
  expected.to_move = opponent(expected.to_move);
  if (now.after == expected) return {};
  return position_differs(About::move_changes_more, expected, now.after);
}

Breach consistent_state(const Moment& now) {
  return now.player.consistent() ? Breach{} : breach(About::inconsistent);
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
      return now.answer.check ? Breach{} : breach(About::capture_without_check, {*capture});
  }
  return now.answer.check ? breach(About::check_without_capture) : Breach{};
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
  std::optional<Note> note = list_difference(accepted, now.moves);
  if (!note) return {};
  if (note->about == About::list_lacks_move) note->about = About::accepted_but_not_listed;
  if (note->about == About::list_has_extra_move) note->about = About::listed_but_not_accepted;
  return {{*note}, std::get<Command>(note->values[0])};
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
      return breach(depth < 3 ? About::perft_differs : About::perft_differs_from_its_parts,
                    {depth, counted, counts[depth]});
  }
  return {};
}

Breach answers_alike(const Subject& subject, About change, const Game& changed,
                     std::span<const Answer> expected) {
  const std::vector<Answer> actual = subject.start(changed.start)->play_all(changed.commands);
  const auto [wanted, got] = std::ranges::mismatch(expected, actual);
  if (wanted == expected.end()) return {};
  const auto at = static_cast<std::size_t>(wanted - expected.begin());
  return {.how = {{change}, {About::changed_game_differs, {at + 1, changed.commands[at], *got, *wanted}}},
          .changed_game = changed};
}

Breach batch_plays_alike(const Subject& subject, const Game& game, std::span<const Answer> answers) {
  return answers_alike(subject, About::in_one_batch, game, answers);
}

template <bool Mirror, bool Flip>
Breach symmetric(const Subject& subject, const Game& game, std::span<const Answer> answers) {
  const Symmetry symmetry{Mirror, Flip};
  std::vector<Answer> expected(answers.size());
  std::ranges::transform(answers, expected.begin(), symmetry);
  return answers_alike(subject, Flip ? About::in_flipped_game : About::in_mirrored_game, symmetry(game),
                       expected);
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
  Breach found = answers_alike(subject, About::without_invalid_commands, without, answers_without);
  if (!found.how.empty()) return found;
  return answers_alike(subject, About::with_invalid_commands, with, answers_with);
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

std::optional<Note> list_difference(std::span<const Command> wanted, std::span<const Command> listed) {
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
    if (!holds(allowed, move)) return Note{About::list_has_extra_move, {move}};
    if (holds(seen, move)) return Note{About::list_repeats_move, {move}};
    seen[move.from.index()] |= move.to;
  }
  for (const Command move : wanted) {
    if (!holds(seen, move)) return Note{About::list_lacks_move, {move}};
  }
  return std::nullopt;
}

}  // namespace duckchess
