#include "bug_search.hpp"

#include <algorithm>
#include <bitset>
#include <cmath>
#include <mutex>

#include "bug_list.hpp"
#include "commands/triage/saving.hpp"
#include "duckchess/engine.hpp"
#include "earlier_failures.hpp"
#include "games/coverage/coverage.hpp"
#include "games/coverage/reachable.hpp"
#include "report/words.hpp"
#include "run/os/parallel.hpp"

namespace duckchess {
namespace {

/// The engine's answers keep the harness's share of the time small. The reference confirms every failure.
std::vector<Answer> quick_answers(const Game& game) {
  std::vector<Answer> answers(game.commands.size());
  Engine().play(game.commands, answers);
  return answers;
}

/// What the workers have played. They hold the mutex to add to it.
struct Tally {
  std::mutex mutex;
  Coverage coverage;
  std::bitset<contest_command_limit + 1> lengths;
  std::map<std::size_t, std::pair<Game, Run>> to_look_at;  ///< By the game's number.
  std::vector<std::size_t> out_of_step;                    ///< Games of which a wrong answer hid the rest.
};

/// The wrong answers of one build.
struct WrongAnswers {
  Diagnosis diagnosis;
  std::optional<Finding> first{};
  std::uint64_t next_revision = 0;
  bool untold = false;
  std::vector<Bug> told{};
};

class BugSearch {
 public:
  BugSearch(ContestProgram& program, const GameList& game_list, const SearchOptions& options,
            const Progress& progress)
      : program_(program),
        runner_(program.runner()),
        game_list_(game_list),
        options_(options),
        progress_(progress),
        earlier_(options.out, options.identity) {
    for (const Variant variant : program.facts().variants)
      builds_.push_back({Diagnosis(transcriber_of(program, variant))});
    result_.work.required = builds_.size() * game_list.required();
    result_.counts = {{Count::games, 0}, {Count::tests_passed, 0}, {Count::commands, 0}};
  }

  Result run() {
    const double kept_for_a_late_find = std::min(0.1 * options_.seconds, 3.0);
    std::vector<Note> warnings;
    try {
      for (EarlierFailures::Entry& entry : earlier_.entries()) try_again(entry);
      for (build_ = 0; build_ < builds_.size(); ++build_) play_games(0, game_list_.required(), limit_);
      if (result_.work.finished() && !failed() && options_.glance)
        warnings = runner_.glance_with_sanitizers(game_list_.suite(), limit_);
      for (build_ = 0; build_ < builds_.size() && result_.work.finished(); ++build_)
        play_games(game_list_.required(), SIZE_MAX,
                   Deadline((end_.seconds_left() - kept_for_a_late_find) /
                            static_cast<double>(builds_.size() - build_)));
    } catch (const std::runtime_error& error) {
      result_.error = note_of(error);
    }
    for (const WrongAnswers& build : builds_)
      std::ranges::for_each(build.told, [&](const Bug& bug) { bugs_.add(bug); });
    result_.bugs = bugs_.grouped();
    for (Bug& bug : options_.out.empty() ? std::span<Bug>{} : result_.bugs)
      save_bug(bug, program_, options_.out);
    earlier_.save(result_.bugs);
    result_.counts.insert(
        {{Count::features_covered, tally_.coverage.covered()},
         {Count::features_reachable, reachable_features().size()},
         {Count::lengths, tally_.lengths.count()},
         {Count::program_cpu_ms, static_cast<std::uint64_t>(1000 * runner_.cpu_seconds())}});
    result_.work.stop = found_enough() ? Stop::first_bug : Stop::time;
    add_notes(warnings);
    return std::move(result_);
  }

 private:
  bool has_wrong_answers() const {
    return std::ranges::any_of(builds_, [](const WrongAnswers& each) { return each.first.has_value(); });
  }
  bool failed() const { return has_wrong_answers() || !bugs_.empty(); }
  bool found_enough() const { return options_.first && failed(); }

  /// A part of the time that is left, but enough for some runs of a slow program, unless --time forbids it.
  double share_of_time(double parts) const {
    constexpr double least_runs = 30;
    if (!options_.limit) return std::max(usual_shrink_seconds, least_runs * runner_.slowest_run(build_));
    const double wanted =
        std::max({end_.seconds_left() / parts, 1.0, least_runs * runner_.slowest_run(build_)});
    return std::max(std::min(wanted, limit_.seconds_left() / std::min(parts, 2.0)), 0.3);
  }

  void add_notes(const std::vector<Note>& warnings) {
    std::vector<Note>& notes = result_.notes;
    std::ranges::move(runner_.take_notes(), std::inserter(notes, notes.begin()));
    if (!result_.bugs.empty()) return;
    notes.insert(notes.end(), warnings.begin(), warnings.end());
    if (result_.work.finished() && !tally_.lengths.all())
      notes.push_back(
          Note({"there was time for games of {0} of the {1} possible lengths; --time gives it more",
                "对局长度共有 {1} 种，这次只来得及试 {0} 种；可用 --time 加长时间"},
               tally_.lengths.count(), tally_.lengths.size()));
  }

  void count(const Game& game) {
    ++result_.counts[Count::games];
    result_.counts[Count::commands] += game.commands.size();
  }

  void try_again(EarlierFailures::Entry& entry) {
    for (build_ = 0; build_ < builds_.size(); ++build_) {
      const auto run =
          limit_.passed() ? std::nullopt : runner_.play(build_, entry.game, right_answers(entry.game));
      if (!run) return;
      count(entry.game);
      if (run->failures.empty()) continue;
      entry.fixed = false;
      result_.notes.push_back(Note({"still fails: {0}", "仍然出错：{0}"}, entry.file));
      return take_in(entry.game, *run);
    }
    if (!std::exchange(entry.fixed, true))
      result_.notes.push_back(Note({"now fixed: {0}", "已修复：{0}"}, entry.file));
  }

  /// Shrinking an earlier failure again would only save another game beside it.
  Bug triaged(const Finding& finding, double share, const Mistake* mistake = nullptr) {
    constexpr std::size_t short_game = 20;
    const bool is_shrunk =
        finding.game.commands.size() <= short_game &&
        std::ranges::count(earlier_.entries(), finding.game, &EarlierFailures::Entry::game) > 0;
    progress_(Note(phrase::shrinking, title_of(finding.identity)));
    return triage(sighting_of(finding), program_,
                  {.shrink_seconds = is_shrunk ? 0 : share_of_time(share),
                   .diagnosis = mistake != nullptr ? &builds_[build_].diagnosis : nullptr,
                   .mistake = mistake});
  }

  /// The deadline never cuts a run short: one that is still going then may be a hang, which must not pass.
  void play_games(std::size_t next, std::size_t last, const Deadline& deadline) {
    constexpr std::size_t batch = 16;  // Of games between looks at a program that is failing.
    const auto may_play = [&](std::size_t number) {
      const double kept_for_telling = builds_[build_].untold ? std::min(0.4 * options_.seconds, 6.0) : 0;
      return (number == 0 && build_ == 0) || (!deadline.passed() && limit_.seconds_left() > kept_for_telling);
    };
    while ((next < last || !tally_.out_of_step.empty()) && may_play(next) && !interrupted() &&
           !found_enough()) {
      // A game that a known mistake threw out of step is played again without it, to hear the rest.
      std::vector<std::size_t> again = std::exchange(tally_.out_of_step, {});
      if (builds_[build_].diagnosis.edits().empty()) again.clear();
      const std::size_t count = std::min(last - next, failed() || next < batch ? batch : 16 * batch);
      const std::size_t handed_out =
          share_out(again.size() + count, runner_.workers(), [&](int worker, std::size_t i) {
            if (i < again.size()) return may_play(next) && play(again[i], worker, false);
            return may_play(next + i - again.size()) && play(next + i - again.size(), worker, true);
          });
      next += handed_out - std::min(handed_out, again.size());
      for (auto& [number, played] : std::exchange(tally_.to_look_at, {}))
        take_in(played.first, played.second);
      if (result_.counts[Count::games] >= builds_[build_].next_revision) revise();
    }
    revise();
    if (std::exchange(builds_[build_].untold, false)) tell_mistakes();
  }

  /// Returns false if there is something to look into at once.
  bool play(std::size_t number, int worker, bool first_time) {
    constexpr std::size_t games_always_studied = 16;
    const Edits& edits = builds_[build_].diagnosis.edits();
    const Game as_listed = game_list_.game(number);
    const Game game = edits.empty() ? as_listed : avoiding(edits, as_listed);
    const std::optional<Runner::Run> run = runner_.play(build_, game, quick_answers(game), worker);
    if (!run) return false;
    const std::scoped_lock lock(tally_.mutex);
    count(game);
    tally_.lengths.set(game.commands.size());
    // To be right on the empty game, a program need not have started.
    if (run->answered > 0 || (run->failures.empty() && tally_.coverage.covered() > 0))
      tally_.coverage.add(cut_after(game, run->answered));
    Work& work = result_.work;
    if (first_time && number < game_list_.required()) {
      ++work.done;
      result_.counts[Count::tests_passed] += run->failures.empty() && game == as_listed ? 1 : 0;
      if (edits.empty() && std::ranges::count(run->failures, Field::validity, &Failure::field) > 0)
        tally_.out_of_step.push_back(number);
    }
    progress_(work.finished()
                  ? Note({"{0}: the suite is done; {1} games so far", "{0}：整套测试已跑完，目前共 {1} 局"},
                         result_.name, result_.counts[Count::games])
                  : Note(phrase::playing, result_.name, work.done, work.required));
    if (!run->failures.empty() || !edits.empty() || (number < games_always_studied && !options_.first))
      tally_.to_look_at[number] = {game, *run};
    return std::ranges::none_of(run->failures, [&](const Failure& each) {
      return is_readable_answer(each) ? options_.first : !bugs_.merge_if_known(each);
    });
  }

  void take_in(const Game& game, Run run) {
    if (found_enough()) return;
    const std::vector<Answer> right = right_answers(game);
    if (right != quick_answers(game))
      throw Error({"the engine and the reference disagree; run duckchess fuzz",
                   "引擎与参考实现不一致；请运行 duckchess fuzz"});
    WrongAnswers& build = builds_[build_];
    const auto is_new = [&](const Failure& each) {
      return is_readable_answer(each) ? !build.first : !bugs_.merge_if_known(each);
    };
    if (std::ranges::any_of(run.failures, is_new))
      run.failures = runner_.confirm(build_, game, right, run.failures);
    for (const Failure& failure : run.failures) {
      if (found_enough() || is_readable_answer(failure) || !is_new(failure)) continue;
      // With no time left, it is told as it was seen.
      bugs_.add(limit_.passed() && failed() ? Bug{finding_of(game, failure)}
                                            : triaged(finding_of(game, failure), options_.first ? 1 : 3));
      bugs_.merge_if_known(failure);
      if (failure.symptom == Symptom::timeout) runner_.lose_patience(build_);
    }
    if (found_enough()) return;
    // Answers in a wrong format may be wrong as well.
    if (const std::vector<Failure> wrong =
            build.first ? std::vector<Failure>{} : failures_in(game, run.answers);
        !wrong.empty())
      build.first = finding_of(game, wrong[0]), build.untold = true;
    build.diagnosis.add(game, run.answers);
  }

  /// Each revision waits for twice as many games, so that a mistake which nothing predicts leaves time to
  /// play.
  void revise() {
    const Deadline deadline(std::max(limit_.seconds_left() * 2 / 3, 0.3));
    WrongAnswers& build = builds_[build_];
    if (!build.diagnosis.revise([&] { return deadline.passed(); })) return;
    build.next_revision = 2 * result_.counts[Count::games];
    build.untold = true;
  }

  void tell_mistakes() {
    WrongAnswers& build = builds_[build_];
    const auto own = [&](Finding finding) {
      finding.failure.subject = result_.name;
      finding.failure.variant = program_.facts().variants[build_];
      return finding;
    };
    std::size_t left = 0;
    for (const Mistake& mistake : build.diagnosis.mistakes()) left += mistake.findings.size();
    build.told.clear();
    for (const Mistake& mistake : build.diagnosis.mistakes()) {
      if (mistake.findings.empty() || (options_.first && !build.told.empty())) continue;
      std::vector<Bug> cases;
      cases.reserve(mistake.findings.size());
      for (const Finding& finding : mistake.findings)
        cases.push_back(triaged(own(finding), static_cast<double>(left--), &mistake));
      std::ranges::sort(cases, {}, [](const Bug& each) {
        return std::pair(each.finding.game.commands.size(), each.finding.failure.field);
      });
      build.told.emplace_back(cases.front()).also.assign(cases.begin() + 1, cases.end());
    }
    // No wrong answer may go untold, whatever the diagnosis made of it.
    if (build.told.empty() && build.first) build.told.push_back(triaged(own(*build.first), 1));
  }

  ContestProgram& program_;
  Runner& runner_;
  const GameList& game_list_;
  const SearchOptions& options_;
  const Progress& progress_;
  Deadline end_{options_.seconds};
  Deadline limit_{options_.limit.value_or(Deadline::endless)};
  EarlierFailures earlier_;
  std::deque<WrongAnswers> builds_;
  std::size_t build_ = 0;
  BugList bugs_;
  Tally tally_;
  Result result_{runner_.program().name};  // Its counts and work are guarded like the tally.
};

}  // namespace

Result search_for_bugs(ContestProgram& program, const GameList& game_list, const SearchOptions& options,
                       const Progress& progress) {
  return BugSearch(program, game_list, options, progress).run();
}

}  // namespace duckchess
