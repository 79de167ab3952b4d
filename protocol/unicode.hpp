// Text as people save it, and text from strangers made safe to show.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace duckchess {

/// Turns bytes into characters, one byte at a time. It recognises UTF-16 by its first two bytes. Other text
/// is UTF-8, in which a stray byte stands for its Latin-1 character.
class Decoder {
 public:
  /// Returns the characters that this byte completes. They last until the next call.
  std::u32string_view push(unsigned char byte);
  /// Returns what an unfinished sequence at the end of the text stands for.
  std::u32string_view finish();
  /// Whether the next ASCII byte would be the next character.
  bool passes_ascii() const { return encoding_ == Encoding::utf8 && pending_.empty(); }

 private:
  enum class Encoding : std::uint8_t { unknown, utf8, utf16_little, utf16_big };
  void take_utf8();

  Encoding encoding_ = Encoding::unknown;
  std::string pending_;
  std::u32string ready_;
};

inline constexpr char32_t control_z = 0x1A;

/// Space within a line: ASCII, no-break, full-width and zero-width spaces, and the byte order mark.
bool is_blank(char32_t character);

void append_utf8(std::string& text, char32_t character);

/// Saved text as UTF-8, with ' ' for every blank, '\n' for every line end, and no trailing Ctrl-Z.
std::string normalised(std::string_view bytes);

/// Takes the first line off `text`, and returns it without its trailing white space.
std::string_view take_line(std::string_view& text);

/// Any bytes as one line of valid UTF-8 that cannot control a terminal or break XML. Other bytes become
/// `\xNN`, and text beyond `limit` bytes becomes "...".
std::string printable(std::string_view bytes, std::size_t limit = std::string::npos);

/// The same for several lines: line feeds are kept.
std::string printable_lines(std::string_view bytes);

/// The words as a POSIX shell would need them typed. Control characters are spelt out.
std::string shell_words(std::span<const std::string> words);

}  // namespace duckchess
