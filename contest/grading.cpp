// `replay DATA -- FOLDER`: every submission on the same fixed tests.
#include "contest/programs/submissions.hpp"
#include "contest_task.hpp"

namespace duckchess {
namespace {

/// Its bugs are the first failure of each kind.
Result grade(const Task& task, Builder& builder, const fs::path& program, std::span<const CaseFiles> tests) {
  const Stopwatch watch;
  Result result{.name = program,
                .counts = {{Count::games, 0}, {Count::tests_passed, 0}},
                .work = {.required = tests.size()}};
  try {
    task.progress(Note(phrase::building, result.name));
    ContestProgram tested(builder.submission(program), builder.supervisors(),
                          {task.installation.command, task.cases.beyond_contest});
    CaseRunner runner(tested, task.cases);
    for (const CaseFiles& files : tests) {
      task.progress(Note(phrase::playing, result.name, result.work.done, result.work.required));
      CaseRunner::Trial trial = interrupted() ? CaseRunner::Trial{} : runner.try_case(files);
      Result& one = trial.result;
      TestMark& mark = result.tests.emplace_back(TestMark{files.input, std::nullopt});
      if (one.work.done == 0) continue;
      ++result.work.done;
      ++result.counts[Count::games];
      for (const Note& note : one.notes) {
        if (std::ranges::count(result.notes, note) == 0) result.notes.push_back(note);
      }
      mark.symptom = trial.seen ? trial.seen->failure.symptom : Symptom::none;
      result.counts[Count::tests_passed] += trial.failed() ? 0 : 1;
      const auto alike = [&](const Bug& bug) { return bug.failure().symptom == mark.symptom; };
      if (trial.failed() && std::ranges::none_of(result.bugs, alike))
        result.bugs.push_back(runner.bug_in_place(trial));
    }
  } catch (const std::runtime_error& error) {
    if (!interrupted()) result.error = note_of(error);
  }
  result.seconds = watch.seconds();
  return result;
}

}  // namespace

Report grade_submissions(const Task& task, const ContestTask& contest) {
  const FoundCases found = find_some_cases(task.paths);
  const Submissions submissions = find_some_submissions(contest.command);
  // A grade that left out a test, or was judged by a broken one, would be unfair to somebody.
  if (!found.unreadable.empty()) throw Error(found.unreadable.front().message());
  Report report{.command = "replay", .notes = notes_on_unused(found.others, found.corpus, found.hidden)};
  std::vector<CaseFiles> tests;
  for (const CaseFiles& files : found.cases) {
    if (const std::optional<Note> unfit = why_unfit_for_a_program(files, task.cases)) {
      report.notes.push_back(
          Note({"{0} was left out of the tests:", "{0} 没有列入测试："}, files.input.string()));
      report.notes.push_back(*unfit);
    } else {
      tests.push_back(files);
    }
  }
  if (tests.empty())
    throw Error({"nothing to test: no game there is one that a program can be given",
                 "没有可测试的内容：那里没有能交给程序的对局"});
  for (const auto* unused : {&found.unpaired, &submissions.others})
    std::ranges::copy(notes_on_unused(*unused), std::back_inserter(report.notes));

  Builder builder(contest.program, 1, submissions.programs);
  for (const fs::path& program : submissions.programs)
    task.add_result(report, grade(task, builder, program, tests));
  for (const Unreadable& file : submissions.untestable)
    task.add_result(report, {.name = file.path, .error = file.message()});
  return report;
}

}  // namespace duckchess
