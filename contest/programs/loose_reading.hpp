// Reads answers that are not in the contest's format, so that a mistake in the format hides none in the
// rules.
#pragma once

#include <string_view>

#include "compare/failure/failure.hpp"

namespace duckchess {

/// Every answer in the text, in any letter case, and whatever stands between them or between their words.
Transcript read_loosely(std::string_view text);

/// The answer with the line's own last two words, if those are yes or no.
Answer with_flags_at_end_of(std::string_view line, Answer answer);

/// Shows how the line differs from the text of this answer.
Note stray_text_in(std::string_view line, Answer answer);

}  // namespace duckchess
