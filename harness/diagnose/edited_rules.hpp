// Plays by the rule book with some edits made to it.
#pragma once

#include "compare/failure/failure.hpp"
#include "diagnose/edits.hpp"

namespace duckchess {

/// One command, between the states before and after it.
struct Ply {
  const GameState* before;
  const GameState* after;
  Command command;
  bool played;

  Question move() const { return {before, command.from, command.to}; }
  /// What the rules say of a field that is yes or no. A name is never wrong.
  bool truth(Field field) const {
    return field == Field::over ? after->over : field == Field::check && after->check;
  }
};

/// A set of fields, as bits.
using Fields = unsigned;
constexpr Fields bit_of(Field field) { return 1U << static_cast<int>(field); }
inline constexpr std::array answer_fields{Field::validity, Field::moved, Field::captured, Field::over,
                                          Field::check};

bool reaches(const Question& question, std::span<const RuleEdit> edits);

/// Asks of each piece that could give check under these edits whether it does, blocked or not.
std::vector<Question> possible_checks(const GameState& state, std::span<const RuleEdit> edits);

/// Where the answer under the edits is not that of the rules. Nothing else counts beside a wrong validity,
/// nor check beside a wrong end.
Fields departures(const Ply& ply, std::span<const RuleEdit> edits);

/// The same for an answer that was given.
Fields departures(const Ply& ply, Answer said);

/// The questions through which the edit changes this answer.
std::vector<Question> questions_changed(const Ply& ply, const RuleEdit& edit);

/// Keeps the state of one game under some edits, which must outlive it.
class EditedGame {
 public:
  EditedGame(const Edits& edits, const std::optional<Position>& start);

  const GameState& now() const { return now_; }
  /// The latest command. It lasts until the next.
  Ply ply() const { return {&before_, &now_, command_, played_}; }
  /// False once a command has been accepted that leaves the program's board to guesswork.
  bool known() const { return known_; }
  /// The command as the program reads it. Reading it twice gives it back.
  Command as_read(Command command) const;
  bool accepts(Command command) const;
  /// Goes along with what the program did, whatever the edits predict.
  void follow(Command command, bool accepted);
  /// Plays by the edits. A name that they only know to be wrong is given as some other piece's.
  Answer play(Command command);

 private:
  bool has(StateEdit edit) const { return std::ranges::count(edits_->state, edit) > 0; }
  void move();

  const Edits* edits_;
  GameState now_;
  GameState before_ = now_;
  Command command_;
  bool played_ = false;
  bool known_ = true;
};

/// Each wrong field of the answers, up to the first after which a program is out of step.
std::vector<Failure> failures_in(const Game& game, const Transcript& answers);

/// Those that the edits predict.
std::vector<Failure> predicted_failures(const Edits& edits, const Game& game);

/// Whether one of them is in the same field of the same answer.
bool includes(const std::vector<Failure>& failures, const Failure& failure);

/// As much of the game as can be kept without a command whose validity the edits change.
Game avoiding(const Edits& edits, const Game& game);

}  // namespace duckchess
