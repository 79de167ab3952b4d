// Whether two failures come from one bug, as far as that can be told with no run. Identity says when they
// look alike, and this adds what a diagnosis or a shrunk case has shown.
#pragma once

#include "report/bug.hpp"

namespace duckchess {

/// Whether the bug's mistake in the rules gives this very failure, or gets its move wrong.
bool is_predicted_by(const Bug& bug, const Case& failing);

/// Whether a failure, which need not have been shrunk, is predicted by the bug or else looks like it.
bool looks_like(const Bug& bug, const Case& failing);

/// Neither need have been shrunk.
bool is_the_same_crash(const Failure& a, const Failure& b);

/// For two that have been triaged.
bool is_the_same_bug(const Bug& earlier, const Bug& later);

/// For two that are the same bug by that test. Most faults of a table give nothing but a wrong count, and
/// differ only in what must come before it: nothing, another count, or another game. One fault may show in
/// each way.
bool may_be_two_miscounts(const Bug& a, const Bug& b);

/// Whether its reply stands for many moves that the engine makes by itself, or it needs such a request before
/// its own.
bool is_compound(const Bug& bug);

/// Whether it is a count that is wrong within two plies of a position that has just been set up.
bool is_a_shallow_miscount(const Bug& bug);

Asks requests_in(const Script& script);
/// What it takes beside moves: a hash that `null` spoils is not one that a capture spoils.
Asks past_of(const Bug& bug);

/// In how many ways the bug's mistake differs from the rules. The same in another direction counts once.
std::size_t kinds_of_difference(const Bug& bug);
/// The bug with only the kinds that its own case shows.
Bug narrowed_to_its_case(Bug bug);

}  // namespace duckchess
