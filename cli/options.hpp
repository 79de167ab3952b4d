#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>

#include "contest/contest_task.hpp"
#include "support/text/note.hpp"

namespace duckchess::cli {

/// Everything that the command line can say. What the subcommands need is already in `task`.
struct Options {
  Task task;
  ContestTask contest{};
  std::string subcommand{};
  std::optional<std::string> engine{};    ///< The command of one to test in place of the harness's own.
  std::optional<std::string> baseline{};  ///< The command of another build of it.
  std::optional<std::string> diff{};      ///< A git revision.
  std::optional<std::string> only{};
  bool valgrind = false;  ///< Whether cases are run under Valgrind too.
  EngineLimits::Chosen limits{};
  std::optional<std::uint64_t> seed{};
  std::string implementation = "engine";
  std::optional<std::string> fen{};

  std::string corpus{};
  std::string shape{};
  std::string layout{};
  std::size_t commands = contest_command_limit;
  std::optional<std::size_t> files{};

  int depth = 4;
  bool bisect = false;
  bool divide = false;
  bool busy = false;
  bool off_board = false;
  bool all = false;
  bool unseeded = false;
  bool thorough = false;
  std::optional<Language> language{};
  bool json = false;
  std::map<std::string, std::string> report_files{};  ///< By the flag of their format.
  std::set<std::string> flags{};                      ///< All that were given.

  fs::path corpus_folder() const { return corpus.empty() ? task.out / "corpus" : fs::path(corpus); }
};

/// Returns an exit code if there is nothing more to do: after --help, --version or a usage error.
std::optional<int> parse(std::span<const char* const> arguments, Options& options,
                         std::function<std::string()> version);

}  // namespace duckchess::cli
