#include "task.hpp"

#include "run/os/silence.hpp"

namespace duckchess {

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
  if (silences_excused() > 0)
    report.notes.push_back(Note({"replies that outlasted the limit by the clock, but not once the time for "
                                 "which the machine was stalled or busy is taken off: {0}",
                                 "有 {0} 条回复按时钟算超过了时限，但扣除机器停顿或繁忙的时间后没有超过"},
                                silences_excused()));
}

}  // namespace duckchess
