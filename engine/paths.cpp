// The hot loops, compiled from one source for each instruction set. One is chosen at run time. Every path
// that the CPU can run is tested as an implementation of its own, and the proof covers them all.
#include "paths.hpp"

#include <algorithm>

#include "counting.hpp"

namespace duckchess {
namespace engine {
namespace {

constexpr Kernels portable{answer_all, count_two_plies};

#ifdef __x86_64__
// For processors since 2013.
#define DUCKCHESS_AVX2 [[gnu::target("avx2,bmi,bmi2,popcnt")]]

DUCKCHESS_AVX2 void answer_all_with_avx2(State& state, std::span<const Command> commands,
                                         std::span<Answer> answers) {
  answer_all(state, commands, answers);
}

DUCKCHESS_AVX2 std::uint64_t count_two_plies_with_avx2(const State& state) { return count_two_plies(state); }

constexpr Kernels avx2{answer_all_with_avx2, count_two_plies_with_avx2};
constexpr std::array<Engine::Path, 2> paths{{{"portable", &portable}, {"avx2", &avx2}}};

std::size_t count_usable_paths() {
  __builtin_cpu_init();
  const std::size_t has_avx2 = std::min({static_cast<bool>(__builtin_cpu_supports("avx2")),
                                         static_cast<bool>(__builtin_cpu_supports("bmi")),
                                         static_cast<bool>(__builtin_cpu_supports("bmi2")),
                                         static_cast<bool>(__builtin_cpu_supports("popcnt"))});
  return 1 + has_avx2;
}
#else
constexpr std::array<Engine::Path, 1> paths{{{"portable", &portable}}};

std::size_t count_usable_paths() { return 1; }
#endif

}  // namespace

std::span<const Engine::Path> all_paths() { return paths; }

}  // namespace engine

std::span<const Engine::Path> Engine::paths() {
  return engine::all_paths().first(engine::count_usable_paths());
}

}  // namespace duckchess
