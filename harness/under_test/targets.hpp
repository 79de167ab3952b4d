// An embedded engine's executable, its copies and its libFuzzer targets, as programs to run.
#pragma once

#include "copies/installation.hpp"
#include "fuzzer_link/channel.hpp"
#include "run_settings.hpp"
#include "saved_cases/fuzz_corpus.hpp"
#include "support/system/launch.hpp"

namespace duckchess {

/// The first argument with which the command itself is the reference's engine.
inline constexpr std::string_view as_reference_engine = "--as-reference-engine";

/// A copy that the build has left until it is wanted is made now. Throws InputError, saying why, if it cannot
/// be had.
fs::path engine_path(const Installation& installation, Variant variant);
/// Runs that build on one of the jobs in adapter/server/server.hpp, whose second word names the
/// implementation.
Launch engine_launch(const Installation& installation, const RunSettings& settings,
                     const std::vector<std::string>& job);

/// Whether the sanitized copy notices a leak that it makes on purpose. LeakSanitizer needs ptrace, which many
/// containers forbid, and ASAN_OPTIONS may switch it off.
bool sees_leaks(const Installation& installation);

bool has_fuzz_targets(const Installation& installation);
/// Runs the target under the channel's settings, with the flags that every use needs. Each is
/// built twice: Variant::sanitized, and for several times the speed, Variant::zeroed. Throws InputError if it
/// was not built.
Launch target_launch(const Installation& installation, FuzzTarget target, Variant variant,
                     const Channel& channel);

}  // namespace duckchess
