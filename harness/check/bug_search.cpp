#include "bug_search.hpp"

#include <algorithm>
#include <bitset>
#include <cmath>
#include <mutex>

#include "bug_list.hpp"
#include "coverage/coverage.hpp"
#include "coverage/reachable.hpp"
#include "duckchess/engine.hpp"
#include "earlier_failures.hpp"
#include "os/parallel.hpp"
#include "report/words.hpp"
#include "triage/saving.hpp"

namespace duckchess {
namespace {

/// The engine's answers keep the harness's share of the time small. The reference confirms every failure.
std::vector<Answer> quick_answers(const Game& game) {
  std::vector<Answer> answers(game.commands.size());
  Engine().play(game.commands, answers);
  return answers;
}

class BugSearch {
 public:
  BugSearch(ContestProgram& program, const GameList& game_list, const SearchOptions& options,
            const Progress& progress)
      : program_(program),
        runner_(program.runner()),
        name_(runner_.program().name),
        builds_(runner_.program().builds.size()),
        game_list_(game_list),
        options_(options),
        progress_(progress),
        end_(options.seconds),
        limit_(options.limit.value_or(1e9)),
        work_{.required = builds_ * game_list.required()} {}

  Result run() {
    Result result{.name = name_};
    for (const Variant variant : program_.facts().variants)
      diagnoses_.emplace_back(transcriber_of(program_, variant));
    EarlierFailures earlier(options_.out, options_.identity);
    try {
      for (EarlierFailures::Entry& entry : earlier.entries()) try_again(entry);
      for (build_ = 0; build_ < builds_; ++build_) play_games(0, game_list_.required(), limit_);
      if (work_.finished() && !failed()) glance_with_sanitizers();
      for (build_ = 0; build_ < builds_ && work_.finished(); ++build_)
        play_games(
            game_list_.required(), SIZE_MAX,
            Deadline((end_.seconds_left() - kept_for_a_late_find()) / static_cast<double>(builds_ - build_)));
      for (build_ = 0; build_ < builds_; ++build_) report_mistakes();
      // No wrong answer may go untold, whatever the diagnosis made of it.
      if (bugs_.empty() && first_wrong_) {
        build_ = 0;
        bugs_.add(triage(sighting_of(*first_wrong_), program_, {share_of_time(1)}));
      }
    } catch (const std::runtime_error& error) {
      result.error = note_of(error);
    }
    result.bugs = bugs_.grouped();
    for (Bug& bug : result.bugs) {
      if (!options_.out.empty()) save_bug(bug, program_, options_.out);
    }
    earlier.save(result.bugs);
    result.counts = {{Count::games, games_},
                     {Count::tests_passed, tests_passed_},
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
  using Played = std::pair<Game, Run>;

  bool failed() const { return wrong_answers_ || !bugs_.empty(); }
  bool found_enough() const { return options_.first && failed(); }
  double kept_for_a_late_find() const { return std::min(0.1 * options_.seconds, 3.0); }

  /// Once there are wrong answers, the end of the time is kept for telling them.
  bool in_time(const Deadline& deadline) const {
    const double kept_for_telling = wrong_answers_ ? std::min(0.25 * options_.seconds, 6.0) : 0;
    return !deadline.passed() && (work_.finished() ? end_ : limit_).seconds_left() > kept_for_telling;
  }

  /// A part of the time that is left, but enough for some runs of a slow program, unless --time forbids it.
  double share_of_time(double parts) const {
    constexpr double least_runs = 30;
    const double wanted =
        std::max({end_.seconds_left() / parts, 1.0, least_runs * runner_.slowest_run(build_)});
    return std::max(std::min(wanted, limit_.seconds_left() / std::min(parts, 2.0)), 0.3);
  }

  std::vector<Note> notes() {
    constexpr double judges_limit = 1;
    std::vector<Note> notes = runner_.take_notes();
    notes.insert(notes.end(), notes_.begin(), notes_.end());
    if (bugs_.empty()) notes.insert(notes.end(), warnings_.begin(), warnings_.end());
    if (bugs_.empty() && runner_.most_cpu_seconds() > judges_limit)
      notes.push_back(
          Note({"warning: one game took {0} s of CPU time, and the judge allows 1 s in every language",
                "警告：有一局用了 {0} 秒 CPU 时间，而评测机对所有语言都只给 1 秒"},
               std::ceil(100 * runner_.most_cpu_seconds()) / 100));
    for (const Identity& identity : unexamined_)
      notes.push_back(Note({"there was no time to look into another failure, which may be a further bug: {0}",
                            "还有一个错误来不及分析，可能是另一处问题：{0}"},
                           title_of(identity)));
    if (work_.finished() && bugs_.empty() && !lengths_.all())
      notes.push_back(
          Note({"there was time for games of {0} of the {1} possible lengths; --time gives it more",
                "对局长度共有 {1} 种，这次只来得及试 {0} 种；可用 --time 加长时间"},
               lengths_.count(), lengths_.size()));
    return notes;
  }

  void try_again(EarlierFailures::Entry& entry) {
    for (build_ = 0; build_ < builds_; ++build_) {
      std::optional<Runner::Run> run =
          limit_.passed() ? std::nullopt : runner_.play(build_, entry.game, right_answers(entry.game));
      if (!run) return;
      ++games_;
      commands_ += entry.game.commands.size();
      if (run->failures.empty()) continue;
      entry.fixed = false;
      failed_again_.push_back(entry.game);
      notes_.push_back(Note({"still fails: {0}", "仍然出错：{0}"}, entry.file.string()));
      Played played{entry.game, std::move(*run)};
      if (!found_enough()) take_in(played);
      return;
    }
    if (!std::exchange(entry.fixed, true))
      notes_.push_back(Note({"now fixed: {0}", "已修复：{0}"}, entry.file.string()));
  }

  /// Shrinking an earlier failure again would only save another game beside it.
  bool is_shrunk_already(const Finding& finding) const {
    constexpr std::size_t short_game = 20;
    return finding.game.commands.size() <= short_game && std::ranges::count(failed_again_, finding.game) > 0;
  }

  void glance_with_sanitizers() {
    const Program& program = runner_.program();
    if (program.compiler.empty() || program.options.sanitized || !options_.glance) return;
    warnings_ = limit_.passed()
                    ? std::vector<Note>{Note({"the short run under the sanitizers was left out, as there was "
                                              "no time or they do not work here",
                                              "没有做运行时检查：时间不够，或者它在这里无法使用"})}
                    : runner_.glance_with_sanitizers(game_list_.suite());
  }

  /// The deadline never cuts a run short: one that is still going then may be a hang, which must not pass.
  void play_games(std::size_t next, std::size_t last, const Deadline& deadline) {
    const auto may_play = [&](std::size_t number) {
      return (number == 0 && build_ == 0) || in_time(deadline);
    };
    const std::size_t batch = std::max<std::size_t>(16, 4 * static_cast<std::size_t>(runner_.workers()));
    while ((next < last || !derailed_.empty()) && may_play(next) && !interrupted() && !found_enough()) {
      // A game that a known mistake threw out of step is played again without it, to hear the rest.
      const std::vector<std::size_t> again =
          next >= last || next >= 2 * batch ? std::exchange(derailed_, {}) : std::vector<std::size_t>{};
      const std::size_t count = std::min(last - next, failed() || next < batch ? batch : 16 * batch);
      const std::size_t handed_out =
          share_out(again.size() + count, runner_.workers(), [&](int worker, std::size_t i) {
            if (i < again.size()) return may_play(next) && play(again[i], worker, false);
            return may_play(next + i - again.size()) && play(next + i - again.size(), worker, true);
          });
      next += handed_out - std::min(handed_out, again.size());
      for (auto& [number, played] : std::exchange(played_, {})) {
        if (!found_enough()) take_in(played);
      }
      if (games_ >= next_revision_ || next >= last) revise();
    }
  }

  /// Returns false if there is something to look into at once.
  bool play(std::size_t number, int worker, bool first_time) {
    constexpr std::size_t games_always_studied = 8;
    const Edits& edits = diagnoses_[build_].edits();
    Game game = game_list_.game(number);
    const Game as_listed = game;
    if (!edits.empty()) game = avoiding(edits, game);
    std::optional<Runner::Run> run = runner_.play(build_, game, quick_answers(game), worker);
    if (!run) return false;
    const Game answered = cut_after(game, run->answered);
    const std::scoped_lock lock(mutex_);
    ++games_;
    commands_ += game.commands.size();
    lengths_.set(game.commands.size());
    // To be right on the empty game, a program need not have started.
    if (run->answered > 0 || (run->failures.empty() && coverage_.covered() > 0)) coverage_.add(answered);
    if (first_time && number < game_list_.required()) ++work_.done;
    if (first_time && number < game_list_.required() && run->failures.empty() && game == as_listed)
      ++tests_passed_;
    progress_(work_.finished()
                  ? Note({"{0}: the suite is done; {1} games so far", "{0}：整套测试已跑完，目前共 {1} 局"},
                         name_, games_)
                  : Note(phrase::playing, name_, work_.done, work_.required));
    if (first_time && edits.empty() && number < game_list_.required() &&
        std::ranges::count(run->failures, Field::validity, &Failure::field) > 0)
      derailed_.push_back(number);
    const bool urgent = std::ranges::any_of(run->failures, [&](const Failure& each) {
      return is_readable_answer(each) ? options_.first : !is_known(each);
    });
    if (!run->failures.empty() || !edits.empty() || (number < games_always_studied && !options_.first))
      played_[number] = {std::move(game), std::move(*run)};
    return !urgent;
  }

  bool is_known(const Failure& failure) {
    const auto same = [&](const Identity& other) {
      return other.symptom == failure.symptom && other.name == failure.name && other.place == failure.place;
    };
    return bugs_.merge_if_known(failure) || std::ranges::any_of(unexamined_, same);
  }

  void take_in(Played& played) {
    auto& [game, run] = played;
    const std::vector<Answer> right = right_answers(game);
    if (right != quick_answers(game))
      throw Error({"the engine and the reference disagree; run duckchess fuzz",
                   "引擎与参考实现不一致；请运行 duckchess fuzz"});
    const bool is_new = std::ranges::any_of(run.failures, [&](const Failure& each) {
      return is_readable_answer(each) ? !wrong_answers_ : !is_known(each);
    });
    if (is_new) run.failures = runner_.confirm(build_, game, right, run.failures);
    for (const Failure& failure : run.failures) {
      if (found_enough()) break;
      if (!is_readable_answer(failure)) {
        if (!is_known(failure)) report_at_once(finding_of(game, failure));
      } else if (!first_wrong_) {
        first_wrong_ = finding_of(game, failure);
        wrong_answers_ = true;
      }
    }
    if (found_enough() && !wrong_answers_) return;
    // Answers in a wrong format may be wrong as well.
    wrong_answers_ =
        wrong_answers_ || !std::ranges::equal(run.answers, std::span(right).first(run.answers.size()));
    diagnoses_[build_].add(game, run.answers);
  }

  void report_at_once(const Finding& finding) {
    if (!bugs_.empty() && (limit_.passed() || (end_.passed() && --late_finds_left_ < 0)))
      return unexamined_.push_back(finding.identity);
    progress_(Note(phrase::shrinking, title_of(finding.identity)));
    bugs_.add(triage(
        sighting_of(finding), program_,
        {is_shrunk_already(finding) ? 0 : share_of_time(options_.first ? 1 : 3), game_list_.short_cases()}));
    bugs_.merge_if_known(finding.failure);
    if (finding.failure.symptom == Symptom::timeout) runner_.lose_patience(build_);
  }

  /// Each revision waits for twice as many games, so that a mistake which nothing predicts leaves time to
  /// play.
  void revise() {
    const Deadline deadline(share_of_time(options_.first ? 1.5 : 2.5));
    if (diagnoses_[build_].revise([&] { return deadline.passed(); })) next_revision_ = 2 * games_;
  }

  void report_mistakes() {
    if (!wrong_answers_) return;
    revise();
    std::vector<Mistake> mistakes = diagnoses_[build_].mistakes();
    if (options_.first && mistakes.size() > 1) mistakes.resize(1);
    std::size_t left = 0;
    for (const Mistake& mistake : mistakes) left += mistake.predicted.size() + mistake.unpredicted.size();
    for (Mistake& mistake : mistakes) {
      std::vector<Finding> findings = mistake.predicted;
      findings.insert(findings.end(), mistake.unpredicted.begin(), mistake.unpredicted.end());
      std::vector<Bug> cases;
      for (Finding& finding : findings) {
        finding.failure.subject = name_;
        finding.failure.variant = runner_.program().builds[build_].variant;
        progress_(Note(phrase::shrinking, title_of(finding.identity)));
        const double seconds = share_of_time(static_cast<double>(
                                   cases.empty() ? std::min(left, 2 * mistakes.size()) : 2 * left)) /
                               (cases.empty() ? 1 : 3);
        cases.push_back(triage(sighting_of(finding), program_,
                               {.shrink_seconds = is_shrunk_already(finding) ? 0 : seconds,
                                .known = game_list_.short_cases(),
                                .diagnosis = &diagnoses_[build_],
                                .cause = &mistake.cause}));
        --left;
      }
      if (cases.empty()) continue;
      // Of failures that nothing predicts, the shortest says most.
      if (mistake.predicted.empty())
        std::ranges::stable_sort(cases, {},
                                 [](const Bug& each) { return each.finding.game.commands.size(); });
      cases.front().also.assign(cases.begin() + 1, cases.end());
      bugs_.add(cases.front());
    }
  }

  ContestProgram& program_;
  Runner& runner_;
  std::string name_;
  std::size_t builds_;
  const GameList& game_list_;
  const SearchOptions& options_;
  const Progress& progress_;
  Deadline end_;
  Deadline limit_;
  std::size_t build_ = 0;
  std::deque<Diagnosis> diagnoses_;  // For each build.
  std::uint64_t next_revision_ = 0;
  bool wrong_answers_ = false;
  std::optional<Finding> first_wrong_;
  BugList bugs_;
  std::vector<Identity> unexamined_;
  int late_finds_left_ = 3;
  std::vector<Game> failed_again_;
  std::vector<Note> notes_;
  std::vector<Note> warnings_;  // For a pass.

  std::mutex mutex_;  // Guards the rest while the workers run.
  std::vector<std::size_t> derailed_;
  std::map<std::size_t, Played> played_;  // By the game's number.
  Work work_;
  Coverage coverage_;
  std::bitset<contest_command_limit + 1> lengths_;
  std::uint64_t games_ = 0;
  std::uint64_t tests_passed_ = 0;
  std::uint64_t commands_ = 0;
};

}  // namespace

Result search_for_bugs(ContestProgram& program, const GameList& game_list, const SearchOptions& options,
                       const Progress& progress) {
  return BugSearch(program, game_list, options, progress).run();
}

}  // namespace duckchess
