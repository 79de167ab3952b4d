// The names of things, as reports give them.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "report.hpp"

namespace duckchess {

std::string_view name_of(Symptom symptom);       ///< "wrong answer"
std::string_view name_of(Field field);           ///< "check"
std::string name_of(Rule rule);                  ///< "horse's legs"
std::string title(const Identity& identity);     ///< "wrong answer (check): elephant's blocked check"
std::string subject_of(const Failure& failure);  ///< "a.cpp, built with -O0"
std::string to_string(const Shown& shown);

/// One letter for a table of programs by tests, and what the letters mean.
char letter_of(const TestMark& test);
std::string marks_legend();

std::string grouped(std::uint64_t number);                        ///< "1,234"
std::string counted(std::uint64_t count, std::string_view noun);  ///< "1,234 games"

/// Rounded down, so that only everything is "100%".
std::string percent(std::size_t part, std::size_t whole);

/// The words as a POSIX shell would need them typed. Control characters are spelt out.
std::string shell_words(std::span<const std::string> words);

}  // namespace duckchess
