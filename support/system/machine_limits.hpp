// The limits that this process hands down. One that is too tight is refused before a run, so that no failure
// has to be put down to it afterwards.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace duckchess {

/// An amount of each thing that `ulimit` can limit. SIZE_MAX stands for no limit.
struct Resources {
  std::size_t address_space = 0;  ///< In bytes. The sanitizers need it unlimited.
  std::size_t file_bytes = 0;
  std::size_t cpu_seconds = 0;
  std::size_t open_files = 64;
};

/// They are read once.
const Resources& machine_limits();

/// Throws InputError, which names the limit, unless the machine allows all that `name` has a right to.
void require_resources(const std::string& name, const Resources& needed,
                       const Resources& allowed = machine_limits());

}  // namespace duckchess
