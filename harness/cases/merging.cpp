#include "merging.hpp"

#include <fmt/format.h>

#include <map>
#include <variant>

#include "cases.hpp"
#include "duckchess/text.hpp"
#include "names.hpp"

namespace duckchess {
namespace {

/// A saved game, or the bytes of any other file.
using Content = std::variant<Case, std::string>;

std::size_t fingerprint(const std::string& input, const std::string& start = "") {
  return std::hash<std::string>{}(start + input);
}

/// The names NAME, NAME-2, NAME-3 and so on in one folder. It looks at each once, however many collide.
class NameSeries {
 public:
  explicit NameSeries(fs::path first) : first_(std::move(first)) {}

  /// Returns whether the content was new.
  bool store(const Content& content) {
    const Case* const saved = std::get_if<Case>(&content);
    const std::size_t wanted = saved == nullptr
                                   ? fingerprint(std::get<std::string>(content))
                                   : fingerprint(format_commands(saved->game.commands),
                                                 saved->game.start ? to_fen(*saved->game.start) + '\n' : "");
    for (const int number : numbers_[wanted]) {
      if (store_as(number, content)) return false;
    }
    while (true) {
      const int number = next_++;
      const fs::path path = saved != nullptr ? path_of(number, ".in") : path_of(number);
      const bool was_there = fs::exists(path);
      if (store_as(number, content)) {
        numbers_[wanted].push_back(number);
        return !was_there;
      }
      if (!fs::is_regular_file(path)) continue;
      const std::string start =
          saved != nullptr ? read_file_if_present(path_of(number, ".fen")).value_or("") : "";
      numbers_[fingerprint(read_file(path), start)].push_back(number);
    }
  }

 private:
  fs::path path_of(int number, const char* extension = "") const {
    return first_.string() + (number == 1 ? "" : fmt::format("-{}", number)) + extension;
  }

  bool store_as(int number, const Content& content) const {
    const fs::path path = path_of(number);
    if (const Case* const saved = std::get_if<Case>(&content))
      return save_case_as(path.parent_path(), path.filename(), *saved);
    const auto& bytes = std::get<std::string>(content);
    make_folder(path.parent_path());
    return (!fs::exists(path) && create_file(path, bytes)) ||
           (fs::is_regular_file(path) && read_file(path) == bytes);
  }

  fs::path first_;
  int next_ = 1;
  std::map<std::size_t, std::vector<int>>
      numbers_;  // Those below next_, by the fingerprint of what they hold.
};

struct Copy {
  CaseFiles files;
  bool is_game;
  fs::path folder;
};

std::vector<Copy> list_copies(const fs::path& destination, std::span<const std::string> sources,
                              Merged& merged) {
  std::vector<Copy> copies;
  for (const std::string& source : sources) {
    const FoundCases found = find_cases({&source, 1});
    const auto folder_for = [&](const fs::path& file) {
      return fs::is_directory(source) ? (destination / file.lexically_relative(source)).parent_path()
                                      : destination;
    };
    for (const CaseFiles& files : found.cases) {
      const bool is_game =
          read_case_name(files.input).holds == Holds::input || !files.answers.empty() || !files.start.empty();
      copies.push_back({files, is_game && !is_reproducer(files.input), folder_for(files.input)});
    }
    for (const std::vector<fs::path>* const plain : {&found.corpus, &found.unnamed, &found.others}) {
      for (const fs::path& file : *plain) copies.push_back({{file}, false, folder_for(file)});
    }
    merged.unpaired.insert(merged.unpaired.end(), found.unpaired.begin(), found.unpaired.end());
    merged.unreadable.insert(merged.unreadable.end(), found.unreadable.begin(), found.unreadable.end());
  }
  return copies;
}

}  // namespace

Merged merge_corpora(const fs::path& destination, std::span<const std::string> sources) {
  Merged merged;
  const std::vector<Copy> copies = list_copies(destination, sources, merged);
  make_folder(destination);
  std::map<std::pair<fs::path, bool>, NameSeries> series;
  for (const auto& [files, is_game, folder] : copies) {
    Content content;
    try {
      content = is_game ? Content(load_case(files)) : Content(read_file(files.input));
    } catch (const std::runtime_error& error) {
      // One that has gone was pruned while this ran.
      if (fs::exists(files.input)) merged.unreadable.push_back({files.input, note_of(error)});
      continue;
    }
    const fs::path name =
        folder / (is_game ? read_case_name(files.input).stem : files.input.filename().string());
    ++(series.try_emplace({name, is_game}, name).first->second.store(content) ? merged.added
                                                                              : merged.present);
  }
  return merged;
}

}  // namespace duckchess
