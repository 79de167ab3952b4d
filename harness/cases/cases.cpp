#include "cases.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "duckchess/text.hpp"
#include "lockstep/runner.hpp"
#include "protocol/unicode.hpp"

namespace duckchess {
namespace {

fs::path beside(fs::path path, const char* extension) { return path.replace_extension(extension); }

bool named_as_reproducer(const fs::path& path) {
  const std::string name = path.filename().string();
  constexpr std::array prefixes{"crash-",     "timeout-",        "oom-", "leak-",
                                "slow-unit-", "minimized-from-", "id:"};
  return (!path.has_extension() || name.starts_with("id:")) &&
         std::ranges::any_of(prefixes, [&](const char* prefix) { return name.starts_with(prefix); });
}

/// A case's files in the order of writing. One with no text must not exist.
struct Part {
  fs::path path;
  std::optional<std::string> text;
};

std::array<Part, 3> parts_of(const fs::path& folder, const std::string& name, const Case& saved) {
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

Case load_case(const fs::path& path) {
  Case loaded{{std::nullopt, parse_commands(read_file(path), path.string())}};
  if (!fs::is_regular_file(path)) return loaded;
  const fs::path fen = beside(path, ".fen");
  const fs::path answers = beside(path, ".ans");
  if (const auto text = read_file_if_present(fen)) loaded.game.start = parse_fen(*text, fen.string());
  if (const auto text = read_file_if_present(answers)) {
    loaded.answers = parse_answers(*text, answers.string());
    if (loaded.answers->size() != loaded.game.commands.size()) {
      throw InputError(fmt::format("{}: the number of answers is {}, but the number of commands in {} is {}",
                                   answers.string(), loaded.answers->size(), path.filename().string(),
                                   loaded.game.commands.size()));
    }
  }
  return loaded;
}

std::vector<Game> load_games(const fs::path& folder) {
  std::vector<Game> games;
  for (const fs::path& path : files_below(folder)) {
    if (path.extension() == ".in") games.push_back(load_case(path).game);
  }
  std::ranges::stable_sort(games, {}, [](const Game& game) { return game.commands.size(); });
  return games;
}

bool is_reproducer(const fs::path& path) {
  if (path.extension() == ".in" || path.extension() == ".txt" || !fs::is_regular_file(path)) return false;
  if (named_by_hash(path) || named_as_reproducer(path)) return true;
  const std::string text = normalised(open_to_read(path).read_at(0, 4096));
  return std::ranges::any_of(
      text, [](char byte) { return byte != '\n' && static_cast<unsigned char>(byte) < ' '; });
}

std::vector<fs::path> find_cases(std::span<const std::string> paths) {
  std::vector<fs::path> found;
  for (const fs::path given : paths) {
    if (fs::is_directory(given)) {
      const std::vector<fs::path> files = files_below(given);
      const auto saved = [](const fs::path& path) {
        return path.extension() == ".in" || named_as_reproducer(path);
      };
      std::ranges::copy_if(files, std::back_inserter(found),
                           std::ranges::any_of(files, saved) ? +saved : named_by_hash);
      continue;
    }
    const bool companion = given.extension() == ".ans" || given.extension() == ".fen";
    fs::path path = companion ? beside(given, ".in") : given;
    if (!fs::exists(path) && fs::exists(path.string() + ".in")) path += ".in";
    if (!fs::exists(path)) throw InputError(path.string() + ": no such file or folder");
    if (std::ranges::count(found, path) == 0) found.push_back(path);
  }
  if (found.empty())
    throw InputError("nothing to test: there is no .in file in " + (paths.empty() ? "" : paths.front()));
  return found;
}

bool named_by_hash(const fs::path& path) {
  const std::string name = path.filename().string();
  return name.size() >= 16 && name.find_first_not_of("0123456789abcdef") == std::string::npos;
}

bool save_case_as(const fs::path& folder, const std::string& name, const Case& saved) {
  const std::array<Part, 3> parts = parts_of(folder, name, saved);
  const Descriptor lock = lock_folder(folder);
  return fits(parts) && std::ranges::all_of(parts, [](const Part& part) {
           return !part.text || fs::exists(part.path) ? read_file_if_present(part.path) == part.text
                                                      : create_file(part.path, *part.text);
         });
}

fs::path save_case(const fs::path& folder, const std::string& name, const Case& saved) {
  for (int number = 1;; ++number) {
    const std::string numbered = number == 1 ? name : fmt::format("{}-{}", name, number);
    if (save_case_as(folder, numbered, saved)) return folder / (numbered + ".in");
  }
}

fs::path save_bytes(const fs::path& folder, std::string_view prefix, std::string_view bytes) {
  make_folder(folder);
  std::uint64_t hash = 0xCBF29CE484222325;  // FNV-1a
  for (const char byte : bytes) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001B3;
  for (;; ++hash) {
    fs::path path = folder / fmt::format("{}{:016x}", prefix, hash);
    if (read_file_if_present(path) == bytes || create_file(path, bytes) ||
        read_file_if_present(path) == bytes)
      return path;
  }
}

std::string slug(std::string_view words) {
  constexpr std::size_t longest = 100;
  std::string name;
  for (std::size_t i = 0; i < words.size() && name.size() < longest; ++i) {
    const auto byte = static_cast<unsigned char>(words[i]);
    if (words.substr(i).starts_with("'s ")) {
      ++i;
    } else if (byte < 0x80 && std::isalnum(byte) != 0) {
      name += static_cast<char>(std::tolower(byte));
    } else if (!name.empty() && !name.ends_with('-')) {
      name += '-';
    }
  }
  if (name.ends_with('-')) name.pop_back();
  return name.empty() ? "case" : name;
}

}  // namespace duckchess
