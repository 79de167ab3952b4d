// The contest program, with the faults that its arguments name. With none it is right.
// Three more take a number, and make it stop answering: `length=N` at the end of a game of N commands, and
// `run=N:TEXT` or `total=N:TEXT` once N answers, in a row or in all, have held TEXT.
#include <csignal>
#include <iostream>
#include <span>
#include <sstream>

#include "solution.hpp"

namespace {

std::string cut_by(std::string_view fault, const std::string& output, std::size_t length) {
  const std::size_t amount = std::stoul(std::string(fault.substr(fault.find('=') + 1)));
  const std::string_view text = fault.substr(fault.find(':') + 1);
  std::istringstream lines(output);
  std::string kept;
  std::size_t seen = 0;
  for (std::string line; std::getline(lines, line); kept += line + '\n') {
    if (fault.starts_with("length=") ? length == amount && lines.peek() == EOF : seen == amount) break;
    if (line.find(text) != std::string::npos) {
      ++seen;
    } else if (fault.starts_with("run=")) {
      seen = 0;
    }
  }
  return kept;
}

}  // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): a wrong argument may simply end it.
int main(int argc, char** argv) {
  std::vector<flawed::Fault> chosen;
  std::string_view counting_fault;
  for (const std::string_view name : std::span(argv + 1, argv + argc)) {
    if (name.find('=') != std::string_view::npos) {
      counting_fault = name;
      continue;
    }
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
    const std::string output = flawed::Solution(chosen).solve(commands);
    std::cout << (counting_fault.empty() ? output : cut_by(counting_fault, output, count));
  } catch (const flawed::Crash&) {
    std::raise(SIGSEGV);
  }
}
