// Compares what is under test with the reference on every local situation. docs/verification.md says what
// that establishes.
#include "compare/situations.hpp"
#include "counting.hpp"
#include "duckchess/text.hpp"
#include "fuzzing/hash_census.hpp"
#include "games/generate/mutator.hpp"
#include "situation_scripts.hpp"
#include "task.hpp"

namespace duckchess {
namespace {

using Enumerator = bool (*)(Piece, Square, const Comparison&);

/// An item is one piece on one square. `situations` is told how many it holds.
Workers::Work situations_of(Enumerator enumerate, Asks own, Material material,
                            std::vector<std::uint64_t>& situations) {
  const auto script = [=, &situations](std::size_t item) {
    const Piece piece(all_sides[item % 2], all_kinds[item / 2 % all_kinds.size()]);
    const Square from = all_squares[item / 2 / all_kinds.size()];
    Script asked;
    std::uint64_t count = 0;
    const bool is_about_check = enumerate == each_check;  // A move list says nothing of that.
    enumerate(piece, from, [&](const Position& position, std::span<const Command> commands) {
      SquareSet named = from;
      for (const Command command : commands) named |= SquareSet(command.from) | command.to;
      add_situation(asked, material == Material::any ? position : fitted_to(material, position, named),
                    commands, own);
      count += own.has(Ask::play) || !is_about_check ? commands.size() : 0;
      return true;
    });
    situations[item] = count;
    return asked;
  };
  return {situations.size(), script};
}

/// Every content of the square must have a hash of its own.
Script hashes_of_each_content(Square square, const Abilities& abilities) {
  Script asked(1);
  if (!abilities.own.has(Ask::hash)) return asked;
  for (const char* const captains : {"8k/9/9/9/9/9/9/9/9/K8 w", "k8/9/9/9/9/9/9/9/9/8K b",
                                     "9/9/9/9/9/9/9/9/9/4K4 w", "4k4/9/9/9/9/9/9/9/9/9 b"}) {
    for (const Position& position : with_each_content(parse_fen(captains), square)) {
      if (well_formed(position)) asked.push_back({position, {{Ask::position}, {Ask::hash}}});
    }
  }
  return asked;
}

/// Each step gives the failure that it has met, if any.
class Verification {
 public:
  Verification(const Task& task, UnderTest& tested, int perft_depth)
      : task_(task), tested_(tested), perft_depth_(perft_depth), workers_(tested, task.jobs) {}

  Result run() {
    const Stopwatch watch;
    result_.work.required = stages.size() + (counts() ? 1 : 0);
    if (!counts())
      result_.notes.push_back(Note({"the engine does not know `perft`, so no sequences were compared",
                                    "引擎不支持 `perft`，因此没有比较着法序列"}));

    // These come first, because a slow engine may take hours to reach what follows the stages.
    std::optional<SeenFailure> seen = compare_boards_and_games();
    const auto goes_on = [&] { return !seen && !interrupted(); };
    for (const Stage stage : stages) {
      if (goes_on()) seen = compare_situations(stage);
    }
    if (goes_on() && counts()) seen = compare_sequences();
    if (goes_on()) seen = look_for_clashes();
    if (interrupted() && (!counts() || !census_.finished()))
      result_.work.done = std::min<std::uint64_t>(result_.work.done, stages.size() - 1);

    if (!seen) seen = tested_.facts().failed_when_met;
    if (seen)
      result_.bugs = {
          triage(*seen, tested_,
                 {.out = task_.out, .terms = {task_.cases.material}, .diagnosis = {.in_any_field = true}})};
    result_.seconds = watch.seconds();
    return result_;
  }

 private:
  struct Stage {
    Enumerator enumerate;
    Count count;
  };
  static constexpr std::array<Stage, 3> stages{{{each_check, Count::checks},
                                                {each_command, Count::commands},
                                                {each_surrounding, Count::surroundings}}};

  bool counts() const { return tested_.facts().known.has(Ask::perft); }

  /// Some whole games get every question, for what only earlier moves or a cache shows.
  std::optional<SeenFailure> compare_boards_and_games() {
    constexpr std::size_t games = 64;
    const auto script = [this](std::size_t item) {
      const Abilities& abilities = tested_.facts().abilities;
      if (item < square_count) return hashes_of_each_content(all_squares[item], abilities);
      Rng rng(item);
      const Game game = fresh_game(rng, item % 2 == 0 ? Opening::usual : Opening::any, task_.cases.material);
      return questions_about(game, abilities, {.lists_every = 4});
    };
    return workers_.ask({square_count + games, script}, {});
  }

  std::optional<SeenFailure> compare_situations(Stage stage) {
    Workers::Work work =
        situations_of(stage.enumerate, tested_.facts().abilities.own, task_.cases.material, situations_);
    std::uint64_t& compared = result_.counts[stage.count];
    work.done = [&](std::size_t item, const Script& /*asked*/, const Run& run) {
      if (run.failures.empty()) compared += situations_[item];
      task_.progress(Note({"comparing every local situation: stage {0}, {1} so far",
                           "正在比较每一种局部情形：第 {0} 阶段，目前 {1} 种"},
                          result_.work.done + 1, compared));
    };
    std::optional<SeenFailure> seen = workers_.ask(work, {});
    if (seen || !interrupted()) ++result_.work.done;
    return seen;
  }

  std::optional<SeenFailure> compare_sequences() {
    TreeCounter counter(tested_, workers_, std::nullopt);
    std::uint64_t& sequences = result_.counts[Count::sequences];
    if (perft_depth_ > 0) {
      for (const Branch& branch : counter.divide(perft_depth_)) sequences += branch.leaves;
    }
    if (counter.failure() || !counter.stopped()) ++result_.work.done;
    return counter.failure();
  }

  std::optional<SeenFailure> look_for_clashes() {
    if (census_.finished()) return std::nullopt;
    Deadline last_start;
    const auto script = [this](std::size_t item) { return census_.script(item); };
    const auto hear = [&](std::size_t item, const Script& asked, const Run& run) {
      census_.hear(item, asked, run);
      if (census_.finished()) last_start.cancel();
    };
    std::optional<SeenFailure> seen =
        workers_.ask({SIZE_MAX, script, hear, [&] { return census_.clash(); }, &last_start}, {});
    if (census_.positions() > 0) result_.counts[Count::hashes] = census_.positions();
    return seen;
  }

  const Task& task_;
  UnderTest& tested_;
  int perft_depth_;
  Workers workers_;
  HashCensus census_{tested_.facts(), task_.cases.material};
  std::vector<std::uint64_t> situations_ =
      std::vector<std::uint64_t>(all_sides.size() * all_kinds.size() * square_count);
  Result result_{.name = "verify", .work = {.unit = Work::Unit::stages, .stop = Stop::first_bug}};
};

}  // namespace

Report verify(const Task& task, UnderTest& tested, int perft_depth) {
  Report report{"verify"};
  task.add_result(report, Verification(task, tested, perft_depth).run());
  return report;
}

}  // namespace duckchess
