#include "child_process.hpp"

#include <sys/resource.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>

#include "confinement.hpp"
#include "holdings.hpp"
#include "support/system/child.hpp"
#include "support/system/machine_limits.hpp"

namespace duckchess {
namespace {

void raise_stack_limit(std::size_t bytes) {
  // Each thread reserves a stack of this size, and a limit on address space must leave room for several.
  constexpr std::size_t threads = 16;
  rlimit stack{};
  getrlimit(RLIMIT_STACK, &stack);
  stack.rlim_cur = std::max(
      stack.rlim_cur, std::min<rlim_t>({bytes, machine_limits().address_space / threads, stack.rlim_max}));
  setrlimit(RLIMIT_STACK, &stack);
}

Launch launch_of(const Invocation& invocation) {
  Launch launch{.arguments = invocation.arguments,
                .environment = invocation.environment,
                .inherits_environment = !invocation.confinement,
                .folder = invocation.folder};
  Words& variables = launch.environment;
  if (!invocation.folder.empty())
    variables.insert(variables.end(), {"TMPDIR=" + invocation.folder, "PWD=" + invocation.folder});
  if (invocation.confinement) variables.push_back("HOME=" + invocation.folder);
  return launch;
}

std::size_t output_size(const Invocation& invocation, const Streams& streams) {
  struct stat named{};
  if (!invocation.output_file.empty())
    lstat((fs::path(invocation.folder) / invocation.output_file).c_str(), &named);
  return std::max(streams.output.size(), static_cast<std::size_t>(named.st_size));
}

std::optional<Ending> limit_broken(const Invocation& invocation, const Streams& streams, const Child& child) {
  const Limits& limits = invocation.limits;
  const Used& used = child.used();
  const Usage& held = child.latest();
  if (output_size(invocation, streams) > limits.output_bytes) return Ending::output_limit;
  if (held.threads > limits.threads) return Ending::process_limit;
  if (used.memory_bytes > limits.memory_bytes || hold_more_memory_than(limits.memory_bytes, held))
    return Ending::memory_limit;
  const std::array own{streams.input.number(), streams.output.number()};
  if (!invocation.folder.empty() && hold_too_many_files(limits, invocation.folder, held.processes, own))
    return Ending::disk_limit;
  if (used.cpu_seconds > limits.cpu_seconds) return Ending::cpu_limit;
  if (used.waiting_seconds > limits.waiting_seconds) return Ending::waiting_limit;
  return std::nullopt;
}

Exit run_to_its_end(const Invocation& invocation, const Streams& streams, const Descriptor& cancel) {
  static Confiner confiner;  // Like the filter that it loads, it lasts as long as this process.
  if (invocation.confinement) confiner.prepare(invocation);
  const auto prepare = [&] {
    raise_stack_limit(invocation.limits.stack_bytes);
    return !invocation.confinement || confiner.confine_this_process();
  };
  Child child(launch_of(invocation), {streams.input.number(), streams.output.number(), prepare, true});
  for (;;) {
    std::array<pollfd, 2> events{{{cancel.number(), POLLIN, 0}, {-1, 0, 0}}};
    const bool is_measured = child.wait(events);
    if (is_measured || child.has_ended()) {
      if (const std::optional<Ending> limit = limit_broken(invocation, streams, child))
        return child.stop(*limit);
    }
    if (child.has_ended()) return child.stop(Ending::exited);
    if (events[0].revents != 0) return child.stop(Ending::cancelled);
  }
}

}  // namespace

Exit run_child(const Invocation& invocation, const Streams& streams, const Descriptor& cancel) {
  try {
    return run_to_its_end(invocation, streams, cancel);
  } catch (const std::exception& error) {
    return {.ending = Ending::not_started, .why_not_started = note_of(error)};
  }
}

}  // namespace duckchess
