// A piped engine for `perft` and `verify`.
#pragma once

#include "compare/verify.hpp"
#include "tested/piped_engine.hpp"

namespace duckchess {

/// Asks the engine for its move lists and counts, one request at a time and from one thread. Its optional
/// members are the requests that it knows. Its players throw std::runtime_error if they get no usable reply.
Subject piped_subject(const EngineProgram& program);

/// The last stage is left out if the engine does not know `perft`.
Verification verify_piped(const EngineProgram& program, int perft_depth, int jobs, Material material);

}  // namespace duckchess
