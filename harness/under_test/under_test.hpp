// The one interface to what is under test. An engine and a contest program each say
// which requests they know, and run a script from a fresh start. They differ in nothing else.
#pragma once

#include "compare/players.hpp"
#include "engine_limits.hpp"
#include "report/report.hpp"
#include "request_counts.hpp"
#include "support/system/deadline.hpp"
#include "support/system/machine_limits.hpp"

namespace duckchess {

/// The longest games take about this much memory.
inline constexpr Resources engine_needs{.address_space = std::size_t{2} << 30};

/// It refers to the deadline.
inline Judge::Options judging_for(const RunSettings& settings, const Deadline& deadline) {
  return {.only_listens = settings.purpose == RunSettings::Purpose::count,
          .out_of_time = [&deadline] { return deadline.passed(); }};
}

class Process {
 public:
  virtual ~Process() = default;

  /// Asks it all the requests, after whatever it has been asked before, and judges the replies. Throws
  /// std::runtime_error if the machine stopped it.
  virtual Run ask(const Script& script, const Deadline& deadline) = 0;
  /// Whether it may be asked again after a failure, or a run that was cut short.
  virtual bool can_go_on() const { return false; }
};

/// A failure as it was first seen.
struct SeenFailure {
  std::vector<Failure> failures;  ///< As a Run gives them. Their places are in the latest script.
  AskedScripts asked;
  bool placed = true;  ///< Whether those places are known.
  /// For a fuzz target, the input that each script stands for.
  std::vector<std::string_view> inputs{};
};

/// A failure of a game in a process of its own.
SeenFailure seen_failure_of(const Finding& finding);

class UnderTest {
 public:
  struct Facts {
    std::vector<std::string> names;  ///< Of those that reply.
    Asks known{};  ///< The requests that it can answer. Without `position`, it plays one game from the usual
                   ///< start.
    Abilities abilities{};
    std::vector<Variant> variants{Variant::usual};  ///< Those that are known from the start.
    std::vector<Variant> with_stacks{};             ///< Those that can say where it crashes, the best first.
    bool is_embedded = false;  ///< Whether the installation holds its copies and its fuzz targets.
    bool has_baseline = false;
    std::string owner{};  ///< Begins the names of its saved cases.
    std::vector<Tested::Implementation> described{};
    std::optional<Note> why_no_stack{};
    std::vector<std::string> debugger{};  ///< The command line that runs a case under gdb, less the file.
    std::optional<SeenFailure> failed_when_met{};

    bool has_sanitizers() const { return !with_stacks.empty() && with_stacks.front() == Variant::sanitized; }
  };

  virtual ~UnderTest() = default;

  const Facts& facts() const { return facts_; }

  /// The builds that a verdict needs. What it does in one may show that it needs another.
  virtual std::vector<Variant> variants() const { return facts_.variants; }

  /// Any thread may start an engine. A contest program is started while this process has one thread.
  virtual std::unique_ptr<Process> start(const RunSettings& settings) = 0;
  Run run(const Script& script, const RunSettings& settings = {}, const Deadline& deadline = {}) {
    return start(settings)->ask(script, deadline);
  }

  /// The words of a command line that does the same to what failed: "duckchess replay FILE --engine ./a".
  virtual std::vector<std::string> command_line(std::vector<std::string> words,
                                                const Failure& failure) const = 0;
  /// What a reader should know of the runs since the last call.
  virtual std::vector<Note> take_notes() { return {}; }

  /// Hears of each experiment of a diagnosis, which may take long.
  Progress diagnosis_progress = [](const Note&) {};

  /// How many of the engine's own lines the runs so far have reached, and how many there are, if it can tell.
  virtual std::optional<std::pair<std::size_t, std::size_t>> lines_reached() { return std::nullopt; }

  RequestCounts& asked() { return asked_; }
  EngineLimits& limits() { return limits_; }

 protected:
  UnderTest() = default;
  UnderTest(double usual_seconds, const EngineLimits::Chosen& chosen) : limits_(usual_seconds, chosen) {}

  Facts facts_;
  RequestCounts asked_;
  EngineLimits limits_{0, {}};
};

}  // namespace duckchess
