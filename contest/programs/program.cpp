#include "program.hpp"

#include "support/system/machine_limits.hpp"

namespace duckchess {

void set_limits(Invocation& invocation, const Program& program, Variant variant,
                std::size_t reserved_megabytes) {
  constexpr double judges_seconds = 1;
  // Unoptimised and sanitized, a right program must still never come near its limits.
  constexpr double sanitized_slowness = 30;
  constexpr std::size_t sanitized_growth = 4;
  const ProgramOptions& options = program.options;
  const bool sanitized = variant == Variant::sanitized;
  const double seconds = options.cpu_seconds.value_or(judges_seconds);
  Limits& limits = invocation.limits;
  limits = {.cpu_seconds = seconds * (sanitized ? sanitized_slowness : 1),
            .waiting_seconds = 2 * seconds,
            .memory_bytes = options.memory_megabytes << 20};
  if (sanitized)
    limits.memory_bytes = sanitized_growth * std::max(limits.memory_bytes, Limits{}.memory_bytes);
  limits.stack_bytes = limits.memory_bytes;
  invocation.input_file = options.input_file;
  invocation.output_file = options.output_file;
  invocation.needs_private_folder = program.kind != Program::Kind::command || options.names_files();
  invocation.environment.emplace_back("ONLINE_JUDGE=luogu");
  require_resources(program.name, {sanitized ? SIZE_MAX : limits.memory_bytes + (reserved_megabytes << 20),
                                   limits.output_bytes, static_cast<std::size_t>(limits.cpu_seconds) + 1});
}

}  // namespace duckchess
