#include "source_text.hpp"

#include <iconv.h>

#include <algorithm>
#include <cctype>
#include <optional>

#include "command_line.hpp"
#include "protocol/unicode.hpp"

namespace duckchess {
namespace {

std::optional<std::string> decoded(std::string bytes, const char* encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
  std::string text(2 * bytes.size(), '\0');
  char* from = bytes.data();
  char* to = text.data();
  std::size_t unread = bytes.size();
  std::size_t room = text.size();
  iconv(converter, &from, &unread, &to, &room);
  iconv_close(converter);
  text.resize(text.size() - room);
  return unread == 0 ? std::optional(text) : std::nullopt;
}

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

std::string as_utf8(std::string_view bytes) {
  std::optional<std::string> text;
  if (bytes.size() >= 2 && (bytes.starts_with("\xFF\xFE") || (bytes[0] != 0 && bytes[1] == 0)))
    text = decoded(std::string(bytes), "UTF-16LE");
  if (bytes.size() >= 2 && (bytes.starts_with("\xFE\xFF") || (bytes[0] == 0 && bytes[1] != 0)))
    text = decoded(std::string(bytes), "UTF-16BE");
  for (const char* const encoding : {"UTF-8", "GB18030"}) {
    if (!text) text = decoded(std::string(bytes), encoding);
  }
  if (text && text->starts_with("\xEF\xBB\xBF")) text->erase(0, 3);
  return text.value_or(std::string(bytes));
}

std::vector<std::string> shebang_of(std::string_view text) {
  if (!text.starts_with("#!")) return {};
  std::vector<std::string> words = split_words(take_line(text).substr(2));
  if (words.empty() || fs::path(words[0]).filename() != "env") return words;
  words.erase(words.begin(), std::find_if(words.begin() + 1, words.end(),
                                          [](const std::string& word) { return !word.starts_with('-'); }));
  return words;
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
