// The libFuzzer targets, as programs to run.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "failure/failure.hpp"
#include "os/installation.hpp"
#include "os/supervisor.hpp"
#include "rules/material.hpp"

namespace duckchess {

enum class FuzzTarget : std::uint8_t { game, position, text };
inline constexpr std::array all_fuzz_targets{FuzzTarget::game, FuzzTarget::position, FuzzTarget::text};

/// The game targets are built twice: under the sanitizers, and without them for several times the speed.
enum class Flavour : std::uint8_t { sanitized, fast };

/// Also the name of its folder in a corpus.
std::string name_of(FuzzTarget target);

bool has_fuzzers(const Installation& installation);

/// How much of the costly checks a target runs.
enum class Checks : std::uint8_t { sampled, thorough, answers };

struct TargetOptions {
  Checks checks = Checks::sampled;
  Material material = Material::any;
  bool leaks = false;   ///< Whether a sanitized target looks for them.
  bool symbols = true;  ///< Whether a stack has names and lines, which take several times as long as a game.
  fs::path trail{};     ///< The file for its Trail.
  bool whole_stacks = false;  ///< Also of where memory was allocated, which makes every allocation slow.
};

/// Runs the target with the flags that every use needs. Throws std::runtime_error, saying what is missing, if
/// the targets were not built.
Launch target_launch(const Installation& installation, FuzzTarget target, Flavour flavour,
                     const TargetOptions& options);

/// The same launch under Valgrind, which ends it at the first error. Throws std::runtime_error if there is
/// none.
Launch under_valgrind(Launch launch);

/// How a run of a target ended, if not well. Throws std::runtime_error if it was the machine that ended it.
std::optional<Failure> target_failure(const Launch& launch, const Exit& exit);

/// Runs a target on one input. A hang is ended after about `patience` seconds.
std::optional<Failure> run_one_input(Launch launch, std::string_view bytes, double patience,
                                     Supervisor& supervisor);

/// Whether a sanitized target notices a leak that it makes on purpose. LeakSanitizer needs ptrace, which many
/// containers forbid, and ASAN_OPTIONS may switch it off.
bool sees_leaks(const Installation& installation, Supervisor& supervisor);

}  // namespace duckchess
