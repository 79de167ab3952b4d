#include "turn.hpp"

#include <fmt/format.h>
#include <sys/wait.h>

#include <algorithm>
#include <sstream>

#include "os/error_log.hpp"
#include "os/shared_memory.hpp"
#include "protocol/unicode.hpp"

namespace duckchess {
namespace {

/// A long history may take a good part of its turn.
int hang_seconds(const Turn& turn) { return turn.histories ? 20 : 2; }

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

Launch launch_for_turn(const Installation& installation, const Turn& turn, const fs::path& trail, Rng& rng) {
  constexpr std::size_t usual_bytes = 2400;
  TargetOptions options = turn.options;
  options.trail = trail;
  // The target stops itself between inputs. Killing it at the deadline would hide a hang.
  Launch launch = target_launch(installation, turn.target, turn.flavour, options);
  const auto set = [&](const char* variable, const auto& value) {
    launch.environment.push_back(fmt::format("{}={}", variable, value));
  };
  set(fuzz_variable::counts, turn.counts.string());
  set(fuzz_variable::load, turn.load_seconds);
  set(fuzz_variable::turn, turn.seconds);
  set(fuzz_variable::seconds, turn.most_seconds);
  constexpr double strict_cpu_seconds = 0.5;  // Twenty times what the slowest input takes on our engine.
  if (turn.strict_on_hangs && turn.flavour == Flavour::fast && !turn.histories)
    set(fuzz_variable::hang, strict_cpu_seconds);
  // A crash inside malloc() can leave its own handler waiting for a lock, with no timer to end it.
  if (turn.strict_on_hangs) launch.limits.waiting_seconds = 1;
  if (turn.histories) set(fuzz_variable::histories, turn.histories->first);
  launch.arguments.insert(
      launch.arguments.end(),
      {fmt::format("-seed={}", 1 + rng.below(1'000'000'000)), fmt::format("-timeout={}", hang_seconds(turn)),
       fmt::format("-max_len={}", turn.histories ? 2 * turn.histories->second : usual_bytes), "-verbosity=0",
       "-reload=0", "-reduce_inputs=0", "-prefer_small=0", "-entropic=0"});
  return launch;
}

TurnCounts counts_signed_off(const Launch& launch, const Exit& exit) {
  const std::size_t at = exit.errors.rfind(sign_off);
  if (at == std::string::npos)
    throw std::runtime_error(launch.arguments[0] + " ended without doing its work:\n" +
                             excerpt_of_errors(exit.errors));
  TurnCounts counts;
  std::istringstream(exit.errors.substr(at + sign_off.size())) >> counts.replayed >> counts.skipped >>
      counts.new_inputs >> counts.commands >> counts.new_ms;
  return counts;
}

}  // namespace

TurnResult take_turn(const Installation& installation, const Turn& turn, Rng rng, Supervisor& supervisor,
                     const Deadline& cancel) {
  constexpr std::size_t most_suspects = 24;
  const fs::path finds = supervisor.folder() / "finds";
  const fs::path trail_file = supervisor.folder() / "trail";
  remove_folder(finds);
  make_folder(finds);
  const auto trail = map_shared<Trail>(trail_file);
  trail->clear();
  Launch launch = launch_for_turn(installation, turn, trail_file, rng);
  if (!turn.corpus.empty())
    launch.arguments.insert(launch.arguments.end(), {finds.string(), turn.corpus.string()});

  const Exit exit =
      supervisor.run(launch, {}, Deadline(turn.most_seconds + 10 * hang_seconds(turn), &cancel));
  if (exit.ending == Ending::cancelled && cancel.passed()) {
    keep_finds(finds, turn.corpus, false);
    return {};
  }
  if (lost_a_file(exit)) return {.corpus_changed = true};
  const std::optional<Failure> failure =
      exit.ending == Ending::cancelled ? Failure{.symptom = Symptom::timeout} : target_failure(launch, exit);
  if (failure) return {.failure = failure, .inputs = trail->latest(most_suspects)};

  const TurnCounts counts = counts_signed_off(launch, exit);
  keep_finds(finds, turn.corpus, counts.skipped == 0);
  return {counts};
}

}  // namespace duckchess
