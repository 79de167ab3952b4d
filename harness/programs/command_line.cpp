#include "command_line.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <stdexcept>

#include "os/listing.hpp"
#include "protocol/unicode.hpp"

namespace duckchess {
namespace {

std::string quoted(const std::string& word) {
  const auto plain = [](unsigned char byte) {
    return std::isalnum(byte) != 0 ||
           std::string_view("%+,-./:=@_").find(static_cast<char>(byte)) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, plain)) return word;
  const bool needs_escapes = printable(word) != word;
  std::string inside;
  for (const char byte : word) {
    if (byte == '\'' && !needs_escapes) inside += "'\\'";
    if ((byte == '\'' || byte == '\\') && needs_escapes) inside += '\\';
    inside += byte;
  }
  return needs_escapes ? "$'" + printable(inside) + "'" : "'" + inside + "'";
}

bool present(const fs::path& path) {
  std::error_code unusable;
  return fs::exists(path, unusable);
}

/// Paths inside an argument, as in sh -c './a | b' or --file=x, cannot be rewritten without knowing its
/// quoting. So what they begin with is linked into the working folder; one that leads upwards goes by /proc
/// instead.
std::string link_mentions(const std::string& argument, Launch& launch) {
  constexpr std::string_view separators = " \t\n'\"=:;,|&<>()";
  std::string rewritten;
  bool written_to = false;
  for (std::size_t at = 0; at < argument.size();) {
    const std::size_t end =
        std::max(at + 1, std::min(argument.find_first_of(separators, at), argument.size()));
    const std::string word = argument.substr(at, end - at);
    at = end;
    const bool separator = separators.find(word[0]) != std::string_view::npos;
    if (!separator && !written_to && fs::path(word).is_relative() && present(word)) {
      const fs::path head = *fs::path(word).lexically_normal().begin();
      if (head == "..") rewritten += "/proc/" + std::to_string(getpid()) + "/cwd/";
      if (head != "." && head != "..") bring_along(head, launch);
    }
    written_to = word == ">" || (written_to && separator);  // Never write through a link to the user's file.
    rewritten += word;
  }
  return rewritten;
}

}  // namespace

std::string shell_words(std::span<const std::string> words) {
  std::string line;
  for (const std::string& word : words) line += (line.empty() ? "" : " ") + quoted(word);
  return line;
}

std::vector<std::string> split_words(std::string_view text) {
  std::vector<std::string> words(1);
  char quote = 0;
  for (const char byte : text) {
    if (quote != 0 ? byte == quote : byte == '"' || byte == '\'') {
      quote = quote != 0 ? '\0' : byte;
    } else if (quote == 0 && byte == ' ') {
      words.emplace_back();
    } else {
      words.back() += byte;
    }
  }
  std::erase(words, "");
  return words;
}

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
  const std::optional<fs::path> executable = find_executable(words[0]);
  if (!executable) {
    std::string cause = "there is no such command";
    if (present(words[0]) && mounted_noexec(words[0])) {
      cause = "its file system is mounted noexec";
    } else if (present(words[0])) {
      cause = find_executable("./" + words[0]) ? "it is not on PATH; write ./" + words[0]
                                               : "it is not executable";
    }
    throw std::runtime_error("cannot start " + words[0] + ": " + cause);
  }
  launch.arguments = {executable->string()};
  for (std::size_t i = 1; i < words.size(); ++i) {
    const std::string& word = words[i];
    const bool script =
        words[i - 1].starts_with('-') && words[i - 1].ends_with('c');  // A shell would split a path.
    // A bare folder's name may be meant as a name, as in python -m NAME, so it is linked and not rewritten.
    const bool path = present(word) && (!fs::is_directory(word) || word.starts_with('.') ||
                                        word.find('/') != std::string::npos);
    const bool named_file = word == launch.input_file || word == launch.output_file;
    launch.arguments.push_back(path && !named_file && !script ? fs::absolute(word).string()
                                                              : link_mentions(word, launch));
  }
}

}  // namespace duckchess
