#include "questions.hpp"

#include <atomic>
#include <future>
#include <mutex>

#include "outcomes.hpp"

namespace duckchess::proof {

std::unique_ptr<Solver> solver_for(Bit when, const Gates& gates, const Questions& questions) {
  auto solver = std::make_unique<Solver>(gates, when);
  if (when == yes) solver->add_fact(questions.known);
  return solver;
}

/// The assumptions are added only if it can go wrong without them. Gives nothing if it was stopped.
std::optional<bool> can_go_wrong(Solver& solver, Bit bad, Bit assumed,
                                 const std::function<bool()>& should_stop) {
  const std::optional<bool> without_them = solver.can_hold(bad, should_stop);
  if (without_them != true) return without_them;
  solver.add_fact(assumed);
  return solver.can_hold(bad, should_stop);
}

/// The threads take the questions in turn, and each keeps its solver for as long as the case stays the same.
std::unique_ptr<Solver> find_any(const Gates& gates, const Questions& questions, const Effort& effort) {
  std::mutex mutex;
  std::size_t begun = 0;
  std::atomic<std::size_t> ruled_out = 0;
  std::atomic<bool> has_found = false;
  const auto should_stop = [&] { return has_found || effort.is_late(); };
  const auto next = [&]() -> const Question* {
    const std::scoped_lock lock(mutex);
    if (begun == questions.list.size() || should_stop()) return nullptr;
    effort.progress(questions.claim, begun, questions.list.size());
    return &questions.list[begun++];
  };
  const auto work = [&] {
    std::unique_ptr<Solver> solver;
    for (Bit when = no; const Question* const question = next(); when = question->when) {
      if (!solver || question->when != when) solver = solver_for(question->when, gates, questions);
      const std::optional<bool> holds = can_go_wrong(*solver, question->bad, questions.assumed, should_stop);
      if (holds == false) ++ruled_out;
      if (holds == true && !has_found.exchange(true)) return solver;
    }
    return std::unique_ptr<Solver>();
  };
  std::vector<std::future<std::unique_ptr<Solver>>> workers;
  while (workers.size() < effort.jobs) workers.push_back(std::async(std::launch::async, work));
  for (auto& worker : workers) {
    if (std::unique_ptr<Solver> solver = worker.get()) return solver;
  }
  if (ruled_out < questions.list.size()) throw Undecided("the time ran out on \"" + questions.claim + '"');
  return nullptr;
}

}  // namespace duckchess::proof
