// The names of things, as reports give them.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "report.hpp"

namespace duckchess {

std::string word_for(Side side);
std::string word_for(Kind kind);
std::string word_for(Piece piece);  ///< "red duck"
std::string a_piece(Piece piece);   ///< "a red duck", or "nothing"
std::string leg_of(Kind kind);      ///< Chinese has a word for each kind's.

std::string_view name_of(Symptom symptom);       ///< "wrong answer"
std::string_view name_of(Field field);           ///< "check"
std::string name_of(Rule rule);                  ///< "horse's legs"
std::string title(const Identity& identity);     ///< "wrong answer (check): elephant's blocked check"
std::string subject_of(const Failure& failure);  ///< "a.cpp, built with -O0"
std::string to_string(const Shown& shown);

/// A line for each frame, with '>' before the first in the code under test.
std::string stack_lines(const std::vector<Frame>& stack);

/// One letter for a table of programs by tests, and what the letters mean.
char letter_of(const TestMark& test);
std::string marks_legend();

/// The first eight are in the order of Count.
enum class Noun : std::uint8_t {
  game,
  check,
  command,
  text,
  raw_input,
  surrounding,
  sequence,
  move_list,
  bug,
  result,
  saved_case
};

std::string grouped(std::uint64_t number);            ///< "1,234"
std::string counted(std::uint64_t count, Noun noun);  ///< "1,234 games"

/// Rounded down, so that only everything is "100%".
std::string percent(std::size_t part, std::size_t whole);

/// The words as a POSIX shell would need them typed. Control characters are spelt out.
std::string shell_words(std::span<const std::string> words);

}  // namespace duckchess
