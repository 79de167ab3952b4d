#include "turn.hpp"

#include <fmt/format.h>
#include <sys/wait.h>

#include <algorithm>

#include "channel/channel.hpp"
#include "os/error_log.hpp"
#include "os/listing.hpp"
#include "protocol/unicode.hpp"

namespace duckchess {
namespace {

constexpr int hang_seconds = 2;

/// A sanitized target would spend a whole turn just reading the corpus, so it starts from a sample.
std::vector<std::string> sample_of(const fs::path& corpus, Rng& rng) {
  constexpr std::size_t most = 100;
  std::vector<fs::path> files = list_folder(corpus).files;
  std::erase_if(files, [&](const fs::path& file) { return file.parent_path() != corpus; });
  rng.shuffle(files);
  files.resize(std::min(files.size(), most));
  return {files.begin(), files.end()};
}

/// The early finds of a turn that began from a sample mostly rediscover the rest of the corpus.
void keep_latest_finds(const fs::path& finds, const fs::path& corpus) {
  constexpr std::size_t most = 32;
  std::vector<std::pair<fs::file_time_type, fs::path>> files;
  for (const fs::directory_entry& entry : fs::directory_iterator(finds))
    files.emplace_back(entry.last_write_time(), entry);
  std::ranges::sort(files, std::greater{});
  files.resize(std::min(files.size(), most));
  for (const auto& [time, path] : files) create_file(corpus / path.filename(), read_file(path));
}

bool lost_a_file(const Exit& exit) {
  std::string_view last;
  for (std::string_view rest = exit.errors; !rest.empty();) last = take_line(rest);
  return WIFEXITED(exit.status) && WEXITSTATUS(exit.status) == 1 && last.starts_with("No such ") &&
         last.ends_with("; exiting");
}

Launch launch_for_turn(const Installation& installation, const Turn& turn, Rng& rng) {
  // The target stops itself between inputs. Killing it at the deadline would hide a hang.
  Launch launch = target_launch(installation, turn.target, turn.flavour);
  launch.environment.push_back(fmt::format("{}={}", fuzz_variable::counts, turn.counts.string()));
  launch.environment.push_back(fmt::format("{}={}", fuzz_variable::turn, turn.seconds));
  launch.environment.push_back(fmt::format("{}={}", fuzz_variable::seconds, turn.most_seconds));
  if (turn.thorough) launch.environment.push_back(fmt::format("{}=1", fuzz_variable::thorough));
  // With tens of thousands of rule features, the entropic schedule's bookkeeping takes a quarter of the time.
  launch.arguments.insert(launch.arguments.end(), {fmt::format("-seed={}", 1 + rng.below(1'000'000'000)),
                                                   fmt::format("-timeout={}", hang_seconds), "-max_len=2400",
                                                   "-verbosity=0", "-reload=10", "-entropic=0"});
  return launch;
}

}  // namespace

TurnResult take_turn(const Installation& installation, const Turn& turn, Rng rng, Supervisor& supervisor,
                     const Deadline& cancel) {
  const fs::path artifact = supervisor.folder() / "artifact";
  const fs::path finds = supervisor.folder() / "finds";
  fs::remove(artifact);
  remove_folder(finds);
  make_folder(finds);
  Launch launch = launch_for_turn(installation, turn, rng);
  launch.arguments.push_back("-exact_artifact_path=" + artifact.string());
  if (turn.flavour == Flavour::sanitized && turn.target != FuzzTarget::text) {
    launch.links = sample_of(turn.corpus, rng);
    launch.arguments.insert(launch.arguments.end(), {finds.string(), "."});
  } else {
    launch.arguments.push_back(turn.corpus.string());
  }

  const Exit exit = supervisor.run(launch, {}, Deadline(turn.most_seconds + 10 * hang_seconds, &cancel));
  if (exit.ending == Ending::cancelled)
    return {.failure = cancel.passed() ? std::nullopt : std::optional(Failure{.symptom = Symptom::timeout})};
  TurnResult result{.input = read_file_if_present(artifact)};
  if (!result.input && lost_a_file(exit)) return {.corpus_changed = true};
  result.failure = target_failure(launch, exit);
  if (result.failure) return result;

  const std::size_t signed_off = exit.errors.rfind(sign_off);
  if (signed_off == std::string::npos)
    throw std::runtime_error(launch.arguments[0] + " ended without doing its work:\n" +
                             excerpt_of_errors(exit.errors));
  result.new_inputs = std::stoull(exit.errors.substr(signed_off + sign_off.size()));
  keep_latest_finds(finds, turn.corpus);
  return result;
}

}  // namespace duckchess
