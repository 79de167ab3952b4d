#pragma once

#include "diagnoser.hpp"

namespace duckchess {

/// With all that experiments can show about the case. What there is no time to try is left unsaid.
Bug explain(Bug bug, const Oracle& oracle, Diagnoser& diagnoser);

}  // namespace duckchess
