#pragma once

#include <optional>
#include <string_view>

#include "compare/failure/failure.hpp"

namespace duckchess {

/// Feeds any bytes to every parser. Each may refuse them with an InputError. What it accepts must survive
/// being written and read again, and the fast command reader must agree with two plain ones.
std::optional<Failure> examine_text(std::string_view bytes);

}  // namespace duckchess
