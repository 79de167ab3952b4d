// What a comparison is asking of which subject. Kept in memory that another process shares, it says where a
// crash or a hang came.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "duckchess/vocabulary.hpp"

namespace duckchess {

struct Whereabouts {
  enum class Asking : std::uint8_t { nothing, answer, move_list, invariant };

  Asking asking = Asking::nothing;
  std::size_t subject = 0;
  std::size_t played = 0;          ///< Commands given to it, including one that it has yet to answer.
  std::size_t invariant = 0;       ///< Its place in invariants().
  std::optional<Command> probe{};  ///< What an invariant has played on a copy.
};

}  // namespace duckchess
