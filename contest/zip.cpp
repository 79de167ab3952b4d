// Storing takes a few lines, and a library would be one more that every embedding project had to install.
#include "zip.hpp"

#include <cstdint>

namespace duckchess {
namespace {

std::uint32_t crc32_of(const std::string& bytes) {
  std::uint32_t crc = ~0U;
  for (const unsigned char byte : bytes) {
    crc ^= byte;
    for (int bit = 0; bit < 8; ++bit) crc = crc >> 1 ^ ((crc & 1) != 0 ? 0xEDB88320 : 0);
  }
  return ~crc;
}

std::string little_endian(std::size_t number, int bytes) {
  std::string text;
  for (int i = 0; i < bytes; ++i) text += static_cast<char>(number >> (8 * i));
  return text;
}

}  // namespace

std::string zip_of(std::span<const std::pair<std::string, std::string>> files) {
  constexpr std::size_t version = 10;
  constexpr std::size_t first_day_of_1980 = 0x21;
  const auto two = [](std::size_t number) { return little_endian(number, 2); };
  const auto four = [](std::size_t number) { return little_endian(number, 4); };
  std::string entries;
  std::string directory;
  for (const auto& [name, content] : files) {
    // The version, flags, method, time, date, checksum, both sizes, and the lengths of the name and of extra
    // fields.
    std::string header;
    for (const std::string& field :
         {two(version), two(0), two(0), two(0), two(first_day_of_1980), four(crc32_of(content)),
          four(content.size()), four(content.size()), two(name.size()), two(0)})
      header += field;
    directory.append("PK\1\2")
        .append(two(version))
        .append(header)
        .append(10, '\0')
        .append(four(entries.size()))
        .append(name);
    entries.append("PK\3\4").append(header).append(name).append(content);
  }
  return entries + directory + "PK\5\6" + four(0) + two(files.size()) + two(files.size()) +
         four(directory.size()) + four(entries.size()) + two(0);
}

}  // namespace duckchess
