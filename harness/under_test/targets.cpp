#include "targets.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <map>

#include "adapter/server/mailbox.hpp"
#include "copies/copies.hpp"
#include "crash_report.hpp"
#include "support/system/coprocess.hpp"
#include "support/system/machine_limits.hpp"

namespace duckchess {
namespace {

/// The user's own options come last, and so win.
std::string with_users_own(const char* variable, const std::string& ours) {
  const char* const theirs = std::getenv(variable);
  // From 2.39, glibc ignores all its tunables if they end in a colon.
  if (theirs == nullptr || *theirs == '\0') return fmt::format("{}={}", variable, ours);
  return fmt::format("{}={}:{}", variable, ours, theirs);
}

std::vector<std::string> environment_for(const RunSettings& settings, bool leaks) {
  // Frames are written as addresses, which with_symbols() names. A sanitizer needs the names itself only for
  // the user's suppressions, and finding them takes several times as long as a game.
  const bool symbols = settings.purpose == RunSettings::Purpose::verdict;
  const bool whole_stacks =
      settings.purpose == RunSettings::Purpose::stack && settings.chased == Symptom::leak;
  // libFuzzer does not say which signal it caught, and a sanitizer does.
  const std::string common = fmt::format(
      "handle_abort=1:handle_sigill=1:handle_sigtrap=1:symbolize={:d}:stack_trace_format='    #%n %p  "
      "(%m+%o)'",
      symbols);
  constexpr int freed_megabytes_held =
      32;  // ASan's own 256 would be most of the memory that a long game takes.
  std::vector<std::string> variables{
      with_users_own(
          "ASAN_OPTIONS",
          fmt::format(
              "{}:detect_leaks={:d}:fast_unwind_on_malloc={:d}:max_malloc_fill_size={}:quarantine_size_mb={}",
              common, leaks, !whole_stacks, 64 << 20, freed_megabytes_held)),
      with_users_own("UBSAN_OPTIONS", common + ":print_stacktrace=1"),
      with_users_own("TSAN_OPTIONS", common + ":halt_on_error=1"), no_symbol_servers};
  // malloc() fills a block with this byte's complement, unless it comes from the thread's cache.
  if (settings.variant == Variant::zeroed)
    variables.push_back(
        with_users_own("GLIBC_TUNABLES", "glibc.malloc.perturb=255:glibc.malloc.tcache_count=0"));
  return variables;
}

/// The name of the copy that serves a variant of an embedded engine.
std::string copy_for(Variant variant, const Installation& installation) {
  if (variant == Variant::zeroed && installation.counts_lines()) return "counting";
  static const std::map<Variant, std::string> names{{Variant::unoptimised, "unoptimised"},
                                                    {Variant::sanitized, "sanitized"},
                                                    {Variant::valgrind, "plain"},
                                                    {Variant::zeroed, "zeroed"},
                                                    {Variant::threads, "threads"}};
  return names.at(variant);
}

/// The counters live in the file, which all processes of one program share, so one that is killed loses none.
void keep_line_counts(Launch& launch, const Installation& installation) {
  if (installation.counts_lines())
    launch.environment.push_back("LLVM_PROFILE_FILE=" + (installation.line_counts / "%m%c.profraw").string());
}

void require_room_for(const fs::path& program, Variant variant) {
  if (variant == Variant::sanitized || variant == Variant::threads)
    require_resources(program.filename(), {.address_space = SIZE_MAX});
}

/// It ends the process at the first error.
std::vector<std::string> valgrind_words() {
  const std::optional<fs::path> valgrind = find_executable("valgrind");
  if (!valgrind)
    throw Error({"--valgrind needs Valgrind, which is not installed (on Debian: valgrind)",
                 "--valgrind 需要 Valgrind，但没有安装（Debian 上的软件包是 valgrind）"});
  return {valgrind->string(), "--quiet",           "--error-exitcode=99", "--exit-on-first-error=yes",
          "--vgdb=no",        "--num-callers=100", "--fullpath-after="};
}

}  // namespace

fs::path engine_path(const Installation& installation, Variant variant) {
  if (variant == Variant::usual) {
    fs::path path = installation.part("engine");
    if (!fs::exists(path))
      throw Error({"{0} is missing: build the target {1}", "缺少 {0}：请编译目标 {1}"}, path,
                  installation.name);
    return path;
  }
  fs::path path = installation.copies() / (installation.name + "-engine-" + copy_for(variant, installation));
  if (!fs::exists(path)) copies::add_copy(installation, copy_for(variant, installation));
  require_room_for(path, variant);
  return path;
}

Launch engine_launch(const Installation& installation, const RunSettings& settings,
                     const std::vector<std::string>& job) {
  Launch launch{.arguments = {}, .has_own_descriptors = true};
  if (settings.variant == Variant::valgrind) launch.arguments = valgrind_words();
  if (job.at(1) == "reference") {
    launch.arguments = {fs::read_symlink("/proc/self/exe"), std::string(as_reference_engine)};
  } else {
    launch.arguments.push_back(engine_path(installation, settings.variant));
  }
  launch.arguments.insert(launch.arguments.end(), job.begin(), job.end());
  // Where addresses are very random, they fall outside what ThreadSanitizer can map.
  launch.has_fixed_addresses = settings.variant == Variant::threads;
  // Looking for leaks takes longer than most scripts.
  const bool looks_for_leaks = settings.variant == Variant::sanitized &&
                               (settings.chased == Symptom::none || settings.chased == Symptom::leak);
  if (settings.variant != Variant::usual)
    launch.environment = environment_for(settings, looks_for_leaks && sees_leaks(installation));
  keep_line_counts(launch, installation);
  return launch;
}

bool sees_leaks(const Installation& installation) {
  static const bool seen = [&] {
    constexpr double seconds = 30;
    Launch launch{{engine_path(installation, Variant::sanitized)},
                  environment_for({.purpose = RunSettings::Purpose::chase}, true)};
    launch.environment.push_back(std::string(leak_variable) + "=1");
    return failure_of(Coprocess(launch).finish(seconds)).symptom == Symptom::leak;
  }();
  return seen;
}

bool has_fuzz_targets(const Installation& installation) { return fs::exists(installation.part("fuzz-game")); }

Launch target_launch(const Installation& installation, FuzzTarget target, Variant variant,
                     const Channel& channel) {
  const bool sanitized = variant == Variant::sanitized;
  fs::path path = installation.part("fuzz-" + name_of(target) + (sanitized ? "" : "-fast"));
  if (!sanitized && installation.counts_lines())
    path = installation.copies() / (installation.name + "-fuzz-" + name_of(target) + "-counting");
  if (!fs::exists(path))
    throw Error({"{0} is missing: the fuzz targets need clang's libFuzzer (on Debian: {1})",
                 "缺少 {0}：模糊测试目标需要 clang 的 libFuzzer（Debian 上是 {1}）"},
                path, "clang-19 and libclang-rt-19-dev");
  require_room_for(path, variant);
  const bool leaks = sanitized && sees_leaks(installation);
  // The limits on memory are the command's, as for any process of an engine.
  Launch launch{{path, fmt::format("-detect_leaks={:d}", leaks), "-print_funcs=0", "-rss_limit_mb=0",
                 "-malloc_limit_mb=0"},
                environment_for({}, leaks)};
  launch.environment.push_back(channel.variable());
  keep_line_counts(launch, installation);
  return launch;
}

}  // namespace duckchess
