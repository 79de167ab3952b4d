#include "note.hpp"

#include <algorithm>
#include <cstdio>

namespace duckchess {

void Note::fill(Phrase phrase, std::span<const Note> values) {
  constexpr std::size_t slot_size = 3;
  for (auto [rest, text] : {std::pair{phrase.english, &Note::english_}, {phrase.chinese, &Note::chinese_}}) {
    for (std::size_t at = 0; (at = rest.find('{')) != std::string_view::npos;
         rest.remove_prefix(at + slot_size)) {
      const auto number = static_cast<std::size_t>(rest[at + 1] - '0');
      if (number >= values.size()) throw std::out_of_range("a phrase lacks a value");
      (this->*text).append(rest.substr(0, at)).append(values[number].*text);
    }
    (this->*text).append(rest);
  }
}

Note Note::of(const std::function<std::string()>& write) {
  const auto written_in = [&](Language language) {
    const InLanguage chosen(language);
    return write();
  };
  Note note;
  note.english_ = written_in(Language::english);
  note.chinese_ = written_in(Language::chinese);
  return note;
}

std::string grouped(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

std::string decimal(double number) {
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), "%g", number);
  return text.data();
}

std::string comma_list(std::span<const std::string> parts) {
  std::string text;
  for (const std::string& part : parts) text.append(text.empty() ? "" : say({", ", "，"})).append(part);
  return text;
}

std::string to_string(std::span<const Note> notes) {
  std::string lines;
  for (const Note& note : notes) lines += (lines.empty() ? "" : "\n") + note.text();
  return lines;
}

Note led_by(const Note& lead, const Note& rest) { return Note({"{0}: {1}", "{0}：{1}"}, lead, rest); }

Note at_line(std::string_view file, std::uint64_t line, const Note& rest) {
  return led_by(std::string(file) + ":" + std::to_string(line), rest);
}

Note quoting(const Note& note, std::string_view said) {
  return said.empty() ? note : Note({"{0}:\n{1}", "{0}：\n{1}"}, note, said);
}

Note note_of(const std::exception& error) {
  if (const auto* const noted = dynamic_cast<const Noted*>(&error)) return noted->note;
  if (dynamic_cast<const std::bad_alloc*>(&error) == nullptr) return error.what();
  return Note({"there is not enough memory; this machine may limit it (ulimit -v)",
               "内存不足，本机可能有内存限制（ulimit -v）"});
}

}  // namespace duckchess
