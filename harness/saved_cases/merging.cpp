#include "merging.hpp"

#include <array>
#include <map>
#include <set>

#include "cases.hpp"
#include "duckchess/text.hpp"
#include "names.hpp"

namespace duckchess {
namespace {

/// A saved game, a script, or any other file.
struct Content {
  std::optional<SavedGame> game{};
  std::string bytes{};
  std::string extension{};
  /// The same for two that hold the same. A game or a script is the same in any folder, and other bytes are
  /// not.
  std::pair<fs::path, std::string> key{};
};

/// A file that the user has named is a case, whatever it is called, as it is for `replay`.
Content read_content(const CaseFiles& files, const fs::path& folder, bool is_named = false) {
  const fs::path& file = files.input;
  if (is_script(file)) {
    const std::string requests = format_script(load_script(file));
    return {.bytes = read_file(file), .extension = ".requests", .key = {"", hash_name(requests)}};
  }
  const bool is_game = is_named || read_case_name(file).holds == Holds::input || !files.answers.empty() ||
                       !files.start.empty();
  if (!is_game || is_reproducer(file)) {
    std::string bytes = read_file(file);
    const std::string hash = hash_name(bytes);
    return {.bytes = std::move(bytes), .key = {folder.lexically_normal() / "", hash}};
  }
  const SavedGame saved = load_case(files);
  const std::string text = to_fen(start_of(saved.game)) + format_commands(saved.game.commands) +
                           format_answers(saved.answers.value_or(right_answers(saved.game)));
  return {.game = saved, .key = {"", hash_name(text)}};
}

/// Each case and each other file that is there.
std::vector<CaseFiles> files_in(FoundCases& found) {
  for (const std::vector<fs::path>* const plain : {&found.corpus, &found.others}) {
    for (const fs::path& file : *plain) found.cases.push_back({file});
  }
  return found.cases;
}

struct Copy {
  CaseFiles files;
  fs::path folder;  ///< Where it goes.
  bool is_named;    ///< Whether the user named the file itself, and not a folder above it.
};

/// Under the first of NAME, NAME-2, NAME-3 and so on that is free, from `number`. Returns whether it is new
/// there.
bool store(const Content& content, const fs::path& name, int& number) {
  for (;; ++number) {
    const std::string stem = name.string() + (number == 0 ? "" : "-" + std::to_string(number + 1));
    const fs::path path = stem + (content.game ? ".in" : content.extension);
    const bool was_there = fs::exists(path);
    if (content.game ? save_case_as(path.parent_path(), fs::path(stem).filename(), *content.game)
                     : create_or_find(path, content.bytes))
      return !was_there;
  }
}

}  // namespace

Merged merge_corpora(const fs::path& destination, std::span<const std::string> sources) {
  Merged merged;
  std::vector<Copy> copies;
  for (const std::string& source : sources) {
    FoundCases found = find_cases({&source, 1});
    const bool is_named = !fs::is_directory(source);
    for (const CaseFiles& files : files_in(found)) {
      const fs::path folder =
          is_named ? destination : (destination / files.input.lexically_relative(source)).parent_path();
      copies.push_back({files, folder, is_named});
    }
    merged.unpaired.insert(merged.unpaired.end(), found.unpaired.begin(), found.unpaired.end());
    merged.unreadable.insert(merged.unreadable.end(), found.unreadable.begin(), found.unreadable.end());
  }

  const Descriptor lock =
      lock_folder(destination);  // What is there must not change while it is being counted.
  std::set<std::pair<fs::path, std::string>> present;
  FoundCases there = find_cases(std::array{destination.string()});
  for (const CaseFiles& files : files_in(there)) {
    try {
      present.insert(read_content(files, files.input.parent_path()).key);
    } catch (const std::runtime_error&) {  // NOLINT(bugprone-empty-catch): it only keeps its name taken.
    }
  }

  std::map<fs::path, int> numbers;
  for (const auto& [files, folder, is_named] : copies) {
    Content content;
    try {
      content = read_content(files, folder, is_named);
    } catch (const std::runtime_error& error) {
      // One that has gone was pruned while this ran.
      if (fs::exists(files.input)) merged.unreadable.push_back({files.input, note_of(error)});
      continue;
    }
    const bool is_case = content.game || !content.extension.empty();
    const fs::path name =
        folder / (is_case ? read_case_name(files.input).stem : files.input.filename().string());
    if (!present.insert(content.key).second) {
      ++merged.present;
      continue;
    }
    make_folder(folder);
    const Descriptor inner_lock = fs::equivalent(folder, destination) ? Descriptor() : lock_folder(folder);
    ++(store(content, name, numbers[name.string() + content.extension]) ? merged.added : merged.present);
  }
  return merged;
}

}  // namespace duckchess
