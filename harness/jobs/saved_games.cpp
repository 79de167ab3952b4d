// The jobs that start from saved games: replay, shrink and explain.
#include <fmt/format.h>

#include "examiner.hpp"

namespace duckchess {
namespace {

constexpr double default_shrink_seconds = 10;

fs::path only_case(const Job& job) {
  const std::vector<fs::path> paths = find_cases(job.paths);
  if (paths.size() != 1)
    throw InputError(fmt::format("{} holds {}; name one", job.paths.front(), counted(paths.size(), "case")));
  return paths.front();
}

}  // namespace

Report replay_cases(const Job& job) {
  const std::vector<fs::path> paths = find_cases(job.paths);
  const std::unique_ptr<Examiner> examiner = make_examiner(job);
  Report report{"replay"};
  for (const fs::path& path : paths) {
    const Stopwatch watch;
    Result result{path.string()};
    try {
      if (!interrupted()) result = examiner->test(path);
    } catch (const std::runtime_error& error) {
      result.error = error.what();
    }
    // Unlike a search, a replay that is cut short has not done its job.
    if (interrupted() && result.bugs.empty()) result = {.name = path.string(), .error = "interrupted"};
    result.seconds = watch.seconds();
    job.on_result(report.results.emplace_back(std::move(result)));
    if (interrupted()) break;
  }
  return report;
}

Report shrink_case(const Job& job) {
  const Stopwatch watch;
  const Deadline deadline(job.seconds.value_or(default_shrink_seconds));
  const fs::path path = only_case(job);
  const std::unique_ptr<Examiner> examiner = make_examiner(job);
  Result result = examiner->test(path);
  if (!result.skipped.empty()) throw InputError(path.string() + ": " + result.skipped);
  if (result.bugs.empty()) {
    throw InputError(path.string() + " does not fail" +
                     (job.command.empty() ? "; to shrink it for a program, give its command after --" : ""));
  }
  job.progress("shrinking " + title(result.bugs[0].finding.identity));
  result.bugs = {examiner->pin_down(deadline)};
  result.seconds = watch.seconds();
  job.on_result(result);
  return {"shrink", std::nullopt, {result}};
}

Bug explain_case(const Job& job) {
  const std::optional<std::size_t> at = job.at;
  const fs::path path = only_case(job);
  const Result result = make_examiner(job)->test(path);
  if (!result.skipped.empty()) throw InputError(path.string() + ": " + result.skipped);
  if (!result.bugs.empty() && (!at || at == result.bugs[0].finding.failure.after)) {
    Bug bug = result.bugs[0];
    if (bug.finding.failure.subject.empty()) bug.finding.failure.subject = job.subjects.back().name;
    return bug;
  }
  if (is_reproducer(path))
    throw InputError(path.string() + " is a fuzzer's input, with no failure there to explain");
  const Game game = load_case(path).game;
  if (at && (*at < 1 || *at > game.commands.size())) {
    throw InputError(fmt::format("there is no command {}: {} has {}", *at, path.string(),
                                 counted(game.commands.size(), "command")));
  }
  return {.finding = {game, {.after = at}, {}}, .file = path};
}

}  // namespace duckchess
