#pragma once

#include <string_view>

namespace duckchess {

/// Feeds any bytes to every parser. Each may refuse them with an InputError. What it accepts must survive
/// being written and read again, and the fast command reader must agree with two plain ones. Says what went
/// wrong, or gives an empty text.
std::string_view broken_by_text(std::string_view bytes);

}  // namespace duckchess
