#include "program_tester.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace duckchess {
namespace {

std::vector<std::string> replay_arguments(const ProgramReplay& replay, Variant variant) {
  const ProgramOptions& options = replay.options;
  std::vector<std::string> words;
  const auto add_if = [&](bool set, const std::string& word) {
    if (set) words.push_back(word);
  };
  add_if(!options.compiler.empty(), "--compiler=" + options.compiler);
  if (options.flags) words.insert(words.end(), {"--flags", *options.flags});
  add_if(variant == Variant::unoptimised, "--O0");
  add_if(variant == Variant::sanitized, "--sanitize");
  add_if(options.cpu_seconds.has_value(), fmt::format("--time-limit={}", options.cpu_seconds.value_or(0)));
  add_if(options.memory_megabytes != ProgramOptions{}.memory_megabytes,
         fmt::format("--memory-limit={}", options.memory_megabytes));
  add_if(!options.input_file.empty(), "--input-file=" + options.input_file);
  add_if(!options.output_file.empty(), "--output-file=" + options.output_file);
  add_if(replay.beyond_contest, "--beyond-contest");
  words.emplace_back("--");
  words.insert(words.end(), replay.command.begin(), replay.command.end());
  return words;
}

}  // namespace

Tester tester_for(Runner& runner, Variant variant, const ProgramReplay& replay) {
  const std::vector<Build>& builds = runner.program().builds;
  const auto build =
      static_cast<std::size_t>(std::ranges::find(builds, variant, &Build::variant) - builds.begin());
  return {.run = [&runner, build](const Game& game) -> Run {
            return runner.play(build, game, right_answers(game)).value_or(Runner::Run{});
          },
          .chase =
              [&runner, build](const Finding& chased, const Deadline& deadline) {
                return runner.oracle(build, chased.failure.symptom, deadline);
              },
          .replay = {replay.harness, "replay"},
          .replay_end = replay_arguments(replay, variant),
          .owner = replay.owner};
}

}  // namespace duckchess
