#pragma once

#include <cstddef>
#include <functional>

#include "deadline.hpp"

namespace duckchess {

/// Hands out 0, 1, 2... below `count` until work(worker, item) returns false. Every item that was handed out
/// is finished, so which items come before a given one does not depend on `jobs`. Returns how many there
/// were. An exception cancels `others`, if that is given. It is dropped if `has_found` is then true, as it
/// may only follow from what was found.
std::size_t share_out(
    std::size_t count, int jobs, const std::function<bool(int worker, std::size_t item)>& work,
    Deadline* others = nullptr, const std::function<bool()>& has_found = [] { return false; });

}  // namespace duckchess
