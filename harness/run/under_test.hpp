// The one interface to what is under test. A linked engine, a piped engine and a contest program each say
// which requests they know, and run a script from a fresh start. They differ in nothing else.
#pragma once

#include "compare/lockstep.hpp"
#include "report/report.hpp"
#include "run/os/deadline.hpp"
#include "run/os/machine_limits.hpp"

#include <cmath>

namespace duckchess {

/// The longest games take about this much memory.
inline constexpr Resources engine_needs{.address_space = std::size_t{2} << 30};

/// Why a process is started.
struct RunSettings {
  enum class Purpose : std::uint8_t {
    verdict,   ///< To find out whether it is right.
    evidence,  ///< To learn more about a failure.
    chase,     ///< To see `chased` again, in one of many runs. It may give up on a slow reply early.
    stack,     ///< The same, but once, and with names in its stack.
    count,     ///< To hear its replies, which are not judged.
  };

  Purpose purpose = Purpose::verdict;
  Variant variant = Variant::usual;
  Symptom chased = Symptom::none;
  /// What a contest program is held to in place of the reference's answers, such as a saved game's own, as on
  /// a judge.
  const Transcript* right_answers = nullptr;

  bool chases(Symptom symptom) const {
    return (purpose == Purpose::chase || purpose == Purpose::stack) && chased == symptom;
  }
};

/// It refers to the deadline.
inline Judge::Options judging_for(const RunSettings& settings, const Deadline& deadline) {
  return {.only_listens = settings.purpose == RunSettings::Purpose::count,
          .out_of_time = [&deadline] { return deadline.passed(); }};
}

class Process {
 public:
  virtual ~Process() = default;

  /// Asks it all the requests, after whatever it has been asked before, and judges the replies. After a
  /// failure, or a run that was cut short, it is of no more use. Throws std::runtime_error if the machine
  /// stopped it.
  virtual Run ask(const Script& script, const Deadline& deadline) = 0;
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
    std::vector<Variant> variants{Variant::usual};  ///< The builds that a saved case is run on.
    std::vector<Variant> with_stacks{};             ///< Those that can say where it crashes, the best first.
    bool guides_fuzzing = false;                    ///< Whether it comes with fuzz targets.
    std::string owner{};                            ///< Begins the names of its saved cases.
    std::vector<Tested::Implementation> described{};
    std::optional<Note> why_no_stack{};
    std::vector<std::string> debugger{};  ///< The command line that runs a case under gdb, less the file.
    std::optional<SeenFailure> failed_when_met{};

    bool has_sanitizers() const { return !with_stacks.empty() && with_stacks.front() == Variant::sanitized; }
  };

  virtual ~UnderTest() = default;

  const Facts& facts() const { return facts_; }

  /// Call it while this process has one thread. Any one thread may then use what it returns.
  virtual std::unique_ptr<Process> start(const RunSettings& settings) = 0;
  Run run(const Script& script, const RunSettings& settings = {}, const Deadline& deadline = {}) {
    return start(settings)->ask(script, deadline);
  }

  /// The words of a command line that does the same to what failed: "duckchess replay FILE --engine ./a".
  virtual std::vector<std::string> command_line(std::vector<std::string> words,
                                                const Failure& failure) const = 0;
  /// What a reader should know of the runs since the last call.
  virtual std::vector<Note> take_notes() { return {}; }

  /// The seconds that it may take over one reply.
  double patience() const { return std::max(patience_, chosen_patience_.value_or(0)); }
  /// Raises that, unless the user has chosen it.
  void be_patient(double seconds) {
    patience_ = chosen_patience_ ? 0 : std::max(patience_, std::ceil(seconds));
  }

 protected:
  UnderTest() = default;
  UnderTest(double usual_patience, std::optional<double> chosen)
      : patience_(chosen ? 0 : usual_patience), usual_patience_(usual_patience), chosen_patience_(chosen) {}

  /// Adds --time-limit, if it is not the usual one.
  void add_time_limit(std::vector<std::string>& words) const;

  Facts facts_;

 private:
  double patience_ = 0;
  double usual_patience_ = 0;
  std::optional<double> chosen_patience_;
};

}  // namespace duckchess
