// Plays by the rule book with some edits made to it.
#pragma once

#include <optional>
#include <vector>

#include "facts.hpp"
#include "failure/failure.hpp"

namespace duckchess {

/// What a command should get, by the rules and by as many edits as have been applied.
struct Prediction {
  Objections by_rules = 0;
  Objections objections = 0;  ///< Those that no edit waives.
  bool refused = false;
  SquareSet attackers{};
  bool imagined_check = false;
  bool misnamed_mover = false;
  bool misnamed_captured = false;
  bool over = false;

  bool valid() const { return objections == 0 && !refused; }
  bool check() const { return imagined_check || !attackers.empty(); }
  bool operator==(const Prediction&) const = default;
};

/// One command, between the situations before and after it. They are alike if it was not played.
struct Ply {
  const Situation* before;
  const Situation* after;
  Command command;

  bool played() const { return after->moves > before->moves; }
  Question move() const { return {before, command.from, command.to}; }
  Question check_by(Square attacker) const {
    return {after, attacker, after->captains[index(opponent(after->board[attacker].side()))], true};
  }

  /// Calls visit(question) for each piece that would give check, but for exactly these objections, until that
  /// returns true. Returns whether it did.
  template <class Visit>
  bool any_near_check(Objections objections, Visit visit) const {
    if (after->over != ((objections & objection::game_over) != 0)) return false;
    for (const Side side : all_sides) {
      const Square captain = after->captains[index(side)];
      SquareSet pieces =
          after->board.pieces((objections & objection::own_piece) != 0 ? side : opponent(side));
      if ((objections & (objection::out_of_reach | objection::no_movement)) == 0)
        pieces = pieces & geometry().sources(captain);
      for (const Square from : pieces) {
        const Question question{after, from, captain, true};
        if (objections_to(question) == objections && visit(question)) return true;
      }
    }
    return false;
  }
};

/// The prediction of the rules alone.
Prediction predict(const Ply& ply);
Prediction predict(const Ply& ply, std::span<const RuleEdit> edits);
void apply(const RuleEdit& edit, const Ply& ply, Prediction& prediction);

/// Keeps the state of one game under some edits, which must outlive it.
class EditedGame {
 public:
  EditedGame(const Edits& edits, const std::optional<Position>& start, std::size_t length);

  const Situation& now() const { return now_; }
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
  bool has(StateEdit edit) const;
  void move(Command command);

  const Edits* edits_;
  Situation now_;
  bool known_ = true;
};

/// The wrong answers that the edits predict, up to the first after which a program would be out of step.
std::vector<Failure> predicted_failures(const Edits& edits, const Game& game);

/// As much of the game as can be kept without a command whose validity the edits change.
Game avoiding(const Edits& edits, const Game& game);

}  // namespace duckchess
