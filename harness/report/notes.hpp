#pragma once

#include <string>

#include "lockstep/note.hpp"

namespace duckchess {

std::string to_string(const Note& note);

}  // namespace duckchess
