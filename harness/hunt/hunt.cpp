#include "hunt.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

#include "analysis/coverage.hpp"
#include "analysis/reachable.hpp"
#include "diagnosis.hpp"
#include "duckchess/engine.hpp"
#include "ledger.hpp"
#include "lockstep/runner.hpp"
#include "reduction.hpp"
#include "system/parallel.hpp"

namespace duckchess {
namespace {

/// The engine's answers keep the harness's share of the time small. The reference confirms every failure.
std::vector<Answer> quick_answers(const Game& game) {
  std::vector<Answer> answers(game.commands.size());
  Engine().play(game.commands, answers);
  return answers;
}

/// Once a program accepts an invalid command, the rest of that game says nothing. Takes out every command
/// that is invalid by the same rule, so that the rest can be heard. Returns false if there is none.
bool sidestep(Game& game, const Identity& known) {
  if (known.field != Field::validity) return false;
  Board board = Board::of(game);
  return std::erase_if(game.commands, [&](Command command) {
           return !board.play(command) && deciding_rules(board, command, Field::validity) == known.suspects;
         }) > 0;
}

class Hunt {
 public:
  Hunt(const Program& program, const Curriculum& curriculum, const HuntOptions& options,
       const Progress& progress)
      : program_(program), curriculum_(curriculum), options_(options), progress_(progress) {}

  Result run(std::deque<Supervisor>& supervisors) {
    const Deadline end(options_.seconds);
    double cpu_seconds = 0;
    for (std::size_t i = 0; i < program_.builds.size() && !done(); ++i) {
      referees_.clear();
      for (Supervisor& supervisor : supervisors)
        referees_.emplace_back(program_, program_.builds[i], supervisor);
      test_build(program_.builds[i], end.seconds_left() / static_cast<double>(program_.builds.size() - i));
      for (const Referee& referee : referees_) cpu_seconds += referee.cpu_seconds();
    }
    Result result{.name = program_.name, .bugs = ledger_.bugs(), .summary = tried(), .notes = program_.notes};
    result.counts = {{"games", games_},
                     {"commands", commands_},
                     {"features_covered", coverage_.covered()},
                     {"features_reachable", reachable_features().size()},
                     {"program_cpu_ms", static_cast<std::uint64_t>(1000 * cpu_seconds)}};
    if (games_ == 0) result.error = "interrupted before any game had finished";
    if (games_ > 0 && interrupted()) result.notes.emplace_back("interrupted");
    if (ledger_.empty() && games_ > 0 && !coverage_.complete())
      result.notes.emplace_back("the suite was not finished; give it more with --time");
    return result;
  }

 private:
  struct Hit {
    std::size_t number;
    Game game;
    std::vector<Failure> failures;
  };

  bool done() const { return interrupted() || (options_.first && !ledger_.empty()); }

  std::string tried() const {
    return fmt::format("{}, {}, {} rule coverage", counted(games_, "game"), counted(commands_, "command"),
                       percent(coverage_.covered(), reachable_features().size()));
  }

  void test_build(const Build& build, double seconds) {
    const Deadline end(seconds);
    const Deadline last_game(seconds - std::min(0.1 * seconds, 3.0));  // The rest is for a late find.
    for (std::size_t next = 0; (next == 0 || !last_game.passed()) && !done();) {
      hits_.clear();
      next += share_out(SIZE_MAX, static_cast<int>(referees_.size()), [&](int worker, std::size_t i) {
        return (next + i == 0 || !last_game.passed()) && play(referees_[worker], next + i);
      });
      std::ranges::sort(hits_, {}, &Hit::number);
      for (const Hit& hit : hits_) investigate(hit, build, end);
    }
  }

  /// Returns false if there is something to look into. The deadline never cuts a run short: one that is still
  /// going then may be a hang, which must not pass.
  bool play(Referee& referee, std::size_t number) {
    Game game = curriculum_.game(number);
    for (int round = 0; round < 4; ++round) {
      std::optional<std::vector<Failure>> failures = referee.play(game, quick_answers(game), {});
      if (!failures) return false;
      const std::vector<Identity> identities =
          failures->empty() ? std::vector<Identity>{} : identify(game, *failures);
      const std::scoped_lock lock(mutex_);
      commands_ += game.commands.size();
      coverage_.add(game);
      if (games_++ % 16 == 0) progress_(program_.name + ": " + tried());
      if (!all_known(identities)) {
        hits_.push_back({number, std::move(game), std::move(*failures)});
        return false;
      }
      if (identities.empty() || !sidestep(game, identities.back())) break;
    }
    return true;
  }

  bool all_known(const std::vector<Identity>& identities) const {
    return std::ranges::all_of(identities, [&](const Identity& identity) { return ledger_.knows(identity); });
  }

  void investigate(const Hit& hit, const Build& build, const Deadline& end) {
    if ((options_.first && !ledger_.empty()) || all_known(identify(hit.game, hit.failures))) return;
    Referee& referee = referees_.front();
    const std::vector<Answer> expected = right_answers(hit.game);
    if (expected != quick_answers(hit.game))
      throw std::runtime_error("the engine and the reference disagree; run duckchess fuzz");
    const bool timed_out = hit.failures.back().symptom == Symptom::timeout;  // Confirmed once it is shrunk.
    const std::vector<Failure> failures =
        timed_out ? hit.failures : referee.confirm(hit.game, expected, hit.failures);
    const std::vector<Identity> identities = identify(hit.game, failures);
    for (std::size_t i = 0; i < failures.size() && !(options_.first && !ledger_.empty()); ++i) {
      // With no time to shrink it, a further failure cannot be told from a symptom of one already found.
      if (ledger_.knows(identities[i]) || (end.passed() && !ledger_.empty())) continue;
      progress_(program_.name + ": shrinking " + title(identities[i]));
      pin_down({hit.game, failures[i], identities[i]}, build, end);
    }
  }

  void pin_down(const Finding& found, const Build& build, const Deadline& end) {
    Referee& referee = referees_.front();
    constexpr double least_share = 1;
    const double left = end.seconds_left();
    const Deadline share(options_.first || left < least_share ? std::max(left, 0.2)
                                                              : std::max(least_share, left / 3));
    const std::optional<Finding> shrunk = reduce(found, referee, share, curriculum_.short_cases());
    if (!shrunk) return;
    Bug bug{*shrunk, found.game.commands.size()};
    bug.cut_short = share.passed();
    bug.finding.failure.subject = build.label;
    if (found.failure.symptom == Symptom::timeout) {
      for (Referee& each : referees_) each.lose_patience();
    }

    const Deadline unhurried;  // A run that was cut short would look like a right answer.
    const Oracle oracle = referee.oracle(Symptom::wrong_answer, unhurried);
    if (found.failure.symptom == Symptom::wrong_answer && !ledger_.empty() &&
        follows_from_earlier(bug.finding, oracle)) {
      ledger_.dismiss(found.identity);
      return;
    }
    Diagnosis diagnosis = diagnose(bug.finding, oracle);
    if (interrupted()) diagnosis = {bug.finding.identity};
    if (!diagnosis.remark.empty()) bug.notes.push_back(diagnosis.remark);
    ledger_.enter(std::move(bug), found.identity, diagnosis.root);
  }

  /// Whether even the shrunk game has an earlier wrong answer of a kind that may have put the program out of
  /// step.
  static bool follows_from_earlier(const Finding& finding, const Oracle& oracle) {
    return std::ranges::any_of(oracle(finding.game), [&](const Failure& other) {
      return other.after && other.after < finding.failure.after &&
             differing_field(other.expected, other.actual) != Field::check;
    });
  }

  const Program& program_;
  const Curriculum& curriculum_;
  const HuntOptions& options_;
  const Progress& progress_;
  std::vector<Referee> referees_;
  Ledger ledger_;

  std::mutex mutex_;  // Guards the rest while the workers run.
  std::vector<Hit> hits_;
  Coverage coverage_;
  std::uint64_t games_ = 0;
  std::uint64_t commands_ = 0;
};

}  // namespace

Result hunt(const Program& program, const Curriculum& curriculum, std::deque<Supervisor>& supervisors,
            const HuntOptions& options, const Progress& progress) {
  return Hunt(program, curriculum, options, progress).run(supervisors);
}

}  // namespace duckchess
