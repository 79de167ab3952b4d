#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "duckchess/game.hpp"
#include "support/text/note.hpp"
#include "support/text/unicode.hpp"

namespace duckchess {

/// Reads the contest's input, in UTF-8, from pieces of any size, in constant memory. Throws InputError.
/// A coordinate beyond 32,767 either way is held as 32,767: it is off the board all the same.
class CommandReader {
 public:
  explicit CommandReader(std::string_view source) : source_(source) {}

  /// Returns the commands that these bytes complete. They last until the next call.
  std::span<const Command> feed(std::string_view bytes);
  /// Returns the last command, if the text ends within its line, and checks the count.
  std::span<const Command> finish();
  /// The count, or 0 until it has been read.
  std::uint64_t declared() const { return declared_; }
  /// Whether as many commands have come as the count declared.
  bool complete() const { return count_line_ != 0 && present_ >= declared_; }

 private:
  std::size_t take_usual_lines(std::string_view bytes);
  void take_byte(char byte);
  void take(char character);
  void end_word();
  void take_count();
  [[noreturn]] void fail(std::uint64_t line, const Note& cause) const;

  /// The word being read, and what it is worth if it turns out to be a whole number.
  struct Word {
    std::string text;  // Its beginning only, for messages.
    std::uint64_t magnitude = 0;
    bool has_digit = false;
    bool has_other = false;
  };

  std::string source_;
  std::string wide_;  // Bytes that may yet turn out to be a wide blank.
  Word word_;
  char previous_ = 0;
  bool after_control_z_ = false;
  std::uint64_t line_ = 1;
  std::uint64_t last_number_line_ = 0;

  std::uint64_t count_line_ = 0;  // 0 until the count has been read.
  std::uint64_t numbers_on_count_line_ = 0;
  std::string declared_text_;
  std::uint64_t declared_ = 0;
  std::uint64_t present_ = 0;

  std::array<int, 4> numbers_{};
  std::size_t numbers_held_ = 0;
  std::vector<Command> ready_;
  std::size_t ready_count_ = 0;
};

}  // namespace duckchess
