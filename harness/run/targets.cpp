#include "targets.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "crash_report.hpp"
#include "run/os/coprocess.hpp"
#include "run/os/machine_limits.hpp"

namespace duckchess {
namespace {

fs::path path_of(const Installation& installation, FuzzTarget target, Flavour flavour) {
  return installation.fuzzers /
         (installation.name + "-fuzz-" + name_of(target) + (flavour == Flavour::fast ? "-fast" : ""));
}

/// The user's own options come last, and so win.
std::string sanitizer_options(const char* variable, const std::string& ours) {
  const char* const theirs = std::getenv(variable);
  return fmt::format("{}={}:{}", variable, ours, theirs != nullptr ? theirs : "");
}

Launch launch_of(const fs::path& target, const Channel& channel, StackOptions options, bool leaks) {
  // libFuzzer does not say which signal it caught, and a sanitizer does.
  const std::string common =
      fmt::format("handle_abort=1:handle_sigill=1:handle_sigtrap=1:symbolize={:d}", options.symbols);
  return {.arguments = {target.string(), fmt::format("-detect_leaks={:d}", leaks), "-print_funcs=0"},
          .environment = {
              sanitizer_options("ASAN_OPTIONS", fmt::format("{}:detect_leaks={:d}:fast_unwind_on_malloc={:d}",
                                                            common, leaks, !options.whole_stacks)),
              sanitizer_options("UBSAN_OPTIONS", common + ":print_stacktrace=1"), channel.variable(),
              no_symbol_servers}};
}

}  // namespace

std::string name_of(FuzzTarget target) {
  constexpr std::array names{"game", "position", "text"};
  return names.at(static_cast<std::size_t>(target));
}

bool has_fuzzers(const Installation& installation) {
  return fs::exists(path_of(installation, FuzzTarget::game, Flavour::sanitized));
}

fs::path target_path(const Installation& installation, FuzzTarget target, Flavour flavour) {
  fs::path path = path_of(installation, target, flavour);
  if (fs::exists(path)) return path;
  throw Error({"{0} is missing: build the target {1}-fuzzers. It needs clang 16 or later with its libFuzzer "
               "runtime (on Debian: {2}); if this build has none, configure a new build folder with {3}",
               "缺少 {0}：请编译目标 {1}-fuzzers。它需要 clang 16 或更高版本及其 libFuzzer（Debian 上是 "
               "{2}）；若当前的编译器不是，请用 {3} 配置一个新的编译目录"},
              path, installation.name, "clang-19 and libclang-rt-19-dev", "-DCMAKE_CXX_COMPILER=clang++-19");
}

Launch target_launch(const Installation& installation, FuzzTarget target, Flavour flavour,
                     const Channel& channel, StackOptions options) {
  const fs::path path = target_path(installation, target, flavour);
  if (flavour == Flavour::sanitized) require_resources(path.filename(), {.address_space = SIZE_MAX});
  return launch_of(path, channel, options, flavour == Flavour::sanitized && sees_leaks(installation));
}

Launch under_valgrind(Launch launch) {
  const std::optional<fs::path> valgrind = find_executable("valgrind");
  if (!valgrind)
    throw Error({"--valgrind needs Valgrind, which is not installed (on Debian: valgrind)",
                 "--valgrind 需要 Valgrind，但没有安装（Debian 上的软件包是 valgrind）"});
  launch.arguments.insert(launch.arguments.begin(),
                          {valgrind->string(), "--quiet", "--error-exitcode=99", "--exit-on-first-error=yes",
                           "--vgdb=no", "--num-callers=100", "--fullpath-after="});
  return launch;
}

bool sees_leaks(const Installation& installation) {
  static const bool seen = [&] {
    constexpr double seconds = 10;
    const Channel channel({.job = TargetSettings::Job::leak}, 0, true);
    const fs::path target = target_path(installation, FuzzTarget::game, Flavour::sanitized);
    return failure_of(Coprocess(launch_of(target, channel, {.symbols = false}, true)).finish(seconds))
               .symptom == Symptom::leak;
  }();
  return seen;
}

}  // namespace duckchess
