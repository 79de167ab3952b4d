// Saved text as UTF-8. A byte order mark names its encoding, otherwise it is UTF-8, and a bad byte is
// replaced.
#pragma once

#include <iconv.h>

#include "descriptor.hpp"

namespace duckchess {

class TextDecoder {
 public:
  TextDecoder() = default;
  TextDecoder(const TextDecoder&) = delete;
  TextDecoder& operator=(const TextDecoder&) = delete;
  ~TextDecoder();

  /// The characters that these bytes complete. With no bytes, the text has ended.
  std::string decode(std::string_view bytes);

 private:
  iconv_t converter_ = nullptr;
  std::size_t unit_ = 1;  // The bytes in a code unit.
  std::string pending_;
};

/// A whole text, without its byte order mark.
std::string as_utf8(std::string_view bytes);

}  // namespace duckchess
