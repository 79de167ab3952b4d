#include "task.hpp"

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
  if (facts.members.empty()) return;
  report.tested = {installation.version, installation.commit, cases.material == Material::contest};
  for (std::size_t i = 0; i < facts.members.size(); ++i)
    report.tested->implementations.push_back({facts.names.at(i), facts.members[i]});
}

}  // namespace duckchess
