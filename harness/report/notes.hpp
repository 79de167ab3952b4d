#pragma once

#include <string>

#include "failure/note.hpp"

namespace duckchess {

std::string to_string(const Note& note);

/// A line for each.
std::string to_string(const std::vector<Note>& notes);

}  // namespace duckchess
