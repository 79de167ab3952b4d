// A property that only this engine has.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <duckchess/generators.hpp>

#include "adapter.hpp"

RC_GTEST_PROP(Search, OnePlyIsAtLeastAsGoodAsAnyMove, ()) {
  const duckchess::Position position = *duckchess::gen::positions();
  const duckchess::Command move = *duckchess::gen::valid_moves(position);
  Adapter engine(position);
  const int best = engine.board.search(1);
  engine.play(move);
  RC_ASSERT(best >= -engine.board.search(0));
}
