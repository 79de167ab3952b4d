// The one interface to what is under test. An engine and a contest program each say which requests they know
// and what they can do, and run a script from a fresh start.
#pragma once

#include "compare/failure/case.hpp"
#include "compare/judge.hpp"
#include "compare/questions.hpp"
#include "engine_limits.hpp"
#include "request_counts.hpp"
#include "support/system/deadline.hpp"
#include "support/system/machine_limits.hpp"

namespace duckchess {

/// The longest games take about this much memory.
inline constexpr Resources engine_needs{.address_space = std::size_t{2} << 30};

/// It refers to the deadline.
inline Judge::Options judging_for(const RunSettings& settings, const Deadline& deadline) {
  return {.only_listens = settings.purpose == RunSettings::Purpose::count,
          .out_of_time = [&deadline] { return deadline.passed(); },
          .passes_over = settings.passes_over};
}

class Process {
 public:
  virtual ~Process() = default;

  /// Asks it all the requests, after whatever it has been asked before, and judges the replies. Throws
  /// std::runtime_error if the machine stopped it.
  virtual Run ask(const Questions& questions, const Deadline& deadline) = 0;
  /// Whether it may be asked again after a failure, or a run that was cut short.
  virtual bool can_go_on() const { return false; }
};

/// A failure as it was first seen.
struct SeenFailure {
  Failure failure;  ///< Its place is in the latest script.
  AskedScripts asked;
  /// Whether it came, at a known request, the first time that a new process was asked that script alone.
  bool is_fresh = false;
  /// What its file says of it, if it is a script that triage has saved.
  Heading heading{};
  /// For a fuzz target, the input that each script stands for.
  std::vector<std::string_view> inputs{};
};

/// For a case that has just failed in a process of its own.
inline SeenFailure seen_afresh(Case failing) {
  return {std::move(failing.failure), AskedScripts::of(std::move(failing.script)), true};
}

/// What the rest of the harness may ask of it, beside requests. An engine can do the first three, and a
/// contest program cannot.
struct Capabilities {
  bool sets_up_positions = true;  ///< Or else it plays only from the usual start.
  bool outlives_a_game = true;    ///< Whether one process plays many, and so may remember them.
  bool starts_on_any_thread = true;
  bool has_sanitized_copy = false;
  bool has_fuzz_targets = false;
};

inline constexpr Capabilities what_a_program_can{
    .sets_up_positions = false, .outlives_a_game = false, .starts_on_any_thread = false};

class UnderTest {
 public:
  struct Facts {
    std::vector<std::string> names;  ///< Of those that reply.
    Asks known{};                    ///< The requests that it can answer.
    Abilities abilities{};
    Capabilities can{};
    std::vector<Variant> variants{Variant::usual};  ///< Those that are known from the start.
    std::string owner{};                            ///< Begins the names of its saved cases.
    /// For an engine: the optional members of each that replies.
    std::vector<std::vector<std::string>> members{};
    std::vector<std::string> debugger{};  ///< The command line that runs a case under gdb, less the file.
    std::optional<SeenFailure> failed_when_met{};
  };

  virtual ~UnderTest() = default;

  const Facts& facts() const { return facts_; }

  /// The builds that a verdict needs. What it does in one may show that it needs another.
  virtual std::vector<Variant> variants() const { return facts_.variants; }

  virtual std::unique_ptr<Process> start(const RunSettings& settings) = 0;
  Run run(const Questions& questions, const RunSettings& settings = {}, const Deadline& deadline = {}) {
    return start(settings)->ask(questions, deadline);
  }

  /// The words of a command line that does the same to what failed: "duckchess replay FILE --engine ./a".
  virtual std::vector<std::string> command_line(std::vector<std::string> words,
                                                const Failure& failure) const = 0;
  /// What a reader should know of the runs since the last call.
  virtual std::vector<Note> take_notes() { return {}; }

  /// Hears of each experiment of a diagnosis, which may take long.
  Progress diagnosis_progress = [](const Note&) {};

  /// The other build that it is compared with, if there is one.
  virtual UnderTest* baseline() const { return nullptr; }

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
