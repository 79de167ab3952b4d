#include "choice.hpp"

#include "copies/copies.hpp"
#include "support/text/unicode.hpp"
#include "under_test/embedded_engine.hpp"
#include "under_test/piped_engine.hpp"

namespace duckchess::cli {
namespace {

/// It is a file, or else a line for the shell. That is bash, which becomes the line's last command. Debian's
/// sh stays in between, and turns the signal of a crash into an exit code and a message of its own.
Words words_of_engine(const std::string& command) {
  if (split_words(command).empty())
    throw Error({"--engine and --baseline need a command", "--engine 和 --baseline 需要一条命令"});
  std::error_code no_file;
  if (fs::is_regular_file(command, no_file)) return {command};
  return {"bash", "--norc", "-c", command};
}

}  // namespace

std::unique_ptr<UnderTest> connect(const Options& options, std::optional<Builder>& builder,
                                   const Deadline& deadline) {
  const Installation& installation = options.task.installation;
  const Words& command = options.contest.command;
  const ProgramOptions& program = options.contest.program;
  const EngineLimits::Chosen& limits = options.limits;
  if (!command.empty()) {
    builder.emplace(program, 1);
    return std::make_unique<ContestProgram>(
        program_after_dashes(*builder, options.contest), builder->supervisors(),
        ContestProgram::Origin{installation.command, options.task.cases.beyond_contest});
  }
  const auto piped = [&](const std::string& line) {
    const Words words = words_of_engine(line);
    if (is_lone_source(words) && !builder) builder.emplace(program, 1);
    const Launch launch =
        is_lone_source(words) ? builder->engine(words[0]) : Launch{with_executable_found(words)};
    return std::make_unique<PipedEngine>(installation.command, line, launch, limits, deadline);
  };
  std::unique_ptr<EngineUnderTest> engine;
  if (options.engine) {
    engine = piped(*options.engine);
  } else {
    if (options.subcommand != "perft") copies::require_copies(installation);  // A count is no verdict.
    const bool tests_just_one = options.subcommand == "perft" || options.baseline;
    engine = std::make_unique<EmbeddedEngine>(
        installation,
        EmbeddedEngine::Options{tests_just_one ? options.implementation : "", options.valgrind, limits});
  }
  if (options.baseline) engine->compare_with(piped(*options.baseline));
  return engine;
}

bool is_its_own_baseline(const Options& options) {
  if (!options.baseline) return false;
  if (options.engine) return options.engine == options.baseline;
  const Words words = split_words(*options.baseline);
  const std::optional<fs::path> command = find_executable(words[0]);
  if (!command || words != Words{words[0], "serve"}) return false;
  std::error_code unusable;
  // A harness's launcher lies beside its engine, and duckchess is its own command.
  const Installation& installation = options.task.installation;
  const fs::path own =
      installation.name == "duckchess" ? "/proc/self/exe" : installation.parts / installation.name;
  return fs::equivalent(*command, own, unusable);
}

std::vector<fs::path> folders_with_answers(const Task& task) {
  const Installation& installation = task.installation;
  std::vector<fs::path> folders{task.out, installation.data, installation.data / "../doc/duckchess",
                                installation.parts, "/proc/self/exe"};
  for (const std::string& path : task.paths) {
    std::error_code unusable;
    const fs::path real = fs::canonical(path, unusable);
    if (!unusable) folders.push_back(fs::is_directory(real, unusable) ? real : real.parent_path());
  }
  return folders;
}

}  // namespace duckchess::cli
