// Turns a failing game into the shortest one that it can find which fails in the same way.
#pragma once

#include <optional>
#include <span>

#include "search.hpp"

namespace duckchess {

/// The first way in which the game fails, if it does.
std::optional<Finding> first_finding(const Game& game, const Oracle& oracle);

/// Returns when no pass helps any more, or with the best so far once the deadline has passed. `known` are
/// short games worth trying. Given time enough, the result depends on the arguments alone.
Finding shrink(Finding finding, const Oracle& oracle, const Deadline& deadline,
               std::span<const Game> known = {});

}  // namespace duckchess
