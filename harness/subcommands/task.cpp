#include "task.hpp"

namespace duckchess {

void Task::add_result(Report& report, Result result) const {
  if (interrupted()) {
    result.work.stop = interrupted_by_ctrl_c() ? Stop::ctrl_c : Stop::signal;
    if (result.work.finished()) result.notes.push_back({About::interrupted});
  }
  on_result(report.results.emplace_back(std::move(result)));
}

std::vector<Note> notes_on_unused(const std::vector<fs::path>& files,
                                  const std::vector<fs::path>& raw_inputs) {
  constexpr std::size_t most_named = 100;
  std::vector<std::string> names;
  for (const fs::path& file : files) {
    if (file.extension() != ".md") names.push_back(file);
  }
  const std::size_t unnamed = names.size() - std::min(names.size(), most_named);
  names.resize(names.size() - unnamed);
  std::vector<Note> notes;
  if (!names.empty()) notes.push_back({About::files_ignored, {names}});
  if (unnamed > 0) notes.push_back({About::more_files_ignored, {unnamed}});
  if (raw_inputs.empty()) return notes;
  fs::path folder = raw_inputs.front().parent_path();
  while (folder.has_relative_path() && !raw_inputs.back().string().starts_with((folder / "").string()))
    folder = folder.parent_path();
  notes.push_back({About::corpus_not_replayed, {raw_inputs.size(), folder.string()}});
  return notes;
}

}  // namespace duckchess
