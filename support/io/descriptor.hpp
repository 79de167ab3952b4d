#pragma once

#include <cerrno>
#include <cstddef>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "support/text/note.hpp"

namespace duckchess {

/// An engine speaks on these, so its standard output is only a log.
inline constexpr int request_descriptor = 3;
inline constexpr int reply_descriptor = 4;

/// The system's words for an error.
Note note_of(std::error_code code);

/// What could not be done, and the system's reason.
class SystemError : public std::system_error, public Noted {
 public:
  SystemError(std::error_code reason, const Note& failed)
      : std::system_error(reason, failed.english()), Noted{led_by(failed, note_of(reason))} {}
};

/// Throws SystemError, for the current errno unless another is given.
[[noreturn]] void throw_errno(const Note& failed, int error = errno);

inline constexpr Phrase cannot_read{"cannot read {0}", "无法读取 {0}"};
inline constexpr Phrase cannot_write{"cannot write {0}", "无法写入 {0}"};
inline constexpr Phrase cannot_start{"cannot start {0}", "无法启动 {0}"};
inline constexpr Phrase cannot_make_folder{"cannot make the folder {0}", "无法创建目录 {0}"};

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

/// The end to read from, and the end to write to.
std::pair<Descriptor, Descriptor> make_pipe();

/// Two ends that keep each message apart.
std::pair<Descriptor, Descriptor> make_socket_pair();

/// Fills any of descriptors 0 to 2 that came closed with one that fails in the same way, so that no file
/// opened later can be taken for it.
void reserve_standard_descriptors();

}  // namespace duckchess
