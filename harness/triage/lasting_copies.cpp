#include "lasting_copies.hpp"

namespace duckchess {

LastingCopies::Outcome LastingCopies::ask(const Questions& questions, const Deadline& deadline) {
  constexpr std::size_t most_requests = 1'000'000;  // They are kept, in about 20 MB.
  constexpr std::size_t most_scripts = 200;
  const auto start_again = [this] {
    processes_.clear();
    asked_.clear();
    requests_ = 0;
  };
  if (requests_ > most_requests || asked_.size() == most_scripts) start_again();
  requests_ += request_count(asked_.emplace_back(*questions.in_one_part()));

  for (const Variant copy : tested_.variants()) {
    if (copy == Variant::usual) continue;
    std::unique_ptr<Process>& process = processes_[copy];
    if (!process) process = tested_.start({.variant = copy});
    const Run run = process->ask(questions, deadline);
    if (run.failures.empty() && !run.cut_short) continue;

    Outcome outcome{.cut_short = run.cut_short};
    const auto latest = [asked = asked_](std::size_t back) { return asked[asked.size() - 1 - back]; };
    if (!run.cut_short) outcome.seen = {run.failures[0], {asked_.size(), latest}};
    start_again();
    return outcome;
  }
  return {};
}

}  // namespace duckchess
