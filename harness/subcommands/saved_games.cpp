// The subcommands that start from saved games: replay, shrink and explain.
#include "report/verdict.hpp"
#include "report/words.hpp"
#include "support/text/unicode.hpp"
#include "task.hpp"
#include "triage/known_bugs.hpp"

namespace duckchess {
namespace {

CaseFiles only_case(const Task& task) {
  const FoundCases found = find_some_cases(task.paths);
  if (!found.unreadable.empty()) throw Error(found.unreadable.front().message());
  if (found.cases.size() != 1)
    throw Error({"there are {1} cases in {0}; name one", "{0} 里有 {1} 个用例，请指定一个"},
                shell_words(task.paths), found.cases.size());
  return found.cases.front();
}

/// Says of each case that fails whether its bug is known, or is that of an earlier case. It takes shrinking
/// to tell, though the report is of the case as it is.
class Replay {
 public:
  Replay(const Task& task, UnderTest& tested, CaseRunner& runner, std::size_t cases)
      : task_(task),
        tested_(tested),
        runner_(runner),
        groups_(cases > 1 && tested.facts().can.outlives_a_game),
        tracker_(tested, {.triage =
                              [&task](const SeenFailure&) {
                                return TriageOptions{.seconds = seconds_to_tell,
                                                     .terms = {task.cases.material}};
                              },
                          // No case is excused by its look alone.
                          .share_for_rechecks = task.known.empty() ? 0 : Deadline::endless,
                          .hurries_after_a_hang = false,
                          .progress = task.progress}) {}

  /// What the known cases themselves give. It is nothing if there are none.
  std::optional<Result> try_known_cases() {
    const Stopwatch watch;
    Result result{.name = "known bugs", .work = {.done = 1}};
    result.mended = try_known_bugs(task_.known, tested_, task_.cases.material, tracker_, {});
    result.known = tracker_.known_bugs();
    result.bugs = tracker_.new_bugs();
    for (std::size_t i = 0; i < result.bugs.size(); ++i) {
      result.bugs[i].group = result.known.size() + i;
      result.notes.push_back(result.bugs[i].notes.back());  // Which case it is, and why it is not excused.
    }
    result.counts[Count::games] = result.mended.size() + result.known.size() + result.bugs.size();
    result.seconds = watch.seconds();
    if (result.counts[Count::games] == 0) return std::nullopt;
    return result;
  }

  Result result_of(const CaseRunner::Trial& trial) {
    const Stopwatch watch;
    Result result = trial.result;
    try {
      if (trial.failed()) add_its_bug(trial, result);
    } catch (const std::runtime_error& error) {
      result.error = note_of(error);
    }
    result.seconds += watch.seconds();
    return result;
  }

 private:
  static constexpr double seconds_to_tell = 3;  // For shrinking a case whose shrunk form is not shown.

  void add_its_bug(const CaseRunner::Trial& trial, Result& result) {
    std::optional<BugTracker::Heard> heard;
    if ((groups_ || tracker_.has_known_bugs()) && !trial.saved_answer_is_wrong)
      heard = tracker_.hear(*trial.seen);
    if (heard && heard->is_known) {
      result.known = {{tracker_.known_bugs().at(heard->bug).bug, 1}};
      return;
    }
    result.bugs = {runner_.bug_in_place(trial)};
    if (heard) result.bugs[0].group = heard->bug;
  }

  const Task& task_;
  UnderTest& tested_;
  CaseRunner& runner_;
  bool groups_;
  BugTracker tracker_;
};

/// Throws InputError if it is skipped.
CaseRunner::Trial try_the_one_case(CaseRunner& runner, const CaseFiles& files, const Deadline& limit) {
  CaseRunner::Trial trial = runner.try_case(files, limit);
  if (trial.result.skipped) throw Error(led_by(trial.result.name, *trial.result.skipped));
  return trial;
}

Bug shrunk_in_time(const SeenFailure& seen, const Task& task, UnderTest& tested, const Deadline& limit) {
  const Deadline last_moment(limit.passed() ? 0 : limit.seconds_left() + seconds_of_grace / 2);
  return triage(seen, tested,
                {.seconds = last_moment.seconds_left(),
                 .end = &last_moment,
                 .out = task.out,
                 .terms = {task.cases.material}});
}

/// A game or a script that does not fail there, as a bug with Symptom::none.
Bug just_to_explain(const CaseFiles& files, std::optional<std::size_t> at) {
  if (is_reproducer(files.input))
    throw Error({"{0} is a fuzzer's input, with no failure there to explain",
                 "{0} 是模糊测试的输入，其中没有可解释的错误"},
                files.input);
  Script script = is_script(files.input) ? load_script(files.input) : Script{plays_of(load_case(files).game)};
  const std::size_t commands = game_of(script.back()).commands.size();
  if (at > commands)
    throw Error({"there is no command {0}: {1} has {2}", "没有第 {0} 条指令：{1} 只有 {2}"}, at.value_or(0),
                files.input, Note::of([&] { return counted(commands, Noun::command); }));

  const Failure none{.symptom = Symptom::none, .after = at, .at = last_place_in(script)};
  Bug bug = bug_of({std::move(script), none});
  bug.file = files.input;
  return bug;
}

}  // namespace

Report replay_cases(const Task& task, UnderTest& tested) {
  const FoundCases found = find_some_cases(task.paths);
  CaseRunner runner(tested, task.cases);
  Report report{.command = "replay", .notes = notes_on_unused(found.others, found.corpus, found.hidden)};
  Replay replay(task, tested, runner, found.cases.size());
  const std::optional<Result> of_known_cases = replay.try_known_cases();
  runner.try_cases(found.cases, task.jobs, {}, [&](const CaseRunner::Trial& trial) {
    Result result = replay.result_of(trial);
    const bool is_cut_off = interrupted() && result.bugs.empty();
    // One result then stands for all the cases that are left.
    if (is_cut_off)
      result = {.name = result.name, .work = {Work::Unit::games, found.cases.size(), report.results.size()}};
    task.add_result(report, std::move(result));
    return !is_cut_off;
  });
  for (const Unreadable& file : found.unreadable)
    task.add_result(report, {.name = file.path, .error = file.message()});
  for (const fs::path& file : found.unpaired)
    task.add_result(
        report, {.name = file, .skipped = Note({"there is no input to go with it", "没有与它配对的输入"})});
  // On its own it must not make a pass of a run in which every case was skipped.
  if (of_known_cases &&
      (!of_known_cases->bugs.empty() || count_of(Verdict::skipped, report) < report.results.size()))
    task.add_result(report, *of_known_cases);
  return report;
}

Report shrink_case(const Task& task, UnderTest& tested, const Deadline& limit) {
  const Stopwatch watch;
  CaseRunner::Options options = task.cases;
  options.least_runs = runs_to_give_up;
  CaseRunner runner(tested, options);
  const CaseRunner::Trial trial = try_the_one_case(runner, only_case(task), limit);
  Result result = trial.result;
  if (!trial.failed() && trial.runs >= runs_to_give_up) {
    throw Error(
        !task.names_what_to_test
            ? Phrase{"{0} does not fail, in {1} runs; to shrink it for a program, give its command after --",
                     "{0} 运行了 {1} 次都没有出错；若要针对某个程序缩减，请在 -- 之后给出命令"}
            : Phrase{"{0} does not fail, in {1} runs", "{0} 运行了 {1} 次都没有出错"},
        result.name, trial.runs);
  }
  if (trial.saved_answer_is_wrong)
    throw Error({"nothing to shrink: the .ans file differs from what the rules give",
                 "无需缩减：是 .ans 文件不符合规则"});

  if (trial.seen) {
    task.progress(Note(phrase::shrinking, result.name));
    result.bugs = {shrunk_in_time(*trial.seen, task, tested, limit)};
  } else {
    result.work = {Work::Unit::runs, runs_to_give_up, static_cast<std::uint64_t>(trial.runs)};
  }
  result.seconds = watch.seconds();
  Report report{"shrink"};
  task.add_result(report, result);
  return report;
}

Bug explain_case(const Task& task, UnderTest& tested) {
  const CaseFiles files = only_case(task);
  const std::optional<std::size_t> at = task.cases.at;
  CaseRunner runner(tested, task.cases);
  const CaseRunner::Trial trial = try_the_one_case(runner, files, {});
  if (!trial.result.work.finished())
    throw Error({"interrupted before {0} was run", "还没运行 {0} 就被中断了"}, files.input);
  if (trial.seen && (!at || at == trial.seen->failure.after)) return runner.bug_in_place(trial);
  return just_to_explain(files, at);
}

}  // namespace duckchess
