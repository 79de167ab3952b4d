// The subcommands that start from saved games: replay, shrink and explain.
#include "report/words.hpp"
#include "support/text/unicode.hpp"
#include "task.hpp"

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

Result with_its_bug(CaseRunner& runner, const CaseRunner::Trial& trial) {
  const Stopwatch watch;
  Result result = trial.result;
  try {
    if (trial.failed()) result.bugs = {runner.bug_of(trial, {.file = result.name})};
  } catch (const std::runtime_error& error) {
    result.error = note_of(error);
  }
  result.seconds += watch.seconds();
  return result;
}

/// Tries it again and again, as a failure may come and go. `runs` is told how many were finished. Throws
/// InputError if it is skipped.
CaseRunner::Trial try_until_it_fails(CaseRunner& runner, const CaseFiles& files, int most_runs,
                                     const Deadline& limit, int& runs) {
  for (runs = 0;; ++runs) {
    CaseRunner::Trial trial = runner.try_case(files, limit);
    if (trial.result.skipped) throw Error(led_by(trial.result.name, *trial.result.skipped));
    if (!trial.result.work.finished()) return trial;
    if (trial.failed() || runs + 1 == most_runs || limit.passed()) return ++runs, trial;
  }
}

}  // namespace

Report replay_cases(const Task& task, UnderTest& tested) {
  const FoundCases found = find_some_cases(task.paths);
  CaseRunner runner(task.installation, tested, task.cases);
  Report report{.command = "replay", .notes = notes_on_unused(found.others, found.corpus, found.hidden)};
  runner.try_cases(found.cases, task.jobs, {}, [&](const CaseRunner::Trial& trial) {
    Result result = with_its_bug(runner, trial);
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
  return report;
}

Report shrink_case(const Task& task, UnderTest& tested, const Deadline& limit) {
  constexpr int most_runs = 50;  // A failure that shows one time in five is then missed one time in 70,000.
  const Stopwatch watch;
  const CaseFiles files = only_case(task);
  CaseRunner runner(task.installation, tested, task.cases);
  int runs = 0;
  const CaseRunner::Trial trial = try_until_it_fails(runner, files, most_runs, limit, runs);
  Result result = trial.result;
  if (!trial.failed() && runs == most_runs) {
    throw Error(
        !task.names_what_to_test
            ? Phrase{"{0} does not fail, in {1} runs; to shrink it for a program, give its command after --",
                     "{0} 运行了 {1} 次都没有出错；若要针对某个程序缩减，请在 -- 之后给出命令"}
            : Phrase{"{0} does not fail, in {1} runs", "{0} 运行了 {1} 次都没有出错"},
        result.name, runs);
  }
  if (trial.saved_answer_is_wrong)
    throw Error({"nothing to shrink: the .ans file differs from what the rules give",
                 "无需缩减：是 .ans 文件不符合规则"});
  if (trial.failed()) {
    task.progress(Note(phrase::shrinking, result.name));

    const Deadline last_moment(std::max(limit.seconds_left(), 0.0) +
                               (limit.passed() ? 0 : seconds_of_grace / 2));
    result.bugs = {runner.bug_of(trial, {.shrink_seconds = std::max(limit.seconds_left(), seconds_of_grace),
                                         .out = task.out,
                                         .end = &last_moment})};
  } else {
    result.work = {Work::Unit::runs, most_runs, static_cast<std::uint64_t>(runs)};
  }
  result.seconds = watch.seconds();
  Report report{"shrink"};
  task.add_result(report, result);
  return report;
}

Bug explain_case(const Task& task, UnderTest& tested) {
  const CaseFiles files = only_case(task);
  const std::optional<std::size_t> at = task.cases.at;
  CaseRunner runner(task.installation, tested, task.cases);
  int runs = 0;
  const CaseRunner::Trial trial = try_until_it_fails(runner, files, 1, {}, runs);
  if (runs == 0) throw Error({"interrupted before {0} was run", "还没运行 {0} 就被中断了"}, files.input);
  if (trial.failed() && (!at || (trial.seen_failure && at == plainest(trial.seen_failure->failures).after)))
    return runner.bug_of(trial, {.file = files.input});
  if (is_reproducer(files.input))
    throw Error({"{0} is a fuzzer's input, with no failure there to explain",
                 "{0} 是模糊测试的输入，其中没有可解释的错误"},
                files.input);

  const Script script = is_script(files.input) ? load_script(files.input) : Script{};
  const Game game = script.empty() ? load_case(files).game : game_of(script.back());
  if (at > game.commands.size())
    throw Error({"there is no command {0}: {1} has {2}", "没有第 {0} 条指令：{1} 只有 {2}"}, at.value_or(0),
                files.input, Note::of([&] { return counted(game.commands.size(), Noun::command); }));
  return {.finding = {game, {.symptom = Symptom::none, .after = at}, {Symptom::none}},
          .script = script,
          .file = files.input};
}

}  // namespace duckchess
