// Every sentence of a report, in both of its languages.
#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

#include "tongue.hpp"

namespace duckchess {

/// It does not compile unless the Chinese is there, and uses the same values {0}, {1}... as the English.
struct Phrase {
  std::string_view english;
  std::string_view chinese;

  consteval Phrase(std::string_view in_english, std::string_view in_chinese)
      : english(in_english), chinese(in_chinese) {
    if (values_in(english) != values_in(chinese) || english.empty() != chinese.empty() ||
        (has_words(english) && is_ascii(chinese)))
      throw std::logic_error("the two languages do not match");
  }

  std::string_view text() const { return tongue() == Tongue::chinese ? chinese : english; }

 private:
  static consteval unsigned values_in(std::string_view text) {
    unsigned values = 0;
    for (std::size_t i = 0; i + 1 < text.size(); ++i)
      values |= text[i] == '{' ? 1U << (text[i + 1] - '0') : 0;
    return values;
  }
  static consteval bool has_words(std::string_view text) {
    for (const char byte : text) {
      if (byte >= 'a' && byte <= 'z') return true;
    }
    return false;
  }
  static consteval bool is_ascii(std::string_view text) {
    for (const char byte : text) {
      if (static_cast<unsigned char>(byte) >= 0x80) return false;
    }
    return true;
  }
};

template <class... Values>
std::string say(Phrase phrase, const Values&... values) {
  return fmt::vformat(phrase.text(), fmt::make_format_args(values...));
}

/// The phrase in an enumerator's place.
template <class Enum, std::size_t N>
std::string_view pick(Enum which, const Phrase (&phrases)[N]) {
  if (static_cast<std::size_t>(which) >= N) throw std::out_of_range("a phrase is missing");
  return phrases[static_cast<std::size_t>(which)].text();
}

/// "a, b, c"
template <class Range>
std::string comma_list(const Range& parts) {
  std::string text;
  for (const auto& part : parts) text.append(text.empty() ? "" : say({", ", "，"})).append(part);
  return text;
}

}  // namespace duckchess
