// The properties of whatever subjects_under_test() returns. RC_PARAMS sets the seed and the number of cases.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>
#include <rapidcheck/state.h>

#include <algorithm>

#include "compare/examine.hpp"
#include "compare/invariants.hpp"
#include "compare/questions.hpp"
#include "compare/round_trips.hpp"
#include "duckchess/reference.hpp"
#include "duckchess/text.hpp"
#include "fuzzer_link/hand_over.hpp"
#include "games/generate/encoding.hpp"

#include "duckchess/generators.hpp"
#include "support/text/wire.hpp"

namespace duckchess::gen {
namespace {

/// The implementations remember, so a failure belongs to every game that this process has given them.
std::vector<std::function<Script()>> asked_so_far;

const Abilities& own_abilities() {
  static const Abilities abilities = abilities_of(subjects_under_test());
  return abilities;
}

/// RapidCheck shrinks with the edits alone. The command then takes its result further.
void expect_no_failure(const Subject& standard, std::span<const Subject> others, const Rigour& rigour) {
  const bool only_reference = &standard == &reference_subject() && others.empty();
  std::optional<Finding> last;
  std::size_t asked_by_then = 0;
  // RC_PARAMS="reproduce=..." selects a property by its name.
  const std::string name =
      std::string(testing::UnitTest::GetInstance()->current_test_info()->name()) + " " + standard.name;
  const bool held = rc::check(name, [&] {
    const Game game = *games();
    Players players(standard, others, only_reference ? Abilities{} : own_abilities());
    if (!only_reference)
      asked_so_far.emplace_back([=] { return questions_about(game, own_abilities(), rigour); });
    const std::optional<Failure> failure = examine(players, game, rigour);
    const bool same_failure = failure && (!last || last->identity.covers(identity_of(*failure)));
    if (same_failure) {
      last = {game, *failure, identity_of(*failure)};
      asked_by_then = asked_so_far.size();
    }
    RC_ASSERT_FALSE(same_failure);
  });
  if (last && only_reference) FAIL() << plain_account(last->failure) << '\n' << last->game;
  if (last)
    FAIL() << hand_over(last->failure, {asked_by_then, [&](std::size_t back) {
                                          return asked_so_far[asked_by_then - 1 - back]();
                                        }});
  EXPECT_TRUE(held);
}

TEST(Equivalence, EveryImplementationAgreesWithTheReference) {
  expect_no_failure(reference_subject(), subjects_under_test(), {});
}

class EachImplementation : public testing::TestWithParam<std::string> {};

TEST_P(EachImplementation, Keeps) {
  // What is asked about a search is judged by the reference. The others hold of an implementation alone, the
  // reference included.
  if (const std::optional<Ask> about = std::ranges::find(invariants(), GetParam(), &Invariant::name)->about) {
    if (!own_abilities().own.has(*about))
      GTEST_SKIP() << "no implementation has `" << kind_of(*about).member << "`";
    expect_no_failure(reference_subject(), subjects_under_test(), {.only = GetParam()});
    return;
  }
  expect_no_failure(reference_subject(), {}, {.only = GetParam()});
  for (const Subject& subject : subjects_under_test()) expect_no_failure(subject, {}, {.only = GetParam()});
}

std::vector<std::string> invariant_names() {
  std::vector<std::string> names;
  for (const Invariant& invariant : invariants()) {
    if (std::ranges::count(names, invariant.name) == 0) names.emplace_back(invariant.name);
  }
  return names;
}

INSTANTIATE_TEST_SUITE_P(Invariant, EachImplementation, testing::ValuesIn(invariant_names()),
                         [](const auto& test) {
                           std::string name = test.param;
                           std::ranges::replace(name, '-', '_');
                           return name;
                         });

RC_GTEST_PROP(RoundTrip, AGameSurvivesItsTextForms, ()) {
  const Game game = *games();
  const std::vector<Answer> answers = right_answers(game);
  RC_ASSERT(parse_commands(format_commands(game.commands)) == game.commands);
  RC_ASSERT(parse_answers(format_answers(answers)) == answers);
}

RC_GTEST_PROP(RoundTrip, APositionSurvivesFenAndEveryImplementation, ()) {
  const Position position = *positions();
  RC_ASSERT(parse_fen(to_fen(position)) == position);
  for (const Subject& subject : with_reference(subjects_under_test()))
    RC_ASSERT(subject.start(position)->position() == position);
}

RC_GTEST_PROP(RoundTrip, AGameOnTheBoardSurvivesTheFuzzersEncoding, ()) {
  Game game = *games();
  std::erase_if(game.commands, [](Command command) { return !command.on_board(); });
  const Opening opening = game.start ? Opening::any : Opening::usual;
  RC_ASSERT(decode_game(encode_game(game, opening), opening) == game);
}

RC_GTEST_PROP(RoundTrip, AnyGameSurvivesTheWire, ()) {
  Game game = *games();
  game.commands.push_back({{0, 0}, {257, 0}});
  RC_ASSERT(from_wire<Game>(to_wire(game)) == game);
}

RC_GTEST_PROP(RoundTrip, TheReadersAgreeOnDamagedText,
              (const std::vector<std::pair<std::size_t, char>>& damage)) {
  std::string text = format_commands((*games()).commands);
  for (std::size_t i = 0; i < damage.size() % 4; ++i) text[damage[i].first % text.size()] = damage[i].second;
  RC_ASSERT(broken_by_text(text).empty());
}

// The stateful test. Beside playing, it takes the ways in which a state is made: a copy, and a fresh start.

using System = std::unique_ptr<Player>;
using Action = rc::state::Command<Reference, std::pair<Subject, System>>;

struct Play final : Action {
  duckchess::Command command;

  explicit Play(const Reference& model) : command(*commands(model.position())) {}
  void apply(Reference& model) const override { model.play(command); }
  void run(const Reference& before, Sut& sut) const override {
    Reference model = before;
    RC_ASSERT(to_string(sut.second->play(command)) == to_string(model.play(command)));
    RC_ASSERT(sut.second->position() == model.position());
  }
  void show(std::ostream& out) const override { out << "play " << to_string(command); }
};

struct Copy final : Action {
  void run(const Reference& model, Sut& sut) const override {
    if (!own_abilities().own.has(Ask::copy)) return;
    const System original = std::exchange(sut.second, sut.second->clone());
    original->play_all(model.moves());  // This must not disturb the copy.
    RC_ASSERT(std::ranges::is_permutation(sut.second->moves(), model.moves()));
  }
  void show(std::ostream& out) const override { out << "copy"; }
};

struct Restart final : Action {
  void run(const Reference& model, Sut& sut) const override {
    sut.second = sut.first.start(sut.second->position());
    RC_ASSERT(sut.second->consistent());
    RC_ASSERT(std::ranges::is_permutation(sut.second->moves(), model.moves()));
  }
  void show(std::ostream& out) const override { out << "restart from its own position"; }
};

RC_GTEST_PROP(Model, AnImplementationFollowsTheReferenceThroughMovesCopiesAndRestarts, ()) {
  const std::optional<Position> start =
      *rc::gen::arbitrary<bool>() ? std::optional(*positions()) : std::nullopt;
  for (const Subject& subject : subjects_under_test()) {
    Action::Sut sut{subject, subject.start(start)};
    rc::state::check(start ? Reference(*start) : Reference(), sut,
                     rc::state::gen::execOneOfWithArgs<Play, Play, Play, Play, Copy, Restart>());
  }
}

}  // namespace
}  // namespace duckchess::gen
