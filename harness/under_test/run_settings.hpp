#pragma once

#include "compare/failure/failure.hpp"

namespace duckchess {

/// Why a process is started.
struct RunSettings {
  enum class Purpose : std::uint8_t {
    verdict,   ///< To find out whether it is right.
    evidence,  ///< To learn more about a failure, within the usual limits.
    chase,     ///< To see `chased` again, in one of many runs. It gives up on a hang early.
    stack,     ///< The same, but once, and with a whole stack even for a hang or a leak.
    count,     ///< To hear its replies, which are not judged.
  };

  Purpose purpose = Purpose::verdict;
  Variant variant = Variant::usual;
  Symptom chased = Symptom::none;
  /// What a contest program is held to in place of the reference's answers, such as a saved game's own, as on
  /// a judge.
  const Transcript* right_answers = nullptr;
  /// From there on, each reply is awaited before the next request is sent.
  std::optional<Place> one_at_a_time_from{};
  std::optional<Ask> passes_over{};  ///< A question whose wrong replies do not end the run.

  bool chases(Symptom symptom) const {
    return (purpose == Purpose::chase || purpose == Purpose::stack) && chased == symptom;
  }
};

}  // namespace duckchess
