#pragma once

#include "duckchess/implementation.hpp"
#include "support/io/descriptor.hpp"

namespace duckchess {

/// The contest program. It answers whatever has arrived before it waits for more, in constant memory.
/// A person at a terminal need not end the input once the declared commands have come.
void judge_stream(Player& player, const Descriptor& input, const std::string& source,
                  const Descriptor& output);

}  // namespace duckchess
