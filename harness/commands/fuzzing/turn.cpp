#include "turn.hpp"

#include <fmt/format.h>
#include <sys/wait.h>

#include "protocol/unicode.hpp"
#include "run/crash_report.hpp"
#include "run/linked_engine.hpp"
#include "run/os/error_log.hpp"

namespace duckchess {
namespace {

/// The early finds of a turn that began from part of the corpus mostly rediscover the rest.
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

TurnResult take_turn(const Installation& installation, const Turn& turn, const Channel& channel,
                     const Deadline& deadline, const std::function<void()>& tick) {
  remove_folder(turn.finds);
  make_folder(turn.finds);
  Launch launch = target_launch(installation, turn.target, turn.flavour, channel);
  // libFuzzer would time a whole input by the clock. The pulse times each reply.
  launch.arguments.insert(
      launch.arguments.end(),
      {fmt::format("-seed={}", turn.seed), fmt::format("-max_len={}", turn.longest_input), "-timeout=0",
       "-verbosity=0", "-reload=0", "-reduce_inputs=0", "-prefer_small=0", "-entropic=0", "-handle_int=0",
       "-handle_term=0", "-exact_artifact_path=/dev/null"});
  if (!turn.corpora.empty()) launch.arguments.push_back(turn.finds);
  launch.arguments.insert(launch.arguments.end(), turn.corpora.begin(), turn.corpora.end());

  Coprocess::Listener listener = pulse_listener(channel, turn.patience);
  listener.hear = [&, hear = listener.hear](std::string_view output) { return tick(), hear(output); };
  const Exit exit = Coprocess(launch).exchange({}, listener, deadline).value_or(Exit{});

  const bool finished = exit.succeeded() && channel->state == Channel::State::finished;
  if (finished || exit.ending == Ending::cancelled) {
    if (!turn.corpora.empty())
      keep_finds(turn.finds, turn.corpora[0], finished && channel->counts.skipped == 0);
    return {};
  }
  if (lost_a_file(exit)) return {.corpus_changed = true};
  const std::string name = fs::path(launch.arguments[0]).filename();
  Failure failure = failure_at_end(name, exit, turn.patience);
  if (channel->pulse.beats == 0)
    throw Error(quoting(Note({"{0} ended without doing its work", "{0} 没有完成工作就结束了"}, name),
                        excerpt_of_errors(exit.errors)));
  if (channel->state == Channel::State::disagreed)
    failure = {.symptom = Symptom::unrepeatable, .subject = name, .details = failure.details};
  if (turn.flavour == Flavour::sanitized) failure.variant = Variant::sanitized;
  return {.failure = failure};
}

}  // namespace duckchess
