#include "earlier_failures.hpp"

#include <algorithm>
#include <map>

#include "saved_cases/cases.hpp"
#include "support/text/unicode.hpp"

namespace duckchess {

// Each line is '+' for a case that is fixed or '-' for one that is not, and then its name in the output
// folder.

EarlierFailures::EarlierFailures(const fs::path& out, const std::string& program)
    : list_(out / ".earlier-failures" / hash_name(program)) {
  std::error_code unusable;
  if (out.empty() || !fs::is_regular_file(list_, unusable)) return;
  try {
    const std::string text = read_file(list_);
    for (std::string_view lines = text; !lines.empty();) {
      const std::string_view line = take_line(lines);
      if (line.empty() || !fs::is_regular_file(out / line.substr(1), unusable)) continue;
      const fs::path file = out / line.substr(1);
      if (Game game = load_case({file}).game; contest_legal(game))
        entries_.push_back({file, std::move(game), line[0] == '+'});
    }
  } catch (const std::runtime_error&) {
    entries_.clear();
  }
}

bool EarlierFailures::has(const Game& game) const {
  return std::ranges::count(entries_, game, &Entry::game) > 0;
}

void EarlierFailures::save(const std::vector<Bug>& bugs) const {
  std::map<std::string, bool> fixed;
  for (const Entry& entry : entries_) fixed[entry.file.filename()] = entry.fixed;
  for (const Bug& bug : bugs) {
    if (!bug.file.empty()) fixed[fs::path(bug.file).filename()] = false;
  }
  std::string text;
  for (const auto& [name, is_fixed] : fixed) text += (is_fixed ? '+' : '-') + name + '\n';
  try {
    if (!text.empty()) replace_file(list_, text);
  } catch (const std::system_error&) {
    return;
  }
}

}  // namespace duckchess
