// The contest program, with the faults that its arguments name. With none it is right.
#include <csignal>
#include <iostream>
#include <span>

#include "solution.hpp"

int main(int argc, char** argv) {
  std::vector<flawed::Fault> chosen;
  for (const std::string_view name : std::span(argv + 1, argv + argc)) {
    if (name == "--list") {
      for (const flawed::FaultInfo& info : flawed::faults) std::cout << info.name << '\n';
      return 0;
    }
    const std::optional<flawed::Fault> fault = flawed::fault_named(name);
    if (!fault) {
      std::cerr << "there is no fault named " << name << '\n';
      return 2;
    }
    chosen.push_back(*fault);
  }

  std::ios::sync_with_stdio(false);
  std::size_t count = 0;
  std::cin >> count;
  std::vector<std::array<int, 4>> commands(count);
  for (auto& [xs, ys, xt, yt] : commands) std::cin >> xs >> ys >> xt >> yt;
  try {
    std::cout << flawed::Solution(chosen).solve(commands);
  } catch (const flawed::Crash&) {
    std::raise(SIGSEGV);
  }
}
