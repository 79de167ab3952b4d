#include "usage.hpp"

#include <algorithm>

#include "contest/programs/submissions.hpp"
#include "saved_cases/names.hpp"
#include "support/text/unicode.hpp"

namespace duckchess::cli {
namespace {

bool paths_are_programs(const Options& options) {
  return options.subcommand == "check" || options.subcommand == "suite";
}

bool is_there(const fs::path& path) {
  std::error_code unusable;
  return fs::exists(path, unusable);
}

/// The paths that name submissions.
Words submission_paths(const Options& options) {
  Words paths = paths_are_programs(options) ? options.task.paths : Words{};
  if (options.contest.names_submission() || options.contest.names_folder())
    paths.push_back(options.contest.command[0]);
  return paths;
}

bool is_c(const fs::path& file) {
  return language_of(file) != nullptr && language_of(file)->family == SourceLanguage::Family::c;
}

/// A path that is missing gets its own error from the run.
bool may_hold_c(const Words& paths) {
  return !std::ranges::all_of(paths, is_there) || std::ranges::any_of(find_submissions(paths).programs, is_c);
}

/// Whatever the path stands for, as cases or as programs.
std::vector<fs::path> files_read_at(const std::string& path) {
  std::vector<fs::path> files{path};
  try {
    const FoundCases found = find_cases({&path, 1});
    for (const CaseFiles& one : found.cases) files.insert(files.end(), {one.input, one.answers, one.start});
    files.insert(files.end(), found.corpus.begin(), found.corpus.end());
    std::ranges::copy(find_submissions({&path, 1}).programs, std::back_inserter(files));
  } catch (const std::runtime_error&) {  // NOLINT(bugprone-empty-catch): the run reports it.
  }
  return files;
}

std::vector<fs::path> files_read(const Options& options) {
  Words paths = submission_paths(options);
  paths.insert(paths.end(), options.task.paths.begin(), options.task.paths.end());
  paths.insert(paths.end(), options.task.known.begin(), options.task.known.end());
  if (options.subcommand == "fuzz") {
    paths.push_back(options.corpus_folder());
    std::ranges::copy(options.task.installation.corpora, std::back_inserter(paths));
  }
  std::vector<fs::path> files(options.contest.command.begin(), options.contest.command.end());
  for (const std::string& engine : {options.engine.value_or(""), options.baseline.value_or("")}) {
    for (const std::string& word : split_words(engine)) files.emplace_back(word);
    files.emplace_back(engine);
  }
  for (const std::string& path : paths) std::ranges::copy(files_read_at(path), std::back_inserter(files));
  return files;
}

bool is_same_place(const fs::path& a, const fs::path& b) {
  std::error_code unusable;
  return fs::equivalent(a, b, unusable) || fs::weakly_canonical(fs::current_path() / a, unusable) ==
                                               fs::weakly_canonical(fs::current_path() / b, unusable);
}

bool would_spoil(const fs::path& report, const fs::path& read) {
  if (read.empty()) return false;
  const CaseName name = read_case_name(report);
  const bool joins_it = name.holds != Holds::unknown && read_case_name(read).holds == Holds::input &&
                        name.key == read_case_name(read).key;
  return is_same_place(report, read) ||
         (joins_it && is_same_place(report.parent_path() / ".", read.parent_path() / "."));
}

}  // namespace

void refuse_flags_that_cannot_apply(const Options& options) {
  const auto only_if = [&](bool applies, std::initializer_list<const char*> flags, Phrase scope) {
    for (const char* const flag : flags) {
      if (!applies && options.flags.contains(flag))
        throw Error({"{0} applies only {1}", "{0} 只适用于{1}"}, flag, Note(scope));
    }
  };
  const Words submissions = submission_paths(options);
  const bool of_program = !options.contest.command.empty() || paths_are_programs(options);
  if (options.subcommand == "suite")
    only_if(!submissions.empty(),
            {"--time", "--time-limit", "--memory-limit", "--input-file", "--output-file"},
            {"with --against", "带 --against 的情形"});
  only_if(!options.contest.first || options.subcommand != "check", {"--csv"},
          {"without --first, which leaves tests unplayed", "不带 --first 的情形，因为它不会跑完全部测试"});
  const Phrase to_an_engine{"to an engine, and not to a program after --", "引擎，而不是 -- 之后的程序"};
  only_if(!of_program, {"--engine", "--baseline", "--material", "--known"}, to_an_engine);
  only_if(!options.bisect, {"--known"},
          {"without --bisect, which must see every failure", "不带 --bisect 的情形，因为它需要看到每个错误"});
  only_if(options.subcommand != "replay" || !of_program, {"--jobs"}, to_an_engine);
  only_if(!of_program && !options.engine, {"--valgrind", "--impl", "--diff"},
          {"to the harness's own engine", "测试程序自带的引擎"});
  only_if(of_program, {"--input-file", "--output-file", "--beyond-contest"},
          {"to a program after --", " -- 之后的程序"});
  only_if(options.contest.command.size() == 1, {"--submission"},
          {"to one file after --", " -- 之后的单个文件"});
  only_if(!submissions.empty(), {"--trust"},
          {"to submissions; a command or an engine is never confined", "提交的程序；命令和引擎从不被隔离"});

  const auto builds_c = [&](const char* flag, const char* other) {
    return (options.flags.contains(flag) || options.flags.contains(other)) && may_hold_c(submissions);
  };
  only_if(builds_c("--sanitize", "--O0"), {"--sanitize", "--O0"},
          {"to a submission in C or C++; an engine's sanitized copy always runs",
           " C 或 C++ 写的提交；引擎总是会带运行时检查再运行一遍"});
  only_if(builds_c("--compiler", "--flags") || is_c(options.engine.value_or("")), {"--compiler", "--flags"},
          {"to source in C or C++", " C 或 C++ 源文件"});
}

void refuse_programs_among_cases(const Options& options) {
  if (options.subcommand != "replay" && options.subcommand != "shrink" && options.subcommand != "explain")
    return;
  const Words& paths = options.task.paths;
  for (const std::string& path : paths) {
    std::error_code unusable;
    const bool is_program =
        fs::is_regular_file(path, unusable) && !named_by_a_fuzzer(path) && may_be_a_program(path);
    const bool holds_programs = paths.size() > 1 && fs::is_directory(path, unusable) &&
                                find_cases({&path, 1}).cases.empty() &&
                                !find_submissions({&path, 1}).programs.empty();
    if (is_program || holds_programs)
      throw Error({"{0} holds a program, and no saved game; put -- before it",
                   "{0} 是程序，不是对局；请在它前面加上 --"},
                  path);
  }
}

void refuse_reports_over_inputs(const Options& options) {
  std::optional<std::vector<fs::path>> taken;
  for (const auto& [flag, file] : options.report_files) {
    std::error_code unusable;
    if (file.empty() || (is_there(file) && !fs::is_regular_file(file, unusable))) continue;
    // A forgotten file name, as in `--html *.cpp`, takes the first of them out of the run.
    const bool named_as_input = is_source(file) || (read_case_name(file).by_extension &&
                                                    lower_case(fs::path(file).extension()) != ".out");
    if (!taken) taken = files_read(options);
    if (named_as_input || std::ranges::any_of(*taken, [&, &report = file](const fs::path& read) {
          return would_spoil(report, read);
        }))
      throw Error({"{0} {1} would replace a source file, a part of a saved case, or another file that this "
                   "run uses; name another file",
                   "{0} {1} 会覆盖源文件、已保存用例的一部分，或本次运行用到的其他文件；请换一个文件名"},
                  flag, file);
    taken->emplace_back(file);
  }
}

}  // namespace duckchess::cli
