// For each deliberately wrong program: how soon `check` finds its bug, and how short the game ends up, beside
// plain delta debugging of the same game. The corpus's short cases are withheld, since they hold the answers.
#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "contest/check/bug_search.hpp"
#include "contest/programs/builder.hpp"
#include "flawed/faults.hpp"
#include "games/generate/generator.hpp"
#include "shrink/shrinker.hpp"
#include "support/system/cores.hpp"

namespace duckchess {
namespace {

constexpr double seconds_allowed = 10;

/// Zeller's ddmin on the lines of the input, held to the same failure.
std::size_t delta_debug(const Finding& finding, const GameOracle& oracle, const Deadline& deadline) {
  std::vector<Command> commands = finding.game.commands;
  for (std::size_t parts = 2; commands.size() >= 2 && !deadline.passed();) {
    const std::size_t size = (commands.size() + parts - 1) / parts;
    bool reduced = false;
    for (std::size_t first = 0; first < commands.size() && !reduced; first += size) {
      Game rest;
      for (std::size_t i = 0; i < commands.size(); ++i) {
        if (i < first || i >= first + size) rest.commands.push_back(commands[i]);
      }
      reduced = std::ranges::any_of(identify(rest, oracle(rest)),
                                    [&](const Identity& other) { return finding.identity.covers(other); });
      if (reduced) commands = rest.commands;
    }
    if (!reduced && size == 1) break;
    parts = reduced ? std::max<std::size_t>(parts - 1, 2) : 2 * parts;
  }
  return commands.size();
}

GameOracle oracle_of(UnderTest& program, Symptom symptom, const Deadline& deadline) {
  return [&, symptom](const Game& game) {
    return program
        .run(Script{plays_of(game)}, {.purpose = RunSettings::Purpose::chase, .chased = symptom}, deadline)
        .failures;
  };
}

std::optional<Finding> random_failing_game(UnderTest& program, std::uint64_t seed) {
  const Deadline patience(60);
  const GameOracle oracle = oracle_of(program, Symptom::wrong_answer, patience);
  for (Rng rng(seed); !patience.passed();) {
    if (std::optional<Finding> finding = first_finding(generate_game(rng, {}), oracle)) return finding;
  }
  return std::nullopt;
}

/// How many lengths are near the shortest known, and their median and maximum.
class Score {
 public:
  explicit Score(std::size_t slack) : slack_(slack) {}

  std::string add(std::optional<std::size_t> length, std::size_t shortest) {
    lengths_.push_back(length.value_or(contest_command_limit));
    near_ += lengths_.back() <= shortest + slack_ ? 1 : 0;
    return length ? std::to_string(*length) : "missed";
  }
  std::string summary() {
    std::ranges::sort(lengths_);
    return fmt::format("{} of {} within {} of the shortest known; median {}, worst {}", near_,
                       lengths_.size(), slack_, lengths_[lengths_.size() / 2], lengths_.back());
  }

 private:
  std::size_t slack_;
  std::size_t near_ = 0;
  std::vector<std::size_t> lengths_;
};

void run(std::uint64_t seed, std::string_view only) {
  Builder builder({}, core_count());
  const fs::path data = builder.supervisors().new_folder() / "data";
  make_folder(data);
  fs::create_symlink(fs::path(DUCKCHESS_DATA) / "suite", data / "suite");
  fs::create_symlink(fs::path(DUCKCHESS_DATA) / "suite.size", data / "suite.size");
  const GameList game_list(data, seed);

  std::map<std::string_view, TacticRecord> records;
  Score checked(2);
  Score shrunk(4);
  Score delta(4);
  constexpr std::string_view row = "{:<30}{:>9}{:>8}{:>8}{:>8}{:>8}{:>8}\n";
  fmt::print(row, "fault", "shortest", "check", "s", "shrink", "s", "ddmin");
  for (const flawed::FaultInfo& fault : flawed::faults) {
    if (fault.name.find(only) == std::string_view::npos) continue;
    const std::array<std::string, 2> words{FLAWED_PROGRAM, std::string(fault.name)};
    ContestProgram program(builder.command({words.begin(), words.end()}), builder.supervisors(), {});
    const Stopwatch checking;
    const Result result =
        search_for_bugs(program, game_list, {seconds_allowed, seconds_allowed, true}, [](const Note&) {});
    const double check_seconds = checking.seconds();

    std::optional<std::size_t> by_shrink;
    std::optional<std::size_t> by_delta;
    double shrink_seconds = 0;
    if (const std::optional<Finding> finding = random_failing_game(program, seed)) {
      const Stopwatch shrinking;
      const Deadline end(seconds_allowed);
      const ShrinkOptions options{.out_of_time = [&] { return end.passed(); }, .records = &records};
      by_shrink =
          shrink(*finding, oracle_of(program, finding->failure.symptom, end), options).game.commands.size();
      shrink_seconds = shrinking.seconds();
      const Deadline deadline(seconds_allowed);
      by_delta = delta_debug(*finding, oracle_of(program, finding->failure.symptom, deadline), deadline);
    }
    const auto by_check =
        result.bugs.empty() ? std::nullopt : std::optional(game_of(result.bugs[0].shown).commands.size());
    fmt::print(row, fault.name, fault.shortest, checked.add(by_check, fault.shortest),
               fmt::format("{:.1f}", check_seconds), shrunk.add(by_shrink, fault.shortest),
               fmt::format("{:.1f}", shrink_seconds), delta.add(by_delta, fault.shortest));
    std::fflush(stdout);
  }
  fmt::print("\ncheck --first:   {}\nshrink:          {}\ndelta debugging: {}\n", checked.summary(),
             shrunk.summary(), delta.summary());
  constexpr std::string_view tactic_row = "{:<16}{:>8}{:>8}{:>18}\n";
  fmt::print("\n");
  fmt::print(tactic_row, "tactic", "runs", "gains", "commands removed");
  for (const Tactic& tactic : all_tactics()) {
    const TacticRecord& record = records[tactic.name];
    fmt::print(tactic_row, tactic.name, record.runs, record.gains, record.commands_removed);
  }
}

}  // namespace
}  // namespace duckchess

// NOLINTNEXTLINE(bugprone-exception-escape): an uncaught exception is report enough for a benchmark.
int main(int argc, char** argv) {
  duckchess::run(argc > 1 ? std::stoull(argv[1]) : 1, argc > 2 ? argv[2] : "");
}
