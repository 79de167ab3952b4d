// A search meets one bug hundreds of times, and shrinking is dear. So most failures are known by their look.
#pragma once

#include "compare/omissions.hpp"
#include "report/bug.hpp"

namespace duckchess {

/// How some failures of one bug look before they are shrunk.
struct Look {
  Identity identity;
  Request request;
  bool is_predicted = false;  ///< If so, it stands only for failures that the bug's mistake predicts.

  bool covers(const Look& other) const;
  bool operator==(const Look&) const = default;
};

Look look_of(const Case& failing);
/// Less what says nothing about that bug.
Look look_of(const Case& failing, const Bug& its_bug);

/// What a search might leave out so as not to meet the bug, the likeliest first. These are guesses, and one
/// should be dropped once the bug has been seen without it.
std::vector<Omissions> likely_needs_of(const Failure& first_seen, const Bug& shrunk,
                                       const Abilities& abilities);

}  // namespace duckchess
