#pragma once

#include <span>
#include <string>
#include <string_view>

#include "duckchess/vocabulary.hpp"

namespace duckchess {

/// Writes the contest's output by copying finished lines into a buffer that it reuses.
class AnswerWriter {
 public:
  /// The text lasts until the next call.
  std::string_view write(std::span<const Answer> answers);

 private:
  std::string buffer_;
};

}  // namespace duckchess
