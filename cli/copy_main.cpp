// duckchess-copy, which a build runs to keep an engine's instrumented copies up to date. It is apart from the
// command because that needs our own engine, whose copies it makes too.
#include <unistd.h>

#include <cstdio>

#include "copies/copies.hpp"
#include "support/system/process.hpp"
#include "support/text/unicode.hpp"

namespace duckchess {
namespace {

constexpr const char* usage =
    "usage: duckchess-copy make DESCRIPTION | check DESCRIPTION STAMP | add FOLDER NAME COPY...";
constexpr std::string_view debug_suffix = "-debug";

Installation harness_in(const fs::path& folder, const std::string& name) {
  return {.name = name, .command = folder / name, .parts = fs::absolute(folder), .data = {}};
}

/// A debugger follows this process into the real program, which takes this one's place on disk too.
[[noreturn]] void become_debug_program(const fs::path& self, char** argv) {
  std::string name = self.filename();
  name.resize(name.size() - debug_suffix.size());
  std::fprintf(stderr, "Building %s, which is done once after each change of the engine.\n",
               printable(self.string()).c_str());
  copies::add_copy(harness_in(self.parent_path(), name), "unoptimised");
  if (fs::equivalent(self, "/proc/self/exe"))
    throw Error(
        {"{0} is only a stand-in: delete it, and build again", "{0} 只是一个替身：请删除它，然后重新编译"},
        self);
  execv(self.c_str(), argv);
  throw_cannot_start(self, errno);
}

void do_job(const Words& words) {
  if (words.size() == 2 && words[0] == "make") {
    copies::make_copies(words[1]);
  } else if (words.size() == 3 && words[0] == "check") {
    // The engine's link depends on the stamp, and the copies are made after every link.
    if (!fs::exists(words[2]) || copies::copies_are_stale(words[1])) write_scratch_file(words[2], "");
  } else if (words.size() > 3 && words[0] == "add") {
    for (const std::string& kind : std::span(words).subspan(3))
      copies::add_copy(harness_in(words[1], words[2]), kind);
  } else {
    throw InputError(usage);
  }
}

}  // namespace
}  // namespace duckchess

int main(int argc, char** argv) {
  using namespace duckchess;
  try {
    const fs::path self = fs::read_symlink("/proc/self/exe");
    if (self.native().ends_with(debug_suffix)) become_debug_program(self, argv);
    do_job({argv + 1, argv + argc});
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "duckchess: %s\n", printable_lines(error.what()).c_str());
    return 2;
  }
}
