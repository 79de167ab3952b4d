// Compiles the hot loops once for each instruction set, and finds out which of them this CPU runs.
#include "paths.hpp"

#include <algorithm>

#include "counting.hpp"

namespace duckchess {
namespace engine {
namespace {

constexpr Kernels portable{answer_all, count_two_plies};

#ifdef __x86_64__
// PEXT is left alone: it is microcoded, and many times slower, on AMD processors before Zen 3.
#define DUCKCHESS_AVX2 [[gnu::target("avx2,bmi,bmi2,popcnt")]]

DUCKCHESS_AVX2 void answer_all_avx2(State& state, std::span<const Command> commands,
                                    std::span<Answer> answers) {
  answer_all(state, commands, answers);
}

DUCKCHESS_AVX2 std::uint64_t count_two_plies_avx2(const State& state) { return count_two_plies(state); }

constexpr Kernels avx2{answer_all_avx2, count_two_plies_avx2};
#endif

}  // namespace
}  // namespace engine

std::span<const Engine::Path> Engine::paths() {
#ifdef __x86_64__
  static constexpr std::array<Path, 2> all{{{"portable", &engine::portable}, {"avx2", &engine::avx2}}};
  __builtin_cpu_init();
  const std::size_t has_avx2 = std::min({static_cast<bool>(__builtin_cpu_supports("avx2")),
                                         static_cast<bool>(__builtin_cpu_supports("bmi")),
                                         static_cast<bool>(__builtin_cpu_supports("bmi2")),
                                         static_cast<bool>(__builtin_cpu_supports("popcnt"))});
  return std::span(all).first(1 + has_avx2);
#else
  static constexpr std::array<Path, 1> all{{{"portable", &engine::portable}}};
  return all;
#endif
}

}  // namespace duckchess
