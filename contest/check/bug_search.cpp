#include "bug_search.hpp"

#include <algorithm>
#include <deque>
#include <mutex>

#include "compare/rigour.hpp"
#include "duckchess/engine.hpp"
#include "earlier_failures.hpp"
#include "report/words.hpp"
#include "support/system/parallel.hpp"
#include "tally.hpp"
#include "triage/bug_tracker.hpp"
#include "triage/saving.hpp"

namespace duckchess {
namespace {

/// The engine's answers keep the harness's share of the time small. The reference confirms every failure.
Transcript quick_answers(const Game& game) {
  Transcript answers(game.commands.size());
  Engine().play(game.commands, answers);
  return answers;
}

/// The search on one build, and its wrong answers.
struct BuildSearch {
  Variant variant;
  Diagnosis diagnosis;
  std::optional<Finding> first{};
  std::uint64_t next_revision = 0;
  bool untold = false;
  std::vector<Bug> told{};
  std::vector<std::size_t> out_of_step{};  ///< The numbers of the games in which a wrong answer hid the rest.
};

class BugSearch {
 public:
  BugSearch(ContestProgram& program, const GameList& game_list, const SearchOptions& options,
            const Progress& progress)
      : program_(program),
        game_list_(game_list),
        options_(options),
        progress_(progress),
        earlier_(options.out, options.identity) {
    std::vector<Variant> variants = program.facts().variants;
    result_.work.required = variants.size() * game_list.required();
    if (options.sanitize && program.can_be_sanitized() && variants.back() != Variant::sanitized)
      variants.push_back(Variant::sanitized);
    for (const Variant variant : variants)
      builds_.push_back({variant, Diagnosis(oracle_.in(variant).transcriber())});
  }

  Result run() {
    try {
      search();
    } catch (const std::runtime_error& error) {
      result_.error = note_of(error);
    }
    for (const BuildSearch& build : builds_)
      std::ranges::for_each(build.told, [&](const Bug& bug) { bugs_.add(bug); });
    result_.bugs = bugs_.new_bugs();
    for (Bug& bug : result_.bugs) bug = save(std::move(bug), program_, options_.out);
    earlier_.save(result_.bugs);
    result_.work.stop = found_enough() ? Stop::first_bug : Stop::time;
    std::ranges::move(program_.take_notes(), std::inserter(result_.notes, result_.notes.begin()));
    tally_.add_to(result_);
    result_.counts[Count::program_cpu_ms] = static_cast<std::uint64_t>(1000 * program_.cpu_seconds());
    return std::move(result_);
  }

 private:
  void search() {
    for (EarlierFailures::Entry& entry : earlier_.entries()) try_again(entry);
    const std::size_t asked_for = program_.facts().variants.size();
    for (std::size_t i = 0; i < builds_.size(); ++i) {
      // The sanitizers are for a program that would pass without them. Any other's mistakes come first.
      const bool plays = i < asked_for || !failed();
      if (plays && i >= asked_for) result_.work.required += game_list_.required();
      play_games(builds_[i], 0, plays ? game_list_.required() : 0, limit_);
    }
    const double kept_for_a_late_find = std::min(0.1 * options_.seconds, 3.0);
    for (std::size_t i = 0; i < asked_for && result_.work.finished(); ++i) {
      const Deadline share((end_.seconds_left() - kept_for_a_late_find) / static_cast<double>(asked_for - i));
      play_games(builds_[i], game_list_.required(), SIZE_MAX, share);
    }
  }

  bool failed() const {
    return bugs_.has_new_bugs() ||
           std::ranges::any_of(builds_, [](const BuildSearch& each) { return each.first.has_value(); });
  }
  bool found_enough() const { return options_.first && failed(); }

  /// A part of the time that is left, but enough for some runs of a slow program, unless --time forbids it.
  double seconds_to_shrink(Variant variant, double parts) const {
    constexpr double least_runs = 30;
    const double for_runs = least_runs * program_.slowest_run(variant);
    if (!options_.limit) return std::max(usual_shrink_seconds, for_runs);
    const double wanted = std::max({end_.seconds_left() / parts, 1.0, for_runs});
    return std::max(std::min(wanted, limit_.seconds_left() / std::min(parts, 2.0)), 0.3);
  }

  void try_again(EarlierFailures::Entry& entry) {
    for (BuildSearch& build : builds_) {
      if (limit_.passed()) return;
      const Run run = oracle_.in(build.variant).run({plays_of(entry.game)});
      if (run.cut_short) return;
      tally_.count(entry.game, run);
      if (run.failures.empty()) continue;
      entry.fixed = false;
      result_.notes.push_back(Note({"still fails: {0}", "仍然出错：{0}"}, entry.file));
      take_in(build, entry.game, run);
      return;
    }
    if (!std::exchange(entry.fixed, true))
      result_.notes.push_back(Note({"now fixed: {0}", "已修复：{0}"}, entry.file));
  }

  /// Its bugs are saved at the end, once it is known which of them follow from others.
  TriageOptions triage_options(const SeenFailure& seen, double parts) const {
    // Shrinking an earlier failure again would only save another game beside it.
    const Game game = game_of(seen.asked.script(0).front());
    const bool is_shrunk = game.commands.size() <= short_game && earlier_.has(game);
    return {.seconds = seconds_to_shrink(seen.failure.variant, parts),
            .end = &last_moment_,
            .terms = {.among_others = true},
            .in_place = is_shrunk};
  }

  Case case_in(const BuildSearch& build, Finding finding) const {
    finding.failure.subject = result_.name;
    finding.failure.variant = build.variant;
    return case_of(finding);
  }

  Bug triaged_answer(BuildSearch& build, const Finding& finding, double parts, const Mistake* mistake) {
    progress_(Note(phrase::shrinking, title_of(finding.identity)));
    const SeenFailure seen = seen_afresh(case_in(build, finding));
    TriageOptions options = triage_options(seen, parts);
    options.diagnosis.mistake = mistake;
    if (mistake != nullptr)
      options.diagnosis.earlier = [&](Variant /*its own*/) -> Diagnosis& { return build.diagnosis; };
    return triage(seen, program_, options);
  }

  /// However little time there is, the very first game is played.
  bool has_time_for(const BuildSearch& build, std::size_t number, const Deadline& deadline) const {
    const double kept_for_telling = build.untold ? std::min(0.4 * options_.seconds, 6.0) : 0;
    if (number == 0 && build.variant == Variant::usual) return !interrupted();
    return !deadline.passed() && limit_.seconds_left() > kept_for_telling;
  }

  bool goes_on(const BuildSearch& build, std::size_t number, const Deadline& deadline) const {
    return !found_enough() && has_time_for(build, number, deadline);
  }

  /// Plays the games from `next` to `last` in batches, and looks into what each batch has shown.
  void play_games(BuildSearch& build, std::size_t next, std::size_t last, const Deadline& deadline) {
    constexpr std::size_t small_batch = 16;  // At first, and for a program that is failing.
    constexpr std::size_t large_batch = 256;
    while ((next < last || !build.out_of_step.empty()) && goes_on(build, next, deadline)) {
      play_again_in_step(build, deadline);
      const std::size_t count =
          std::min(last - next, failed() || next < small_batch ? small_batch : large_batch);
      next = play_batch(build, next, next + count, deadline);
      if (tally_.games() >= build.next_revision) revise(build);
    }
    revise(build);
    if (std::exchange(build.untold, false)) tell_mistakes(build);
  }

  /// It pauses for a failure that cannot wait, and then goes on to its end. So a diagnosis has the same
  /// games, however many were under way. Gives the first game that has not been played.
  std::size_t play_batch(BuildSearch& build, std::size_t next, std::size_t end, const Deadline& deadline) {
    do {
      next += share_out(end - next, program_.jobs(), [&](int /*worker*/, std::size_t i) {
        return has_time_for(build, next + i, deadline) && play(build, next + i, true);
      });
      for (const auto& [number, played] : std::exchange(to_look_at_, {}))
        take_in(build, played.first, played.second);
    } while (next < end && goes_on(build, next, deadline));
    return next;
  }

  /// A game that a mistake threw out of step is played again without it, once it is known, to hear the rest.
  void play_again_in_step(BuildSearch& build, const Deadline& deadline) {
    const std::vector<std::size_t> numbers = std::exchange(build.out_of_step, {});
    if (build.diagnosis.edits().empty()) return;
    share_out(numbers.size(), program_.jobs(), [&](int /*worker*/, std::size_t i) {
      return has_time_for(build, game_list_.required(), deadline) && play(build, numbers[i], false);
    });
  }

  /// Any worker may call it. Returns false if there is something to look into at once.
  bool play(BuildSearch& build, std::size_t number, bool first_time) {
    constexpr std::size_t games_always_studied = 16;
    const Edits& edits = build.diagnosis.edits();
    const Game as_listed = game_list_.game(number);
    const Game game = edits.empty() ? as_listed : avoiding(edits, as_listed);
    const Transcript right = quick_answers(game);
    const Run run = program_.run(
        Script{plays_of(game)},
        {.purpose = RunSettings::Purpose::evidence, .variant = build.variant, .right_answers = &right});
    if (run.cut_short) return false;

    const std::scoped_lock lock(mutex_);
    tally_.count(game, run);
    Work& work = result_.work;
    if (first_time && number < game_list_.required()) {
      ++work.done;
      tally_.mark(number, run.failures.empty() && game == as_listed);
      if (edits.empty() && std::ranges::count(run.failures, Field::validity, &Failure::field) > 0)
        build.out_of_step.push_back(number);
    }
    progress_(work.finished()
                  ? Note({"{0}: the suite is done; {1} games so far", "{0}：整套测试已跑完，目前共 {1} 局"},
                         result_.name, tally_.games())
                  : Note(phrase::playing, result_.name, work.done, work.required));
    if (!run.failures.empty() || !edits.empty() || (number < games_always_studied && !options_.first))
      to_look_at_[number] = {game, run};
    return std::ranges::none_of(run.failures, [&](const Failure& each) {
      return is_readable_answer(each) ? options_.first : !bugs_.recognises({{plays_of(game)}, each});
    });
  }

  void take_in(BuildSearch& build, const Game& game, Run run) {
    if (found_enough()) return;
    if (right_answers(game) != quick_answers(game))
      throw Error({"the engine and the reference disagree; run duckchess fuzz",
                   "引擎与参考实现不一致；请运行 duckchess fuzz"});
    const auto is_new = [&](const Failure& each) {
      return is_readable_answer(each) ? !build.first : !bugs_.recognises({{plays_of(game)}, each});
    };
    if (std::ranges::any_of(run.failures, is_new))
      run.failures = oracle_.in(build.variant).if_repeatable({plays_of(game)}, run.failures);
    for (const Failure& failure : run.failures) {
      if (!is_readable_answer(failure)) bugs_.hear(seen_afresh(case_in(build, finding_of(game, failure))));
    }
    if (found_enough()) return;
    if (const std::vector<Failure> wrong =
            build.first ? std::vector<Failure>{} : failures_in(game, run.answers);
        !wrong.empty()) {
      build.first = finding_of(game, wrong[0]);
      build.untold = true;
    }
    build.diagnosis.add(game, run.answers);
  }

  /// Each revision waits for twice as many games, so that a mistake which nothing predicts leaves time to
  /// play.
  void revise(BuildSearch& build) {
    const Deadline deadline(std::max(limit_.seconds_left() * 2 / 3, 0.3));
    if (!build.diagnosis.revise([&] { return deadline.passed(); })) return;
    build.next_revision = 2 * tally_.games();
    build.untold = true;
  }

  void tell_mistakes(BuildSearch& build) {
    std::size_t left = 0;
    for (const Mistake& mistake : build.diagnosis.mistakes()) left += mistake.findings.size();
    build.told.clear();
    for (const Mistake& mistake : build.diagnosis.mistakes()) {
      if (mistake.findings.empty() || (options_.first && !build.told.empty())) continue;
      std::vector<Bug> cases;
      cases.reserve(mistake.findings.size());
      for (const Finding& finding : mistake.findings)
        cases.push_back(triaged_answer(build, finding, static_cast<double>(left--), &mistake));
      std::ranges::sort(cases, {}, [](const Bug& each) {
        return std::pair(request_count(each.script()), each.failure().field);
      });
      build.told.emplace_back(cases.front()).also.assign(cases.begin() + 1, cases.end());
    }
    // No wrong answer may go untold, whatever the diagnosis made of it.
    if (build.told.empty() && build.first)
      build.told.push_back(triaged_answer(build, *build.first, 1, nullptr));
  }

  ContestProgram& program_;
  const GameList& game_list_;
  const SearchOptions& options_;
  const Progress& progress_;
  Deadline end_{options_.seconds};
  Deadline limit_{options_.limit.value_or(Deadline::endless)};
  Deadline last_moment_{limit_.seconds_left() + seconds_of_grace};
  Deadline endless_;
  Oracle oracle_{program_, endless_, {.among_others = true}};
  EarlierFailures earlier_;
  std::deque<BuildSearch> builds_;

  BugTracker bugs_{
      program_,
      {.triage = [this](const SeenFailure& seen) { return triage_options(seen, options_.first ? 1 : 3); },
       .stops_at_first = options_.first,
       .share_for_rechecks = 0,
       .progress = progress_}};

  std::mutex mutex_;  // Guards the rest, and the builds, while the workers play.
  Tally tally_{game_list_.required()};
  std::map<std::size_t, std::pair<Game, Run>> to_look_at_;  // By the game's number.
  Result result_{program_.facts().names[0]};
};

}  // namespace

Result search_for_bugs(ContestProgram& program, const GameList& game_list, const SearchOptions& options,
                       const Progress& progress) {
  program.diagnosis_progress = progress;
  return BugSearch(program, game_list, options, progress).run();
}

}  // namespace duckchess
