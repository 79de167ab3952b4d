// The libFuzzer targets, as programs to run.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "failure/failure.hpp"
#include "os/installation.hpp"
#include "os/supervisor.hpp"

namespace duckchess {

enum class FuzzTarget : std::uint8_t { game, position, text };
inline constexpr std::array all_fuzz_targets{FuzzTarget::game, FuzzTarget::position, FuzzTarget::text};

/// The game targets are built twice: under the sanitizers, and without them for several times the speed.
enum class Flavour : std::uint8_t { sanitized, fast };

/// Also the name of its folder in a corpus.
std::string name_of(FuzzTarget target);

bool has_fuzzers(const Installation& installation);

/// Runs the target with the flags that every use needs. Throws std::runtime_error, saying what is missing, if
/// the targets were not built.
Launch target_launch(const Installation& installation, FuzzTarget target, Flavour flavour);

/// How a run of a target ended, if not well. Throws std::runtime_error if it was the machine that ended it.
std::optional<Failure> target_failure(const Launch& launch, const Exit& exit);

/// Runs one game, or one text, through a sanitized target.
std::optional<Failure> run_sanitized(const Installation& installation, const Game& game,
                                     Supervisor& supervisor);
std::optional<Failure> run_sanitized(const Installation& installation, std::string_view text,
                                     Supervisor& supervisor);

}  // namespace duckchess
