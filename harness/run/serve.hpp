#pragma once

#include "duckchess/implementation.hpp"
#include "run/os/descriptor.hpp"

namespace duckchess {

/// Speaks the protocol for a subject, until the input ends. It replies to all that has arrived before it
/// waits.
void serve(const Subject& subject, const Descriptor& input, const Descriptor& output);

}  // namespace duckchess
