// `suite`: test files for a contest.
#pragma once

#include "contest_task.hpp"
#include "games/coverage/coverage.hpp"

namespace duckchess {

/// 001.in and 001.ans side by side, or data.zip as Luogu takes it.
enum class Layout : std::uint8_t { plain, luogu };

struct WrittenSuite {
  fs::path place;  ///< The folder, or the archive.
  std::uint64_t commands = 0;
  Coverage coverage{};
  std::vector<Note> notes{};
};

/// Throws InputError, before it writes anything, rather than overwrite something different.
WrittenSuite write_suite(const fs::path& folder, std::span<const Game> games, Layout layout = Layout::plain);

struct SuiteAgainst {
  std::vector<Game> games;
  Report report;  ///< Each program on each game. A wrong one that none fails has a note that says so.
  bool lets_a_wrong_program_pass = false;
};

/// A suite that fails every wrong program among the task's paths.
SuiteAgainst suite_against(const Task& task, const ContestTask& contest, std::optional<std::size_t> files);

}  // namespace duckchess
