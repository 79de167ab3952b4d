#include "piped_engine.hpp"

#include <fmt/format.h>

#include "crash_report.hpp"
#include "os/machine_limits.hpp"
#include "programs/command_line.hpp"
#include "protocol/unicode.hpp"

namespace duckchess {
namespace {

constexpr std::string_view greeting = "position start\n";

std::vector<std::string> words_of(const std::string& command) {
  std::error_code no_file;
  if (fs::is_regular_file(command, no_file)) return {command};
  if (command.find_first_of("|&;<>$`\\~*") != std::string::npos || command.find('=') < command.find(' '))
    return {"sh", "-c", command};
  return split_words(command);
}

}  // namespace

std::optional<Exit> PipedEngine::ask(std::string_view requests, std::string& replies, double patience,
                                     const Deadline& deadline) {
  constexpr double start_up = 4;  // Times its usual patience, for a virtual machine or a build tool.
  if (!process_) {
    std::string reply;
    const std::optional<Exit> exit =
        process_.emplace(program_.launch).exchange(greeting, reply, start_up * program_.patience, deadline);
    std::string_view rest = reply;
    const std::string_view first = take_line(rest);
    if (exit && exit->ending == Ending::cancelled) return stop(), exit;
    if (exit || first != "ok") {
      stop();
      if (exit) blame_machine(program_.command, program_.launch, *exit);
      const std::string errors = exit ? excerpt_of_errors(exit->errors) : "";
      const std::string what = !exit ? fmt::format("its reply is \"{}\"", printable(first, 100))
                               : exit->ending == Ending::exited
                                   ? fmt::format("it ends with {}", describe_status(exit->status).english())
                                   : "it gives no reply; does it flush its output?";
      throw std::runtime_error(fmt::format("{} must reply \"ok\" to \"position start\", but {}{}",
                                           program_.command, what, errors.empty() ? "" : ":\n" + errors));
    }
  }
  std::optional<Exit> exit = process_->exchange(requests, replies, patience, deadline);
  if (exit) stop();
  return exit;
}

Script::Outcome PipedEngine::judge(const Script& script, std::string_view replies,
                                   const std::optional<Exit>& exit, double patience) {
  if (exit && exit->ending == Ending::cancelled) return {};
  std::optional<Failure> ending;
  if (exit) {
    blame_machine(program_.command, program_.launch, *exit);
    if (exit->ending == Ending::exited && killed_from_outside(exit->status))
      throw Error({"{0} was killed from outside, so its work was not done", "{0} 被外部终止，没有完成工作"},
                  program_.command);
    ending = failure_of(*exit);
    if (exit->ending == Ending::waiting_limit)
      ending->details.push_back(Note({"it waited for more than {0} s", "等待超过了 {0} 秒"}, patience));
  }
  Script::Outcome outcome = script.judge(replies, ending);
  for (Failure& failure : outcome.failures) {
    failure.subject = program_.command;
    if (failure.symptom == Symptom::garbled_reply) stop();  // More stray lines may be on their way.
  }
  return outcome;
}

Script::Outcome PipedEngine::run(const Script& script, const Deadline& deadline) {
  std::string replies;
  const std::optional<Exit> exit = ask(script.requests(), replies, program_.patience, deadline);
  Script::Outcome outcome = judge(script, replies, exit, program_.patience);
  if (!exit || outcome.failures.empty()) return outcome;
  const Script::Outcome again = run_one_at_a_time(script, program_.patience, deadline);
  return again.failures.empty() && outcome.failures[0].symptom != Symptom::timeout ? outcome : again;
}

Script::Outcome PipedEngine::run_one_at_a_time(const Script& script, double patience,
                                               const Deadline& deadline) {
  std::string replies;
  std::optional<Exit> exit;
  for (std::string_view rest = script.requests(); !rest.empty() && !exit;) {
    const std::size_t length = rest.find('\n') + 1;
    exit = ask(rest.substr(0, length), replies, patience, deadline);
    rest.remove_prefix(length);
  }
  return judge(script, replies, exit, patience);
}

EngineProgram meet_engine(const std::string& command, const ProgramOptions& options) {
  const std::vector<std::string> words = words_of(command);
  if (words.empty()) throw Error({"--engine needs a command", "--engine 需要一条命令"});
  EngineProgram program{.command = command, .workshop = std::make_shared<Supervisor>()};
  const Program built = program_from_command(command, words, options, *program.workshop);
  program.launch = built.builds.front().launch;
  program.notes = built.notes;
  program.patience = options.cpu_seconds.value_or(program.patience);

  PipedEngine engine(program);
  // A crash or a hang here counts as knowing the request. It will be a finding in the first game.
  const auto knows = [&](const std::string& request) {
    std::string replies;
    engine.ask(request + '\n', replies, program.patience);
    std::string_view rest = replies;
    const bool known = take_line(rest) != "?";
    if (!rest.empty()) engine.stop();
    return known;
  };
  program.known = {knows("play 3 0 4 0"), knows("moves"), knows("fen"), knows("perft 1")};
  if (!knows("position 4k4/9/9/9/9/9/9/9/9/4K4 w") || !(program.known.play || program.known.moves))
    throw Error({"{0} must know `position FEN`, and `play` or `moves`, but replies \"?\"",
                 "{0} 必须支持 `position FEN`，以及 `play` 或 `moves`，但它回复了“?”"},
                command);
  return program;
}

}  // namespace duckchess
