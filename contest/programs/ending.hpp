// How a program's run went wrong, other than by what it printed.
#pragma once

#include "program.hpp"

namespace duckchess {

/// Its one detail says which limit it was.
std::optional<Failure> broken_limit(const Limits& limits, const Exit& exit);

/// A sanitizer's finding, a broken limit or a crash, with its source line if the program's standard error
/// gives one.
std::optional<Failure> failure_of_run(const Exit& exit, const Limits& limits, Variant variant);

/// Adds what the sanitized build says of a crash: the line, and the compiler's warnings about it, or all of
/// them if there is no line.
void add_sanitizers_account(Failure& crash, const Exit& sanitized, std::string_view warnings);

}  // namespace duckchess
