#include "compare/lockstep.hpp"

#include <map>

#include "compare/invariants.hpp"
#include "report/notes.hpp"
#include "report/words.hpp"
#include "support/support.hpp"

namespace duckchess {
namespace {

using Before = const Position&;

/// An invalid command, a check, the end, and a command after it.
Game eventful_game() { return test::game("0000 0010 9484 1013 8483 1383 9080"); }

TEST(Invariants, EachCatchesAFaultOnItsOwn) {
  const std::map<std::string_view, test::Sabotage> faults{
      {"over-iff-captain-missing",
       {.play = [](Before, Command, Answer& answer, Position&) { answer.over = false; }}},
      {"capture-ends-game",
       {.play = [](Before, Command, Answer& answer,
                   Position&) { answer.check = answer.check || answer.over; }}},
      {"invalid-changes-nothing",
       {.play = [](Before before, Command, Answer&,
                   Position& after) { after.to_move = opponent(before.to_move); }}},
      {"valid-moves-one-piece",
       {.play = [](Before, Command, Answer& answer,
                   Position& after) { after[{6, 8}] = answer.valid() ? Piece{} : after[{6, 8}]; }}},
      {"consistent-state", {.inconsistent = true}},
      {"check-iff-capture",
       {.play = [](Before, Command, Answer& answer, Position&) { answer.check = false; }}},
      {"moves-are-accepted", {.moves = [](std::vector<Command>& moves) { moves.push_back({}); }}},
      {"perft-counts-moves", {.extra_leaves = 1}},
      {"mirror",
       {.play = [](Before, Command command, Answer& answer,
                   Position&) { answer.check = answer.valid() && command.to.y == 0; }}},
      {"flip",
       {.play = [](Before, Command, Answer& answer,
                   Position&) { answer.check = answer.moved.is(Side::red); }}},
      {"invalid-commands-are-inert", {.play = [](Before, Command command, Answer&, Position& after) {
         after.to_move = command.on_board() ? after.to_move : opponent(after.to_move);
       }}}};
  for (const Invariant& invariant : invariants()) {
    ASSERT_TRUE(faults.contains(invariant.name))
        << "add a fault that breaks " << invariant.name << " to the list above";
    const std::optional<Failure> failure = examine(std::array{test::sabotaged(faults.at(invariant.name))},
                                                   eventful_game(), {.only = invariant.name});
    EXPECT_EQ(failure ? failure->name : "nothing", invariant.name);
  }
  EXPECT_FALSE(examine(std::array{test::sabotaged({})}, eventful_game()));
}

TEST(Lockstep, ReportsTheFirstWrongAnswer) {
  const Subject never_checks =
      test::sabotaged({.play = [](Before, Command, Answer& answer, Position&) { answer.check = false; }});
  const Failure failure = examine(with_reference({never_checks}), eventful_game()).value();
  EXPECT_EQ(failure.symptom, Symptom::wrong_answer);
  EXPECT_EQ(failure.after, 5U);
  EXPECT_EQ(to_string(failure.expected), "blue captain;NA;yes;no");
  EXPECT_EQ(to_string(failure.actual), "blue captain;NA;no;no");
}

TEST(Lockstep, SeesAWrongPositionOrMoveListBehindRightAnswers) {
  const Subject loses_a_piece =
      test::sabotaged({.play = [](Before, Command, Answer&, Position& after) { after[{6, 8}] = {}; }});
  EXPECT_EQ(examine(with_reference({loses_a_piece}), eventful_game()).value().symptom,
            Symptom::wrong_position);
  const Subject loses_a_move = test::sabotaged(
      {.moves = [](std::vector<Command>& moves) { std::erase(moves, Command{{3, 0}, {4, 0}}); }});
  EXPECT_EQ(to_string(examine(with_reference({loses_a_move}), {}).value().details),
            "the move list lacks 3 0 4 0");
}

}  // namespace
}  // namespace duckchess
