#include "marked_values.hpp"

#include <algorithm>

#include "words.hpp"

namespace duckchess {
namespace {

MarkedText cut_at(const std::string& text, std::size_t start, std::size_t end) {
  return {text.substr(0, start), text.substr(start, end - start), text.substr(end)};
}

/// The whole of a line that does not have the field.
MarkedText with_field_marked(const std::string& answer, Field field) {
  constexpr std::array in_order{Field::moved, Field::captured, Field::check, Field::over};
  std::size_t start = 0;
  for (const Field each : in_order) {
    const std::size_t end = std::min(answer.find(';', start), answer.size());
    if (each == field) return cut_at(answer, start, end);
    if (end == answer.size()) break;
    start = end + 1;
  }
  return cut_at(answer, 0, answer.size());
}

bool parts_words(char byte) { return std::string_view(" /,;").find(byte) != std::string_view::npos; }

/// How many bytes at the start of both are whole words that they share.
std::size_t shared_words(std::string_view a, std::string_view b) {
  auto shared = static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
  while (shared > 0 && !parts_words(a[shared - 1])) --shared;
  return shared;
}

MarkedValues with_difference_marked(const std::string& expected, const std::string& actual) {
  const std::size_t head = shared_words(expected, actual);
  const auto rest_backwards = [&](const std::string& text) {
    return std::string(text.rbegin(), text.rend() - static_cast<std::ptrdiff_t>(head));
  };
  const std::size_t tail = shared_words(rest_backwards(expected), rest_backwards(actual));
  return {cut_at(expected, head, expected.size() - tail), cut_at(actual, head, actual.size() - tail)};
}

}  // namespace

MarkedValues marked_values(const Failure& failure) {
  constexpr std::size_t longest_answer = 120;
  constexpr std::size_t longest_value = 2000;
  const bool is_an_answer = failure.field != Field::none;
  const std::size_t longest = is_an_answer ? longest_answer : longest_value;
  const std::string expected = printable(to_string(failure.expected), longest);
  const std::string actual = printable(to_string(failure.actual), longest);
  if (!is_an_answer) return with_difference_marked(expected, actual);
  return {with_field_marked(expected, failure.field), with_field_marked(actual, failure.field)};
}

}  // namespace duckchess
