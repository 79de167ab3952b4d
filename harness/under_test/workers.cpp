#include "workers.hpp"

#include <mutex>

#include "support/system/parallel.hpp"

namespace duckchess {

Workers::Workers(UnderTest& tested, int jobs, const RunSettings& settings) : asked_(jobs) {
  for (int i = 0; i < jobs; ++i) processes_.push_back(tested.start(settings));
}

std::optional<SeenFailure> Workers::ask(const Work& work, const Deadline& deadline) {
  const auto script_of = std::make_shared<const std::function<Script(std::size_t)>>(work.script);
  Deadline together(Deadline::endless, &deadline);  // The first failure, or error, ends the others' scripts.
  std::mutex mutex;
  std::optional<SeenFailure> seen_failure;
  const auto ask_one = [&](int worker, std::size_t item) {
    if (together.passed() || (work.last_start != nullptr && work.last_start->passed())) return false;
    const Script script = work.script(item);
    asked_[worker].push_back({script_of, item});
    const Run run = processes_[worker]->ask(script, together);
    if (run.cut_short) return false;
    const std::scoped_lock lock(mutex);
    work.done(item, script, run);
    if (!seen_failure && run.failures.empty()) seen_failure = work.found();
    if (!seen_failure && run.failures.empty()) return true;
    together.cancel();
    const auto latest = [asked = asked_[worker]](std::size_t back) {
      const Asked& one = asked[asked.size() - 1 - back];
      return (*one.script)(one.item);
    };
    const std::size_t scripts = asked_[worker].size();
    if (!seen_failure)
      seen_failure = {run.failures[0], {scripts, latest}, scripts == 1 && run.failures[0].is_placed};
    return false;
  };
  share_out(work.count, static_cast<int>(processes_.size()), ask_one, &together,
            [&] { return seen_failure.has_value(); });
  if (seen_failure) processes_.clear();
  return seen_failure;
}

}  // namespace duckchess
