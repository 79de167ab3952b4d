#include <fmt/format.h>

#include <algorithm>

#include "hunt/hunt.hpp"
#include "jobs.hpp"
#include "programs/command_line.hpp"

namespace duckchess {
namespace {

constexpr double default_seconds_each = 10;
constexpr double least_after_building = 0.5;  // However long the compiler took.

Result check_one(const Job& job, const std::vector<std::string>& command, bool is_file, double seconds,
                 const Curriculum& curriculum, std::deque<Supervisor>& supervisors) {
  const Stopwatch watch;
  Result result{is_file ? command[0] : shell_words(command)};
  try {
    if (interrupted()) throw std::runtime_error("interrupted before " + result.name + " was tested");
    job.progress("building " + result.name);
    const Program program = is_file ? program_from_file(command[0], job.program, supervisors.front())
                                    : program_from_command(command, job.program, supervisors.front());
    const double left = std::max(seconds - watch.seconds(), program.source ? least_after_building : 0);
    result = hunt(program, curriculum, supervisors, {left, job.first}, job.progress);
  } catch (const std::runtime_error& error) {
    result.error = error.what();
  }
  std::vector<std::string> runnable = command;
  if (is_file && !fs::path(command[0]).has_parent_path() && find_executable("./" + command[0]))
    runnable[0] = "./" + command[0];
  for (Bug& bug : result.bugs) {
    const std::string build = std::exchange(bug.finding.failure.subject, result.name);
    if (!build.empty()) bug.finding.failure.subject += ", built with " + build;
    save_bug(bug, job.out, is_file ? fs::path(command[0]).stem().string() : "",
             {job.installation.command, "replay"}, program_words(job, runnable, build));
  }
  result.seconds = watch.seconds();
  return result;
}

}  // namespace

std::vector<std::string> program_words(const Job& job, const std::vector<std::string>& command,
                                       const std::string& build) {
  const ProgramOptions& options = job.program;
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
  add_if(job.beyond_contest, "--beyond-contest");
  words.emplace_back("--");
  words.insert(words.end(), command.begin(), command.end());
  return words;
}

Report check_programs(const Job& job) {
  if (job.paths.empty() && job.command.empty())
    throw InputError("nothing to test: name a program, or give a command after --");
  const Deadline end(job.seconds.value_or(0));
  const std::vector<fs::path> files = job.paths.empty() ? std::vector<fs::path>{} : find_programs(job.paths);
  const std::size_t count = files.size() + (job.command.empty() ? 0 : 1);
  std::deque<Supervisor> supervisors(job.jobs);
  const Curriculum curriculum(job.installation.data, job.seed);

  Report report{"check", job.seed};
  for (std::size_t i = 0; i < count; ++i) {
    // Time that one program does not use goes to those after it.
    const double fair = end.seconds_left() / static_cast<double>(count - i);
    const bool is_file = i < files.size();
    report.results.push_back(check_one(job, is_file ? std::vector{files[i].string()} : job.command, is_file,
                                       job.seconds ? fair : default_seconds_each, curriculum, supervisors));
    job.on_result(report.results.back());
  }
  return report;
}

}  // namespace duckchess
