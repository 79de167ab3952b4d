#include "choice.hpp"

#include "protocol/unicode.hpp"
#include "run/linked_engine.hpp"
#include "run/piped_engine.hpp"

namespace duckchess::cli {
namespace {

Words words_of_engine(const std::string& command) {
  std::error_code no_file;
  if (fs::is_regular_file(command, no_file)) return {command};
  if (command.find_first_of("|&;<>$`\\~*") != std::string::npos || command.find('=') < command.find(' '))
    return {"sh", "-c", command};
  const Words words = split_words(command);
  if (words.empty()) throw Error({"--engine needs a command", "--engine 需要一条命令"});
  return words;
}

}  // namespace

std::unique_ptr<UnderTest> connect(const Options& options, std::optional<Supervisors>& supervisors,
                                   const Deadline& deadline) {
  const Installation& installation = options.task.installation;
  const Words& command = options.contest.command;
  const ProgramOptions& program = options.contest.program;
  if (options.engine && (!command.empty() || options.valgrind))
    throw Error({"--engine cannot go with a program after -- or with --valgrind",
                 "--engine 不能与 -- 之后的程序或 --valgrind 同时使用"});
  if (!options.engine && command.empty())
    return std::make_unique<LinkedEngine>(installation, options.subjects,
                                          LinkedEngine::Options{options.valgrind, program.cpu_seconds});
  supervisors.emplace(1);
  if (options.engine) {
    const Program built =
        program_from_command(*options.engine, words_of_engine(*options.engine), program, *supervisors);
    return std::make_unique<PipedEngine>(
        installation.command, *options.engine,
        Launch{built.builds[0].launch.arguments, built.builds[0].launch.environment}, program.cpu_seconds,
        deadline);
  }
  return std::make_unique<ContestProgram>(
      program_from_command(shell_words(command), command, program, *supervisors), *supervisors,
      ContestProgram::Origin{installation.command, program, options.task.cases.beyond_contest, command});
}

void refuse_programs_among_cases(const Options& options) {
  const Words& paths = options.task.paths;
  if (!options.contest.command.empty() || paths.size() < 2) return;
  for (const std::string& path : paths) {
    const FoundCases found = find_cases({&path, 1});
    const bool only_sources = found.cases.empty() && std::ranges::any_of(found.others, language_of);
    if (language_of(path) != nullptr || only_sources)
      throw Error({"{0} holds a program, and no saved game; put -- before it",
                   "{0} 是程序，不是对局；请在它前面加上 --"},
                  path);
  }
}

}  // namespace duckchess::cli
