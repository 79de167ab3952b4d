// A small alpha-beta search.
#pragma once

#include "position.hpp"

namespace heron {

struct SearchResult {
  int score = 0;  ///< Of the deepest iteration that finished, for the side to move.
  int nodes = 0;
};

/// Deepens until its nodes are spent. The result depends on the position alone, which is left as it was.
SearchResult search(Position& position);

}  // namespace heron
