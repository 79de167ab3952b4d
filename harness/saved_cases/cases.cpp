#include "cases.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cctype>

#include "duckchess/text.hpp"
#include "games/rules/board.hpp"
#include "protocol/command_reader.hpp"
#include "support/io/text_file.hpp"
#include "support/text/unicode.hpp"

namespace duckchess {
namespace {

constexpr std::size_t megabyte = std::size_t{1} << 20;

/// Reads as it goes, so that junk, or too much of anything, is refused as soon as it shows.
std::vector<Command> read_commands(const fs::path& path) {
  const Descriptor file = open_to_read(path);
  const auto refuse = [&](Phrase cause) { return Error(led_by(path.string(), Note(cause))); };
  if (file.size() > largest_file)
    throw refuse({"it is over the limit of 1 GiB; only `judge` reads games this long",
                  "它超过了 1 GiB 的上限；只有 `judge` 能读这么长的对局"});
  TextDecoder decoder;
  CommandReader reader(path.string());
  std::vector<Command> commands;
  std::string buffer(std::size_t{1} << 16, '\0');
  for (std::size_t bytes = 0; const std::size_t got = file.read_some(buffer.data(), buffer.size());) {
    std::ranges::copy(reader.feed(decoder.decode({buffer.data(), got})), std::back_inserter(commands));
    bytes += got;
    // A small file is read to its end, where a wrong count gets a more exact message.
    if (bytes < 16 * megabyte) continue;
    if (reader.declared() > held_command_limit)
      throw refuse({"more than 10 million commands; only `judge` reads games this long",
                    "指令超过一千万条；只有 `judge` 能读这么长的对局"});
    if (bytes > 16 * megabyte + 64 * commands.size())
      throw refuse(reader.complete() ? Phrase{"it goes on for over 16 MB after its last command",
                                              "最后一条指令之后还有超过 16 MB 的内容"}
                                     : Phrase{"it holds over 16 MB that are not commands",
                                              "它含有超过 16 MB 不是指令的内容"});
  }
  std::ranges::copy(reader.feed(decoder.decode({})), std::back_inserter(commands));
  std::ranges::copy(reader.finish(), std::back_inserter(commands));
  return commands;
}

std::uint64_t hash_of(std::string_view bytes) {
  std::uint64_t hash = 0xCBF29CE484222325;  // FNV-1a
  for (const char byte : bytes) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001B3;
  return hash;
}

/// The bytes of the first character, if it is beyond ASCII and safe to show.
std::size_t letter_length(std::string_view text) {
  const auto length = static_cast<std::size_t>(std::countl_one(static_cast<unsigned char>(text[0])));
  return length >= 2 && length <= text.size() && printable(text.substr(0, length)) == text.substr(0, length)
             ? length
             : 0;
}

std::string numbered(const std::string& name, int number) {
  return number == 1 ? name : fmt::format("{}-{}", name, number);
}

/// A case's files in the order of writing. One with no text must not exist.
struct Part {
  fs::path path;
  std::optional<std::string> text;
};

std::array<Part, 3> parts_of(const fs::path& folder, const std::string& name, const SavedGame& saved) {
  const Game& game = saved.game;
  return {{{folder / (name + ".fen"), game.start ? std::optional(to_fen(*game.start) + '\n') : std::nullopt},
           {folder / (name + ".ans"), format_answers(saved.answers ? *saved.answers : right_answers(game))},
           {folder / (name + ".in"), format_commands(game.commands)}}};
}

/// Files left by a writer that was killed fit if they are the same, and otherwise keep the name taken.
bool fits(const std::array<Part, 3>& parts) {
  const bool taken = fs::exists(fs::symlink_status(parts[2].path));
  if (taken && parts[0].text && !fs::exists(parts[0].path))
    return false;  // A new .fen would change that game.
  return std::ranges::all_of(parts, [](const Part& part) {
    if (!fs::exists(fs::symlink_status(part.path))) return true;
    return fs::is_regular_file(part.path) && read_file(part.path) == part.text;
  });
}

}  // namespace

SavedGame load_case(const CaseFiles& files) {
  SavedGame loaded{{std::nullopt, read_commands(files.input)}};
  const std::size_t commands = loaded.game.commands.size();
  if (!files.start.empty())
    loaded.game.start = parse_fen(as_utf8(read_file(files.start, megabyte)), files.start.string());
  if (files.answers.empty()) return loaded;
  constexpr std::size_t longest_answer = 128;  // In UTF-16, with room for stray spaces.
  loaded.answers = parse_answers(
      as_utf8(read_file(files.answers, std::min(largest_file, 16 * megabyte + longest_answer * commands))),
      files.answers.string());
  if (loaded.answers->size() != commands) {
    throw Error(led_by(files.answers.string(),
                       Note({"the number of answers is {0}, but the number of commands in {1} is {2}",
                             "答案有 {0} 条，但 {1} 里的指令有 {2} 条"},
                            loaded.answers->size(), files.input.filename(), commands)));
  }
  return loaded;
}

SavedScript load_headed_script(const fs::path& path, const OutOfTime& out_of_time) {
  const std::string text = as_utf8(read_file(path, 256 * megabyte));
  return {parse_heading(text), parse_script(text, path.string(), out_of_time)};
}

Script load_script(const fs::path& path) { return load_headed_script(path).script; }

std::string load_bytes(const fs::path& path) { return read_file(path, largest_raw_input); }

std::vector<CaseFiles> suite_files(const fs::path& data) {
  const fs::path folder = data / "suite";
  std::vector<CaseFiles> suite =
      fs::is_directory(folder) ? find_cases(std::array{folder.string()}).cases : std::vector<CaseFiles>{};
  if (read_file_if_present(data / "suite.size") != std::to_string(suite.size()))
    throw Error({"{0} is missing or incomplete: build or install duckchess again",
                 "{0} 缺失或不完整：请重新编译或安装 duckchess"},
                data / "suite");
  return suite;
}

std::vector<Game> load_suite(const fs::path& data) {
  std::vector<Game> games;
  for (const CaseFiles& files : suite_files(data)) games.push_back(load_case({files.input}).game);
  return games;
}

std::vector<Game> load_games(const fs::path& folder) {
  if (!fs::is_directory(folder)) return {};
  const FoundCases found = find_cases(std::array{folder.string()});
  if (!found.unreadable.empty()) throw Error(found.unreadable[0].message());
  std::vector<Game> games;
  for (const CaseFiles& files : found.cases) {
    if (!is_reproducer(files.input) && !is_script(files.input))
      games.push_back(load_case({files.input, {}, files.start}).game);
  }
  return games;
}

std::vector<Game> load_short_games(const fs::path& folder) {
  constexpr std::size_t longest = 100;
  std::vector<Game> games = load_games(folder);
  std::erase_if(games,
                [](const Game& game) { return game.commands.size() > longest || !contest_legal(game); });
  std::ranges::stable_sort(games, {}, [](const Game& game) { return game.commands.size(); });
  return games;
}

bool save_case_as(const fs::path& folder, const std::string& name, const SavedGame& saved) {
  const std::array<Part, 3> parts = parts_of(folder, name, saved);
  return fits(parts) && std::ranges::all_of(parts, [](const Part& part) {
           return !part.text || fs::exists(part.path) ? read_file_if_present(part.path) == part.text
                                                      : create_file(part.path, *part.text);
         });
}

fs::path save_case(const fs::path& folder, const std::string& name, const SavedGame& saved) {
  const Descriptor lock = lock_folder(folder);
  for (int number = 1;; ++number) {
    const std::string stem = numbered(name, number);
    if (save_case_as(folder, stem, saved)) return folder / (stem + ".in");
  }
}

bool create_or_find(const fs::path& path, std::string_view bytes) {
  return (!fs::exists(path) && create_file(path, bytes)) ||
         (fs::is_regular_file(path) && read_file(path) == bytes);
}

fs::path save_script(const fs::path& folder, const std::string& name, std::string_view text,
                     const std::optional<SavedGame>& game) {
  const Descriptor lock = lock_folder(folder);
  for (int number = 1;; ++number) {
    const std::string stem = numbered(name, number);
    // Another game of the same name would be taken for this script's.
    const bool game_fits = game ? fits(parts_of(folder, stem, *game)) : !fs::exists(folder / (stem + ".in"));
    fs::path script = folder / (stem + ".requests");
    if (game_fits && create_or_find(script, text) && (!game || save_case_as(folder, stem, *game)))
      return script;
  }
}

std::string hash_name(std::string_view bytes) { return fmt::format("{:016x}", hash_of(bytes)); }

fs::path save_bytes(const fs::path& folder, std::string_view prefix, std::string_view bytes) {
  make_folder(folder);
  for (std::uint64_t hash = hash_of(bytes);; ++hash) {
    fs::path path = folder / fmt::format("{}{:016x}", prefix, hash);
    if (create_or_find(path, bytes)) return path;
  }
}

std::string slug(std::string_view words) {
  constexpr std::size_t longest = 160;
  std::string name;
  for (std::size_t i = 0; i < words.size() && name.size() < longest; ++i) {
    const auto byte = static_cast<unsigned char>(words[i]);
    if (words.substr(i).starts_with("'s ")) {
      ++i;
    } else if (byte < 0x80 && std::isalnum(byte) != 0) {
      name += static_cast<char>(std::tolower(byte));
    } else if (const std::size_t length = letter_length(words.substr(i)); length > 0) {
      name += words.substr(i, length);
      i += length - 1;
    } else if (!name.empty() && !name.ends_with('-')) {
      name += '-';
    }
  }
  if (name.ends_with('-')) name.pop_back();
  return name.empty() ? "case" : name;
}

}  // namespace duckchess
