#pragma once

#include "compare/failure/case.hpp"

namespace duckchess {

/// What is unusual about the wrong reply: which kinds of piece take part, and where. They are the same in a
/// mirror, and with the sides swapped. Saved scripts name them, so the words must not change. A failure that
/// is about no move, square or piece has none.
Traits traits_of(const Case& failing);

/// Whether one reply has a move too many and the other lacks one, and no kind of piece has a part in both.
bool are_opposite(const Case& a, const Case& b);

/// Among the telling traits, it stands for being opposite.
inline constexpr const char* opposite_way = "the opposite way";

/// Whether they fail in the same request, and differ in one of these traits.
bool are_told_apart(const Traits& telling, const Case& a, const Case& b);

}  // namespace duckchess
