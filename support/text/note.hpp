// Every sentence of a report or an error, in both of its languages.
#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>

#include "duckchess/input_error.hpp"

namespace duckchess {

enum class Language : std::uint8_t { english, chinese };

/// While it lasts, this thread writes in that language. Otherwise it writes English, so JSON and file names
/// cannot change by accident.
class InLanguage {
 public:
  explicit InLanguage(Language wanted) : before_(std::exchange(current, wanted)) {}
  InLanguage(const InLanguage&) = delete;
  InLanguage& operator=(const InLanguage&) = delete;
  ~InLanguage() { current = before_; }

  friend bool in_chinese();

 private:
  static inline thread_local Language current = Language::english;
  Language before_;
};

inline bool in_chinese() { return InLanguage::current == Language::chinese; }

/// It does not compile unless the Chinese is there, and uses the same values {0}, {1}... as the English.
struct Phrase {
  std::string_view english;
  std::string_view chinese;

  consteval Phrase(std::string_view english_words, std::string_view chinese_words)
      : english(english_words), chinese(chinese_words) {
    const bool has_words = english.find_first_of("abcdefghijklmnopqrstuvwxyz") != std::string_view::npos;
    if (values_in(english) != values_in(chinese) || english.empty() != chinese.empty() ||
        (has_words && is_ascii(chinese)))
      throw std::logic_error("the two languages do not match");
  }

  std::string_view text() const { return in_chinese() ? chinese : english; }

 private:
  static consteval unsigned values_in(std::string_view text) {
    unsigned values = 0;
    for (std::size_t i = 0; i + 1 < text.size(); ++i)
      values |= text[i] == '{' ? 1U << (text[i + 1] - '0') : 0;
    return values;
  }
  static consteval bool is_ascii(std::string_view text) {
    for (const char byte : text) {
      if (static_cast<unsigned char>(byte) >= 0x80) return false;
    }
    return true;
  }
};

/// A phrase with its values put in: notes, text, numbers, paths, or whatever has a to_string(). It may hold
/// any bytes.
class Note {
 public:
  Note() = default;
  template <class... Values>
  explicit Note(Phrase phrase, const Values&... values) {
    fill(phrase, std::array<Note, sizeof...(Values)>{as_note(values)...});
  }
  /// Text that is not ours to translate: a name, or what a program said.
  template <std::convertible_to<std::string_view> Text>
  // NOLINTNEXTLINE(google-explicit-constructor)
  Note(const Text& text) : english_(text), chinese_(text) {}
  /// What `write` gives in each language.
  static Note of(const std::function<std::string()>& write);

  const std::string& text() const { return in_chinese() ? chinese_ : english_; }
  const std::string& english() const { return english_; }
  bool empty() const { return english_.empty(); }
  bool operator==(const Note& other) const { return english_ == other.english_; }

  friend auto fields_of(Note& note) { return std::tie(note.english_, note.chinese_); }

 private:
  template <class Value>
  static Note as_note(const Value& value);
  void fill(Phrase phrase, std::span<const Note> values);

  std::string english_;
  std::string chinese_;
};

std::string grouped(std::uint64_t number);  ///< "1,234"
std::string decimal(double number);         ///< "0.25"

template <class Value>
Note Note::as_note(const Value& value) {
  if constexpr (std::convertible_to<Value, Note>) {
    return value;
  } else if constexpr (std::integral<Value>) {
    return std::cmp_less(value, 0) ? std::to_string(value) : grouped(static_cast<std::uint64_t>(value));
  } else if constexpr (std::floating_point<Value>) {
    return decimal(value);
  } else if constexpr (requires { value.native(); }) {
    return value.native();
  } else {
    return to_string(value);
  }
}

template <class... Values>
std::string say(Phrase phrase, const Values&... values) {
  return Note(phrase, values...).text();
}

/// The phrase in an enumerator's place.
template <class Enum, std::size_t N>
std::string_view pick(Enum which, const Phrase (&phrases)[N]) {
  if (static_cast<std::size_t>(which) >= N) throw std::out_of_range("a phrase is missing");
  return phrases[static_cast<std::size_t>(which)].text();
}

/// "a, b, c"
std::string comma_list(std::span<const std::string> parts);
/// A line for each.
std::string to_string(std::span<const Note> notes);
/// "a.in: it is empty"
Note led_by(const Note& lead, const Note& rest);
/// "a.in:2: it is empty"
Note at_line(std::string_view file, std::uint64_t line, const Note& rest);
/// The note, and below it what a program said, if it said anything.
Note quoting(const Note& note, std::string_view said);

/// Hears how a long run is going. May be called from any thread, and often.
using Progress = std::function<void(const Note&)>;

/// The part of an exception that keeps its message in both languages.
struct Noted {
  Note note;
};

/// Why something cannot be done. It is exit 2.
class Error : public InputError, public Noted {
 public:
  explicit Error(const Note& why) : InputError(why.english()), Noted{why} {}
  template <class... Values>
  explicit Error(Phrase phrase, const Values&... values) : Error(Note(phrase, values...)) {}
};

/// The message of any exception.
Note note_of(const std::exception& error);

}  // namespace duckchess
