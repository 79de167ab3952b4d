#include "bug_search.hpp"

#include <algorithm>
#include <mutex>

#include "bug_list.hpp"
#include "coverage/coverage.hpp"
#include "coverage/reachable.hpp"
#include "duckchess/engine.hpp"
#include "os/parallel.hpp"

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

class BugSearch {
 public:
  BugSearch(Runner& runner, const ProgramReplay& replay, const GameList& game_list,
            const SearchOptions& options, const Progress& progress)
      : runner_(runner),
        replay_(replay),
        name_(runner.program().name),
        builds_(runner.program().builds.size()),
        game_list_(game_list),
        options_(options),
        progress_(progress),
        end_(options.seconds),
        limit_(options.limit.value_or(1e9)),
        work_{.required = builds_ * game_list.required()} {}

  Result run() {
    Result result{.name = name_};
    try {
      for (build_ = 0; build_ < builds_; ++build_) play_games(0, game_list_.required(), limit_);
      const double for_a_late_find = std::min(0.1 * options_.seconds, 3.0);
      for (build_ = 0; build_ < builds_ && work_.finished(); ++build_) {
        const double left = end_.seconds_left() - for_a_late_find;
        play_games(game_list_.required(), SIZE_MAX, Deadline(left / static_cast<double>(builds_ - build_)));
      }
    } catch (const std::runtime_error& error) {
      result.error = error.what();
    }
    result.bugs = bugs_.bugs();
    for (Bug& bug : result.bugs) {
      if (!options_.out.empty())
        save_bug(bug, tester_for(runner_, bug.finding.failure.variant, replay_), options_.out);
    }
    result.counts = {{Count::games, games_},
                     {Count::commands, commands_},
                     {Count::features_covered, coverage_.covered()},
                     {Count::features_reachable, reachable_features().size()},
                     {Count::lengths, lengths_.count()},
                     {Count::program_cpu_ms, static_cast<std::uint64_t>(1000 * runner_.cpu_seconds())}};
    result.notes = notes();
    result.work = work_;
    result.work.stop = found_enough() ? Stop::first_bug : Stop::time;
    return result;
  }

 private:
  bool found_enough() const { return options_.first && !bugs_.empty(); }

  std::vector<Note> notes() {
    std::vector<Note> notes = runner_.take_notes();
    for (const Identity& identity : unexamined_) {
      if (!bugs_.knows(identity)) notes.push_back({About::failure_not_examined, {identity}});
    }
    if (!work_.finished()) return notes;
    if (bugs_.empty() && !lengths_.all())
      notes.push_back({About::lengths_tried, {lengths_.count(), lengths_.size()}});
    return notes;
  }

  /// The deadline never cuts a run short: one that is still going then may be a hang, which must not pass.
  void play_games(std::size_t next, std::size_t last, const Deadline& deadline) {
    const auto in_time = [&](std::size_t number) {
      return (number == 0 && build_ == 0) || !deadline.passed();
    };
    while (next < last && in_time(next) && !interrupted() && !found_enough()) {
      failed_.clear();
      next += share_out(last - next, runner_.workers(), [&](int worker, std::size_t i) {
        return in_time(next + i) && play(next + i, worker);
      });
      for (const auto& [number, run] : failed_) investigate(run.first, run.second);
    }
  }

  /// Returns false if there is something to look into.
  bool play(std::size_t number, int worker) {
    constexpr int most_rounds = 4;
    Game game = game_list_.game(number);
    for (int round = 0; round < most_rounds; ++round) {
      std::optional<Runner::Run> run = runner_.play(build_, game, quick_answers(game), worker);
      if (!run) return false;
      const std::vector<Identity> identities = identify(game, run->failures);
      Game answered = game;
      answered.commands.resize(run->answered);
      const std::scoped_lock lock(mutex_);
      ++games_;
      commands_ += game.commands.size();
      lengths_.set(game.commands.size());
      // To be right on the empty game, a program need not have started.
      if (run->answered > 0 || (run->failures.empty() && coverage_.covered() > 0)) coverage_.add(answered);
      if (round == 0 && number < game_list_.required()) ++work_.done;
      progress_(work_.finished() ? Note{About::playing_more, {name_, games_}}
                                 : Note{About::playing, {name_, work_.done, work_.required}});
      if (!all_known(identities)) {
        failed_[number] = {std::move(game), std::move(run->failures)};
        return false;
      }
      if (identities.empty() || !sidestep(game, identities.back())) break;
    }
    return true;
  }

  bool known(const Identity& identity) const {
    return bugs_.knows(identity) || std::ranges::count(unexamined_, identity) > 0;
  }

  bool all_known(const std::vector<Identity>& identities) const {
    return std::ranges::all_of(identities, [&](const Identity& identity) { return known(identity); });
  }

  void investigate(const Game& game, const std::vector<Failure>& seen) {
    if (found_enough() || all_known(identify(game, seen))) return;
    const std::vector<Answer> expected = right_answers(game);
    if (expected != quick_answers(game))
      throw std::runtime_error("the engine and the reference disagree; run duckchess fuzz");
    const std::vector<Failure> failures = runner_.confirm(build_, game, expected, seen);
    const std::vector<Identity> identities = identify(game, failures);
    for (std::size_t i = 0; i < failures.size() && !found_enough(); ++i) {
      if (known(identities[i])) continue;
      // With no time to shrink it, a further failure cannot be told from a symptom of one already found.
      if (!bugs_.empty() && (limit_.passed() || (end_.passed() && --late_finds_left_ < 0))) {
        unexamined_.push_back(identities[i]);
        continue;
      }
      progress_({About::shrinking, {identities[i]}});
      pin_down({game, failures[i], identities[i]});
    }
  }

  double seconds_to_shrink() const {
    constexpr double least_runs = 30;
    const double wanted = std::max(
        {end_.seconds_left() / (options_.first ? 1 : 3), 1.0, least_runs * runner_.slowest_run(build_)});
    return std::max(std::min(wanted, limit_.seconds_left()), 0.2);
  }

  void pin_down(const Finding& found) {
    const Tester tester = tester_for(runner_, found.failure.variant, replay_);
    const Bug bug = triage(found, tester, {seconds_to_shrink(), game_list_.short_cases()});
    if (found.failure.symptom == Symptom::timeout) runner_.lose_patience(build_);
    if (found.failure.symptom == Symptom::wrong_answer && !bugs_.empty() &&
        follows_from_earlier(bug.finding, tester.run)) {
      bugs_.dismiss(found.identity);
    } else {
      bugs_.enter(bug, found.identity);
    }
  }

  /// Whether even the shrunk game has an earlier wrong answer of a kind that may have put the program out of
  /// step.
  static bool follows_from_earlier(const Finding& finding, const Oracle& oracle) {
    return std::ranges::any_of(oracle(finding.game), [&](const Failure& other) {
      return other.after && other.after < finding.failure.after && other.field != Field::check;
    });
  }

  Runner& runner_;
  const ProgramReplay& replay_;
  std::string name_;
  std::size_t builds_;
  const GameList& game_list_;
  const SearchOptions& options_;
  const Progress& progress_;
  Deadline end_;
  Deadline limit_;
  std::size_t build_ = 0;
  BugList bugs_;
  std::vector<Identity> unexamined_;
  int late_finds_left_ = 3;

  std::mutex mutex_;  // Guards the rest while the workers run.
  std::map<std::size_t, std::pair<Game, std::vector<Failure>>> failed_;  // By the game's number.
  Work work_;
  Coverage coverage_;
  std::bitset<contest_command_limit + 1> lengths_;
  std::uint64_t games_ = 0;
  std::uint64_t commands_ = 0;
};

}  // namespace

Result search_for_bugs(Runner& runner, const ProgramReplay& replay, const GameList& game_list,
                       const SearchOptions& options, const Progress& progress) {
  return BugSearch(runner, replay, game_list, options, progress).run();
}

}  // namespace duckchess
