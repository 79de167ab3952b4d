// How a fuzz target and the command that runs it talk.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>

#include "analysis/features.hpp"
#include "system/files.hpp"

namespace duckchess {

namespace fuzz_variable {
inline constexpr const char* tally = "DUCKCHESS_FUZZ_TALLY";      ///< The file that holds a shared Tally.
inline constexpr const char* seconds = "DUCKCHESS_FUZZ_SECONDS";  ///< Exit cleanly after this long.
inline constexpr const char* thorough =
    "DUCKCHESS_FUZZ_THOROUGH";                                  ///< Sample the costly checks as replay does.
inline constexpr const char* driven = "DUCKCHESS_FUZZ_DRIVEN";  ///< Leave shrinking and saving to the caller.
inline constexpr const char* out = "DUCKCHESS_OUT";  ///< Where a target run by hand saves failures.
}  // namespace fuzz_variable

/// What all the targets of one run have done so far.
struct Tally {
  std::atomic<std::uint64_t> games;
  std::atomic<std::uint64_t> commands;
  std::atomic<std::uint64_t> texts;
  std::array<std::atomic<bool>, feature_id_limit> features;

  std::size_t features_covered() const;
};

/// Maps the tally in this file, which is made if need be.
std::shared_ptr<Tally> open_tally(const fs::path& path);

}  // namespace duckchess
