#include "readable.hpp"

#include <algorithm>
#include <set>

namespace duckchess {
namespace {

using Paths = std::set<fs::path>;

void add_real(Paths& paths, const fs::path& path) {
  std::error_code missing;
  if (const fs::path real = fs::canonical(path, missing); !missing) paths.insert(real);
}

/// Root may be the one who runs the submissions.
const Paths& secrets_of_the_system() {
  static const Paths secrets = [] {
    Paths found;
    std::error_code unusable;
    for (fs::recursive_directory_iterator
             entry("/etc", fs::directory_options::skip_permission_denied, unusable),
         end;
         !unusable && entry != end; entry.increment(unusable)) {
      if ((entry->symlink_status(unusable).permissions() & fs::perms::others_read) != fs::perms::none)
        continue;
      found.insert(entry->path());
      entry.disable_recursion_pending();
    }
    return found;
  }();
  return secrets;
}

/// Landlock can only allow, so a folder with something withheld in it is allowed entry by entry.
void add_readable(Words& readable, const fs::path& path, const Paths& withheld) {
  if (withheld.contains(path)) return;
  const auto is_inside = [&](const fs::path& other) {
    return std::ranges::mismatch(path, other).in1 == path.end();
  };
  if (std::ranges::none_of(withheld, is_inside)) return readable.push_back(path);
  std::error_code unusable;
  for (const fs::directory_entry& entry : fs::directory_iterator(path, unusable)) {
    if (!entry.is_symlink(unusable)) add_readable(readable, entry, withheld);
  }
}

}  // namespace

Words readable_paths(std::span<const fs::path> homes, std::span<const fs::path> withheld) {
  Paths roots;
  for (const char* const folder : {"/usr", "/bin", "/sbin", "/lib", "/lib64", "/etc", "/proc", "/sys"})
    add_real(roots, folder);
  for (const fs::path& home : homes) add_real(roots, home);
  Paths kept_out = secrets_of_the_system();
  for (const fs::path& path : withheld) add_real(kept_out, path);
  kept_out.insert("/");
  Words readable;
  for (const fs::path& root : roots) add_readable(readable, root, kept_out);
  return readable;
}

}  // namespace duckchess
