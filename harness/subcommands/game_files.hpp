// The commands that turn games into text or files, with no verdict.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "duckchess/implementation.hpp"
#include "games/coverage/coverage.hpp"
#include "games/generate/generator.hpp"
#include "support/system/listing.hpp"
#include "support/text/note.hpp"

namespace duckchess {

/// Writes one generated game as the contest's input, in constant memory unless it is steered.
void write_generated_game(std::uint64_t seed, const GameOptions& options, const Descriptor& output);

/// "uniform", and the name of each event.
std::vector<std::string> shape_names();

/// Writes a game that is nearly all one run of the event with this name, or is uniformly random.
void write_shaped_game(std::uint64_t seed, const std::string& shape, std::size_t commands,
                       const Descriptor& output);

struct Measured {
  Coverage coverage{};
  std::vector<Unreadable> unreadable;
  std::vector<Note> notes{};
};

/// What the saved games or fuzzers' inputs at these paths show. The folder of a fuzzer's input says which
/// target it is for.
Measured coverage_of(std::span<const std::string> paths);

}  // namespace duckchess
