#pragma once

#include "duckchess/engine.hpp"

namespace duckchess::engine {

struct Kernels {
  void (*answer_all)(State&, std::span<const Command>, std::span<Answer>);
  std::uint64_t (*count_two_plies)(const State&);
};

/// On x86-64 only.
extern const Kernels avx2_kernels;

}  // namespace duckchess::engine
