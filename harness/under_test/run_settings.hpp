#pragma once

#include "compare/failure/failure.hpp"

namespace duckchess {

/// Why a process is started.
struct RunSettings {
  enum class Purpose : std::uint8_t {
    verdict,   ///< To find out whether it is right.
    evidence,  ///< To learn more about a failure.
    chase,     ///< To see `chased` again, in one of many runs. It gives up on a hang early.
    stack,     ///< The same, but once, and with names in its stack.
    count,     ///< To hear its replies, which are not judged.
  };

  Purpose purpose = Purpose::verdict;
  Variant variant = Variant::usual;
  Symptom chased = Symptom::none;
  /// What a contest program is held to in place of the reference's answers, such as a saved game's own, as on
  /// a judge.
  const Transcript* right_answers = nullptr;

  bool chases(Symptom symptom) const {
    return (purpose == Purpose::chase || purpose == Purpose::stack) && chased == symptom;
  }
};

}  // namespace duckchess
