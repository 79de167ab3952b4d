#include "discovery.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "duckchess/game.hpp"
#include "names.hpp"
#include "support/io/text_file.hpp"
#include "support/text/unicode.hpp"

namespace duckchess {
namespace {

bool named_as_reproducer(const fs::path& path) {
  const std::string name = path.filename().string();
  constexpr std::array prefixes{"crash-",     "timeout-",        "oom-", "leak-",
                                "slow-unit-", "minimized-from-", "id:"};
  return (!path.has_extension() || name.starts_with("id:")) &&
         std::ranges::any_of(prefixes, [&](const char* prefix) { return name.starts_with(prefix); });
}

/// A file that cannot be read is not, and whatever loads it will report that.
bool is_binary(const fs::path& path) {
  constexpr std::size_t examined = 4096;
  if (!fs::is_regular_file(path) || access(path.c_str(), R_OK) != 0) return false;
  return std::ranges::any_of(normalised(as_utf8(open_to_read(path).read_at(0, examined))), [](char byte) {
    return byte != '\n' && static_cast<unsigned char>(byte) < ' ';
  });
}

/// Pairs the files of a case. It reads each folder once.
class Pairing {
 public:
  CaseFiles files_of(const fs::path& input) {
    return {input, partner(input, Holds::answers), partner(input, Holds::start)};
  }

  /// The file of this kind that goes with `file`, or an empty path.
  fs::path partner(const fs::path& file, Holds wanted) {
    const CaseName name = read_case_name(file);
    std::vector<fs::path> folders{file.parent_path()};
    if (folder_holds(folders[0]) == name.holds && name.holds != Holds::unknown) {
      for (const fs::path& beside : read(folders[0].parent_path()).folders) {
        if (folder_holds(beside) == wanted) folders.push_back(beside);
      }
    }
    for (const fs::path& folder : folders) {
      const Entry* best = nullptr;
      const auto merit = [&](const Entry& entry) {
        return std::pair(entry.name.stem == name.stem, entry.name.preferred);
      };
      const std::vector<Entry>& alike = read(folder).files[name.key];
      for (const Entry& entry : alike) {
        if (entry.name.holds != wanted || entry.path == file ||
            (best != nullptr && merit(entry) <= merit(*best)))
          continue;
        // A.ans belongs to A.in if there is one, and not to a.in. A compiler's a.out belongs to nothing.
        const bool taken =
            entry.name.stem != name.stem && std::ranges::any_of(alike, [&](const Entry& other) {
              return other.name.holds == name.holds && other.name.stem == entry.name.stem;
            });
        if (!taken && (entry.name.preferred || !is_binary(entry.path))) best = &entry;
      }
      if (best != nullptr) return best->path;
    }
    return {};
  }

 private:
  struct Entry {
    fs::path path;
    CaseName name;
  };
  struct Folder {
    std::map<std::string, std::vector<Entry>> files;  // By key.
    std::vector<fs::path> folders;
  };

  Folder& read(const fs::path& path) {
    const auto [folder, is_new] = folders_.try_emplace(path);
    if (!is_new) return folder->second;
    std::set<fs::path> sorted;
    std::error_code error;
    for (fs::directory_iterator entry(path.empty() ? "." : path, error), end; !error && entry != end;
         entry.increment(error))
      sorted.insert(path / entry->path().filename());
    if (error)
      throw SystemError(error, Note({"cannot look for answers in {0}", "无法在 {0} 里查找答案"}, path / "."));
    for (const fs::path& each : sorted) {
      const CaseName name = read_case_name(each);
      if (fs::is_directory(each, error)) {
        folder->second.folders.push_back(each);
      } else {
        folder->second.files[name.key].push_back({each, name});
      }
    }
    return folder->second;
  }

  std::map<fs::path, Folder> folders_;
};

class Finder {
 public:
  void add_file(const fs::path& given) {
    fs::path path = given;
    const CaseName name = read_case_name(given);
    if (is_script(given) && fs::exists(given)) return add_case(given);
    if (name.by_extension && name.holds != Holds::input && !is_script(given) &&
        fs::exists(fs::path(path).replace_extension(".in")))
      path.replace_extension(".in");
    if (!fs::exists(path) && fs::exists(path.string() + ".in")) path += ".in";
    if (!fs::exists(path))
      throw Error(led_by(path.string(), Note({"no such file or folder", "没有这个文件或目录"})));
    if (path == given && name.holds != Holds::input && name.holds != Holds::unknown) {
      const fs::path input = pairing_.partner(path, Holds::input);
      if (input.empty() && name.by_extension)
        throw Error({"{0} has no input file beside it", "{0} 旁边没有对应的输入文件"}, path);
      if (!input.empty()) path = input;
    }
    add_case(path);
    if (path != given && name.holds == Holds::answers && found_.cases.back().input == path &&
        fs::exists(given))
      found_.cases.back().answers = given;
  }

  void add_folder(const fs::path& folder) {
    const Listing listing = list_folder(folder);
    std::ranges::copy(listing.unreadable, std::back_inserter(found_.unreadable));
    std::ranges::copy_if(listing.hidden, std::back_inserter(found_.hidden),
                         [&](const fs::path& path) { return holds_a_case(path); });
    const std::size_t cases_before = found_.cases.size();
    bool has_cases = false;
    for (const fs::path& path : listing.files) {
      if (!is_input(path)) continue;
      has_cases = true;
      add_case(path);
    }
    for (const CaseFiles& files : std::span(found_.cases).subspan(cases_before))
      used_.insert({files.answers, files.start});
    for (const fs::path& path : listing.files) {
      if (named_by_hash(path) && !has_cases) add_case(path);
      if (!used_.contains(path)) place_of(path).push_back(path);
    }
  }

  FoundCases take() { return std::move(found_); }

 private:
  /// A checkout's .git holds none, and is not worth reading.
  bool holds_a_case(const fs::path& hidden) {
    std::error_code unusable;
    if (!fs::is_directory(hidden, unusable))
      return is_input(hidden) && !hidden.filename().string().starts_with("._");
    if (hidden.filename() == ".git" || hidden.filename() == ".earlier-failures") return false;
    const Listing inside = list_folder(hidden);
    return std::ranges::any_of(inside.files,
                               [&](const fs::path& path) { return is_input(path) || named_by_hash(path); }) ||
           std::ranges::any_of(inside.hidden, [&](const fs::path& path) { return holds_a_case(path); });
  }

  static bool is_input(const fs::path& path) {
    const CaseName name = read_case_name(path);
    if (named_as_reproducer(path) || is_script(path)) return true;
    return name.holds == Holds::input && !named_by_hash(path);
  }

  void add_case(const fs::path& input) {
    if (!used_.insert(input).second) return;
    const bool alone = is_script(input) || named_by_a_fuzzer(input) || !fs::is_regular_file(input);
    found_.cases.push_back(alone ? CaseFiles{input} : pairing_.files_of(input));
  }

  std::vector<fs::path>& place_of(const fs::path& path) {
    if (named_by_hash(path)) return found_.corpus;
    const CaseName name = read_case_name(path);
    const bool part_of_a_case = name.holds == Holds::answers || name.holds == Holds::start;
    return part_of_a_case && !is_binary(path) && pairing_.partner(path, Holds::input).empty()
               ? found_.unpaired
               : found_.others;
  }

  Pairing pairing_;
  std::set<fs::path> used_;
  FoundCases found_;
};

}  // namespace

FoundCases find_cases(std::span<const std::string> paths) {
  Finder finder;
  for (const fs::path given : paths) {
    if (fs::is_directory(given)) {
      finder.add_folder(given);
    } else {
      finder.add_file(given);
    }
  }
  return finder.take();
}

FoundCases find_some_cases(std::span<const std::string> paths) {
  std::ranges::for_each(paths, refuse_archive);
  FoundCases found = find_cases(paths);
  if (!found.cases.empty() || !found.unreadable.empty()) return found;

  for (const std::vector<fs::path>* unused : {&found.unpaired, &found.others}) {
    if (!unused->empty())
      throw Error({"nothing to test: there is no saved game (NAME.in) in {0}, only files such as {1}",
                   "没有可测试的内容：{0} 里没有 .in 对局文件，只有 {1} 这样的文件"},
                  paths.front(), unused->front());
  }
  throw Error({"nothing to test: there is no saved game (NAME.in) in {0}",
               "没有可测试的内容：{0} 里没有 .in 对局文件"},
              paths.front());
}

bool is_script(const fs::path& path) { return read_case_name(path).holds == Holds::script; }

std::optional<fs::path> script_beside(const fs::path& game) {
  const fs::path script = fs::path(game).replace_extension(".requests");
  return fs::is_regular_file(script) ? std::optional(script) : std::nullopt;
}

std::vector<Note> notes_on_unused(const std::vector<fs::path>& files, const std::vector<fs::path>& raw_inputs,
                                  const std::vector<fs::path>& hidden) {
  constexpr std::size_t most_named = 100;
  std::vector<std::string> names;
  for (const fs::path& file : files) {
    if (file.extension() != ".md" && file.extension() != ".log") names.push_back(file);
  }
  const std::size_t unnamed = names.size() - std::min(names.size(), most_named);
  names.resize(names.size() - unnamed);
  std::vector<Note> notes;
  if (!names.empty())
    notes.push_back(Note(
        {"ignored, as not of a kind that this command reads: {0}", "以下文件的类型不受支持，已忽略：{0}"},
        shell_words(names)));
  if (unnamed > 0)
    notes.push_back(Note({"{0} more files were ignored too", "另有 {0} 个文件也被忽略"}, unnamed));
  for (const fs::path& path : hidden)
    notes.push_back(Note({"{0} was left out, as it is hidden; name it to include it",
                          "{0} 是隐藏的，已略过；直接指定它即可包含"},
                         path));
  if (raw_inputs.empty()) return notes;
  fs::path folder = raw_inputs.front().parent_path();
  while (folder.has_relative_path() && !raw_inputs.back().string().starts_with((folder / "").string()))
    folder = folder.parent_path();
  notes.push_back(Note({"a fuzzer's inputs were left out ({0} in {1}); name that folder to include them",
                        "没有重放模糊测试的输入（{1} 里有 {0} 个）；直接指定该目录即可重放"},
                       raw_inputs.size(), folder.string()));
  return notes;
}

bool named_by_a_fuzzer(const fs::path& path) { return named_by_hash(path) || named_as_reproducer(path); }

bool is_reproducer(const fs::path& path) {
  if (named_by_a_fuzzer(path)) return fs::is_regular_file(path);
  return read_case_name(path).holds != Holds::input && !is_script(path) && path.extension() != ".txt" &&
         is_binary(path);
}

bool named_by_hash(const fs::path& path) {
  const std::string name = path.filename().string();
  return name.size() >= 16 && name.find_first_not_of("0123456789abcdef") == std::string::npos;
}

}  // namespace duckchess
