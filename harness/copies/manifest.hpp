// What lies beside an engine says which copies were made of it, and so whether they can be trusted.
#pragma once

#include "facts.hpp"
#include "support/system/files.hpp"

namespace duckchess::copies {

/// It is written last, so a build that fails or is stopped leaves none. Its paths are relative where they can
/// be, so that it stays true in a folder that is copied or moved.
class Manifest {
 public:
  /// Of the copies in that folder. With none there, it is empty.
  explicit Manifest(fs::path folder);

  void add_copy(const std::string& name) { facts_.add("copy", name); }
  /// Paths are relative to the folder, or absolute.
  void add_made(const fs::path& file) { facts_.add("made", file); }
  void add_shipped(const fs::path& file);
  void add_uninstrumented(const std::string& name) { facts_.add("uninstrumented", name); }
  void set_description(const fs::path& file) { facts_.add("description", file); }
  void save() const;

  bool has_copy(const std::string& name) const;
  std::vector<std::string> uninstrumented() const { return facts_.values("uninstrumented"); }
  fs::path description() const { return resolved(facts_.value("description")); }

  /// Why the copies are not those of the engine as it is now, if they are not.
  std::optional<Note> fault() const;

 private:
  fs::path file() const { return folder_ / "manifest.txt"; }
  fs::path resolved(const fs::path& path) const { return (folder_ / path).lexically_normal(); }

  fs::path folder_;
  Facts facts_;
};

}  // namespace duckchess::copies
