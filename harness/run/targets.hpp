// The libFuzzer targets, as programs to run.
#pragma once

#include "run/channel/channel.hpp"
#include "run/os/installation.hpp"
#include "run/os/launch.hpp"

namespace duckchess {

enum class FuzzTarget : std::uint8_t { game, position, text };
inline constexpr std::array all_fuzz_targets{FuzzTarget::game, FuzzTarget::position, FuzzTarget::text};

/// The game targets are built twice: under the sanitizers, and without them for several times the speed.
enum class Flavour : std::uint8_t { sanitized, fast };

/// Also the name of its folder in a corpus.
std::string name_of(FuzzTarget target);
inline Opening opening_of(FuzzTarget target) {
  return target == FuzzTarget::position ? Opening::any : Opening::usual;
}

bool has_fuzzers(const Installation& installation);
/// Throws InputError, saying what is missing, if it was not built.
fs::path target_path(const Installation& installation, FuzzTarget target, Flavour flavour);

struct StackOptions {
  bool symbols = true;  ///< Whether a stack has names and lines, which take several times as long as a game.
  bool whole_stacks = false;  ///< Also of where memory was allocated, which makes every allocation slow.
};

/// Runs the target under the channel's settings, with the flags that every use needs.
Launch target_launch(const Installation& installation, FuzzTarget target, Flavour flavour,
                     const Channel& channel, StackOptions options = {});

/// The same launch under Valgrind, which ends it at the first error. Throws InputError if there is none.
Launch under_valgrind(Launch launch);

/// Whether a sanitized target notices a leak that it makes on purpose. LeakSanitizer needs ptrace, which many
/// containers forbid, and ASAN_OPTIONS may switch it off.
bool sees_leaks(const Installation& installation);

}  // namespace duckchess
