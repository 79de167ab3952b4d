#include "listing.hpp"

#include <algorithm>
#include <set>
#include <stdexcept>
#include <utility>

#include "support/text/unicode.hpp"

namespace duckchess {
namespace {

bool holds_folder(const fs::path& outer, const fs::path& inner) {
  return std::ranges::mismatch(outer, inner).in1 == outer.end();
}

class Lister {
 public:
  Listing run(const fs::path& top) {
    list(top);
    // Links to folders come last, so that a folder which can be reached in two ways keeps its own name.
    while (!links_.empty()) {
      for (const fs::path& link : std::exchange(links_, {})) follow(link);
    }
    std::ranges::sort(listing_.files, {},
                      [](const fs::path& path) -> const std::string& { return path.native(); });
    std::ranges::sort(listing_.unreadable, {}, &Unreadable::path);
    return std::move(listing_);
  }

 private:
  void list(const fs::path& folder) {
    std::error_code error;
    const fs::path real = fs::canonical(folder, error);
    if (!error && !listed_.insert(real).second) return;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
      if (entry->path().filename().string().starts_with('.')) {
        listing_.hidden.push_back(*entry);
      } else {
        add(*entry);
      }
    }
    if (error) listing_.unreadable.push_back({folder, note_of(error)});
  }

  void add(const fs::directory_entry& entry) {
    std::error_code error;
    const bool link = entry.is_symlink(error);
    const fs::file_status status = entry.status(error);
    if (fs::is_regular_file(status)) {
      listing_.files.push_back(entry.path());
    } else if (fs::is_directory(status) && link) {
      links_.push_back(entry.path());
    } else if (fs::is_directory(status)) {
      list(entry.path());
    } else if (status.type() != fs::file_type::not_found) {
      listing_.unreadable.push_back(
          {entry.path(),
           error ? note_of(error) : Note({"it is neither a file nor a folder", "它既不是文件，也不是目录"})});
    } else if (link) {  // Otherwise it was removed just now.
      listing_.unreadable.push_back(
          {entry.path(), Note({"it is a link to nothing", "这个链接指向的文件不存在"})});
    }
  }

  void follow(const fs::path& link) {
    std::error_code gone;
    const fs::path target = fs::canonical(link, gone);
    if (!gone && holds_folder(target, fs::canonical(link.parent_path(), gone))) {
      listing_.unreadable.push_back(
          {link, Note({"it is a link that loops back to a folder above it", "这个链接指回了它的上级目录"})});
    } else {
      list(link);
    }
  }

  Listing listing_;
  std::set<fs::path> listed_;
  std::vector<fs::path> links_;
};

}  // namespace

Listing list_folder(const fs::path& folder) { return Lister().run(folder); }

void refuse_archive(const fs::path& path) {
  constexpr std::array archives{".zip", ".rar", ".7z", ".tar", ".gz", ".tgz", ".bz2", ".xz"};
  if (std::error_code none;
      std::ranges::count(archives, lower_case(path.extension())) > 0 && fs::is_regular_file(path, none))
    throw Error(led_by(path.string(), Note({"it is an archive; unpack it first", "这是压缩包，请先解压"})));
}

}  // namespace duckchess
