#include "target_run.hpp"

#include <fmt/format.h>
#include <sys/wait.h>

#include "protocol/unicode.hpp"
#include "run/crash_report.hpp"
#include "run/linked_engine.hpp"
#include "run/os/error_log.hpp"

namespace duckchess {
namespace {

/// The early finds of a run that began from part of the corpus mostly rediscover the rest.
void keep_finds(const fs::path& finds, const fs::path& corpus, bool from_whole_corpus) {
  constexpr std::size_t most_otherwise = 8;
  std::vector<std::pair<fs::file_time_type, fs::path>> files;
  for (const fs::directory_entry& entry : fs::directory_iterator(finds))
    files.emplace_back(entry.last_write_time(), entry);
  std::ranges::sort(files, std::greater{});
  if (!from_whole_corpus) files.resize(std::min(files.size(), most_otherwise));
  for (const auto& [time, path] : files) {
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
                        const Deadline& deadline, const std::function<void()>& tick) {
  remove_folder(target_run.finds);
  make_folder(target_run.finds);
  Launch launch = target_launch(installation, target_run.target, target_run.flavour, channel);
  // libFuzzer would time a whole input by the clock. Each reply is timed here instead.
  launch.arguments.insert(
      launch.arguments.end(),
      {fmt::format("-seed={}", target_run.seed), fmt::format("-max_len={}", target_run.longest_input),
       "-timeout=0", "-verbosity=0", "-reload=0", "-reduce_inputs=0", "-prefer_small=0", "-entropic=0",
       "-handle_int=0", "-handle_term=0", "-exact_artifact_path=/dev/null"});
  if (!target_run.corpora.empty()) launch.arguments.push_back(target_run.finds);
  launch.arguments.insert(launch.arguments.end(), target_run.corpora.begin(), target_run.corpora.end());

  Coprocess::Listener listener = activity_listener(channel, target_run.patience);
  listener.hear = [&, hear = listener.hear](std::string_view output) { return tick(), hear(output); };
  const Exit exit = Coprocess(launch).exchange({}, listener, deadline).value_or(Exit{});

  const bool finished = exit.succeeded() && channel->state == Channel::State::finished;
  if (finished || exit.ending == Ending::cancelled) {
    if (!target_run.corpora.empty())
      keep_finds(target_run.finds, target_run.corpora[0], finished && channel->counts.skipped == 0);
    return {};
  }
  if (lost_a_file(exit)) return {.corpus_changed = true};
  const std::string name = fs::path(launch.arguments[0]).filename();
  Failure failure = failure_at_end(name, exit, target_run.patience);
  if (channel->activity.requests == 0)
    throw Error(quoting(Note({"{0} ended without doing its work", "{0} 没有完成工作就结束了"}, name),
                        excerpt_of_errors(exit.errors)));
  if (channel->state == Channel::State::disagreed)
    failure = {.symptom = Symptom::unrepeatable, .subject = name, .details = failure.details};
  if (target_run.flavour == Flavour::sanitized) failure.variant = Variant::sanitized;
  return {.failure = failure};
}

}  // namespace duckchess
