#include "text_input.hpp"

#include "compare/round_trips.hpp"
#include "saved_cases/cases.hpp"
#include "saving.hpp"
#include "support/system/coprocess.hpp"
#include "support/text/unicode.hpp"
#include "under_test/targets.hpp"

namespace duckchess {
namespace {

/// The text target goes first, as it may crash where the command must not.
std::optional<Failure> failure_in_text(std::string_view bytes, const Installation& installation) {
  if (!has_target(installation, FuzzTarget::text)) return examine_text(bytes);
  const EngineLimits limits(10, {});
  const SharedMemory file(std::max<std::size_t>(bytes.size(), 1));
  bytes.copy(file.data(), bytes.size());
  const Channel channel({.job = TargetSettings::Job::measure}, 0);
  Launch launch = target_launch(installation, FuzzTarget::text, Variant::sanitized, channel);
  launch.arguments.push_back(file.path());
  const Exit exit = Coprocess(launch).finish(limits.seconds());
  if (exit.ending == Ending::cancelled) return std::nullopt;
  if (exit.succeeded() || channel->state == Channel::State::disagreed) return examine_text(bytes);
  return limits.failure_at_end("protocol", exit, Variant::sanitized);
}

}  // namespace

std::optional<Bug> bug_in_text(std::string bytes, const Installation& installation,
                               const TriageOptions& options) {
  const std::optional<Failure> failure = failure_in_text(bytes, installation);
  if (!failure) return std::nullopt;
  const Deadline deadline(options.shrink_seconds, options.end);
  for (std::size_t size = bytes.size(); size >= 1; size /= 2) {
    for (std::size_t at = 0; at < bytes.size() && !deadline.passed();) {
      const std::optional<Failure> shorter =
          failure_in_text(std::string(bytes).erase(at, size), installation);
      if (shorter && shorter->symptom == failure->symptom && shorter->name == failure->name) {
        bytes.erase(at, size);
      } else {
        at += size;
      }
    }
  }
  Bug bug = bug_without_game(*failure, {Note({"the input is \"{0}\"", "输入是“{0}”"}, printable(bytes))});
  try {
    bug.file = options.out.empty() ? options.file : save_bytes(options.out, "crash-", bytes);
    bug.reproduce = {installation.command, "replay", bug.file};
    if (!options.out.empty()) save_log(bug, bug.file);
  } catch (const std::system_error& error) {
    bug.notes.emplace_back(phrase::raw_input_not_saved, note_of(error));
  }
  return bug;
}

}  // namespace duckchess
