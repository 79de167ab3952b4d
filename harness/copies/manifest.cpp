#include "manifest.hpp"

#include <algorithm>

namespace duckchess::copies {
namespace {

/// Of its bytes, as copying a folder may change its times.
std::string fingerprint_of(const fs::path& file) {
  return std::to_string(std::hash<std::string>{}(read_file(file, SIZE_MAX)));
}

}  // namespace

Manifest::Manifest(fs::path folder)
    : folder_(std::move(folder)), facts_(read_file_if_present(file()).value_or("")) {}

void Manifest::add_shipped(const fs::path& file) {
  facts_.add("shipped", file);
  facts_.add("fingerprint", fingerprint_of(resolved(file)));
}

void Manifest::save() const { replace_file(file(), facts_.text()); }

bool Manifest::has_copy(const std::string& name) const {
  return std::ranges::count(facts_.values("copy"), name) > 0;
}

std::optional<Note> Manifest::fault() const {
  constexpr Phrase missing{"{0} is missing", "缺少 {0}"};
  if (!fs::exists(file())) return Note(missing, file());
  for (const std::string& made : facts_.values("made")) {
    if (!fs::exists(resolved(made))) return Note(missing, resolved(made));
  }
  for (const Facts& shipped : facts_.sections("shipped")) {
    const fs::path path = resolved(shipped.value("shipped"));
    if (!fs::exists(path)) return Note(missing, path);
    if (fingerprint_of(path) != shipped.value("fingerprint"))
      return Note({"{0} has changed since its copies were made", "{0} 在生成副本之后又被改动过"}, path);
  }
  return std::nullopt;
}

}  // namespace duckchess::copies
