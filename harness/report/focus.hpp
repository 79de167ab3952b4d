// What every form of report says about a game: which command matters, and why.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "explanation.hpp"
#include "report.hpp"

namespace duckchess {

struct Focus {
  std::vector<Answer> answers;       ///< The reference's.
  std::optional<std::size_t> index;  ///< The index of the command that matters, if one does.
  Explanation explanation;           ///< Of that command. Or else the position that matters, and its move.
};

/// Focuses on the failing command or position, or on the last one if the failure does not say.
Focus focus_of(const Bug& bug);

/// "shrunk from 1,000 commands to 7", or "7 commands".
std::string length_of(const Bug& bug);

}  // namespace duckchess
