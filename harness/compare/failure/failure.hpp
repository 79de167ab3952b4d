// What went wrong, as values. report/ puts them into words. Their strings may hold any bytes.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "cause.hpp"
#include "compare/script/script.hpp"
#include "identity.hpp"
#include "phrases.hpp"

namespace duckchess {

/// What was expected or found: nothing to show, an answer, a position, or a line that is no answer.
using Shown = std::variant<std::monostate, Answer, Position, std::string>;

/// Which build of a program or an implementation was run.
enum class Variant : std::uint8_t {
  usual,
  unoptimised,
  sanitized,
  valgrind,
  zeroed,   ///< Memory that is never set holds zeros, where the sanitized build has a pattern.
  threads,  ///< Under ThreadSanitizer.
};

/// One call on the stack of a crash.
struct Frame {
  std::string function;
  std::string place;  ///< "/src/a.cpp:12", or the module and offset if the line is not known.
  bool own = false;   ///< Whether it is the first in the code under test.
};

/// One way in which one run went wrong.
struct Failure {
  Symptom symptom = Symptom::wrong_answer;
  std::string subject{};  ///< The program or implementation that failed, where that is known.
  Variant variant = Variant::usual;
  /// What tells failures with one symptom apart: an invariant's name, a signal, a source line.
  Note name{};
  /// How many commands it takes to show, where that is known.
  std::optional<std::size_t> after{};
  Field field = Field::none;
  Shown expected{};
  Shown actual{};
  std::vector<Note> details{};
  /// For a failure in a position: the move in question. Played next, it may show the failure more plainly.
  std::optional<Command> probe{};
  std::optional<std::uint64_t> miscount{};  ///< By how much a perft is out.
  std::vector<Position> sharing_a_hash{};   ///< The two positions, if that is the failure.
  Request request{Ask::play};               ///< The one that got a wrong reply, or none.
  Place at{};                               ///< Where that stands in the script.
  /// What tells crashes apart, where that is known: a source line, or an array that is indexed out of bounds.
  std::string place{};
  std::vector<std::string> lines{};  ///< Each source line at which that happened, as "a.cpp:12".
  std::string signal{};              ///< "SIGSEGV", if one ended the run.
  std::vector<Frame> stack{};        ///< Innermost first.
  std::string log{};                 ///< What the crashed process wrote.

  /// Whether the process ended on some command, and it is not known which.
  bool lacks_its_command() const { return !after && symptom >= Symptom::crash; }
  /// Whether it lies in the position that `after` commands reach, and not in the last of them.
  bool in_position() const {
    using enum Ask;
    const Ask ask = request.ask;
    return probe || ask == moves || ask == perft || (ask >= hash && ask != null);
  }
};

/// Names the first few squares on which two positions differ, and the turn if that does.
std::vector<Note> differences(const Position& expected, const Position& actual);

/// Whether it is an answer that can be read and is wrong, which is what a cause may predict.
inline bool is_readable_answer(const Failure& failure) {
  return failure.symptom == Symptom::wrong_answer && std::holds_alternative<Answer>(failure.actual);
}

/// The first field that is wrong.
Failure wrong_answer(std::size_t after, Answer expected, Answer actual);
/// A failure for each.
std::vector<Failure> wrong_answers(std::size_t after, Answer expected, Answer actual);
/// A wrong answer makes the plainest report. Without one, it is the first. There must be some.
const Failure& plainest(const std::vector<Failure>& failures);

/// The answers that a program gave, as far as they can be read.
using Transcript = std::vector<Answer>;

struct Run {
  std::vector<Failure> failures;
  Transcript answers{};  ///< In the game that failed, or else the last.
  Reply last_reply{};
  std::vector<Hash> hashes{};            ///< All that were given, in order.
  std::vector<Statements> statements{};  ///< Likewise, if it was only listened to.
  std::uint64_t like_baseline = 0;       ///< How many values were compared with a baseline's.
  bool cut_short = false;  ///< Whether a deadline or a signal ended it before it had passed or failed.
  /// False if replies may have died in a buffer, so that the request at fault may be later than
  /// `Failure::at`.
  bool placed = true;
};

/// Runs a game, and says how it failed. It is all that the shrinker knows of what is under test.
using GameOracle = std::function<std::vector<Failure>(const Game&)>;

/// Failures must be in the order in which they happened.
std::vector<Identity> identify(const Game& game, const std::vector<Failure>& failures);

/// A failure, and the input that shows it.
struct Finding {
  Game game;
  Failure failure;
  Identity identity;
};

Finding finding_of(Game game, const Failure& failure);

/// Whether the answer that was expected came from a file, and is not the one that the rules give.
bool expects_wrong_answer(const Finding& finding);

/// The plainest way in which the game fails, if it does.
std::optional<Finding> first_finding(const Game& game, const GameOracle& oracle);

/// A finding as it is reported.
struct Bug {
  Finding finding;
  /// If the game alone does not show it: all that the process must be asked. The finding is in its last game.
  Script script{};
  /// If set, a game whose replay shows it too. That is then the case that is saved.
  std::optional<Game> stands_for_script{};
  std::optional<std::size_t> shrunk_from{};  ///< The commands, or the requests, that it was found in.
  bool has_game = true;                      ///< False for a failure of the parsers, or of a whole process.
  bool cut_short = false;                    ///< Whether the shrinker ran out of time.
  std::string file{};
  std::vector<std::string> reproduce{};  ///< The words of a command line.
  std::vector<std::string> count{};      ///< Those of a `perft` that shows it too, if one does.
  std::vector<std::string> debug{};      ///< Those that run it under gdb.
  std::string log_file{};
  std::string raw_input{};  ///< The file that holds the fuzzer's own input.
  std::vector<Note> notes{};
  std::optional<Cause> cause{};
  std::vector<Bug> also{};  ///< Other failures that are put down to the same mistake, each with its own case.
};

Bug bug_without_game(const Failure& failure, std::vector<Note> notes = {});

}  // namespace duckchess
