#pragma once

#include <string>

#include "failure/note.hpp"

namespace duckchess {

std::string to_string(const Note& note);

}  // namespace duckchess
