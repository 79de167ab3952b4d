#include "zip.hpp"

#include <zip.h>

#include <memory>

#include "support/text/note.hpp"

namespace duckchess {

std::string zip_of(std::span<const std::pair<std::string, std::string>> files) {
  constexpr zip_uint16_t first_day_of_1980 = 0x21;
  const auto require = [](bool done) {
    if (!done) throw Error({"cannot make the zip archive", "无法生成 zip 压缩包"});
  };
  const std::unique_ptr<zip_source_t, decltype(&zip_source_free)> memory(
      zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
  zip_t* const archive = zip_open_from_source(memory.get(), ZIP_TRUNCATE, nullptr);
  require(archive != nullptr);
  zip_source_keep(memory.get());
  for (const auto& [name, content] : files) {
    const zip_int64_t number =
        zip_file_add(archive, name.c_str(), zip_source_buffer(archive, content.data(), content.size(), 0), 0);
    require(number >= 0 && zip_set_file_compression(archive, number, ZIP_CM_STORE, 0) == 0 &&
            zip_file_set_dostime(archive, number, 0, first_day_of_1980, 0) == 0);
  }
  zip_stat_t made;
  require(zip_close(archive) == 0 && zip_source_stat(memory.get(), &made) == 0 &&
          zip_source_open(memory.get()) == 0);
  std::string bytes(made.size, '\0');
  require(zip_source_read(memory.get(), bytes.data(), bytes.size()) == std::ssize(bytes));
  return bytes;
}

}  // namespace duckchess
