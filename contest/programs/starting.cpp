#include "starting.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/wait.h>

#include <algorithm>
#include <cctype>

#include "command_line.hpp"
#include "judging.hpp"
#include "protocol/unicode.hpp"
#include "run/os/error_log.hpp"
#include "run/os/machine_limits.hpp"

namespace duckchess {
namespace {

constexpr std::string_view simplest_game = "1\n3 0 4 0\n";

/// The current folder, and then those of the files that the command names.
std::vector<fs::path> likely_homes(const Launch& launch) {
  std::vector<fs::path> homes{fs::current_path()};
  for (const fs::path word : launch.arguments) {
    std::error_code unusable;
    if (!word.is_absolute() || !fs::is_regular_file(word, unusable) ||
        find_executable(word.filename()) == word)
      continue;
    const fs::path home = word.parent_path().lexically_normal();
    if (std::ranges::count(homes, home) == 0) homes.push_back(home);
  }
  return homes;
}

/// The launch, with as much of the folder as is worth setting up for every run: code first.
Launch beside_files_of(const fs::path& folder, Launch launch) {
  constexpr std::size_t most_entries = 200;
  constexpr std::uintmax_t largest_copy = 1 << 20;
  std::vector<std::pair<int, fs::path>> ranked;
  std::error_code unusable;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, unusable)) {
    if (is_code(entry)) {
      ranked.emplace_back(0, entry);
    } else if (entry.is_directory(unusable)) {
      ranked.emplace_back(1, entry);
    } else if (entry.is_regular_file(unusable) && entry.file_size(unusable) <= largest_copy) {
      ranked.emplace_back(2, entry);
    }
  }
  std::ranges::sort(ranked);
  ranked.resize(std::min(ranked.size(), most_entries));
  for (const auto& [rank, path] : ranked) bring_along(path, launch);
  return launch;
}

/// A shell, a loader or an interpreter that gives up does so before the input is read, and complains.
bool gave_up_at_once(const Exit& exit) {
  constexpr int cannot_execute = 126;
  constexpr int not_found = 127;
  if (exit.ending != Ending::exited || !WIFEXITED(exit.status)) return false;
  const int code = WEXITSTATUS(exit.status);
  return code == cannot_execute || code == not_found ||
         (!exit.read_input && (code != 0 || !exit.errors.empty()));
}

/// The first quoted or bare word in the text that ends in one of these.
std::string file_named_in(std::string_view text, std::initializer_list<std::string_view> endings) {
  const auto in_name = [](unsigned char byte) {
    return std::isalnum(byte) != 0 || byte == '_' || byte == '-' || byte == '.';
  };
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::size_t start = at;
    while (at < text.size() && in_name(text[at])) ++at;
    const std::string_view word = text.substr(start, at - start);
    const bool in_string = at < text.size() && (text[at] == '"' || text[at] == '\'' || text[at] == '\0');
    if (in_string &&
        std::ranges::any_of(endings, [&](std::string_view ending) { return word.ends_with(ending); }))
      return std::string(word);
  }
  return "";
}

}  // namespace

Words named_files_flags(const Program& program, const std::string& left_file) {
  constexpr std::size_t searched = std::size_t{1} << 20;
  const Launch& launch = program.builds[0].launch;
  if (!launch.input_file.empty() && !launch.output_file.empty()) return {};
  std::error_code not_a_file;
  const fs::path code = program.source.value_or(launch.arguments.back());
  const std::string text =
      fs::is_regular_file(code, not_a_file) ? open_to_read(code).read_at(0, searched) : "";
  const std::string input = file_named_in(text, {".in", "in.txt", "input.txt"});
  const std::string output =
      left_file.empty() ? file_named_in(text, {".out", "out.txt", "output.txt"}) : left_file;
  Words flags;
  if (!input.empty()) flags = {"--input-file", input};
  if (!output.empty()) flags.insert(flags.end(), {"--output-file", output});
  return flags;
}

std::optional<std::string> examine_start(Program& program, Supervisor& supervisor) {
  const auto answers = [](const Exit& exit) {
    return exit.ending == Ending::cancelled || answered_commands(exit.output, {}) > 0;
  };
  Launch& launch = program.builds.front().launch;
  const Exit exit = supervisor.run(launch, simplest_game);
  if (answers(exit)) return std::nullopt;
  if (const Exit greeted = supervisor.run(launch, "position start\n"); greeted.output == "ok\n")
    throw Error({"{0} speaks the protocol of an engine, and not the contest's; test it with `fuzz --engine`",
                 "{0} 使用的是引擎协议，而不是比赛的输入输出；请用 `fuzz --engine` 测试它"},
                program.name);
  std::string errors = excerpt_of_errors(exit.errors);
  if (program.compiled) return errors;

  for (const fs::path& home : likely_homes(launch)) {
    Launch at_home = beside_files_of(home, launch);
    const Exit there = supervisor.run(at_home, simplest_game);
    // One that reads a game of its own from a file there answers too, but not with one line.
    const bool answers_there = answered_commands(there.output, {}) == 1;
    const bool starts_only_there = gave_up_at_once(exit) && !gave_up_at_once(there) && there.read_input;
    if (!answers_there && !starts_only_there) continue;
    launch = std::move(at_home);
    program.notes.push_back(Note({"it starts only beside the files of {0}, so each run was given them",
                                  "它只有和 {0} 里的文件放在一起才能启动，因此每次运行都带上了这些文件"},
                                 home.string()));
    return answers(there) ? std::nullopt : std::optional(excerpt_of_errors(there.errors));
  }
  if (!gave_up_at_once(exit) || supervisor.run(launch, "0\n").status != exit.status) return errors;
  const std::vector<std::string> flags = named_files_flags(program, exit.left_file);
  const Note advice =
      flags.empty()
          ? Note()
          : Note({"; it seems to use named files: try again with {0}", "；它似乎在读写文件：请加上 {0} 再试"},
                 shell_words(flags));
  throw Error(
      quoting(Note({"{0} may never have started: whatever the game, it ends with {1} and gives no answer{2}",
                    "{0} 可能根本没有启动：无论输入哪一局，它都以 {1} 结束，且没有给出答案{2}"},
                   program.name, describe_status(exit.status), advice),
              errors));
}

}  // namespace duckchess
