#pragma once

#include "compare/failure/failure.hpp"

namespace duckchess {

/// A value as one printable line, cut around the part that matters.
struct MarkedText {
  std::string before;
  std::string marked;
  std::string after;

  std::string whole() const { return before + marked + after; }
};

struct MarkedValues {
  MarkedText expected;
  MarkedText actual;
};

/// In an answer it marks the field that is wrong. In any other value it marks from the first word that
/// differs to the last, where a row of a FEN is a word.
MarkedValues marked_values(const Failure& failure);

}  // namespace duckchess
