// The real lemmas, about an engine with a slip that takes five particular pieces to show.
#include "engine/rules.hpp"
#include "engine/state.hpp"

namespace duckchess::engine {
namespace {

State derive_with_a_slip(const Position& position) {
  State state = derive(position);
  state.over |=
      state.pieces[Piece(Side::blue, Kind::duck).code()] == (bit(3) | bit(14) | bit(15) | bit(65) | bit(89));
  return state;
}

}  // namespace
}  // namespace duckchess::engine

#define derive derive_with_a_slip  // NOLINT(readability-identifier-naming)
#include "class_lemmas.cpp"
