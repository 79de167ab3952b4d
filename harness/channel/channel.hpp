// How a fuzz target and the command that runs it talk.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>

#include "coverage/features.hpp"
#include "os/files.hpp"

namespace duckchess {

namespace fuzz_variable {
/// The file that holds the SharedCounts.
inline constexpr const char* counts = "DUCKCHESS_FUZZ_COUNTS";
/// Stop this long after the corpus has been loaded.
inline constexpr const char* turn = "DUCKCHESS_FUZZ_TURN";
/// Stop after this long, whatever it is doing.
inline constexpr const char* seconds = "DUCKCHESS_FUZZ_SECONDS";
/// Sample the costly checks as replay does.
inline constexpr const char* thorough = "DUCKCHESS_FUZZ_THOROUGH";
/// The input is a game as to_wire() gives it.
inline constexpr const char* exact = "DUCKCHESS_FUZZ_EXACT";
/// Leave shrinking and saving to the caller.
inline constexpr const char* driven = "DUCKCHESS_FUZZ_DRIVEN";
}  // namespace fuzz_variable

/// A target that stops itself writes this, and how many inputs of its own making it has run.
inline constexpr std::string_view sign_off = "duckchess: new inputs in this turn: ";

/// What all the targets of one run have done so far.
struct SharedCounts {
  std::atomic<std::uint64_t> games;
  std::atomic<std::uint64_t> commands;
  std::atomic<std::uint64_t> texts;
  std::array<std::atomic<bool>, feature_id_limit> features;

  std::size_t features_covered() const;
};

/// Maps the counts in this file, which is made if need be.
std::shared_ptr<SharedCounts> open_shared_counts(const fs::path& path);

}  // namespace duckchess
