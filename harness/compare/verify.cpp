#include "verify.hpp"

#include <algorithm>

#include "situations.hpp"

namespace duckchess {
namespace {

/// What one subject makes of a position and some commands.
struct Outcome {
  std::vector<Command> moves;
  std::vector<std::pair<Answer, Position>> results;

  void find(const Subject& subject, const Position& position, std::span<const Command> commands) {
    moves.clear();
    results.clear();
    const std::unique_ptr<Player> player = subject.start(position);
    if (commands.size() == 1) {  // By far the most common, and needs no copy.
      const Answer answer = player->play(commands[0]);
      results.emplace_back(answer, player->position());
      return;
    }
    moves = player->moves();
    std::ranges::sort(moves);
    for (const Command command : commands) {
      const std::unique_ptr<Player> copy = player->clone();
      const Answer answer = copy->play(command);
      results.emplace_back(answer, copy->position());
    }
  }
};

SquareSet squares_named(std::span<const Command> commands) {
  SquareSet squares;
  for (const Command command : commands) squares |= SquareSet(command.from) | command.to;
  return squares;
}

using Enumerator = bool (*)(Piece, Square, const Comparison&);

std::optional<Game> compare_subjects(std::span<const Subject> subjects, const Situations& situations) {
  std::optional<Game> counterexample;
  Outcome expected;
  Outcome actual;
  situations([&](const Position& position, std::span<const Command> commands) {
    expected.find(subjects[0], position, commands);
    for (const Subject& subject : subjects.subspan(1)) {
      actual.find(subject, position, commands);
      const auto same =
          std::ranges::mismatch(expected.results, actual.results).in1 - expected.results.begin();
      if (same != std::ssize(commands)) counterexample = Game{position, {commands[same]}};
      if (actual.moves != expected.moves) counterexample = Game{position, {}};
    }
    return !counterexample;
  });
  return counterexample;
}

void run_stage(Enumerator enumerate, const SituationCheck& check, const ForEach& for_each, Material material,
               Verification& result) {
  struct Share {
    std::uint64_t situations = 0;
    std::optional<Game> counterexample;
  };
  std::vector<Share> shares(all_sides.size() * all_kinds.size() * square_count);
  for_each(shares.size(), [&](std::size_t item) {
    const Piece piece(all_sides[item % 2], all_kinds[item / 2 % all_kinds.size()]);
    const Square from = all_squares[item / 2 / all_kinds.size()];
    Share share;
    share.counterexample = check([&](const Comparison& trial) {
      enumerate(piece, from, [&](const Position& position, std::span<const Command> commands) {
        share.situations += commands.size();
        if (material == Material::any) return trial(position, commands);
        return trial(fitted_to(material, position, squares_named(commands) | from), commands);
      });
    });
    shares[item] = share;
    return !share.counterexample;
  });

  result.situations.push_back(0);
  for (const Share& share : shares) {
    result.situations.back() += share.situations;
    if (!result.counterexample) result.counterexample = share.counterexample;
  }
}

/// Follows differing counts down the tree, to the position where the subjects part.
std::optional<Game> compare_trees(std::span<const Subject> subjects, int depth, const ForEach& for_each,
                                  std::uint64_t& leaves) {
  std::optional<Game> path;
  for (; depth >= 1; --depth) {
    const auto branches_of = [&](const Subject& subject) {
      const std::unique_ptr<Player> player = subject.start(std::nullopt);
      if (path) player->play_all(path->commands);
      return divide(*player, depth, for_each);
    };
    const std::vector<Branch> expected = branches_of(subjects[0]);
    if (!path) {
      for (const Branch& branch : expected) leaves += branch.leaves;
    }
    std::optional<Command> parting;
    for (const Subject& subject : subjects.subspan(1)) {
      const std::vector<Branch> actual = branches_of(subject);
      if (!std::ranges::equal(expected, actual, {}, &Branch::move, &Branch::move))
        return path.value_or(Game{});
      const auto differs = std::ranges::mismatch(expected, actual, {}, &Branch::leaves, &Branch::leaves).in1;
      if (differs != expected.end()) parting = differs->move;
    }
    if (!parting) break;
    if (!path) path.emplace();
    path->commands.push_back(*parting);
  }
  return path;
}

}  // namespace

Verification verify_situations(const SituationCheck& check, const ForEach& for_each, Material material) {
  Verification result;
  for (const Enumerator stage : {each_check, each_command, each_surrounding}) {
    if (!result.counterexample) run_stage(stage, check, for_each, material, result);
  }
  return result;
}

void verify_sequences(std::span<const Subject> subjects, int perft_depth, const ForEach& for_each,
                      Verification& result) {
  if (!result.counterexample)
    result.counterexample = compare_trees(subjects, perft_depth, for_each, result.situations.emplace_back());
}

Verification verify(std::span<const Subject> subjects, int perft_depth, const ForEach& for_each,
                    Material material) {
  Verification result = verify_situations(
      [&](const Situations& some) { return compare_subjects(subjects, some); }, for_each, material);
  verify_sequences(subjects, perft_depth, for_each, result);
  return result;
}

}  // namespace duckchess
