#include "triage/triage.hpp"

#include "compare/examine.hpp"
#include "games/generate/generator.hpp"
#include "report/documents.hpp"
#include "report/terminal.hpp"
#include "saved_cases/cases.hpp"
#include "support/fake_engine.hpp"
#include "support/support.hpp"
#include "under_test/workers.hpp"

namespace duckchess {
namespace {

class Triaged : public testing::Test {
 protected:
  /// Plays games until one fails, in as many processes as it takes.
  Bug bug_for(const test::FakeEngine::Fault& fault) {
    test::FakeEngine engine(fault);
    const auto script = [](std::size_t item) {
      Rng rng(item);
      return questions_about(generate_game(rng, {.commands = 100}), {}, for_fuzzing);
    };
    std::optional<SeenFailure> seen;
    while (!seen) seen = Workers(engine, 1).ask({30, script}, {});
    return triage(*seen, engine, {.seconds = 600, .out = scratch_.path});
  }

  static void hide_capture(Reply& reply) {
    if (Answer* const answer = test::move_in(reply); answer != nullptr && answer->moved.is(Kind::horse))
      answer->captured = {};
  }

 private:
  test::Scratch scratch_;
};

TEST_F(Triaged, AFailureThatItsGameShowsIsSavedAsAGameAndDiagnosed) {
  const Bug bug = bug_for([](auto&, Request, Reply& reply) { hide_capture(reply); });
  EXPECT_LE(test::case_at(bug.file).game.commands.size(), 5U);
  EXPECT_EQ(bug.cause.value().culprit, Kind::horse);
  EXPECT_TRUE(bug.reads_as_a_game() && bug.notes.empty());
  EXPECT_TRUE(load_script(bug.reproduce.at(1)) == bug.script());
}

TEST_F(Triaged, OneThatNeedsEarlierGamesIsAScriptInEveryFormatAndBlamesNoRule) {
  const Bug bug = bug_for([](auto& memory, Request, Reply& reply) {
    if (memory.games > 20) hide_capture(reply);
  });
  EXPECT_TRUE(load_script(bug.file) == parse_script(format_script(bug.script())));
  EXPECT_EQ(bug.script().size(), 21U);
  EXPECT_TRUE(!bug.cause && bug.identity.suspects.empty());
  const Report report{"fuzz", {}, {{"fuzz", {bug}}}};
  for (const FileFormat& format : file_formats)
    EXPECT_NE(format.write(report).find("Games 1 to 20, each"), std::string::npos) << format.flag;
  EXPECT_NE(to_json(report).find(request_line(bug.script().back().requests.back())), std::string::npos);
}

TEST_F(Triaged, OneThatShowsOneTimeInFiveIsShrunkAndSaysSo) {
  const Bug bug = bug_for([](auto& memory, Request, Reply& reply) {
    if (memory.process % 5 == 0) hide_capture(reply);
  });
  EXPECT_LE(game_of(bug.shown).commands.size(), 5U);
  EXPECT_FALSE(bug.cause);
  EXPECT_EQ(to_string(bug.notes), "it does not always fail: it did in 4 of 20 new processes");
  EXPECT_GE(load_headed_script(bug.file).heading.runs, 21)
      << "it would pass its replay one time in a hundred";
}

TEST(Oracle, DoesNotCountAnotherFailureAsAConfirmation) {
  test::FakeEngine engine([](auto& memory, Request request, Reply&) {
    if (request.ask == Ask::fen) memory.ending = memory.process % 5 == 0 ? Symptom::crash : Symptom::memory;
  });
  const Script script = parse_script("position start\nfen");
  const Deadline endless;
  const Bug bug =
      Oracle(engine, endless, {}).confirmed_with_rate(bug_of({script, engine.run(script).failures.at(0)}));
  EXPECT_EQ(std::tuple(bug.failure().symptom, bug.rate.failed, bug.rate.tried),
            std::tuple(Symptom::crash, 4, 20));
}

TEST(Triage, DoesNotShrinkACrashIntoOneOnAnotherLine) {
  test::FakeEngine engine([](auto& memory, Request, Reply& reply) {
    const Answer* const move = test::move_in(reply);
    if (move == nullptr) return;
    memory.flag = memory.flag || move->moved.is(Kind::guard);
    if (!move->captured) return;
    memory.ending = Symptom::crash;
    memory.site = {memory.flag ? "a.cpp:72" : "a.cpp:73"};
  });
  const Script script{plays_of(test::game("0314 6858 3040 6050 3848 9384 4050"))};
  const Bug bug = triage(seen_afresh({script, engine.run(script).failures.at(0)}), engine, {.seconds = 600});
  EXPECT_EQ(bug.identity.site.place, "a.cpp:72");
  EXPECT_EQ(engine.run(bug.script()).failures.at(0).site.place, "a.cpp:72");
  EXPECT_LT(request_count(bug.script()), request_count(script));
}

TEST(Triage, HasThePositionAndTheCommandOfAHangAfterAFewRuns) {
  double now = 0;
  test::FakeEngine engine([&](auto& memory, Request, Reply& reply) {
    now = memory.process;
    const Answer* const move = test::move_in(reply);
    if (move != nullptr && move->moved.is(Kind::duck) && move->captured.is(Kind::car))
      memory.ending = Symptom::timeout;
  });
  Script script;
  std::vector<Failure> failures;
  for (Rng rng(1); failures.empty() || failures[0].after < 100; failures = engine.run(script).failures)
    script = {plays_of(generate_game(rng, {.commands = 1000}))};

  engine.limits().note_first_use(Ask::position, 1);  // Each run takes a second by that clock.
  constexpr double runs = 8;
  const Deadline end(runs, [&now, start = now] { return now - start; });
  const Bug bug = triage(seen_afresh({script, failures[0]}), engine, {.end = &end});
  EXPECT_LE(game_of(bug.shown).commands.size(), 5U);
  EXPECT_EQ(engine.run(bug.script()).failures.at(0).symptom, Symptom::timeout);
}

TEST(Triage, KeepsEveryGameOfAFailureThatHasNoPlaceAndNeverShowsAgain) {
  test::FakeEngine right;
  const Script script = parse_script("position start\nmoves\nposition start\nfen");
  const Bug bug =
      triage({{.symptom = Symptom::crash, .is_placed = false}, AskedScripts::of(script)}, right, {});
  EXPECT_TRUE(bug.script() == script);
  EXPECT_EQ(std::pair(bug.rate.failed, bug.rate.tried), std::pair(0, runs_to_give_up));
}

TEST_F(Triaged, OneThatNeverShowsAgainIsKeptWhole) {
  const Bug bug = bug_for([](auto& memory, Request, Reply&) {
    if (memory.process == 0 && memory.games == 40) memory.ending = Symptom::timeout;
  });
  EXPECT_GE(load_script(bug.file).size(), 40U);
  EXPECT_EQ(to_string(bug.notes),
            "it was seen once, and in none of the 50 new processes that were asked the same");
}

TEST_F(Triaged, OneThatOurOwnQuestionsCauseShowsThem) {
  const Bug bug = bug_for([](auto& memory, Request request, Reply& reply) {
    memory.flag = memory.flag || request.ask == Ask::perft;
    if (memory.flag) hide_capture(reply);
  });
  EXPECT_NE(bug_text(bug, Colour::off).find("      perft "), std::string::npos) << bug_text(bug, Colour::off);
}

}  // namespace
}  // namespace duckchess
