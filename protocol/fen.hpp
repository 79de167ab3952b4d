#pragma once

#include <string_view>

#include "duckchess/game.hpp"

namespace duckchess {

/// parse_fen(), for text that is normalised already. Its errors name no file.
Position read_fen(std::string_view text);

}  // namespace duckchess
