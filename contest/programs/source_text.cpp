#include "source_text.hpp"

#include <algorithm>
#include <cctype>
#include <optional>

#include "protocol/unicode.hpp"
#include "run/os/pattern.hpp"
#include "run/os/process.hpp"

namespace duckchess {
namespace {

/// Java's words, dots and braces, without its comments and literals.
std::vector<std::string_view> java_tokens(std::string_view text) {
  const auto in_word = [](unsigned char byte) {
    return std::isalnum(byte) != 0 || byte >= 0x80 || byte == '_' || byte == '$' || byte == '.';
  };
  std::vector<std::string_view> tokens;
  while (!text.empty()) {
    std::size_t length = 1;
    if (text.starts_with("//")) {
      length = text.find('\n');
    } else if (text.starts_with("/*")) {
      length = std::min(text.find("*/", 2), text.size()) + 2;
    } else if (text[0] == '"' || text[0] == '\'') {
      while (length < text.size() && text[length] != text[0]) length += text[length] == '\\' ? 2 : 1;
      ++length;
    } else if (in_word(text[0]) || text[0] == '{' || text[0] == '}') {
      while (in_word(text[0]) && length < text.size() && in_word(text[length])) ++length;
      tokens.push_back(text.substr(0, length));
    }
    text.remove_prefix(std::min(length, text.size()));
  }
  return tokens;
}

}  // namespace

std::vector<std::string> shebang_of(std::string_view text) {
  if (!text.starts_with("#!")) return {};
  std::vector<std::string> words = split_words(take_line(text).substr(2));
  if (words.empty() || fs::path(words[0]).filename() != "env") return words;
  words.erase(words.begin(), std::find_if(words.begin() + 1, words.end(),
                                          [](const std::string& word) { return !word.starts_with('-'); }));
  return words;
}

bool sets_optimisation(std::string_view text) {
  constexpr std::size_t longest_start = 60;
  static const Pattern pragma(R"(^\s*#\s*pragma\s+GCC\s+optimize)");
  while (!text.empty()) {
    if (pragma.find(take_line(text).substr(0, longest_start))) return true;
  }
  return false;
}

JavaNames java_names_in(std::string_view text) {
  const std::vector<std::string_view> tokens = java_tokens(text);
  JavaNames names{"Main", ""};
  std::string package;
  std::string current = "Main";
  bool is_public = false;
  int depth = 0;
  for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
    const std::string_view token = tokens[i];
    depth += token == "{" ? 1 : (token == "}" ? -1 : 0);
    if (depth == 0 && token == "package") package = std::string(tokens[i + 1]) + '.';
    if (depth == 0 && token == "public") is_public = true;
    if (depth == 0 && (token == "class" || token == "interface" || token == "enum" || token == "record")) {
      current = tokens[i + 1];
      if (std::exchange(is_public, false)) names.file = current;
    }
    if (depth == 1 && token == "void" && tokens[i + 1] == "main" &&
        (names.main_class.empty() || current == names.file))
      names.main_class = package + current;
  }
  if (names.main_class.empty()) names.main_class = package + names.file;
  return {names.file + ".java", names.main_class};
}

}  // namespace duckchess
