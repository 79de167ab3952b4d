#include "words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "duckchess/text.hpp"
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

}  // namespace

std::string_view name_of(Symptom symptom) {
  constexpr std::array names{"no failure",
                             "wrong answer",
                             "wrong position",
                             "wrong move list",
                             "broken invariant",
                             "missing output",
                             "extra output",
                             "crash",
                             "timeout",
                             "memory limit",
                             "output flood",
                             "unrepeatable result",
                             "undefined behaviour",
                             "memory leak",
                             "garbled reply"};
  return names.at(static_cast<std::size_t>(symptom));
}

std::string_view name_of(Field field) {
  constexpr std::array names{"none", "format", "validity", "moved", "captured", "check", "over"};
  return names.at(static_cast<std::size_t>(field));
}

std::string name_of(Rule rule) {
  constexpr std::array names{"moves",
                             "legs",
                             "reach",
                             "own piece on the target",
                             "out of turn",
                             "empty source",
                             "no movement",
                             "off the board",
                             "after the end",
                             "naming the mover",
                             "naming the captured piece",
                             "nothing is captured",
                             "taking a captain",
                             "play goes on",
                             "check",
                             "blocked check",
                             "no check at the end",
                             "no attacker",
                             "start",
                             "state of the game"};
  std::string name = names.at(static_cast<std::size_t>(rule.topic));
  if (rule.kind && rule.topic == Topic::naming) name = "name";
  if (rule.kind && (rule.topic == Topic::capture || rule.topic == Topic::no_capture)) name = "captures";
  return rule.kind ? to_string(*rule.kind) + "'s " + name : name;
}

std::string title(const Identity& identity) {
  std::string text(name_of(identity.symptom));
  if (identity.field != Field::none) text += " (" + std::string(name_of(identity.field)) + ")";
  if (!identity.name.empty()) text += ": " + identity.name;
  if (identity.place.ends_with("[]")) {
    if (identity.symptom == Symptom::crash)
      text += fmt::format(", indexing {} out of bounds", identity.place);
  } else if (!identity.place.empty() && !identity.name.ends_with(identity.place)) {
    text += fmt::format(" at {}", identity.place);
  }
  if (!identity.suspects.empty()) text += ": " + name_of(identity.suspects.front());
  return text;
}

std::string subject_of(const Failure& failure) {
  if (failure.variant == Variant::usual || failure.subject.empty()) return failure.subject;
  if (failure.variant == Variant::valgrind) return failure.subject + ", under Valgrind";
  return fmt::format("{}, built with {}", failure.subject,
                     failure.variant == Variant::sanitized ? "sanitizers" : "-O0");
}

std::string to_string(const Shown& shown) {
  if (const auto* const answer = std::get_if<Answer>(&shown)) return to_string(*answer);
  if (const auto* const position = std::get_if<Position>(&shown)) return to_fen(*position);
  const auto* const line = std::get_if<std::string>(&shown);
  return line != nullptr ? *line : "";
}

char letter_of(const TestMark& test) {
  if (!test.symptom) return '-';
  switch (*test.symptom) {
    case Symptom::none:
      return '.';
    case Symptom::timeout:
      return 'T';
    case Symptom::memory:
      return 'M';
    default:
      return *test.symptom == Symptom::crash || *test.symptom == Symptom::undefined_behaviour ? 'C' : 'W';
  }
}

std::string marks_legend() {
  return ". passed, W wrong output, C crash, T timeout, M memory limit, - not run";
}

std::string grouped(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", grouped(count), noun, count == 1 ? "" : "s");
}

std::string percent(std::size_t part, std::size_t whole) {
  return part == whole ? "100%" : fmt::format("{}.{}%", 100 * part / whole, 1000 * part / whole % 10);
}

std::string shell_words(std::span<const std::string> words) {
  std::string line;
  for (const std::string& word : words) line += (line.empty() ? "" : " ") + quoted(word);
  return line;
}

}  // namespace duckchess
