#include "hand_over.hpp"

#include <unistd.h>

#include <cstdlib>

#include "support/system/coprocess.hpp"
#include "support/system/files.hpp"
#include "support/text/unicode.hpp"

namespace duckchess {
namespace {

/// NAME, for NAME-fuzz-game or NAME-props: beside it, or where it is installed.
std::optional<fs::path> own_command() {
  const fs::path self = fs::read_symlink("/proc/self/exe");
  std::string name = self.filename();
  const std::size_t end = name.rfind(name.ends_with("-props") ? "-props" : "-fuzz-");
  if (end == std::string::npos) return std::nullopt;
  name.resize(end);
  for (const char* const folder : {".", "../bin", "../../bin"}) {
    if (const auto found = find_executable((self.parent_path() / folder / name).lexically_normal()))
      return found;
  }
  return std::nullopt;
}

}  // namespace

std::string plain_account(const Failure& failure) {
  constexpr Phrase both{"expected {0}, actual {1}\n", "正确答案 {0}，实际输出 {1}\n"};
  std::string text = failure.subject + ": " +
                     (failure.name.empty() ? request_line(failure.request) : failure.name.text()) + '\n';
  if (failure.expected != Shown{}) text += say(both, to_string(failure.expected), to_string(failure.actual));
  return printable_lines(text + to_string(failure.details));
}

std::string hand_over(const Failure& failure, const AskedScripts& asked) {
  constexpr std::size_t most_requests = 1'000'000;
  constexpr double longest_wait = 600;
  const char* const set = std::getenv("DUCKCHESS_OUT");
  const fs::path out = set != nullptr ? set : "duckchess-out";
  try {
    const std::string requests = format_script(asked.latest(asked.count, most_requests));
    const fs::path file =
        out / ("unshrunk-" + std::to_string(std::hash<std::string>{}(requests)) + ".requests");
    make_folder(out);
    replace_file(file, requests);
    if (const std::optional<fs::path> command = own_command()) {
      const Exit exit =
          Coprocess(Launch{{*command, "shrink", file, "--out", out, "--lang", "en"}}).finish(longest_wait);
      if (exit.ending == Ending::exited && WIFEXITED(exit.status) && WEXITSTATUS(exit.status) == 1) {
        fs::remove(file);
        return exit.output;
      }
    }
    // A fuzzing service keeps the log, and not the folder.
    const std::string latest = format_script(asked.latest(1, most_requests));
    return plain_account(failure) + say({"\nthe last requests were:\n", "\n最后的请求是：\n"}) + latest +
           say({"\nall that this process was asked is in {0}\n", "\n这个进程收到的全部请求在 {0}\n"},
               printable(file.string()));
  } catch (const std::system_error& error) {
    return plain_account(failure) + '\n' + printable(error.what()) + '\n';
  }
}

}  // namespace duckchess
