// Finds out which paths this CPU can run.
#include "paths.hpp"

#include <algorithm>

#include "counting.hpp"

namespace duckchess {

std::span<const Engine::Path> Engine::paths() {
  static constexpr engine::Kernels portable{engine::answer_all, engine::count_two_plies};
#ifdef __x86_64__
  static constexpr std::array<Path, 2> all{{{"portable", &portable}, {"avx2", &engine::avx2_kernels}}};
  __builtin_cpu_init();
  const std::size_t has_avx2 = std::min({static_cast<bool>(__builtin_cpu_supports("avx2")),
                                         static_cast<bool>(__builtin_cpu_supports("bmi")),
                                         static_cast<bool>(__builtin_cpu_supports("bmi2")),
                                         static_cast<bool>(__builtin_cpu_supports("popcnt"))});
  return std::span(all).first(1 + has_avx2);
#else
  static constexpr std::array<Path, 1> all{{{"portable", &portable}}};
  return all;
#endif
}

}  // namespace duckchess
