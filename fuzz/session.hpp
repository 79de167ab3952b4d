// What the targets share: how they count, when they stop, and what they do with a failure.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "generate/encoding.hpp"

namespace duckchess::fuzz {

inline std::string_view as_text(const std::uint8_t* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

/// Plays the game in lockstep, and shows its rule features to libFuzzer. Aborts on a failure.
void test_game(std::string_view bytes, Opening opening);

/// Aborts on a failure.
void test_text(std::string_view bytes);

/// A libFuzzer custom mutator that knows the rules.
std::size_t mutate_game(std::uint8_t* data, std::size_t size, std::size_t most, unsigned seed,
                        Opening opening);

std::size_t mutate_text(std::uint8_t* data, std::size_t size, std::size_t most);

}  // namespace duckchess::fuzz
