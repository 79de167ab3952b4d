// The subcommands that start from saved games: replay, shrink and explain.
#include <fmt/format.h>

#include "case_runner.hpp"
#include "report/words.hpp"

namespace duckchess {
namespace {

CaseFiles only_case(const Task& task) {
  const FoundCases found = find_some_cases(task.paths);
  if (!found.unreadable.empty()) throw Error(found.unreadable.front().message());
  if (found.cases.size() != 1)
    throw Error({"{0} holds {1} cases; name one", "{0} 里有 {1} 个用例，请指定一个"}, task.paths.front(),
                found.cases.size());
  return found.cases.front();
}

/// Throws InputError if the case was not run.
Result test_only_case(CaseRunner& runner, const CaseFiles& files) {
  Result result = runner.test(files);
  if (result.skipped) throw Error({"{0}: {1}", "{0}：{1}"}, result.name, result.skipped->text());
  if (!result.work.finished())
    throw Error({"interrupted before {0} was run", "还没运行 {0} 就被中断了"}, result.name);
  return result;
}

/// Without its "--", a program would be passed over, and the engine would pass in its place.
void refuse_programs_among(std::span<const std::string> paths) {
  for (const std::string& path : paths) {
    const FoundCases found = find_cases({&path, 1});
    const bool only_sources = found.cases.empty() && std::ranges::any_of(found.others, language_of);
    if (language_of(path) != nullptr || only_sources)
      throw Error({"{0} holds a program, and no saved game; put -- before it",
                   "{0} 是程序，不是对局；请在它前面加上 --"},
                  path);
  }
}

Result replay_case(CaseRunner& runner, const CaseFiles& files) {
  const Stopwatch watch;
  Result result{files.input};
  try {
    result = runner.test(files);
    for (Bug& bug : result.bugs) bug = runner.triage_finding(bug.finding, {.file = files.input});
  } catch (const std::runtime_error& error) {
    result.error = note_of(error);
  } catch (const std::bad_alloc&) {
    result.error =
        led_by(result.name,
               Note({"there is not enough memory for a game this long", "内存不足，放不下这么长的对局"}));
  }
  result.seconds = watch.seconds();
  return result;
}

}  // namespace

Report replay_cases(const Task& task) {
  if (task.command.empty() && task.paths.size() > 1) refuse_programs_among(task.paths);
  const FoundCases found = find_some_cases(task.paths);
  const std::unique_ptr<CaseRunner> runner = make_case_runner(task);
  Report report{.command = "replay", .notes = notes_on_unused(found.others, found.corpus)};
  for (std::size_t i = 0; i < found.cases.size(); ++i) {
    Result result = interrupted() ? Result{found.cases[i].input} : replay_case(*runner, found.cases[i]);
    if (interrupted() && result.bugs.empty()) {  // This result stands for all the cases that are left.
      task.add_result(report, {.name = result.name, .work = {Work::Unit::games, found.cases.size(), i}});
      break;
    }
    task.add_result(report, std::move(result));
  }
  for (const Unreadable& file : found.unreadable)
    task.add_result(report, {.name = file.path, .error = file.message()});
  for (const fs::path& file : found.unpaired)
    task.add_result(
        report, {.name = file, .skipped = Note({"there is no input to go with it", "没有与它配对的输入"})});
  for (const fs::path& file : found.unnamed)
    task.add_result(report,
                    {.name = file,
                     .skipped = Note({"it looks like a game, but is not named as one; end its name in .in",
                                      "它看起来是一局棋，但文件名不对；请以 .in 结尾"})});
  return report;
}

Report shrink_case(const Task& task) {
  constexpr double least_seconds = 0.001;
  const Stopwatch watch;
  const CaseFiles files = only_case(task);
  const std::unique_ptr<CaseRunner> runner = make_case_runner(task);
  Result result = test_only_case(*runner, files);
  if (result.bugs.empty()) {
    throw Error(task.command.empty()
                    ? Phrase{"{0} does not fail; to shrink it for a program, give its command after --",
                             "{0} 没有出错；若要针对某个程序缩减，请在 -- 之后给出命令"}
                    : Phrase{"{0} does not fail", "{0} 没有出错"},
                result.name);
  }
  const Finding found = result.bugs[0].finding;
  if (expects_wrong_answer(found))
    throw Error({"nothing to shrink: the .ans file differs from what the rules give",
                 "无需缩减：是 .ans 文件不符合规则"});
  task.progress(Note(phrase::shrinking, title_of(found.identity)));
  const double seconds =
      std::max(task.seconds.value_or(usual_shrink_seconds) - watch.seconds(), least_seconds);
  result.bugs = {runner->triage_finding(
      found, {seconds, load_short_games(task.installation.data / "corpus"), task.out})};
  result.seconds = watch.seconds();
  Report report{"shrink"};
  task.add_result(report, result);
  return report;
}

Bug explain_case(const Task& task) {
  const CaseFiles files = only_case(task);
  const std::unique_ptr<CaseRunner> runner = make_case_runner(task);
  const Result result = test_only_case(*runner, files);
  if (!result.bugs.empty() && (!task.at || task.at == result.bugs[0].finding.failure.after))
    return runner->triage_finding(result.bugs[0].finding, {.file = files.input});
  if (is_reproducer(files.input))
    throw Error({"{0} is a fuzzer's input, with no failure there to explain",
                 "{0} 是模糊测试的输入，其中没有可解释的错误"},
                result.name);
  const Game game = load_case(files).game;
  if (task.at > game.commands.size()) {
    throw Error({"there is no command {0}: {1} has {2}", "没有第 {0} 条指令：{1} 只有 {2}"},
                task.at.value_or(0), result.name,
                Note::of([&] { return counted(game.commands.size(), Noun::command); }));
  }
  return {.finding = {game, {.symptom = Symptom::none, .after = task.at}, {Symptom::none}},
          .file = files.input};
}

}  // namespace duckchess
