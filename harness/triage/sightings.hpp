// Experiments that look for one bug in or near the case of another. Each gives the case that showed it.
#pragma once

#include "oracle.hpp"

namespace duckchess {

bool is_a_wrong_hash(const Failure& failure);
/// Whether the failure would count as a sighting of the bug.
bool may_be_taken_for(const Bug& bug, const Case& failing);

/// Looks along the host's own moves.
std::optional<Case> sighting_on_the_way(const Bug& bug, const Case& host, const Oracle& oracle);

/// Looks in the position, for either side, and up to so many plies from there.
std::optional<Case> sighting_in(const Position& asked_in, std::size_t plies, const Bug& bug,
                                const Oracle& oracle);

/// Asks the bug's question, about that move, in place of the host's.
std::optional<Case> sighting_in_its_place(const Bug& bug, const Case& host, Command move,
                                          const Oracle& oracle);

}  // namespace duckchess
