#include "report.hpp"

#include <fmt/format.h>

#include "cases/cases.hpp"
#include "programs/command_line.hpp"

namespace duckchess {

Stop stop_or(Stop otherwise) {
  if (!interrupted()) return otherwise;
  return interrupted_by_ctrl_c() ? Stop::ctrl_c : Stop::signal;
}

void save_bug(Bug& bug, const fs::path& folder, const std::string& prefix, std::vector<std::string> before,
              const std::vector<std::string>& after) {
  try {
    bug.file =
        save_case(folder, slug(prefix.substr(0, 30) + " " + title(bug.finding.identity)), {bug.finding.game});
  } catch (const std::exception& error) {
    bug.notes.push_back({Note::About::game_not_saved, error.what()});
    return;
  }
  before.push_back(bug.file.string());
  before.insert(before.end(), after.begin(), after.end());
  bug.reproduce = shell_words(before);
}

void note_ignored(const std::vector<fs::path>& files, std::vector<Note>& notes) {
  constexpr std::size_t most_named = 100;
  std::string names;
  std::size_t count = 0;
  for (const fs::path& file : files) {
    if (file.extension() != ".md" && ++count <= most_named)
      names += (names.empty() ? "" : ", ") + file.string();
  }
  if (count > most_named) names += fmt::format(" and {} more", grouped(count - most_named));
  if (count > 0) notes.push_back({Note::About::files_ignored, names, count});
}

void note_corpus_left_out(const std::vector<fs::path>& inputs, std::vector<Note>& notes) {
  if (inputs.empty()) return;
  fs::path folder = inputs.front().parent_path();
  while (folder.has_relative_path() && !inputs.back().string().starts_with((folder / "").string()))
    folder = folder.parent_path();
  notes.push_back({Note::About::corpus_not_replayed, folder, inputs.size()});
}

std::string grouped(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", grouped(count), noun, count == 1 ? "" : "s");
}

std::string percent(std::size_t part, std::size_t whole) {
  return part == whole ? "100%" : fmt::format("{}.{}%", 100 * part / whole, 1000 * part / whole % 10);
}

}  // namespace duckchess
