#include "text_file.hpp"

#include <algorithm>
#include <cstdint>

#include "support/text/unicode.hpp"

namespace duckchess {

TextDecoder::~TextDecoder() {
  if (converter_ != nullptr) iconv_close(converter_);
}

std::string TextDecoder::decode(std::string_view bytes) {
  const bool ended = bytes.empty();
  pending_ += bytes;
  if (converter_ == nullptr) {
    if (pending_.size() < 2 && !ended) return "";
    unit_ = pending_.starts_with("\xFF\xFE") || pending_.starts_with("\xFE\xFF") ? 2 : 1;
    const iconv_t opened = iconv_open("UTF-8", unit_ == 2 ? "UTF-16" : "UTF-8");
    if (reinterpret_cast<std::intptr_t>(opened) == -1) throw_errno("iconv");
    converter_ = opened;
  }
  // `judge` reads ASCII several times as fast as iconv copies it.
  if (unit_ == 1 && is_ascii(pending_)) return std::exchange(pending_, {});

  constexpr std::string_view replacement = "\uFFFD";
  std::string text(replacement.size() * pending_.size(), '\0');
  char* from = pending_.data();
  char* to = text.data();
  std::size_t left = pending_.size();
  std::size_t room = text.size();
  while (left > 0 && iconv(converter_, &from, &left, &to, &room) == SIZE_MAX && (errno == EILSEQ || ended)) {
    const std::size_t bad = std::min(unit_, left);
    from += bad;
    left -= bad;
    to += replacement.copy(to, room);
    room -= replacement.size();
  }
  pending_.erase(0, pending_.size() - left);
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
