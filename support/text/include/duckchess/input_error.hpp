#pragma once

#include <stdexcept>

namespace duckchess {

/// Input that cannot be used. The message names the cause, and the file and line where there are any.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace duckchess
