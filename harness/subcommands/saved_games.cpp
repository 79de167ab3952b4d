// The jobs that start from saved games: replay, shrink and explain.
#include <fmt/format.h>

#include "case_runner.hpp"

namespace duckchess {
namespace {

constexpr double default_shrink_seconds = 10;

CaseFiles only_case(const Task& task) {
  const FoundCases found = find_some_cases(task.paths);
  if (!found.unreadable.empty()) throw InputError(found.unreadable.front().message());
  if (found.cases.size() != 1) {
    throw InputError(
        fmt::format("{} holds {}; name one", task.paths.front(), counted(found.cases.size(), "case")));
  }
  return found.cases.front();
}

}  // namespace

Report replay_cases(const Task& task) {
  const FoundCases found = find_some_cases(task.paths);
  const std::unique_ptr<Examiner> examiner = make_examiner(task);
  Report report{"replay"};
  const auto add = [&](Result result) { task.on_result(report.results.emplace_back(std::move(result))); };
  for (std::size_t i = 0; i < found.cases.size(); ++i) {
    const Stopwatch watch;
    Result result{found.cases[i].input};
    try {
      if (!interrupted()) result = examiner->test(found.cases[i]);
    } catch (const std::runtime_error& error) {
      result.error = error.what();
    } catch (const std::bad_alloc&) {
      result.error = result.name + ": there is not enough memory for a game this long";
    }
    result.seconds = watch.seconds();
    if (interrupted() && result.bugs.empty()) {  // This result stands for all the cases that are left.
      add({.name = result.name, .work = {Work::Unit::games, found.cases.size(), i, stop_or(Stop::time)}});
      break;
    }
    add(std::move(result));
  }
  for (const Unreadable& file : found.unreadable) add({.name = file.path, .error = file.message()});
  for (const fs::path& file : found.unpaired)
    add({.name = file, .skipped = "there is no input to go with it"});
  for (const fs::path& file : found.unnamed)
    add({.name = file, .skipped = "it looks like a game, but is not named as one; end its name in .in"});
  note_ignored(found.others, report.notes);
  note_corpus_left_out(found.corpus, report.notes);
  return report;
}

Report shrink_case(const Task& task) {
  const Stopwatch watch;
  const Deadline deadline(task.seconds.value_or(default_shrink_seconds));
  const CaseFiles files = only_case(task);
  const fs::path& path = files.input;
  const std::unique_ptr<Examiner> examiner = make_examiner(task);
  Result result = examiner->test(files);
  if (!result.skipped.empty()) throw InputError(path.string() + ": " + result.skipped);
  if (result.bugs.empty() && interrupted())
    throw InputError("interrupted before " + path.string() + " was run");
  if (result.bugs.empty()) {
    throw InputError(path.string() + " does not fail" +
                     (task.command.empty() ? "; to shrink it for a program, give its command after --" : ""));
  }
  task.progress("shrinking " + title(result.bugs[0].finding.identity));
  result.bugs = {examiner->pin_down(deadline)};
  result.seconds = watch.seconds();
  task.on_result(result);
  return {"shrink", std::nullopt, {result}};
}

Bug explain_case(const Task& task) {
  const std::optional<std::size_t> at = task.at;
  const CaseFiles files = only_case(task);
  const fs::path& path = files.input;
  const Result result = make_examiner(task)->test(files);
  if (!result.skipped.empty()) throw InputError(path.string() + ": " + result.skipped);
  if (!result.bugs.empty() && (!at || at == result.bugs[0].finding.failure.after)) {
    Bug bug = result.bugs[0];
    if (bug.finding.failure.subject.empty()) bug.finding.failure.subject = task.subjects.back().name;
    return bug;
  }
  if (is_reproducer(path))
    throw InputError(path.string() + " is a fuzzer's input, with no failure there to explain");
  const Game game = load_case(files).game;
  if (at && (*at < 1 || *at > game.commands.size())) {
    throw InputError(fmt::format("there is no command {}: {} has {}", *at, path.string(),
                                 counted(game.commands.size(), "command")));
  }
  return {.finding = {game, {.after = at}, {}}, .file = path};
}

}  // namespace duckchess
