// Reports as plain text. Whatever came from a user or a program is made printable first.
#pragma once

#include <set>
#include <string>

#include "games/coverage/coverage.hpp"
#include "report.hpp"

namespace duckchess {

enum class Colour : std::uint8_t { off, on };

/// The game, the board and the reason for one command's answer, and how it failed unless that is
/// Symptom::none.
std::string bug_text(const Bug& bug, Colour colour);
/// A bug in one line: its mistake, or else its title and any last words.
std::string gist_of(const Bug& bug);

/// The same for one bug in different cases, and not for two that crash in one helper.
std::string key_of(const Bug& bug);

/// A bug whose key is in `told` gets only its gist. The others are added to it.
std::string result_text(const Result& result, Colour colour, std::set<std::string>* told = nullptr);

/// A bug of a search that is still going on.
std::string new_bug_text(const std::string& name, std::size_t number, const Bug& bug, Colour colour);

/// The end of result_text(): the verdict, a line for each bug, and the notes.
std::string verdict_text(const Result& result, Colour colour);

std::string suite_text(std::size_t games, const std::string& place, std::uint64_t commands,
                       const Coverage& coverage);

std::string tested_text(const Tested& tested);

/// What follows the results: what was tested, their totals and, for several programs, a table of programs by
/// bugs.
std::string closing_text(const Report& report, Colour colour);

/// Names up to `most_named` missing features of each family.
std::string coverage_text(const Coverage& coverage, std::size_t most_named);

}  // namespace duckchess
