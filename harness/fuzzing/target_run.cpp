#include "target_run.hpp"

#include <fmt/format.h>
#include <sys/wait.h>

#include "support/system/listing.hpp"
#include "support/text/unicode.hpp"
#include "under_test/crash_report.hpp"

namespace duckchess {
namespace {

/// libFuzzer writes an input there only once it has passed, so they are worth keeping however the run ended.
void keep_finds(const fs::path& finds, const fs::path& corpus) {
  for (const fs::path& path : list_folder(finds).files) {
    std::error_code elsewhere;
    fs::rename(path, corpus / path.filename(), elsewhere);
    if (elsewhere) create_file(corpus / path.filename(), read_file(path));
  }
}

bool lost_a_file(const Exit& exit) {
  std::string_view last;
  for (std::string_view rest = exit.errors; !rest.empty();) last = take_line(rest);
  return WIFEXITED(exit.status) && WEXITSTATUS(exit.status) == 1 && last.starts_with("No such ") &&
         last.ends_with("; exiting");
}

}  // namespace

TargetResult run_target(const Installation& installation, const TargetRun& target_run, const Channel& channel,
                        EngineLimits& limits, const Deadline& deadline, const std::function<void()>& tick) {
  make_folder(target_run.finds);
  Launch launch = target_launch(installation, target_run.target, target_run.variant, channel);
  // libFuzzer would time a whole input by the clock. Each reply is timed here instead.
  launch.arguments.insert(launch.arguments.end(),
                          {fmt::format("-seed={}", target_run.seed), "-max_len=2400", "-timeout=0",
                           "-verbosity=0", "-reload=0", "-reduce_inputs=0", "-prefer_small=0", "-entropic=0",
                           "-handle_int=0", "-handle_term=0", "-exact_artifact_path=/dev/null"});
  launch.arguments.push_back(target_run.finds);
  launch.arguments.insert(launch.arguments.end(), target_run.corpora.begin(), target_run.corpora.end());

  const RunSettings settings{.variant = target_run.variant};
  Coprocess::Listener listener = limits.listener(channel->activity, settings);
  listener.hear = [&, hear = listener.hear](std::string_view output) {
    tick();
    return hear(output);
  };
  const Exit exit = Coprocess(launch).exchange({}, listener, deadline).value_or(Exit{});

  const bool finished = exit.succeeded() && channel->state == Channel::State::finished;
  const bool disagreed = channel->state == Channel::State::disagreed;
  keep_finds(target_run.finds, target_run.corpora.at(0));
  if (finished || (exit.ending == Ending::cancelled && !disagreed)) return {};
  if (lost_a_file(exit)) return {.corpus_changed = true};
  const std::string name = fs::path(launch.arguments[0]).filename();
  Failure failure = limits.failure_at_end(name, exit, target_run.variant);
  if (channel->activity.requests == 0) require_started(name, exit);
  if (disagreed) failure = {.symptom = Symptom::unrepeatable, .subject = name, .details = failure.details};
  failure.variant = target_run.variant;
  failure.is_placed = false;  // A target counts its inputs, and not their requests.
  return {.failure = failure};
}

}  // namespace duckchess
