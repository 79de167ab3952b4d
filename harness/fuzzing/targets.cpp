#include "targets.hpp"

#include <fmt/format.h>

#include "channel/channel.hpp"
#include "isolated.hpp"
#include "os/error_log.hpp"
#include "os/machine_limits.hpp"
#include "protocol/wire.hpp"

namespace duckchess {
namespace {

fs::path path_of(const Installation& installation, FuzzTarget target, Flavour flavour) {
  return installation.fuzzers / fmt::format("{}-fuzz-{}{}", installation.name, name_of(target),
                                            flavour == Flavour::fast ? "-fast" : "");
}

std::optional<Failure> run_one_input(Launch launch, std::string_view bytes, Supervisor& supervisor) {
  launch.input_file = "input";
  launch.arguments.push_back(launch.input_file);
  launch.environment.push_back(fmt::format("{}=1", fuzz_variable::thorough));
  launch.limits.cpu_seconds = launch.limits.waiting_seconds = 3 + static_cast<double>(bytes.size()) / 1000;
  std::optional<Failure> failure = target_failure(launch, supervisor.run(launch, bytes));
  if (failure) failure->variant = Variant::sanitized;
  return failure;
}

}  // namespace

std::string name_of(FuzzTarget target) {
  constexpr std::array names{"game", "position", "text"};
  return names.at(static_cast<std::size_t>(target));
}

bool has_fuzzers(const Installation& installation) {
  return fs::exists(path_of(installation, FuzzTarget::game, Flavour::sanitized));
}

Launch target_launch(const Installation& installation, FuzzTarget target, Flavour flavour) {
  const fs::path path = path_of(installation, target, flavour);
  if (!fs::exists(path)) {
    throw std::runtime_error(
        path.string() +
        " is missing. The fuzz targets need clang 16 or later with its libFuzzer runtime (on Debian: "
        "clang-19 and libclang-rt-19-dev); configure a new build folder with "
        "-DCMAKE_CXX_COMPILER=clang++-19");
  }
  // The leak checker needs ptrace, which many containers forbid.
  return {.arguments = {path.string(), "-detect_leaks=0"},
          .limits = Limits::none(),
          .environment = {"ASAN_OPTIONS=detect_leaks=0", "UBSAN_OPTIONS=print_stacktrace=1",
                          fmt::format("{}=1", fuzz_variable::driven)}};
}

std::optional<Failure> target_failure(const Launch& launch, const Exit& exit) {
  if (exit.succeeded() || exit.ending == Ending::cancelled) return std::nullopt;
  const auto mentions = [&](const char* text) { return exit.errors.find(text) != std::string::npos; };
  const std::string name = fs::path(launch.arguments[0]).filename();
  blame_machine(name, launch, exit);
  if (exit.ending == Ending::exited &&
      (killed_from_outside(exit.status) || mentions("libFuzzer: run interrupted")))
    throw std::runtime_error(name + " was killed from outside, so its work was not done");
  if (exit.ending == Ending::cpu_limit || exit.ending == Ending::waiting_limit ||
      mentions("libFuzzer: timeout")) {
    return Failure{.symptom = Symptom::timeout};
  }
  if (mentions("libFuzzer: out-of-memory")) return Failure{.symptom = Symptom::memory};
  if (sanitizer_finding(exit.errors)) return failure_to_return(exit);
  // What matters, such as a failed assertion, comes just before libFuzzer's own report.
  const std::string before =
      exit.errors.substr(0, exit.errors.rfind('\n', exit.errors.find("ERROR: libFuzzer")));
  return Failure{.symptom = Symptom::crash,
                 .name = "in the fuzz target",
                 .details = {{About::error_output, {excerpt_of_errors(before)}}}};
}

std::optional<Failure> run_sanitized(const Installation& installation, const Game& game,
                                     Supervisor& supervisor) {
  Launch launch = target_launch(installation, FuzzTarget::game, Flavour::sanitized);
  launch.environment.push_back(fmt::format("{}=1", fuzz_variable::exact));
  return run_one_input(launch, to_wire(game), supervisor);
}

std::optional<Failure> run_sanitized(const Installation& installation, std::string_view text,
                                     Supervisor& supervisor) {
  return run_one_input(target_launch(installation, FuzzTarget::text, Flavour::sanitized), text, supervisor);
}

}  // namespace duckchess
