#include "compare/examine.hpp"
#include "compare/questions.hpp"

#include <algorithm>
#include <map>
#include <memory>

#include "compare/invariants.hpp"
#include "duckchess/reference.hpp"
#include "games/generate/mutator.hpp"
#include "report/words.hpp"
#include "support/support.hpp"

namespace duckchess {
namespace {

using Before = const Position&;

/// An invalid command, a check, the end, and a command after it.
Game eventful_game() { return test::game("0000 0010 9484 1013 8483 1383 9080"); }

std::optional<Failure> beside_reference(const Subject& subject, const Game& game) {
  Players both(reference_subject(), {&subject, 1}, abilities_of({&subject, 1}));
  return examine(both, game);
}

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
      {"batch-plays-alike",
       {.play = [calls = std::make_shared<int>()](
                    Before, Command, Answer& answer,
                    Position&) { answer.check = answer.valid() && ++*calls > 5; }}},
      {"mirror",
       {.play = [](Before, Command command, Answer& answer,
                   Position&) { answer.check = answer.valid() && command.to.y == 0; }}},
      {"flip",
       {.play = [](Before, Command, Answer& answer,
                   Position&) { answer.check = answer.moved.is(Side::red); }}},
      {"invalid-commands-are-inert", {.play = [](Before, Command command, Answer&, Position& after) {
         after.to_move = command.on_board() ? after.to_move : opponent(after.to_move);
       }}}};
  // Those that compare with the reference have their faults in tests/search_faults.py.
  for (const Invariant& invariant : invariants()) {
    if (invariant.about && !faults.contains(invariant.name)) continue;
    ASSERT_TRUE(faults.contains(invariant.name))
        << "add a fault that breaks " << invariant.name << " to the list above";
    const Subject subject = test::sabotaged(faults.at(invariant.name));
    Players alone(subject, {}, {});
    const std::optional<Failure> failure = examine(alone, eventful_game(), {.only = invariant.name});
    EXPECT_EQ(failure ? failure->name.text() : "nothing", invariant.name);
  }
  EXPECT_FALSE(beside_reference(test::sabotaged({}), eventful_game()));
}

TEST(Invariants, AStandardThatMakesAnIllegalPositionIsAFailureAndNoError) {
  const Subject doubles = test::sabotaged({.play = [](Before, Command, Answer&, Position& after) {
    after[{5, 5}] = {Side::red, Kind::captain};
  }});
  Players alone(doubles, {}, {});
  EXPECT_EQ(examine(alone, eventful_game(), {.only = "mirror"}).value().name.text(),
            "positions-are-well-formed");
}

TEST(Players, ReportsTheFirstWrongAnswer) {
  const Subject never_checks =
      test::sabotaged({.play = [](Before, Command, Answer& answer, Position&) { answer.check = false; }});
  const Failure failure = beside_reference(never_checks, eventful_game()).value();
  EXPECT_EQ(failure.symptom, Symptom::wrong_answer);

  EXPECT_EQ(to_string(failure.expected), "blue captain;NA;yes;no");
  EXPECT_EQ(to_string(failure.actual), "blue captain;NA;no;no");
}

TEST(Players, SeesAWrongPositionOrMoveListBehindRightAnswers) {
  const Subject loses_a_piece =
      test::sabotaged({.play = [](Before, Command, Answer&, Position& after) { after[{6, 8}] = {}; }});
  EXPECT_EQ(beside_reference(loses_a_piece, eventful_game()).value().symptom, Symptom::wrong_position);
  const Subject loses_a_move = test::sabotaged(
      {.moves = [](std::vector<Command>& moves) { std::erase(moves, Command{{3, 0}, {4, 0}}); }});
  EXPECT_EQ(to_string(beside_reference(loses_a_move, {}).value().details), "the move list lacks 3 0 4 0");
}

TEST(Players, SaysOnWhichSquaresAPositionIsWrong) {
  const Subject loses_a_piece =
      test::sabotaged({.play = [](Before, Command, Answer&, Position& after) { after[{6, 8}] = {}; }});
  EXPECT_EQ(to_string(beside_reference(loses_a_piece, eventful_game()).value().details),
            "(6,8) holds nothing, but should hold a blue soldier");
}

TEST(Players, TellsARepeatedMoveFromAnExtraOne) {
  const auto told = [](Command added) {
    const Subject subject =
        test::sabotaged({.moves = [=](std::vector<Command>& moves) { moves.push_back(added); }});
    return to_string(beside_reference(subject, {}).value().details);
  };
  EXPECT_EQ(told({{3, 0}, {4, 0}}), "the move list has 3 0 4 0 more than once");
  EXPECT_EQ(told({{3, 0}, {-1, 0}}), "the move list has an extra 3 0 -1 0");
}

TEST(Players, AsksInThisProcessExactlyWhatItWritesDownForAnother) {
  const Subject& subject = reference_subject();
  ScriptRecorder recorder;
  Players both(reference_subject(), {&subject, 1}, {});
  both.record_in(recorder);
  examine(both, untidy_game(), {});
  const Script& asked = recorder.rest();
  EXPECT_TRUE(asked == questions_about(untidy_game(), {}, {}));
  for (const RequestKind& kind : request_kinds())
    EXPECT_EQ(format_script(asked).find(kind.word) == std::string::npos, kind.ask == Ask::act) << kind.word;
}

TEST(Questions, ForASlowEngineNeverTakeBackAMoveThatWasNotMade) {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    Rng rng(seed);
    const Script script =
        questions_about(fresh_game(rng, Opening::any, Material::any), {.slow = true}, {.lists_every = 4});
    EXPECT_NO_THROW(parse_script(format_script(script))) << seed;
  }
}

TEST(Questions, ForAPipedEngineHaveNoCountToDepthZero) {
  const Abilities piped{{Ask::position, Ask::moves, Ask::perft}, true};
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    Rng rng(seed);
    const Game position{fresh_game(rng, Opening::any, Material::any).start, {}};
    const std::string asked = format_script(questions_about(position, piped, for_saved_cases));
    EXPECT_NE(asked.find("perft 1\n"), std::string::npos) << seed;
    EXPECT_EQ(asked.find("perft 0\n"), std::string::npos) << seed;
  }
}

TEST(Questions, AboutALongGameAreMadeAPartAtATimeAndNoMoreOnceNoneIsWanted) {
  const Game game{std::nullopt, std::vector<Command>(1'000'000)};
  std::size_t parts = 0;
  Questions::about_saved(game, {}).each_part([&](const Script& part, bool is_last) {
    EXPECT_LE(request_count(part), 500'000U);
    EXPECT_FALSE(is_last);
    return ++parts < 5;
  });
  EXPECT_EQ(parts, 5U);
}

TEST(Questions, AreOnlyThoseThatTheEngineKnows) {
  const Script script =
      questions_about(test::game("3040 0000"), {{Ask::position, Ask::moves}, true}, for_fuzzing);
  EXPECT_EQ(
      format_script(script),
      "position start\nmoves\nposition rnbakabnr/9/d7d/p1p1p1p1p/9/P8/2P1P1P1P/D7D/9/RNBAKABNR b\nmoves\n");
}

TEST(OptionalMembers, AreListedAndMustBeSharedByAllThatAreAskedTogether) {
  const Subject plain = make_subject<Reference>("plain");
  EXPECT_EQ(plain.members, std::vector<std::string_view>{"copy"});
  EXPECT_EQ(test::all_subjects().back().members,
            (std::vector<std::string_view>{"consistent", "perft", "batch play", "copy"}));
  EXPECT_TRUE(abilities_of(std::array{plain, test::all_subjects().back()}).own.has(Ask::perft));
  EXPECT_THROW(abilities_of(with_reference({plain})), InputError);
}

struct HashOfAnotherMeaning : Reference {
  using Reference::Reference;
  static constexpr std::array not_tested{"hash"};
  std::uint64_t hash() const { return position().to_move == Side::red ? 0 : 1; }
};

TEST(OptionalMembers, OneThatMeansSomethingElseCanBeLeftOut) {
  EXPECT_FALSE(beside_reference(make_subject<HashOfAnotherMeaning>("other"), eventful_game()));
  struct Tested : Reference {
    using Reference::Reference;
    std::uint64_t hash() const { return position().to_move == Side::red ? 0 : 1; }
  };
  EXPECT_TRUE(beside_reference(make_subject<Tested>("tested"), eventful_game()));
}

}  // namespace
}  // namespace duckchess
