#pragma once

namespace duckchess {

/// From now on, a fatal signal first writes the stack to standard error, as a sanitizer writes addresses. So
/// one crash of the engine as it is shipped can be told from another. A signal that has a handler already,
/// such as a sanitizer's, is left to it.
void log_stack_on_crash();

}  // namespace duckchess
