#include "targets.hpp"

#include <fmt/format.h>

#include <cmath>
#include <cstdlib>

#include "channel/channel.hpp"
#include "crash_report.hpp"
#include "os/machine_limits.hpp"

namespace duckchess {
namespace {

fs::path path_of(const Installation& installation, FuzzTarget target, Flavour flavour) {
  return installation.fuzzers / fmt::format("{}-fuzz-{}{}", installation.name, name_of(target),
                                            flavour == Flavour::fast ? "-fast" : "");
}

/// The user's own options come last, and so win.
std::string sanitizer_options(const char* variable, const std::string& ours) {
  const char* const theirs = std::getenv(variable);
  return fmt::format("{}={}:{}", variable, ours, theirs != nullptr ? theirs : "");
}

}  // namespace

std::string name_of(FuzzTarget target) {
  constexpr std::array names{"game", "position", "text"};
  return names.at(static_cast<std::size_t>(target));
}

bool has_fuzzers(const Installation& installation) {
  return fs::exists(path_of(installation, FuzzTarget::game, Flavour::sanitized));
}

Launch target_launch(const Installation& installation, FuzzTarget target, Flavour flavour,
                     const TargetOptions& options) {
  const fs::path path = path_of(installation, target, flavour);
  if (!fs::exists(path)) {
    throw Error({"{0} is missing. The fuzz targets need clang 16 or later with its libFuzzer runtime (on "
                 "Debian: {1}); configure a new build folder with {2}",
                 "缺少 {0}。模糊测试目标需要 clang 16 或更高版本及其 libFuzzer（Debian 上是 {1}）；请用 {2} "
                 "配置一个新的编译目录"},
                path, "clang-19 and libclang-rt-19-dev", "-DCMAKE_CXX_COMPILER=clang++-19");
  }
  // libFuzzer does not say which signal it caught, and a sanitizer does.
  const std::string common =
      fmt::format("handle_abort=1:handle_sigill=1:handle_sigtrap=1:symbolize={:d}", options.symbols);
  constexpr std::array checks{"", "thorough", "answers"};
  return {
      .arguments = {path.string(), fmt::format("-detect_leaks={:d}", options.leaks), "-print_funcs=0"},
      .limits = Limits::none(),
      .environment = {
          sanitizer_options("ASAN_OPTIONS", fmt::format("{}:detect_leaks={:d}:fast_unwind_on_malloc={:d}",
                                                        common, options.leaks, !options.whole_stacks)),
          sanitizer_options("UBSAN_OPTIONS", common + ":print_stacktrace=1"),
          fmt::format("{}=1", fuzz_variable::driven),
          fmt::format("{}={}", fuzz_variable::checks, checks.at(static_cast<std::size_t>(options.checks))),
          fmt::format("{}={}", fuzz_variable::trail, options.trail.string()),
          fmt::format("{}={}", material_variable,
                      options.material == Material::contest ? "contest" : "any")}};
}

Launch under_valgrind(Launch launch) {
  const std::optional<fs::path> valgrind = find_executable("valgrind");
  if (!valgrind)
    throw Error({"--valgrind needs Valgrind, which is not installed (on Debian: valgrind)",
                 "--valgrind 需要 Valgrind，但没有安装（Debian 上的软件包是 valgrind）"});
  launch.arguments.insert(launch.arguments.begin(),
                          {valgrind->string(), "--quiet", "--error-exitcode=99", "--exit-on-first-error=yes",
                           "--num-callers=100", "--fullpath-after="});
  launch.arguments.emplace_back("-rss_limit_mb=0");
  return launch;
}

std::optional<Failure> target_failure(const Launch& launch, const Exit& exit) {
  if (exit.succeeded() || exit.ending == Ending::cancelled) return std::nullopt;
  const std::string name = fs::path(launch.arguments[0]).filename();
  blame_machine(name, launch, exit);
  if (exit.ending == Ending::exited && (killed_from_outside(exit.status) ||
                                        exit.errors.find("libFuzzer: run interrupted") != std::string::npos))
    throw Error({"{0} was killed from outside, so its work was not done", "{0} 被外部终止，没有完成工作"},
                name);
  return failure_of(exit);
}

std::optional<Failure> run_one_input(Launch launch, std::string_view bytes, double patience,
                                     Supervisor& supervisor) {
  launch.input_file = "input";
  // libFuzzer's own limit gives the stack, but goes by the clock. The supervisor's is for when that fails.
  launch.arguments.insert(launch.arguments.end(),
                          {fmt::format("-timeout={}", std::ceil(patience)), launch.input_file});
  launch.limits.cpu_seconds = launch.limits.waiting_seconds = 3 + 2 * patience;
  return target_failure(launch, supervisor.run(launch, bytes));
}

bool sees_leaks(const Installation& installation, Supervisor& supervisor) {
  Launch launch =
      target_launch(installation, FuzzTarget::text, Flavour::sanitized, {.leaks = true, .symbols = false});
  launch.environment.push_back(fmt::format("{}=1", fuzz_variable::leak));
  launch.arguments.emplace_back("-runs=1");
  launch.limits.cpu_seconds = launch.limits.waiting_seconds = 10;
  return failure_of(supervisor.run(launch)).symptom == Symptom::leak;
}

}  // namespace duckchess
