#include <fmt/format.h>

#include <algorithm>

#include "check/bug_search.hpp"
#include "programs/command_line.hpp"
#include "programs/submissions.hpp"
#include "task.hpp"

namespace duckchess {
namespace {

constexpr double default_seconds_each = 10;
constexpr double least_after_building = 0.5;  // However long the compiler took.

/// Time that one program does not use goes to those after it. Where there is too little for all, it is better
/// to finish some than to begin every one, so the games that a pass needs may take more than a fair share.
SearchOptions share_of_time(const Task& task, const Deadline& end, std::size_t programs_left) {
  if (!task.seconds) return {default_seconds_each, std::nullopt, task.first};
  const auto programs = static_cast<double>(programs_left);
  return {end.seconds_left() / programs, end.seconds_left() / std::min(programs, 2.0), task.first};
}

Result check_one(const Task& task, const std::vector<std::string>& command, bool is_file,
                 SearchOptions options, const GameList& game_list, std::deque<Supervisor>& supervisors) {
  const Stopwatch watch;
  Result result{is_file ? command[0] : shell_words(command)};
  try {
    task.progress("building " + result.name);
    Runner runner(is_file ? program_from_file(command[0], task.program, supervisors.front())
                          : program_from_command(command, task.program, supervisors.front()),
                  supervisors);
    const auto after_building = [&](double seconds) {
      return std::max(seconds - watch.seconds(),
                      runner.program().source ? std::min(seconds, least_after_building) : 0);
    };
    options.seconds = after_building(options.seconds);
    if (options.limit) options.limit = after_building(*options.limit);
    result = search_for_bugs(runner, game_list, options, task.progress);
  } catch (const std::runtime_error& error) {
    result.work.stop = stop_or(Stop::time);
    if (!interrupted()) result.error = error.what();
  }
  std::vector<std::string> runnable = command;
  if (is_file && !fs::path(command[0]).has_parent_path() && find_executable("./" + command[0]))
    runnable[0] = "./" + command[0];
  for (Bug& bug : result.bugs) {
    const std::string build = std::exchange(bug.finding.failure.subject, result.name);
    if (!build.empty()) bug.finding.failure.subject += ", built with " + build;
    save_bug(bug, task.out, is_file ? fs::path(command[0]).stem().string() : "",
             {task.installation.command, "replay"}, program_words(task, runnable, build));
  }
  result.seconds = watch.seconds();
  return result;
}

}  // namespace

std::vector<std::string> program_words(const Task& task, const std::vector<std::string>& command,
                                       const std::string& build) {
  const ProgramOptions& options = task.program;
  std::vector<std::string> words;
  const auto add_if = [&](bool set, const std::string& word) {
    if (set) words.push_back(word);
  };
  add_if(!options.compiler.empty(), "--compiler=" + options.compiler);
  if (options.flags) words.insert(words.end(), {"--flags", *options.flags});
  add_if(build == unoptimised_label, "--O0");
  add_if(build == sanitized_label, "--sanitize");
  add_if(options.cpu_seconds.has_value(), fmt::format("--time-limit={}", options.cpu_seconds.value_or(0)));
  add_if(options.memory_megabytes != ProgramOptions{}.memory_megabytes,
         fmt::format("--memory-limit={}", options.memory_megabytes));
  add_if(!options.input_file.empty(), "--input-file=" + options.input_file);
  add_if(!options.output_file.empty(), "--output-file=" + options.output_file);
  add_if(task.beyond_contest, "--beyond-contest");
  words.emplace_back("--");
  words.insert(words.end(), command.begin(), command.end());
  return words;
}

Report check_programs(const Task& task) {
  if (task.paths.empty() && task.command.empty())
    throw InputError("nothing to test: name a program, or give a command after --");
  const Deadline end(task.seconds.value_or(0));
  const Submissions found = find_submissions(task.paths);
  const std::size_t count = found.programs.size() + (task.command.empty() ? 0 : 1);
  if (count == 0 && found.untestable.empty()) {
    throw InputError("nothing to test: there is no C, C++ or Python source, and no executable, in " +
                     task.paths.front());
  }
  std::deque<Supervisor> supervisors(task.jobs);
  const GameList game_list(task.installation.data, task.seed);

  Report report{"check", task.seed};
  note_ignored(found.others, report.notes);
  for (std::size_t i = 0; i < count; ++i) {
    const bool is_file = i < found.programs.size();
    const std::vector<std::string> command = is_file ? std::vector{found.programs[i].string()} : task.command;
    const bool too_late = interrupted() || (i > 0 && task.seconds && end.passed());
    task.on_result(report.results.emplace_back(
        too_late ? Result{.name = is_file ? command[0] : shell_words(command),
                          .work = {.stop = stop_or(Stop::time)}}
                 : check_one(task, command, is_file, share_of_time(task, end, count - i), game_list,
                             supervisors)));
  }
  for (const Unreadable& file : found.untestable)
    task.on_result(report.results.emplace_back(Result{.name = file.path, .error = file.message()}));
  return report;
}

}  // namespace duckchess
