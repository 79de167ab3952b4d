#include "text_file.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>

#include "support/text/unicode.hpp"

namespace duckchess {

TextDecoder::Converter TextDecoder::converter(const char* to, const char* from) {
  const iconv_t opened = iconv_open(to, from);
  if (reinterpret_cast<std::intptr_t>(opened) == -1) throw_errno("iconv");
  return {opened, iconv_close};
}

std::u32string TextDecoder::take_characters(bool has_ended) {
  std::u32string characters(pending_.size(), U'\uFFFD');
  char* from = pending_.data();
  char* to = reinterpret_cast<char*>(characters.data());
  std::size_t left = pending_.size();
  std::size_t room = sizeof(char32_t) * characters.size();
  while (left > 0 && iconv(reader_.get(), &from, &left, &to, &room) == SIZE_MAX &&
         (errno == EILSEQ || has_ended)) {
    // The replacement is there already.
    const std::size_t bad = std::min(unit_, left);
    from += bad;
    left -= bad;
    to += sizeof(char32_t);
    room -= sizeof(char32_t);
  }
  pending_.erase(0, pending_.size() - left);
  characters.resize(characters.size() - room / sizeof(char32_t));
  return characters;
}

std::string TextDecoder::decode(std::string_view bytes) {
  constexpr const char* utf32 = std::endian::native == std::endian::little ? "UTF-32LE" : "UTF-32BE";
  const bool has_ended = bytes.empty();
  pending_ += bytes;
  if (unit_ == 0) {
    if (pending_.size() < 2 && !has_ended) return "";
    unit_ = pending_.starts_with("\xFF\xFE") || pending_.starts_with("\xFE\xFF") ? 2 : 1;
  }
  // `judge` reads ASCII several times as fast as iconv copies it.
  if (unit_ == 1 && is_ascii(pending_)) return std::exchange(pending_, {});
  if (!reader_) {
    reader_ = converter(utf32, unit_ == 2 ? "UTF-16" : "UTF-8");
    writer_ = converter("UTF-8", utf32);
  }

  std::u32string characters = take_characters(has_ended);
  std::string text(sizeof(char32_t) * characters.size(), '\0');
  char* from = reinterpret_cast<char*>(characters.data());
  char* to = text.data();
  std::size_t left = text.size();
  std::size_t room = text.size();
  iconv(writer_.get(), &from, &left, &to, &room);
  text.resize(text.size() - room);
  return text;
}

std::string as_utf8(std::string_view bytes) {
  constexpr std::string_view byte_order_mark = "\uFEFF";
  TextDecoder decoder;
  std::string text = decoder.decode(bytes);
  text += decoder.decode({});
  return text.erase(0, text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
}

}  // namespace duckchess
