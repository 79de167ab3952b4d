#include "unicode.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cctype>

namespace duckchess {
namespace {

struct Sequence {
  enum class State : std::uint8_t { whole, unfinished, broken } state;
  std::size_t length = 1;
  char32_t character = 0;
};

/// The UTF-8 sequence at the start of `bytes`, which must not be empty.
Sequence first_sequence(std::string_view bytes) {
  const auto lead = static_cast<unsigned char>(bytes[0]);
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  if (length == 0) return {Sequence::State::whole, 1, lead};
  if (length == 1 || length > 4) return {Sequence::State::broken};
  char32_t character = lead & (0x7FU >> length);
  for (std::size_t i = 1; i < length; ++i) {
    if (i == bytes.size()) return {Sequence::State::unfinished};
    const auto next = static_cast<unsigned char>(bytes[i]);
    if (std::countl_one(next) != 1) return {Sequence::State::broken};
    character = character << 6 | (next & 0x3FU);
  }
  constexpr std::array<char32_t, 5> smallest{0, 0, 0x80, 0x800, 0x10000};
  const bool surrogate = character >= 0xD800 && character <= 0xDFFF;
  if (character < smallest[length] || surrogate || character > 0x10FFFF) return {Sequence::State::broken};
  return {Sequence::State::whole, length, character};
}

bool harmless(char32_t c) {
  const bool control = c < 0x20 || (c >= 0x7F && c <= 0x9F);
  const bool reorders_text = (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
  return !control && !reorders_text && c != 0xFEFF && c != 0xFFFE && c != 0xFFFF;
}

}  // namespace

std::u32string_view Decoder::push(unsigned char byte) {
  ready_.clear();
  pending_ += static_cast<char>(byte);
  if (encoding_ != Encoding::utf8 && pending_.size() < 2) return ready_;
  const auto first = static_cast<unsigned char>(pending_[0]);
  if (encoding_ == Encoding::unknown) {
    const bool little = (first == 0xFF && byte == 0xFE) || (first != 0 && byte == 0);
    const bool big = (first == 0xFE && byte == 0xFF) || (first == 0 && byte != 0);
    encoding_ = Encoding::utf8;
    if (little) encoding_ = Encoding::utf16_little;
    if (big) encoding_ = Encoding::utf16_big;
  }
  if (encoding_ == Encoding::utf8) {
    take_utf8();
  } else {
    ready_ +=
        static_cast<char32_t>(encoding_ == Encoding::utf16_little ? byte << 8 | first : first << 8 | byte);
    pending_.clear();
  }
  return ready_;
}

void Decoder::take_utf8() {
  while (!pending_.empty()) {
    const Sequence sequence = first_sequence(pending_);
    if (sequence.state == Sequence::State::unfinished) return;
    ready_ += sequence.state == Sequence::State::whole ? sequence.character
                                                       : static_cast<unsigned char>(pending_[0]);
    pending_.erase(0, sequence.length);
  }
}

std::u32string_view Decoder::finish() {
  ready_.clear();
  for (const char byte : pending_) ready_ += static_cast<unsigned char>(byte);
  pending_.clear();
  return ready_;
}

bool is_blank(char32_t character) {
  return std::u32string_view(U" \t\v\f\u00A0\u202F\u3000\uFEFF").find(character) !=
             std::u32string_view::npos ||
         (character >= 0x2000 && character <= 0x200B);
}

void append_utf8(std::string& text, char32_t character) {
  if (character < 0x80) {
    text += static_cast<char>(character);
    return;
  }
  const int tail = 1 + (character >= 0x800 ? 1 : 0) + (character >= 0x10000 ? 1 : 0);
  text += static_cast<char>(0xFF80U >> tail | character >> (6 * tail));
  for (int i = tail - 1; i >= 0; --i) text += static_cast<char>(0x80U | (character >> (6 * i) & 0x3FU));
}

std::string normalised(std::string_view bytes) {
  std::string text;
  char32_t previous = 0;
  const auto append = [&](std::u32string_view characters) {
    for (const char32_t character : characters) {
      if (character == '\r') {
        text += '\n';
      } else if (character != '\n' || previous != '\r') {
        append_utf8(text, is_blank(character) ? U' ' : character);
      }
      previous = character;
    }
  };
  Decoder decoder;
  for (const char byte : bytes) append(decoder.push(static_cast<unsigned char>(byte)));
  append(decoder.finish());
  text.erase(text.find_last_not_of(" \n\x1A") + 1);
  return text;
}

std::string_view take_line(std::string_view& text) {
  const std::size_t end = std::min(text.find('\n'), text.size());
  const std::string_view line = text.substr(0, end);
  text.remove_prefix(std::min(end + 1, text.size()));
  return line.substr(0, line.find_last_not_of(" \t\r") + 1);
}

std::string printable(std::string_view bytes, std::size_t limit) {
  constexpr std::string_view hex = "0123456789abcdef";
  std::string text;
  while (!bytes.empty()) {
    if (text.size() >= limit) return text + "...";
    const Sequence sequence = first_sequence(bytes);
    if (sequence.state == Sequence::State::whole && harmless(sequence.character)) {
      text += bytes.substr(0, sequence.length);
      bytes.remove_prefix(sequence.length);
    } else {
      const auto byte = static_cast<unsigned char>(bytes[0]);
      text += {'\\', 'x', hex[byte / 16], hex[byte % 16]};
      bytes.remove_prefix(1);
    }
  }
  return text;
}

std::string printable_lines(std::string_view bytes) {
  std::string text;
  while (!bytes.empty()) {
    text += printable(take_line(bytes));
    if (!bytes.empty()) text += '\n';
  }
  return text;
}

static std::string shell_word(const std::string& word) {
  const auto plain = [](unsigned char byte) {
    return std::isalnum(byte) != 0 ||
           std::string_view("%+,-./:=@_").find(static_cast<char>(byte)) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, plain)) return word;
  const bool needs_escapes = printable(word) != word;
  std::string inside;
  for (const char byte : word) {
    if (byte == '\'' && !needs_escapes) inside += "'\\'";
    if ((byte == '\'' || byte == '\\') && needs_escapes) inside += '\\';
    inside += byte;
  }
  return needs_escapes ? "$'" + printable(inside) + "'" : "'" + inside + "'";
}

std::string shell_words(std::span<const std::string> words) {
  std::string line;
  for (const std::string& word : words) line += (line.empty() ? "" : " ") + shell_word(word);
  return line;
}

}  // namespace duckchess
