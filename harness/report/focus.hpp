// What every form of report says about a bug's game: which command or position matters, and why.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "explanation.hpp"
#include "report.hpp"

namespace duckchess {

struct Focus {
  Game game;
  std::vector<Answer> answers;  ///< The reference's.
  std::size_t played = 0;       ///< How many commands lead to the board that is shown.
  bool is_on_a_command =
      false;  ///< Whether the next is the one that fails. Or else a question about that board is.
  std::optional<Command>
      move{};  ///< The one that such a question is wrong about, or that was just taken back.
  Explanation explanation{};

  /// Of the command that fails, counting from 0.
  std::optional<std::size_t> index() const { return is_on_a_command ? std::optional(played) : std::nullopt; }
};

/// Focuses on what the failing request asked about, or on the last position if the failure does not say.
Focus focus_of(const Bug& bug);

/// "7 commands, shrunk from 1,000"
std::string length_of(const Bug& bug);

}  // namespace duckchess
