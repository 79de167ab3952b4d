#include "targets.hpp"

#include <fmt/format.h>

#include "tally.hpp"

namespace duckchess {
namespace {

fs::path path_of(const Installation& installation, FuzzTarget target, Flavour flavour) {
  return installation.fuzzers / fmt::format("{}-fuzz-{}{}", installation.name, name_of(target),
                                            flavour == Flavour::fast ? "-fast" : "");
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
          .environment = {"ASAN_OPTIONS=detect_leaks=0", fmt::format("{}=1", fuzz_variable::driven)}};
}

std::optional<Failure> target_failure(const Exit& exit) {
  if (exit.succeeded() || exit.ending == Ending::cancelled) return std::nullopt;
  const auto mentions = [&](const char* text) { return exit.errors.find(text) != std::string::npos; };
  if (exit.ending == Ending::cpu_limit || exit.ending == Ending::waiting_limit ||
      mentions("libFuzzer: timeout")) {
    return Failure{.symptom = Symptom::timeout};
  }
  if (mentions("libFuzzer: out-of-memory")) return Failure{.symptom = Symptom::memory};
  if (const std::optional<std::string> finding = sanitizer_finding(exit.errors)) {
    return Failure{
        .symptom = Symptom::undefined_behaviour, .name = *finding, .detail = excerpt_of_errors(exit.errors)};
  }
  // What matters, such as a failed assertion, comes just before libFuzzer's own report.
  return Failure{.symptom = Symptom::crash,
                 .name = "in the fuzz target",
                 .detail = excerpt_of_errors(
                     exit.errors.substr(0, exit.errors.rfind('\n', exit.errors.find("ERROR: libFuzzer"))))};
}

std::optional<Failure> run_sanitized(const Installation& installation, FuzzTarget target,
                                     std::string_view bytes, Supervisor& supervisor) {
  Launch launch = target_launch(installation, target, Flavour::sanitized);
  launch.input_file = "input";
  launch.arguments.push_back(launch.input_file);
  launch.environment.push_back(fmt::format("{}=1", fuzz_variable::thorough));
  launch.limits.cpu_seconds = launch.limits.waiting_seconds = 3 + static_cast<double>(bytes.size()) / 1000;
  return target_failure(supervisor.run(launch, bytes));
}

}  // namespace duckchess
