#include "submissions.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>

#include "duckchess/game.hpp"
#include "languages.hpp"
#include "support/io/text_file.hpp"

namespace duckchess {
namespace {

bool has_extension(const fs::path& path, std::initializer_list<std::string_view> extensions) {
  return std::ranges::count(extensions, extension_of_source(path)) > 0;
}

bool reads_like_source(std::string_view text) {
  constexpr std::array signs{"#include",  "int main",  "void main", "fn main",
                             "func main", "sys.stdin", "input()"};
  return text.find('\0') == std::string_view::npos && std::ranges::any_of(signs, [&](std::string_view sign) {
           return text.find(sign) != std::string_view::npos;
         });
}

/// Why a file that is neither known source nor executable might still be a submission. Empty if it is not.
Note why_untestable(const fs::path& path, std::string_view start) {
  if (start.starts_with("\177ELF"))
    return Note({"it is a program, but is not executable", "这是程序，但没有执行权限"});
  if (has_extension(path, {".jar", ".kt", ".scala", ".cs", ".js", ".ts", ".rb", ".php", ".pl", ".lua", ".hs",
                           ".ml", ".swift", ".jl", ".nim", ".zig", ".exe"}))
    return Note({"`check` cannot build this kind of file; give the command that runs it after --",
                 "`check` 不会编译这种文件；请在 -- 之后给出运行它的命令"});
  if (!has_extension(path, {".h", ".hpp", ".hh", ".md", ".html", ".json", ".xml"}) &&
      reads_like_source(start))
    return Note({"it looks like source, but its name does not give its language",
                 "它看起来是源代码，但从文件名看不出是什么语言"});
  return "";
}

void sort_file(const fs::path& path, Submissions& found) {
  constexpr std::size_t examined = 1 << 16;
  refuse_archive(path);
  const std::string start = open_to_read(path).read_at(0, examined);
  // Files from some archives and disks are all marked executable, so look at how they begin.
  const bool runs = find_executable(fs::absolute(path)) && start.starts_with("\177ELF");
  if (runs || language_of(path) != nullptr || as_utf8(start).starts_with("#!")) {
    found.programs.push_back(path);
  } else if (Note why = why_untestable(path, start); !why.empty()) {
    found.untestable.push_back({path, std::move(why)});
  } else {
    found.others.push_back(path);
  }
}

}  // namespace

Submissions find_submissions(std::span<const std::string> paths) {
  Submissions found;
  for (const fs::path given : paths) {
    std::error_code error;
    if (!fs::exists(given, error)) {
      throw Error(led_by(given.string(), error ? note_of(error)
                                               : Note({"no such file or folder (a command goes after --)",
                                                       "没有这个文件或目录（命令要写在 -- 之后）"})));
    }
    if (!fs::is_directory(given)) {
      found.programs.push_back(given);
      continue;
    }
    const Listing listing = list_folder(given);
    std::ranges::copy(listing.unreadable, std::back_inserter(found.untestable));
    for (const fs::path& path : listing.files) {
      try {
        sort_file(path, found);
      } catch (const std::system_error& unreadable) {
        found.untestable.push_back({path, note_of(unreadable.code())});
      } catch (const Error& archive) {
        found.untestable.push_back({path, archive.note});
      }
    }
  }
  return found;
}

bool may_be_a_program(const fs::path& file) {
  Submissions found;
  if (access(file.c_str(), R_OK) == 0) sort_file(file, found);
  return !found.programs.empty() || !found.untestable.empty();
}

Submissions find_some_submissions(std::span<const std::string> paths) {
  Submissions found = find_submissions(paths);
  if (found.programs.empty() && found.untestable.empty())
    throw Error({"nothing to test: there is no source in a known language, and no executable, in {0}",
                 "没有可测试的内容：{0} 里没有已知语言的源文件，也没有可执行文件"},
                paths.front());
  return found;
}

}  // namespace duckchess
