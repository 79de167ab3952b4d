// Compares what is under test with the reference on every local situation. docs/verification.md says what
// that establishes.
#include "compare/situations.hpp"
#include "counting.hpp"
#include "duckchess/text.hpp"
#include "fuzzing/hash_census.hpp"
#include "games/generate/mutator.hpp"
#include "situation_scripts.hpp"
#include "task.hpp"
#include "triage/known_bugs.hpp"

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

/// It stops at the first bug that is not known. A known one hides the rest of its item: one piece on one
/// square.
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

    result_.mended = try_known_bugs(task_.known, tested_, task_.cases.material, bugs_, {});
    const auto goes_on = [&] { return !bugs_.has_had_enough() && !interrupted(); };
    // These come first, because a slow engine may take hours to reach what follows the stages.
    if (goes_on()) compare_boards_and_games();
    for (const Stage stage : stages) {
      if (goes_on()) compare_situations(stage);
    }
    if (goes_on()) look_for_clashes();
    if (goes_on() && counts()) compare_sequences();
    if (interrupted() && (!counts() || !census_.finished()))
      result_.work.done = std::min<std::uint64_t>(result_.work.done, stages.size() - 1);

    if (const std::optional<SeenFailure>& seen = tested_.facts().failed_when_met) bugs_.hear(*seen);
    result_.bugs = bugs_.new_bugs();
    result_.known = bugs_.known_bugs();
    if (cut_short_ > 0) result_.counts[Count::games_cut_short] = cut_short_;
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

  bool is_known(const SeenFailure& seen) {
    bugs_.hear(seen);
    if (!bugs_.has_had_enough()) ++cut_short_;
    return !bugs_.has_had_enough();
  }

  /// With no known bug, every other process is stopped before a failure is shrunk.
  void ask(Workers::Work work) {
    work.goes_on_after = [this](const SeenFailure& seen, double /*seconds*/) {
      return bugs_.has_known_bugs() && is_known(seen);
    };
    if (const std::optional<SeenFailure> seen = workers_.ask(work, {})) bugs_.hear(*seen);
  }

  /// Some whole games get every question, for what only earlier moves or a cache shows.
  void compare_boards_and_games() {
    constexpr std::size_t games = 64;
    const auto script = [this](std::size_t item) {
      const Abilities& abilities = tested_.facts().abilities;
      if (item < square_count) return hashes_of_each_content(all_squares[item], abilities);
      Rng rng(item);
      const Game game = fresh_game(rng, item % 2 == 0 ? Opening::usual : Opening::any, task_.cases.material);
      return questions_about(game, abilities, {.lists_every = 4});
    };
    ask({square_count + games, script});
  }

  void compare_situations(Stage stage) {
    Workers::Work work =
        situations_of(stage.enumerate, tested_.facts().abilities.own, task_.cases.material, situations_);
    const std::uint64_t cut_before = cut_short_;
    std::uint64_t& compared = result_.counts[stage.count];
    work.done = [&](std::size_t item, const Script& /*asked*/, const Run& run) {
      if (run.failures.empty()) compared += situations_[item];
      task_.progress(Note({"comparing every local situation: stage {0}, {1} so far",
                           "正在比较每一种局部情形：第 {0} 阶段，目前 {1} 种"},
                          result_.work.done + 1, compared));
    };
    ask(work);
    if (compared == 0 && cut_short_ > cut_before)
      result_.work.lacks =
          Note({"a known bug cut short every part of stage {0}", "第 {0} 阶段的每一部分都因已知错误而中断"},
               result_.work.done + 1);
    if (bugs_.has_had_enough() || !interrupted()) ++result_.work.done;
  }

  /// It comes last, as any failure ends the workers.
  void compare_sequences() {
    TreeCounter counter(tested_, workers_, std::nullopt);
    std::uint64_t& sequences = result_.counts[Count::sequences];
    if (perft_depth_ > 0) {
      for (const Branch& branch : counter.divide(perft_depth_)) sequences += branch.leaves;
    }
    if (counter.failure() || !counter.stopped()) ++result_.work.done;
    if (counter.failure()) is_known(*counter.failure());
  }

  void look_for_clashes() {
    if (census_.finished()) return;
    Deadline last_start;
    const auto script = [this](std::size_t item) { return census_.script(item); };
    const auto hear = [&](std::size_t item, const Script& asked, const Run& run) {
      census_.hear(item, asked, run);
      // With a known bug in the hash, the count might never be reached.
      if (census_.finished() || !run.failures.empty()) last_start.cancel();
    };
    ask({SIZE_MAX, script, hear, [&] { return census_.take_clash(); }, &last_start});
    if (census_.positions() > 0) result_.counts[Count::hashes] = census_.positions();
  }

  const Task& task_;
  UnderTest& tested_;
  int perft_depth_;
  Workers workers_;
  BugTracker bugs_{tested_,
                   {.triage =
                        [this](const SeenFailure&) {
                          return TriageOptions{.out = task_.out,
                                               .terms = {task_.cases.material},
                                               .diagnosis = {.in_any_field = true}};
                        },
                    .stops_at_first = true,
                    .share_for_rechecks = 0.3,
                    .progress = task_.progress}};
  std::atomic<std::uint64_t> cut_short_ = 0;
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
