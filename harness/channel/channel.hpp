// How a fuzz target and the command that runs it talk.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "compare/whereabouts.hpp"
#include "coverage/features.hpp"
#include "rules/material.hpp"

namespace duckchess {

namespace fuzz_variable {
/// The file that holds the SharedCounts.
inline constexpr const char* counts = "DUCKCHESS_FUZZ_COUNTS";
/// The file that holds the Trail.
inline constexpr const char* trail = "DUCKCHESS_FUZZ_TRAIL";
/// Skip what is left of the corpus after this long.
inline constexpr const char* load = "DUCKCHESS_FUZZ_LOAD";
/// Stop this long after the corpus has been loaded.
inline constexpr const char* turn = "DUCKCHESS_FUZZ_TURN";
/// Stop after this long, whatever it is doing.
inline constexpr const char* seconds = "DUCKCHESS_FUZZ_SECONDS";
/// Take an input for a hang after this much CPU time.
inline constexpr const char* hang = "DUCKCHESS_FUZZ_HANG";
/// "thorough" to sample the costly checks as replay does, or "answers" for none of them.
inline constexpr const char* checks = "DUCKCHESS_FUZZ_CHECKS";
/// Make long histories, as long as -max_len allows, beginning with the one of this number.
inline constexpr const char* histories = "DUCKCHESS_FUZZ_HISTORIES";
/// Show rule features to libFuzzer, as if they were code coverage.
inline constexpr const char* features = "DUCKCHESS_FUZZ_FEATURES";
/// The input is a game as to_wire() gives it.
inline constexpr const char* exact = "DUCKCHESS_FUZZ_EXACT";
/// Leave shrinking and saving to the caller.
inline constexpr const char* driven = "DUCKCHESS_FUZZ_DRIVEN";
/// Only leak some memory, to find out whether that is noticed.
inline constexpr const char* leak = "DUCKCHESS_FUZZ_LEAK";
}  // namespace fuzz_variable

/// Set to "contest", it does for a target or the properties what --material does for the command.
inline constexpr const char* material_variable = "DUCKCHESS_MATERIAL";
/// Throws InputError if it has another value than "contest" or "any".
Material material_from_environment();

/// What one run of a target has done.
struct TurnCounts {
  std::uint64_t replayed = 0;  ///< Inputs of the corpus.
  std::uint64_t skipped = 0;   ///< Those that there was no time for.
  std::uint64_t new_inputs = 0;
  std::uint64_t commands = 0;
  std::uint64_t new_ms = 0;  ///< The time spent on new inputs.
};

/// A target that stops itself writes this, and then its TurnCounts in order.
inline constexpr std::string_view sign_off = "duckchess: this turn is done: ";

/// What a target writes before it gives up on an input.
inline constexpr std::string_view hang_notice = "duckchess: this input hangs\n";

/// What all the targets of one run have done so far.
struct SharedCounts {
  std::atomic<std::uint64_t> games;
  std::atomic<std::uint64_t> commands;
  std::atomic<std::uint64_t> texts;
  std::atomic<std::uint64_t> features_covered;
  std::array<std::atomic<bool>, feature_id_limit> features;
};

/// What a target leaves behind however it dies. An engine that writes out of bounds may crash an input or two
/// later, and may take libFuzzer's own handler with it.
class Trail {
 public:
  Whereabouts whereabouts;

  void clear();
  void remember(std::string_view input);
  /// Up to `most` inputs, the latest first.
  std::vector<std::string> latest(std::size_t most) const;

 private:
  std::size_t used_;
  std::array<char, std::size_t{512} << 10> bytes_;  // Each input, and then its size.
};

}  // namespace duckchess
