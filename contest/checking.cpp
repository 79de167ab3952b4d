#include <algorithm>

#include "contest/check/bug_search.hpp"
#include "contest/programs/submissions.hpp"
#include "contest_task.hpp"
#include "report/words.hpp"
#include "support/text/unicode.hpp"

namespace duckchess {
namespace {

constexpr double default_seconds_each = 10;
constexpr double least_after_building = 0.5;  // However long the compiler took.

/// Time that one program does not use goes to those after it. Where there is too little for all, it is better
/// to finish some than to begin every one, so the games that a pass needs may take more than a fair share.
SearchOptions share_of_time(const Task& task, const ContestTask& contest, const Deadline& end,
                            std::size_t programs_left) {
  if (!task.has_time_limit())
    return {task.seconds.value_or(default_seconds_each), std::nullopt, contest.first, task.out};
  const auto programs = static_cast<double>(programs_left);
  return {end.seconds_left() / programs, end.seconds_left() / std::min(programs, 2.0), contest.first,
          task.out};
}

/// Enough of a program's path to say whose it is: all that is below the folder that was given, or else its
/// last three parts. It keeps its extension if a file beside it differs only in that.
std::string owner_of(const fs::path& file, std::span<const std::string> given) {
  constexpr std::ptrdiff_t parts_kept = 3;
  const fs::path whole = file.lexically_normal();
  fs::path owner;
  for (auto part = std::prev(whole.end(), std::min(parts_kept, std::distance(whole.begin(), whole.end())));
       part != whole.end(); ++part)
    owner /= *part;
  if (given.size() == 1 && fs::is_directory(given[0]))
    owner = whole.lexically_relative(fs::path(given[0]).lexically_normal());

  std::error_code unreadable;
  for (const fs::directory_entry& entry :
       fs::directory_iterator(fs::absolute(file).parent_path(), unreadable)) {
    const fs::path& other = entry.path();
    if (other.stem() == file.stem() && other.filename() != file.filename() && language_of(other) != nullptr)
      return owner;
  }
  return owner.replace_extension();
}

/// A program that was named as a file, or else the command after "--".
Result check_one(const Task& task, const ContestTask& contest, const std::optional<fs::path>& file,
                 SearchOptions options, const GameList& game_list, Builder& builder) {
  const Stopwatch watch;
  Result result{file ? file->string() : shell_words(contest.command)};
  options.identity = file ? fs::absolute(*file).lexically_normal().string()
                          : fs::current_path().string() + '\n' + result.name;
  try {
    task.progress(Note(phrase::building, result.name));
    ContestProgram program(
        file ? builder.submission(*file) : program_after_dashes(builder, contest), builder.supervisors(),
        {.harness = task.installation.command, .owner = file ? owner_of(*file, task.paths) : ""});
    const auto after_building = [&](double seconds) {
      return std::max(seconds - watch.seconds(), std::min(seconds, least_after_building));
    };
    options.seconds = after_building(options.seconds);
    if (options.limit) options.limit = after_building(*options.limit);
    result = search_for_bugs(program, game_list, options, task.progress);
  } catch (const std::runtime_error& error) {
    if (!interrupted()) result.error = note_of(error);
  }
  result.seconds = watch.seconds();
  return result;
}

}  // namespace

Program program_after_dashes(Builder& builder, const ContestTask& contest) {
  return contest.names_submission() ? builder.submission(contest.command[0])
                                    : builder.command(contest.command);
}

Report check_programs(const Task& task, const ContestTask& contest) {
  if (task.paths.empty() && contest.command.empty())
    throw Error({"nothing to test: name a program, or give a command after --",
                 "没有可测试的内容：请指定程序，或在 -- 之后给出命令"});
  const Deadline end(task.seconds.value_or(0));
  const Submissions found = (contest.command.empty() ? find_some_submissions : find_submissions)(task.paths);
  const std::size_t count = found.programs.size() + (contest.command.empty() ? 0 : 1);
  Builder builder(contest.program, task.jobs, found.programs);
  const GameList game_list(task.installation.data, task.seed);

  Report report{.command = "check", .seed = task.seed, .notes = notes_on_unused(found.others)};
  for (std::size_t i = 0; i < count; ++i) {
    const auto file = i < found.programs.size() ? std::optional(found.programs[i]) : std::nullopt;
    const bool too_late = interrupted() || (i > 0 && task.has_time_limit() && end.passed());
    task.add_result(report, too_late
                                ? Result{file ? file->string() : shell_words(contest.command)}
                                : check_one(task, contest, file, share_of_time(task, contest, end, count - i),
                                            game_list, builder));
  }
  for (const Unreadable& file : found.untestable)
    task.add_result(report, {.name = file.path, .error = file.message()});
  return report;
}

}  // namespace duckchess
