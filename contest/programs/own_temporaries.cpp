// A library that is loaded into every confined program. The C library makes temporary files in /tmp, and
// semaphores and shared memory in /dev/shm, where other people's files are too. These make them in the run's
// own folder, which is its TMPDIR. The library gives no right, so it need not be trusted.
//
// Landlock could open those two folders only together with everyone else's files in them, and most containers
// refuse a mount namespace.
#include <fcntl.h>
#include <semaphore.h>
#include <sys/mman.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace {

using Path = std::array<char, PATH_MAX>;

const char* own_folder() {
  const char* const folder = std::getenv("TMPDIR");
  return folder != nullptr ? folder : ".";
}

Path path_of(const char* kind, const char* name) {
  Path path;
  std::snprintf(path.data(), path.size(), "%s/%s.%s", own_folder(), kind, name + std::strspn(name, "/"));
  return path;
}

sem_t* semaphore_in(int file) {
  void* const memory = mmap(nullptr, sizeof(sem_t), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  close(file);
  return memory != MAP_FAILED ? static_cast<sem_t*>(memory) : SEM_FAILED;
}

/// It gets its name only once it is ready, as another process may open it at that moment.
sem_t* new_semaphore(const Path& path, unsigned value) {
  Path draft = path_of("tmp", "XXXXXX");
  const int file = mkstemp(draft.data());
  if (file < 0) return SEM_FAILED;
  sem_t* semaphore = ftruncate(file, sizeof(sem_t)) == 0 ? semaphore_in(file) : SEM_FAILED;
  if (semaphore != SEM_FAILED) {
    sem_init(semaphore, 1, value);
    if (link(draft.data(), path.data()) != 0) {
      munmap(semaphore, sizeof(sem_t));
      semaphore = SEM_FAILED;
    }
  }
  unlink(draft.data());
  return semaphore;
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's names are reserved.
extern "C" {

FILE* tmpfile() {
  Path path = path_of("tmp", "XXXXXX");
  const int file = mkstemp(path.data());
  if (file < 0) return nullptr;
  unlink(path.data());
  return fdopen(file, "w+b");
}

FILE* tmpfile64() { return tmpfile(); }

int shm_open(const char* name, int flags, mode_t mode) {
  return open(path_of("shm", name).data(), flags | O_CLOEXEC, mode);
}

int shm_unlink(const char* name) { return unlink(path_of("shm", name).data()); }

sem_t* sem_open(const char* name, int flags, ...) noexcept {  // NOLINT(modernize-avoid-variadic-functions)
  const Path path = path_of("sem", name);
  if ((flags & O_CREAT) != 0) {
    std::va_list more;
    va_start(more, flags);
    va_arg(more, mode_t);  // Nobody else can reach the folder.
    const unsigned value = va_arg(more, unsigned);
    va_end(more);
    sem_t* const semaphore = new_semaphore(path, value);
    if (semaphore != SEM_FAILED || errno != EEXIST || (flags & O_EXCL) != 0) return semaphore;
  }
  const int file = open(path.data(), O_RDWR);
  return file >= 0 ? semaphore_in(file) : SEM_FAILED;
}

int sem_close(sem_t* semaphore) noexcept { return munmap(semaphore, sizeof(sem_t)); }

int sem_unlink(const char* name) noexcept { return unlink(path_of("sem", name).data()); }

/// Python puts a multiprocessing.Value in /dev/shm if that has room, and otherwise in TMPDIR.
int statvfs64(const char* path, struct statvfs64* about) noexcept {
  const int file = open(path, O_PATH | O_CLOEXEC);
  if (file < 0) return -1;
  const int result = fstatvfs64(file, about);
  close(file);
  if (std::strcmp(path, "/dev/shm") == 0) about->f_bavail = 0;
  return result;
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
