#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace duckchess {

/// Throws std::system_error for the current errno.
[[noreturn]] void throw_errno(const std::string& what);

/// Owns a file descriptor. Operations throw std::system_error.
class Descriptor {
 public:
  Descriptor() = default;
  /// Takes the result of a call such as open(), and throws if that failed. `name` is for messages.
  Descriptor(int number, std::string name);
  /// A regular file that lives in memory and has no path.
  static Descriptor in_memory();

  Descriptor(Descriptor&& other) noexcept
      : number_(std::exchange(other.number_, -1)), name_(std::move(other.name_)) {}
  Descriptor& operator=(Descriptor&& other) noexcept;
  ~Descriptor();

  int number() const { return number_; }
  std::size_t size() const;
  void write(std::string_view bytes) const;
  /// Waits for some bytes. Returns 0 at the end.
  std::size_t read_some(char* buffer, std::size_t most) const;
  /// Part of a regular file, whatever its current offset.
  std::string read_at(std::size_t offset, std::size_t most) const;

 private:
  int number_ = -1;
  std::string name_;
};

/// Fills any of descriptors 0 to 2 that came closed with one that fails in the same way, so that no file
/// opened later can be taken for it.
void reserve_standard_descriptors();

}  // namespace duckchess
