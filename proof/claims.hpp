// What a lemma can say. The prover executes these functions itself, so they have no bodies.
//
// The whole claim as one question gets no answer, so a lemma gives help. SplitOn, require_equal() and
// compare_branches() cannot make a false claim pass. known_to_be_safe() could, and must be earned.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

extern "C" {
std::uint8_t prover_any_byte();
std::uint8_t prover_any_below(std::size_t limit);
bool prover_can_hold(bool condition);
void prover_assume(bool condition);
void prover_require(const char* claim, bool condition, int key);
void prover_require_equal(const char* claim, const void* a, const void* b, std::size_t size);
void prover_require_alike_rounds(const void* function, const std::uint8_t* element_sizes, std::size_t spans);
void prover_settle();
void prover_forgive();
void prover_compare_branches();
void prover_show(const void* bytes, std::size_t size, bool preferred);
/// For tests: see Code::execute().
void prover_give_back(const void* bytes, std::size_t size);
}

namespace duckchess::proof {

/// The lemma must hold for every value of it.
inline std::uint8_t any_byte() { return prover_any_byte(); }

/// The same for a number below a limit of at most 256.
inline std::uint8_t any_below(std::size_t limit) { return prover_any_below(limit); }

/// Whether it holds for any of the inputs that have been assumed so far.
inline bool can_hold(bool condition) { return prover_can_hold(condition); }

/// The rest of the lemma is only about inputs for which it holds. The prover shows that there are some.
inline void assume(bool condition) { prover_assume(condition); }

/// Makes a claim easier, and changes nothing else: it is proved for each value of the key in turn.
struct SplitOn {
  int key = 0;
};

inline void require(const char* claim, bool condition, SplitOn split = {}) {
  prover_require(claim, condition, split.key);
}

/// Later claims then have the terms of `b` in place of those of `a`, which makes them easier.
template <class T>
void require_equal(const char* claim, const T& a, const T& b) {
  static_assert(std::has_unique_object_representations_v<T>);
  prover_require_equal(claim, &a, &b, sizeof a);
}

/// The function takes an object and spans of any length, and does with each element of theirs in turn what it
/// does with spans of one element: see prover/alike_rounds.hpp.
template <class Object, class... Elements>
void require_alike_rounds(void (*function)(Object&, std::span<Elements>...)) {
  const std::array<std::uint8_t, sizeof...(Elements)> sizes{sizeof(Elements)...};
  prover_require_alike_rounds(reinterpret_cast<const void*>(function), sizes.data(), sizes.size());
}

/// Gives what the code returns, without proving again that it does nothing undefined. Another lemma must
/// have.
auto known_to_be_safe(auto code) {
  prover_settle();
  const auto result = code();
  prover_forgive();
  return result;
}

/// Claims nothing. Where two calls of a function can be proved to branch alike, later claims make use of
/// that.
inline void compare_branches() { prover_compare_branches(); }

/// Says what a counterexample is, and which are of most use.
template <class T>
void show(const T& example, bool preferred = true) {
  prover_show(&example, sizeof example, preferred);
}

}  // namespace duckchess::proof
