#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <array>

#include "error_log.hpp"
#include "support/io/descriptor.hpp"

namespace duckchess {

/// A pipe for a standard error.
class ErrorPipe {
 public:
  ErrorPipe() {
    std::tie(out_, in_) = make_pipe();
    fcntl(out_.number(), F_SETFL, O_NONBLOCK);
  }

  int entrance() const { return in_.number(); }
  int outlet() const { return out_.number(); }
  const ErrorLog& log() const { return log_; }

  bool read_some() {
    std::array<char, 1 << 16> buffer;
    const ssize_t got = read(outlet(), buffer.data(), buffer.size());
    if (got <= 0) return false;
    log_.add({buffer.data(), static_cast<std::size_t>(got)});
    return true;
  }

 private:
  Descriptor out_;
  Descriptor in_;
  ErrorLog log_;
};

}  // namespace duckchess
