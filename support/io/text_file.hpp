// Saved text as UTF-8. A byte order mark names its encoding, otherwise it is UTF-8, and a bad byte is
// replaced.
#pragma once

#include <iconv.h>

#include <memory>

#include "descriptor.hpp"

namespace duckchess {

class TextDecoder {
 public:
  /// The characters that these bytes complete. With no bytes, the text has ended.
  std::string decode(std::string_view bytes);

 private:
  using Converter = std::unique_ptr<void, int (*)(iconv_t)>;
  static Converter converter(const char* to, const char* from);
  std::u32string take_characters(bool has_ended);

  // From UTF-8 straight to UTF-8, iconv would let through what lies above U+10FFFF, as some bytes of GBK do.
  Converter reader_{nullptr, iconv_close};
  Converter writer_{nullptr, iconv_close};
  std::size_t unit_ = 0;  // The bytes in a code unit, once that is known.
  std::string pending_;
};

/// A whole text, without its byte order mark.
std::string as_utf8(std::string_view bytes);

}  // namespace duckchess
