#include "unicode.hpp"

#include <algorithm>
#include <cctype>
#include <locale>

namespace duckchess {
namespace {

char lower_case_of(char byte) {
  return byte >= 'A' && byte <= 'Z' ? static_cast<char>(byte - 'A' + 'a') : byte;
}

bool harmless(char32_t c) {
  const bool control = c < 0x20 || (c >= 0x7F && c <= 0x9F);
  const bool reorders_text = (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
  const bool surrogate = c >= 0xD800 && c <= 0xDFFF;
  return !control && !reorders_text && !surrogate && c != 0xFEFF && c != 0xFFFE && c != 0xFFFF;
}

/// The bytes of the first character, or 0 unless it is valid UTF-8 and harmless.
std::size_t harmless_length(std::string_view bytes) {
  static const auto& utf8 =
      std::use_facet<std::codecvt<char32_t, char8_t, std::mbstate_t>>(std::locale::classic());
  const auto* const first = reinterpret_cast<const char8_t*>(bytes.data());
  const char8_t* next = first;
  std::mbstate_t state{};
  char32_t character = 0;
  char32_t* written = nullptr;
  utf8.in(state, first, first + bytes.size(), next, &character, &character + 1, written);
  return harmless(character) ? static_cast<std::size_t>(next - first) : 0;
}

}  // namespace

std::string lower_case(std::string text) {
  std::ranges::transform(text, text.begin(), lower_case_of);
  return text;
}

bool same_but_for_case(std::string_view typed, std::string_view word) {
  return std::ranges::equal(typed, word, {}, lower_case_of);
}

bool is_ascii(std::string_view bytes) {
  unsigned char all = 0;
  for (const char byte : bytes) all |= static_cast<unsigned char>(byte);
  return all < 0x80;
}

std::string normalised(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const auto* const wide =
        static_cast<unsigned char>(text[0]) < 0x80
            ? wide_blanks.end()
            : std::ranges::find_if(
                  wide_blanks, [&](std::string_view blank) { return text.starts_with(blank); });
    if (wide != wide_blanks.end()) {
      plain += ' ';
      text.remove_prefix(wide->size());
    } else if (text[0] == '\r') {
      plain += '\n';
      text.remove_prefix(text.starts_with("\r\n") ? 2 : 1);
    } else {
      plain += is_blank(text[0]) ? ' ' : text[0];
      text.remove_prefix(1);
    }
  }
  plain.erase(plain.find_last_not_of(" \n\x1A") + 1);
  return plain;
}

std::string_view take_line(std::string_view& text) {
  const std::size_t end = std::min(text.find('\n'), text.size());
  const std::string_view line = text.substr(0, end);
  text.remove_prefix(std::min(end + 1, text.size()));
  return line.substr(0, line.find_last_not_of(" \t\r") + 1);
}

std::string_view take_word(std::string_view& text) {
  const auto is_space = [](char each) { return each == ' ' || each == '\t' || each == '\n'; };
  const auto* const first = std::ranges::find_if_not(text, is_space);
  const std::string_view word(first, std::find_if(first, text.end(), is_space));
  text = {word.end(), text.end()};
  return word;
}

std::string without_numbers(std::string_view text) {
  std::string kept;
  for (std::string_view word = take_word(text); !word.empty(); word = take_word(text)) {
    if (word.find_first_of("0123456789") != std::string_view::npos) continue;
    if (!kept.empty()) kept += ' ';
    kept += word;
  }
  return kept;
}

std::string printable(std::string_view bytes, std::size_t limit) {
  constexpr std::string_view hex = "0123456789abcdef";
  std::string text;
  while (!bytes.empty()) {
    if (text.size() >= limit) return text + "...";
    if (const std::size_t length = harmless_length(bytes); length > 0) {
      text += bytes.substr(0, length);
      bytes.remove_prefix(length);
    } else {
      const auto byte = static_cast<unsigned char>(bytes[0]);
      text += {'\\', 'x', hex[byte / 16], hex[byte % 16]};
      bytes.remove_prefix(1);
    }
  }
  return text;
}

std::string printable_lines(std::string_view bytes) {
  std::string text;
  while (!bytes.empty()) {
    text += printable(take_line(bytes));
    if (!bytes.empty()) text += '\n';
  }
  return text;
}

static std::string shell_word(const std::string& word) {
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

std::string shell_words(std::span<const std::string> words) {
  std::string line;
  for (const std::string& word : words) line += (line.empty() ? "" : " ") + shell_word(word);
  return line;
}

}  // namespace duckchess
