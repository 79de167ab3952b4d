#include "task.hpp"

#include "protocol/unicode.hpp"
#include "run/contest_program.hpp"
#include "run/linked_engine.hpp"
#include "run/os/silence.hpp"
#include "run/piped_engine.hpp"

namespace duckchess {

std::unique_ptr<UnderTest> Task::connect(std::deque<Supervisor>& supervisors,
                                         const Deadline& deadline) const {
  if (engine && (!command.empty() || sanitized || valgrind))
    throw Error({"--engine cannot go with a program after --, with --sanitize-engine or with --valgrind",
                 "--engine 不能与 -- 之后的程序、--sanitize-engine 或 --valgrind 同时使用"});
  if (engine) return std::make_unique<PipedEngine>(installation.command, *engine, program, deadline);
  if (command.empty())
    return std::make_unique<LinkedEngine>(installation, subjects,
                                          LinkedEngine::Options{sanitized, valgrind, program.cpu_seconds});
  supervisors.resize(1);
  return std::make_unique<ContestProgram>(
      program_from_command(shell_words(command), command, program, supervisors.front()), supervisors,
      ContestProgram::Origin{installation.command, program, cases.beyond_contest, command});
}

void Task::add_result(Report& report, Result result) const {
  if (interrupted()) {
    result.work.stop = interrupted_by_ctrl_c() ? Stop::ctrl_c : Stop::signal;
    if (result.work.finished()) result.notes.push_back(Note({"interrupted", "已被中断"}));
  }
  on_result(report.results.emplace_back(std::move(result)));
}

void Task::describe(const UnderTest& tested, Report& report) const {
  const UnderTest::Facts& facts = tested.facts();
  if (!facts.described.empty())
    report.tested = {installation.version, installation.commit, cases.material == Material::contest,
                     facts.described};
  report.notes.insert(report.notes.end(), facts.warnings.begin(), facts.warnings.end());
  if (silences_excused() > 0)
    report.notes.push_back(Note({"replies that outlasted the limit by the clock, but not once the time for "
                                 "which the machine was stalled or busy is taken off: {0}",
                                 "有 {0} 条回复按时钟算超过了时限，但扣除机器停顿或繁忙的时间后没有超过"},
                                silences_excused()));
}

}  // namespace duckchess
