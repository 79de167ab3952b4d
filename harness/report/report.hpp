// What a command found, before it is put into words, JSON, JUnit or HTML. Its strings may hold any bytes.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "bug.hpp"

namespace duckchess {

/// Why some work ended.
enum class Stop : std::uint8_t { time, ctrl_c, signal, first_bug };

/// What a pass needs, and how much of it was done.
struct Work {
  enum class Unit : std::uint8_t { games, fuzzing, stages, runs };

  Unit unit = Unit::games;
  std::uint64_t required = 1;
  std::uint64_t done = 0;
  Stop stop = Stop::time;
  Note lacks{};  ///< What else a pass needs, and was not done.

  /// Fuzzing has no natural end, so a person may end it. A signal from the system means that it was cut off.
  bool finished() const {
    return done >= required && lacks.empty() && !(unit == Unit::fuzzing && stop == Stop::signal);
  }
};

/// What a result may count. Its summary lists them in this order.
enum class Count : std::uint8_t {
  games,
  checks,
  commands,
  requests,
  raw_inputs,
  surroundings,
  sequences,
  move_lists,
  features_covered,
  features_reachable,
  lengths,
  program_cpu_ms,
  found_after_ms,
  tests_passed,
  tests,
  hashes,
  lines_reached,
  lines,
  games_cut_short,
};

/// What one fuzz target did.
struct TargetWork {
  std::string name;
  std::uint64_t replayed = 0;  ///< Inputs that it was given.
  std::uint64_t new_inputs = 0;
  std::uint64_t commands = 0;
  double seconds_on_new = 0;
};

/// How a program did on one fixed test.
struct TestMark {
  std::string name;
  std::optional<Symptom> symptom;  ///< Symptom::none if it passed, and nothing if it was not run.
};

/// A bug that has been set aside, and still shows. Its file is the case that says so.
struct KnownBug {
  Bug bug;
  std::uint64_t sightings = 0;  ///< Beside that case.
};

/// The lines of the owner's code that differ from a revision.
struct ChangedLines {
  std::string revision;
  std::size_t count = 0;
  std::vector<std::string> never_ran{};  ///< Each as "src/a.cpp:12", from the top of the repository.
};

/// The verdict on one program, one saved case, or one run.
struct Result {
  std::string name;
  std::vector<Bug> bugs{};
  Note error{};                   ///< Why it could not be tested.
  std::optional<Note> skipped{};  ///< Why it was left out.
  std::map<Count, std::uint64_t> counts{};
  std::vector<Note> notes{};
  Work work{};
  double seconds = 0;
  std::vector<TargetWork> targets{};
  std::vector<TestMark> tests{};
  std::vector<std::pair<std::string, std::uint64_t>> asked{};  ///< How often each member and action was.
  std::vector<KnownBug> known{};
  std::vector<std::string> mended{};  ///< The files of known cases that now pass.
  std::string only{};                 ///< If set, nothing else was tested.
  std::optional<ChangedLines> changed_lines{};
};

/// What a run on implementations of the game had before it.
struct Tested {
  struct Implementation {
    std::string name;
    std::vector<std::string> members;  ///< The optional ones that it has.
  };
  std::string version;
  std::string commit;
  bool contest_material;
  std::vector<Implementation> implementations{};
};

struct Report {
  std::string command;
  std::optional<std::uint64_t> seed{};
  std::vector<Result> results{};
  std::vector<Note> notes{};  ///< About no one result.
  bool interrupted = false;
  std::optional<Tested> tested{};
};

}  // namespace duckchess
