#include "command_line.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <stdexcept>

#include "run/os/listing.hpp"

namespace duckchess {
namespace {

bool present(const fs::path& path) {
  std::error_code unusable;
  return fs::exists(path, unusable);
}

/// A path inside an argument, as in sh -c './a | b' or --file=x, cannot be made absolute without knowing how
/// the argument is quoted. So every word of it that names something here is brought along instead, which is
/// harmless if it was no path. One that leads upwards cannot be, and goes by this process's own folder in
/// /proc.
std::string bring_mentions_along(const std::string& argument, Launch& launch) {
  std::string rewritten;
  for (std::size_t at = 0; at < argument.size();) {
    const std::size_t end = std::min(argument.find_first_of(" \t\n'\"=:;,|&<>()", at), argument.size());
    const fs::path word = argument.substr(at, end - at);
    const fs::path head = word.is_relative() && present(word) ? *word.lexically_normal().begin() : ".";
    if (head == "..") rewritten += "/proc/" + std::to_string(getpid()) + "/cwd/";
    if (head != "." && head != "..") bring_along(head, launch);
    rewritten += argument.substr(at, end + 1 - at);
    at = end + 1;
  }
  return rewritten;
}

/// Whether a whole argument is a path. A bare folder's name may be meant as a name, as in python -m NAME.
bool is_path(const std::string& argument) {
  return present(argument) && (!fs::is_directory(argument) || argument.starts_with('.') ||
                               argument.find('/') != std::string::npos);
}

}  // namespace

bool is_code(const fs::path& path) {
  constexpr std::array extensions{".class", ".jar", ".py",  ".pyc", ".js", ".mjs", ".rb",
                                  ".pl",    ".php", ".lua", ".sh",  ".so", ".dll", ".exe"};
  if (std::ranges::count(extensions, lower_case(path.extension())) > 0) return true;
  // Files from some archives and disks are all marked executable, so look at how they begin.
  if (!find_executable(fs::absolute(path))) return false;
  if (access(path.c_str(), R_OK) != 0) return true;
  const std::string start = open_to_read(path).read_at(0, 4);
  return start.starts_with("#!") || start == "\177ELF";
}

void bring_along(const fs::path& path, Launch& launch) {
  const auto same_name = [&](const fs::path& other) { return other.filename() == path.filename(); };
  if (same_name(launch.input_file) || same_name(launch.output_file) ||
      std::ranges::any_of(launch.links, same_name) || std::ranges::any_of(launch.copies, same_name))
    return;
  std::error_code unusable;
  const bool copied =
      fs::is_regular_file(path, unusable) && access(path.c_str(), R_OK) == 0 && !is_code(path);
  (copied ? launch.copies : launch.links).push_back(fs::absolute(path));
}

void relocate_command(std::span<const std::string> words, Launch& launch) {
  launch.arguments = with_executable_found({words[0]});
  for (std::size_t i = 1; i < words.size(); ++i) {
    const std::string& word = words[i];
    const bool for_a_shell =
        words[i - 1].starts_with('-') && words[i - 1].ends_with('c');  // It would split a path.
    const bool named_file = word == launch.input_file || word == launch.output_file;
    launch.arguments.push_back(is_path(word) && !named_file && !for_a_shell
                                   ? fs::absolute(word).string()
                                   : bring_mentions_along(word, launch));
  }
}

}  // namespace duckchess
