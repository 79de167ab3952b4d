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

std::string to_string(const Shown& shown);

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
  bool own = false;   ///< Whether it is in the code under test, and is neither ours nor a library's.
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
  /// Whether that move is listed or allowed when it should not be, or else the reverse.
  std::optional<bool> allows_too_much{};
  std::optional<std::uint64_t> miscount{};  ///< By how much a perft is out.
  std::vector<Position> sharing_a_hash{};   ///< The two positions, if that is the failure.
  Request request{Ask::play};               ///< The one that got a wrong reply, or none.
  Place at{};                               ///< Where that stands in the script.
  /// False if it is known only that the script fails: replies may have died in a buffer, for example.
  bool is_placed = true;
  CrashSite site{};
  std::vector<std::string> lines{};  ///< Each source line at which that happened, as "a.cpp:12".
  std::string signal{};              ///< "SIGSEGV", if one ended the run.
  std::vector<Frame> stack{};        ///< Innermost first.
  std::string log{};                 ///< What the crashed process wrote.

  /// Whether the process ended on some command, and it is not known which.
  bool lacks_its_command() const { return !after && is_of_the_process(symptom); }
  /// Whether it lies in the position that `after` commands reach, and not in the last of them.
  bool in_position() const { return !Asks{Ask::position, Ask::play, Ask::batch}.has(request.ask); }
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
  std::size_t parts = 1;   ///< How many parts of a long script were asked.
  /// The wrong replies that it was told to go on after. Of where they came, they know only their place.
  std::vector<Failure> passed_over{};
};

/// Runs a game, and says how it failed. It is all that the shrinker knows of what is under test.
using GameOracle = std::function<std::vector<Failure>(const Game&)>;

/// It suspects no rule.
Identity identity_of(const Failure& failure);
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

/// The first way in which the game fails, if it does.
std::optional<Finding> first_finding(const Game& game, const GameOracle& oracle);

}  // namespace duckchess
