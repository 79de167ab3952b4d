// A program that holds this is linked with --wrap=dlopen. It then loads its own plugin in place of the
// owner's, wherever it asks for that: the file of the same name in the first folder of its run path.
#include <dlfcn.h>

#include <filesystem>
#include <vector>

namespace {

std::filesystem::path first_run_path(void* program) {
  Dl_serinfo size{};
  dlinfo(program, RTLD_DI_SERINFOSIZE, &size);
  std::vector<Dl_serinfo> paths(size.dls_size / sizeof size + 1, size);
  dlinfo(program, RTLD_DI_SERINFO, paths.data());
  return paths[0].dls_serpath[0].dls_name;
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): the linker chooses the names.
extern "C" void* __real_dlopen(const char* file, int flags);

extern "C" [[gnu::visibility("default")]] void* __wrap_dlopen(const char* file, int flags) {
  namespace fs = std::filesystem;
  if (file == nullptr) return __real_dlopen(file, flags);
  static const fs::path folder = first_run_path(__real_dlopen(nullptr, RTLD_LAZY));
  std::error_code is_not_there;
  const fs::path own = fs::canonical(folder / fs::path(file).filename(), is_not_there);
  return __real_dlopen(is_not_there ? file : own.c_str(), flags);
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
