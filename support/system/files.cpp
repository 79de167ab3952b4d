#include "files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <sstream>

namespace duckchess {
namespace {

constexpr mode_t usual_mode = 0666;

Descriptor open_to_write(const fs::path& path, int flags) {
  return {open(path.c_str(), O_WRONLY | O_CLOEXEC | flags, usual_mode), path.string()};
}

void write_durably(const Descriptor& file, std::string_view bytes, const fs::path& path) {
  file.write(bytes);
  if (fdatasync(file.number()) != 0) throw_errno(Note(cannot_write, path));
}

/// A finished file under a hidden name, which goes away unless it has been renamed.
class Draft {
 public:
  Draft(const fs::path& target, std::string_view bytes)
      : name_{target.parent_path() / (".draft-" + std::to_string(gettid()))} {
    const Descriptor file(open(path(), O_WRONLY | O_CLOEXEC | O_CREAT | O_TRUNC, usual_mode),
                          target.string());
    write_durably(file, bytes, target);
  }
  const char* path() const { return name_.path.c_str(); }

 private:
  struct Name {  // A member, so that it cleans up after a constructor that throws, too.
    fs::path path;
    ~Name() { unlink(path.c_str()); }
  } name_;
};

bool written_in_place(const fs::path& path) {
  return fs::is_symlink(path) || (fs::exists(path) && !fs::is_regular_file(path));
}

bool created_or_taken(int result, const fs::path& path) {
  if (result != 0 && errno != EEXIST) throw_errno(Note(cannot_write, path));
  return result == 0;
}

}  // namespace

Descriptor open_to_read(const fs::path& path) {
  return {open(path.c_str(), O_RDONLY | O_CLOEXEC), path.string()};
}

std::string read_file(const fs::path& path, std::size_t most) {
  const Descriptor file = open_to_read(path);
  const auto require_room_for = [&](std::size_t size) {
    if (size <= most) return;
    throw_errno(Note({"{0} is over the limit of {1} MB", "{0} 超过了 {1} MB 的上限"}, path,
                     std::to_string(most >> 20)),
                EFBIG);
  };
  require_room_for(file.size());
  std::string bytes;
  bytes.reserve(file.size());
  std::array<char, 1 << 16> buffer;
  while (const std::size_t got = file.read_some(buffer.data(), buffer.size())) {
    require_room_for(bytes.size() + got);
    bytes.append(buffer.data(), got);
  }
  return bytes;
}

std::optional<std::string> read_file_if_present(const fs::path& path) {
  try {
    return read_file(path);
  } catch (const std::system_error& error) {
    if (error.code() == std::errc::no_such_file_or_directory) return std::nullopt;
    throw;
  }
}

void write_scratch_file(const fs::path& path, std::string_view bytes) {
  open_to_write(path, O_CREAT | O_TRUNC).write(bytes);
}

bool create_file(const fs::path& path, std::string_view bytes) {
  // A file with no name yet leaves nothing behind if the process dies. Not every file system has them.
  const fs::path folder = path.has_parent_path() ? path.parent_path() : ".";
  if (const int number = open(folder.c_str(), O_WRONLY | O_CLOEXEC | O_TMPFILE, usual_mode); number >= 0) {
    const Descriptor file(number, path.string());
    write_durably(file, bytes, path);
    const std::string handle = "/proc/self/fd/" + std::to_string(number);
    if (linkat(AT_FDCWD, handle.c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW) == 0) return true;
  }
  const Draft draft(path, bytes);
  const int renamed = renameat2(AT_FDCWD, draft.path(), AT_FDCWD, path.c_str(), RENAME_NOREPLACE);
  return created_or_taken(renamed != 0 && errno == EINVAL ? link(draft.path(), path.c_str()) : renamed, path);
}

void replace_file(const fs::path& path, std::string_view bytes) {
  if (written_in_place(path)) {
    write_scratch_file(path, bytes);
    return;
  }
  if (path.has_parent_path()) make_folder(path.parent_path());
  const Draft draft(path, bytes);
  if (rename(draft.path(), path.c_str()) != 0) throw_errno(Note(cannot_write, path));
}

void append_to_file(const fs::path& path, std::string_view bytes) {
  if (path.has_parent_path()) make_folder(path.parent_path());
  Descriptor(open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666),
             "cannot write " + path.string())
      .write(bytes);
}

void require_writable(const fs::path& path) {
  if (fs::is_directory(path) || !path.has_filename()) throw_errno(Note(cannot_write, path), EISDIR);
  if (!written_in_place(path)) {
    if (path.has_parent_path()) make_folder(path.parent_path());
    const Draft trial(path, "-");
  } else if (!fs::exists(path)) {  // A link to nothing yet.
    require_writable(path.parent_path() / fs::read_symlink(path));
  } else if (access(path.c_str(), W_OK) != 0) {
    throw_errno(Note(cannot_write, path));
  }
}

void make_folder(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) throw SystemError(error, Note(cannot_make_folder, folder));
}

void remove_folder(const fs::path& folder) {
  std::error_code error;
  fs::remove_all(folder, error);
  if (!error) return;
  fs::permissions(folder, fs::perms::owner_all, error);
  for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    if (!entry->is_symlink(error) && entry->is_directory(error))
      fs::permissions(entry->path(), fs::perms::owner_all, error);
  }
  fs::remove_all(folder, error);
}

fs::path temporary_folder() {
  const char* const chosen = std::getenv("TMPDIR");
  return fs::absolute(chosen != nullptr && *chosen != '\0' ? chosen : "/tmp");
}

Descriptor lock_folder(const fs::path& folder) {
  make_folder(folder);
  Descriptor lock = open_to_read(folder);
  // Where the file system has no locks, create_file() still never overwrites.
  while (flock(lock.number(), LOCK_EX) != 0 && errno == EINTR) {
  }
  return lock;
}

std::optional<fs::path> find_executable(const std::string& name) {
  const auto runnable = [](const fs::path& path) {
    std::error_code unusable;
    return access(path.c_str(), X_OK) == 0 && fs::is_regular_file(path, unusable);
  };
  if (name.find('/') != std::string::npos)
    return runnable(name) ? std::optional(fs::absolute(name)) : std::nullopt;
  const char* const search = std::getenv("PATH");
  std::istringstream folders(search != nullptr ? search : "/usr/bin:/bin");
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (runnable(fs::path(folder) / name)) return fs::absolute(fs::path(folder) / name);
  }
  return std::nullopt;
}

}  // namespace duckchess
