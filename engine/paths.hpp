#pragma once

#include "duckchess/engine.hpp"

namespace duckchess::engine {

struct Kernels {
  void (*answer_all)(State&, std::span<const Command>, std::span<Answer>);
  std::uint64_t (*count_two_plies)(const State&);
};

/// Every path that is compiled, whether or not this CPU can run it. Engine::paths() gives the first few.
std::span<const Engine::Path> all_paths();

}  // namespace duckchess::engine
