#include "test_files.hpp"

#include <fmt/format.h>

#include <set>

#include "contest/check/bug_search.hpp"
#include "contest/check/killing_tests.hpp"
#include "contest/programs/submissions.hpp"
#include "contest/zip.hpp"
#include "duckchess/text.hpp"
#include "games/generate/suite.hpp"
#include "saved_cases/cases.hpp"
#include "support/text/unicode.hpp"

namespace duckchess {
namespace {

std::string test_name(std::size_t index) { return fmt::format("{:03}", index + 1); }

/// The first of the full suite, which the build has planned already, and beyond its end generated games.
std::vector<Game> usual_suite(const GameList& game_list, std::optional<std::size_t> files) {
  const std::span<const Game> full = game_list.suite();
  if (files > full.size()) return make_suite(files);
  return {full.begin(), full.begin() + static_cast<std::ptrdiff_t>(files.value_or(full.size()))};
}

}  // namespace

WrittenSuite write_suite(const fs::path& folder, std::span<const Game> games, Layout layout) {
  WrittenSuite written{layout == Layout::luogu ? folder / "data.zip" : folder};
  std::vector<std::pair<std::string, std::string>> files;
  for (std::size_t i = 0; i < games.size(); ++i) {
    files.emplace_back(test_name(i) + (layout == Layout::luogu ? ".out" : ".ans"),
                       format_answers(right_answers(games[i])));
    files.emplace_back(test_name(i) + ".in", format_commands(games[i].commands));
    written.commands += games[i].commands.size();
    written.coverage.add(games[i]);
  }
  if (layout == Layout::luogu) files = {{written.place.filename(), zip_of(files)}};

  const Descriptor lock = lock_folder(folder);
  std::set<fs::path> ours;
  for (const auto& [name, content] : files) {
    const fs::path path = *ours.insert(folder / name).first;
    const bool has_own_start =
        layout == Layout::plain && fs::exists(fs::path(path).replace_extension(".fen"));
    if (has_own_start ||
        (fs::exists(fs::symlink_status(path)) && !(fs::is_regular_file(path) && read_file(path) == content)))
      throw Error({"{0} already holds a different case named {1}; choose an empty folder",
                   "{0} 里已有内容不同的 {1}；请换一个空目录"},
                  folder.string(), (layout == Layout::luogu ? path.filename() : path.stem()).string());
  }
  std::vector<std::string> old;
  for (const fs::path& path : list_folder(folder).files) {
    if (!ours.contains(path)) old.push_back(path.lexically_relative(folder));
  }
  if (!old.empty())
    written.notes.push_back(Note({"these files were in {0} already, and are not part of this suite: {1}",
                                  "以下文件原本就在 {0} 里，不属于这套数据：{1}"},
                                 folder, shell_words(old)));
  for (const auto& [name, content] : files) create_file(folder / name, content);
  return written;
}

SuiteAgainst suite_against(const Task& task, const ContestTask& contest, std::optional<std::size_t> files) {
  const Submissions found = find_some_submissions(task.paths);
  Builder builder(contest.program, task.jobs, found.programs);
  const GameList game_list(task.installation.data, 0);
  SuiteAgainst against{.games = {}, .report = {.command = "suite", .notes = notes_on_unused(found.others)}};

  std::deque<ContestProgram> programs;
  std::vector<WrongProgram> wrong;
  std::vector<Result> untested;
  for (const fs::path& file : found.programs) {
    try {
      task.progress(Note(phrase::building, file.string()));
      ContestProgram& program =
          programs.emplace_back(builder.submission(file), builder.supervisors(), ContestProgram::Origin{});
      Result result = search_for_bugs(program, game_list,
                                      {.seconds = task.seconds.value_or(3), .first = true, .sanitize = false},
                                      task.progress);
      if (!result.bugs.empty()) wrong.push_back({&program, game_of(result.bugs.front().shown)});
      against.report.results.push_back(std::move(result));
    } catch (const std::runtime_error& error) {
      untested.push_back({.name = file, .error = note_of(error)});
    }
  }

  task.progress(Note(phrase::planning));
  against.games = killing_tests(usual_suite(game_list, files), wrong, files);
  for (std::size_t i = 0; i < programs.size(); ++i) {
    Result& result = against.report.results[i];
    for (std::size_t test = 0; test < against.games.size() && result.error.empty(); ++test)
      result.tests.push_back({test_name(test), symptom_on(programs[i], against.games[test])});
    const auto passed = std::ranges::count(result.tests, Symptom::none, &TestMark::symptom);
    if (result.bugs.empty() || passed < std::ssize(result.tests)) continue;
    against.lets_a_wrong_program_pass = true;
    result.notes.push_back(Note({"it is wrong, but none of the {0} files fails it; give --files more",
                                 "它是错的，但这 {0} 组数据都没能卡掉它；请加大 --files"},
                                result.tests.size()));
  }
  for (const Unreadable& file : found.untestable)
    untested.push_back({.name = file.path, .error = file.message()});
  std::ranges::move(untested, std::back_inserter(against.report.results));
  return against;
}

}  // namespace duckchess
