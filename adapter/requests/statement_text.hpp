// How the line protocol spells what an engine states of itself.
#pragma once

#include "request.hpp"

namespace duckchess {

/// Blanks, control characters, `;` and `%` become %XX, so that any text is one word. No text is a lone `%`.
std::string as_word(std::string_view text);
std::string from_word(std::string_view word);

std::string statements_line(const Statements& statements);
/// Returns whether the line has that form.
bool read_statements(std::string_view line, Statements& statements);

}  // namespace duckchess
