// A right program that takes 2 ms of CPU time in all, whatever the machine: the yardstick for `check`'s
// overhead.
#include <array>
#include <cstdio>
#include <ctime>
#include <string>

#include "duckchess/engine.hpp"
#include "duckchess/text.hpp"

// NOLINTNEXTLINE(bugprone-exception-escape): an uncaught exception is report enough for a benchmark.
int main() {
  std::array<char, 1 << 14> input{};
  const std::size_t size = std::fread(input.data(), 1, input.size(), stdin);
  const std::vector<duckchess::Command> commands = duckchess::parse_commands({input.data(), size});
  std::vector<duckchess::Answer> answers(commands.size());
  duckchess::Engine().play(commands, answers);
  std::fputs(duckchess::format_answers(answers).c_str(), stdout);
  std::fflush(stdout);
  constexpr std::clock_t until_exit = CLOCKS_PER_SEC * 19 / 10'000;  // Exiting takes the rest.
  while (std::clock() < until_exit) {
  }
}
