#include "contest_program.hpp"

namespace duckchess {
namespace {

class ProgramProcess final : public Process {
 public:
  ProgramProcess(Runner& runner, std::size_t build, const Manner& manner)
      : runner_(runner), build_(build), manner_(manner) {}

  Run ask(const Script& script, const Deadline& deadline) override {
    const Game game = game_of(script.at(0));
    Run run = play(game, deadline);
    for (Failure& failure : run.failures) failure.at = {0, failure.after.value_or(game.commands.size())};
    return run;
  }

 private:
  Run play(const Game& game, const Deadline& deadline) {
    if (manner_.purpose == Manner::Purpose::chase)
      return {runner_.oracle(build_, manner_.chased, deadline)(game)};
    const Transcript expected =
        manner_.saved_answers != nullptr ? *manner_.saved_answers : right_answers(game);
    std::optional<Runner::Run> run = runner_.play(build_, game, expected);
    if (!run) return {.failures = {}, .cut_short = true};
    if (manner_.purpose == Manner::Purpose::verdict)
      run->failures = runner_.confirm(build_, game, expected, run->failures);
    return {std::move(run->failures), std::move(run->answers)};
  }

  Runner& runner_;
  std::size_t build_;
  Manner manner_;
};

}  // namespace

ContestProgram::ContestProgram(Program program, Supervisors& supervisors, Origin origin)
    : runner_(std::move(program), supervisors), origin_(std::move(origin)) {
  facts_ = {.names = {runner_.program().name},
            .known = {Ask::play},
            .abilities = {{Ask::play}, true},
            .variants = {},
            .owner = origin_.owner};
  for (const Built& build : runner_.builds()) facts_.variants.push_back(build.variant);
}

std::unique_ptr<Process> ContestProgram::start(const Manner& manner) {
  const auto build = std::ranges::find(facts_.variants, manner.variant) - facts_.variants.begin();
  return std::make_unique<ProgramProcess>(runner_, build, manner);
}

std::vector<std::string> ContestProgram::command_line(std::vector<std::string> words,
                                                      const Failure& failure) const {
  const ProgramOptions& options = runner_.program().options;
  const auto add_if = [&](bool set, const std::string& word) {
    if (set) words.push_back(word);
  };
  words.insert(words.begin(), origin_.harness);
  add_if(!options.compiler.empty(), "--compiler=" + options.compiler);
  if (options.flags) words.insert(words.end(), {"--flags", *options.flags});
  add_if(failure.variant == Variant::unoptimised, "--O0");
  add_if(failure.variant == Variant::sanitized, "--sanitize");
  add_if(options.cpu_seconds.has_value(), "--time-limit=" + decimal(options.cpu_seconds.value_or(0)));
  add_if(options.memory_megabytes != ProgramOptions{}.memory_megabytes,
         "--memory-limit=" + std::to_string(options.memory_megabytes));
  add_if(!options.input_file.empty(), "--input-file=" + options.input_file);
  add_if(!options.output_file.empty(), "--output-file=" + options.output_file);
  add_if(origin_.beyond_contest, "--beyond-contest");
  words.emplace_back("--");
  const Words& naming = runner_.program().naming;
  words.insert(words.end(), naming.begin(), naming.end());
  return words;
}

}  // namespace duckchess
