#pragma once

#include "duckchess/implementation.hpp"
#include "support/io/descriptor.hpp"

namespace duckchess {

/// Speaks the line protocol for a subject, until the input ends. It replies to all that has arrived before it
/// waits.
void serve_lines(const Subject& subject, const Descriptor& input, const Descriptor& output);

}  // namespace duckchess
