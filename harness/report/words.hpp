// The names of things, as reports give them.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "games/rules/names.hpp"
#include "report.hpp"
#include "support/text/unicode.hpp"

namespace duckchess {

std::string_view name_of(Symptom symptom);    ///< "wrong answer"
std::string_view name_of(Field field);        ///< "check"
std::string name_of(Rule rule);               ///< "horse's legs"
std::string title(const Identity& identity);  ///< "wrong answer (check): elephant's blocked check"
inline Note title_of(const Identity& identity) {
  return Note::of([&] { return title(identity); });
}
std::string subject_of(const Failure& failure);  ///< "a.cpp, built with -O0"

/// A line for each frame that is in the code under test, innermost first.
std::string stack_lines(const std::vector<Frame>& stack);

/// One letter for a table of programs by tests, and what the letters mean.
char letter_of(const TestMark& test);
std::string marks_legend();

enum class Noun : std::uint8_t {
  game,
  check,
  command,
  raw_input,
  surrounding,
  sequence,
  move_list,
  bug,
  result,
  request
};

std::string counted(std::uint64_t count, Noun noun);  ///< "1,234 games"

/// Rounded down, so that only everything is "100%".
std::string percent(std::size_t part, std::size_t whole);

}  // namespace duckchess
