#include "report/verdict.hpp"
#include "subcommands/counting.hpp"
#include "subcommands/task.hpp"
#include "support/fake_engine.hpp"
#include "support/support.hpp"

namespace duckchess {
namespace {

class Subcommands : public testing::Test {
 protected:
  Task task_for(std::string_view requests = "position start") const {
    return {.installation = {"fake", "fake", {}, test::data_folder()},
            .paths = {save_script(scratch_.path, "case", requests)},
            .out = scratch_.path / "out"};
  }

  Bug verified(const test::FakeEngine::Fault& fault) const {
    test::FakeEngine engine(fault);
    return verify(task_for(), engine, 0).results.at(0).bugs.at(0);
  }

 private:
  test::Scratch scratch_;
};

TEST_F(Subcommands, ReplayFailsAScriptThatNeedsItsEarlierGameAndSkipsOneThatIsNotKnown) {
  const Task task = task_for("position start\nposition start\nmoves");
  test::FakeEngine forgetful([](auto& memory, Request, Reply& reply) {
    if (auto* const moves = std::get_if<std::vector<Command>>(&reply); moves != nullptr && memory.games > 1)
      moves->pop_back();
  });
  EXPECT_EQ(replay_cases(task, forgetful).results.at(0).bugs.at(0).script().size(), 2U);
  test::FakeEngine player([](auto&&...) {}, {{Ask::position, Ask::play}});
  EXPECT_EQ(reason(replay_cases(task, player).results.at(0)),
            "it needs the request `moves`, which what is under test does not know");
}

TEST_F(Subcommands, ShrinkTriesAgainBeforeItSaysThatACaseDoesNotFail) {
  const Task task = task_for("position start\nplay 3 0 4 0\nplay 6 0 5 0");
  test::FakeEngine unsteady([](auto& memory, Request, Reply& reply) {
    if (memory.process % 5 == 4 && test::move_in(reply)) memory.ending = Symptom::crash;
  });
  EXPECT_EQ(shrink_case(task, unsteady, {}).results.at(0).bugs.at(0).script().at(0).requests.size(), 2U);
  test::FakeEngine right;
  EXPECT_THROW(shrink_case(task, right, {}), InputError);
  EXPECT_EQ(verdict(shrink_case(task, right, Deadline(0)).results.at(0)), Verdict::incomplete);
}

TEST_F(Subcommands, ExplainShowsTheLastGameOfAScriptThatPasses) {
  test::FakeEngine right;
  EXPECT_EQ(game_of(explain_case(task_for("position start\nposition start\nplay 3 0 4 0"), right).shown),
            test::game("3040"));
}

TEST_F(Subcommands, VerifyCatchesOneWrongEntryInAMoveTable) {
  const Command entry{{0, 1}, {1, 3}};
  const Bug bug = verified([&](auto&, Request request, Reply& reply) {
    if (request.command == entry && test::move_in(reply) &&
        test::move_in(reply)->moved == Piece(Side::blue, Kind::horse))
      reply = Answer{};
  });
  EXPECT_EQ(game_of(bug.shown).commands.back(), entry);
}

TEST_F(Subcommands, VerifyAsksEachOptionalMember) {
  for (const Ask ask :
       {Ask::consistent, Ask::batch, Ask::undo, Ask::hash, Ask::captures, Ask::attacks, Ask::inspect}) {
    const Bug bug = verified([&](auto& memory, Request request, Reply&) {
      if (request.ask == ask) memory.ending = Symptom::crash;
    });
    EXPECT_EQ(bug.failure().request.ask, ask);
  }
}

TEST_F(Subcommands, VerifyCountsNoCheckOfAnEngineThatCannotPlay) {
  test::FakeEngine lists([](auto&&...) {}, {{Ask::position}});
  const Result result = verify(task_for(), lists, 0).results.at(0);
  EXPECT_EQ(result.counts.at(Count::checks), 0U);
  EXPECT_GT(result.counts.at(Count::commands), 0U);
}

TEST(TreeCounter, DividesATreeAmongAnyNumberOfWorkers) {
  for (const int jobs : {1, 3}) {
    test::FakeEngine engine;
    Workers workers(engine, jobs);
    const Position position = parse_fen("4k4/9/9/9/9/9/9/9/9/K7D w");
    std::uint64_t leaves = 0;
    for (const Branch& branch : TreeCounter(engine, workers, position).divide(5)) leaves += branch.leaves;
    EXPECT_EQ(leaves, reference_subject().start(position)->perft(5));
  }
}

}  // namespace
}  // namespace duckchess
