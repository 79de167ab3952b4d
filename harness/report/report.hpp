// What a command found, before it is put into words, JSON, JUnit or HTML. Its strings may hold any bytes.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "failure/note.hpp"
#include "os/files.hpp"
#include "shrink/search.hpp"

namespace duckchess {

struct Bug {
  Finding finding;
  std::optional<std::size_t> shrunk_from{};  ///< The length of the game that it was found in.
  bool has_game = true;                      ///< False for a failure of the parsers, or of a whole process.
  bool cut_short = false;                    ///< Whether the shrinker ran out of time.
  fs::path file{};
  std::string reproduce{};
  std::vector<Note> notes{};
};

/// Why some work ended.
enum class Stop : std::uint8_t { time, ctrl_c, signal, first_bug };

/// The signal that has come, if one has.
Stop stop_or(Stop otherwise);

/// What a pass needs, and how much of it was done.
struct Work {
  enum class Unit : std::uint8_t { games, fuzz_targets, stages };

  Unit unit = Unit::games;
  std::uint64_t required = 1;
  std::uint64_t done = 0;
  Stop stop = Stop::time;

  /// Fuzzing has no natural end, so a person may end it. A signal from the system means that it was cut off.
  bool finished() const { return done >= required && !(unit == Unit::fuzz_targets && stop == Stop::signal); }
};

/// The verdict on one program, one saved case, or one run.
struct Result {
  struct Count {
    std::string name;
    std::uint64_t value;
  };

  std::string name;
  std::vector<Bug> bugs{};
  std::string error{};    ///< Why it could not be tested.
  std::string skipped{};  ///< Why it was left out.
  std::string summary{};  ///< What was tried, in words.
  std::vector<Count> counts{};
  std::vector<Note> notes{};
  Work work{};
  double seconds = 0;
};

struct Report {
  std::string command;
  std::optional<std::uint64_t> seed{};
  std::vector<Result> results{};
  std::vector<Note> notes{};  ///< About no one result.
};

/// Receives one line that says how a long run is going. May be called from any thread, and often.
using Progress = std::function<void(const std::string&)>;

/// Saves the bug's game in `folder`, and fills in its file and how to reproduce it: `before`, the file,
/// `after`. If the game cannot be saved a note says why, and the report, which prints every game, is all
/// there is.
void save_bug(Bug& bug, const fs::path& folder, const std::string& prefix, std::vector<std::string> before,
              const std::vector<std::string>& after = {});

/// Names the files that a command found and had no use for, if there are any.
void note_ignored(const std::vector<fs::path>& files, std::vector<Note>& notes);
void note_corpus_left_out(const std::vector<fs::path>& inputs, std::vector<Note>& notes);

/// "1,234"
std::string grouped(std::uint64_t number);

/// "1,234 games"
std::string counted(std::uint64_t count, std::string_view noun);

/// Rounded down, so that only everything is "100%".
std::string percent(std::size_t part, std::size_t whole);

}  // namespace duckchess
