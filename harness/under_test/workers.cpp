#include "workers.hpp"

#include <mutex>

#include "support/system/parallel.hpp"

namespace duckchess {

Workers::Workers(UnderTest& tested, int jobs, const RunSettings& settings)
    : tested_(tested), settings_(settings), asked_(jobs) {
  for (int i = 0; i < jobs; ++i) processes_.push_back(tested.start(settings));
}

SeenFailure Workers::seen_by(int worker, const Failure& failure) const {
  const auto latest = [asked = asked_[worker]](std::size_t back) {
    const Asked& one = asked[asked.size() - 1 - back];
    return (*one.script)(one.item);
  };
  const std::size_t scripts = asked_[worker].size();
  return {failure, {scripts, latest}, scripts == 1 && failure.is_placed};
}

std::optional<SeenFailure> Workers::ask(const Work& work, const Deadline& deadline) {
  const auto script_of = std::make_shared<const std::function<Script(std::size_t)>>(work.script);
  Deadline together(Deadline::endless, &deadline);  // What ends the work also ends the others' scripts.
  std::mutex mutex;
  std::optional<SeenFailure> seen_failure;
  const auto ask_one = [&](int worker, std::size_t item) {
    if (together.passed() || (work.last_start != nullptr && work.last_start->passed())) return false;
    const Stopwatch watch;
    const Script script = work.script(item);
    asked_[worker].push_back({script_of, item});
    const Run run = processes_[worker]->ask(script, together);
    if (run.cut_short) return false;

    std::unique_lock lock(mutex);
    work.done(item, script, run);
    const std::optional<SeenFailure> seen =
        run.failures.empty() ? work.found() : seen_by(worker, run.failures[0]);
    lock.unlock();
    if (!seen) return true;
    if (work.goes_on_after(*seen, watch.seconds())) {
      processes_[worker] = tested_.start(settings_);
      asked_[worker].clear();
      return true;
    }
    together.cancel();
    lock.lock();
    if (!seen_failure) seen_failure = seen;
    return false;
  };
  share_out(work.count, static_cast<int>(processes_.size()), ask_one, &together,
            [&] { return seen_failure.has_value(); });
  if (seen_failure) processes_.clear();
  return seen_failure;
}

}  // namespace duckchess
