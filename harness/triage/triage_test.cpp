#include "triage/triage.hpp"

#include "compare/examine.hpp"
#include "games/generate/generator.hpp"
#include "report/documents.hpp"
#include "report/terminal.hpp"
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
      return questions_about(generate_game(rng, {.commands = 100}), {}, for_fuzzing).script;
    };
    std::optional<SeenFailure> seen;
    while (!seen) seen = Workers(engine, 1).ask({30, script}, {});
    return triage(*seen, engine, {.shrink_seconds = 600, .out = scratch_.path});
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
  EXPECT_TRUE(bug.script.empty() && bug.notes.empty());
}

TEST_F(Triaged, OneThatNeedsEarlierGamesIsAScriptInEveryFormatAndBlamesNoRule) {
  const Bug bug = bug_for([](auto& memory, Request, Reply& reply) {
    if (memory.games > 20) hide_capture(reply);
  });
  EXPECT_TRUE(load_script(bug.file) == parse_script(format_script(bug.script)));
  EXPECT_EQ(bug.script.size(), 21U);
  EXPECT_TRUE(!bug.cause && bug.finding.identity.suspects.empty());
  const Report report{"fuzz", {}, {{"fuzz", {bug}}}};
  for (const FileFormat& format : file_formats)
    EXPECT_NE(format.write(report).find("Games 1 to 20, each"), std::string::npos) << format.flag;
  EXPECT_NE(to_json(report).find(request_line(bug.script.back().requests.back())), std::string::npos);
}

TEST_F(Triaged, OneThatShowsOneTimeInFiveIsShrunkAndSaysSo) {
  const Bug bug = bug_for([](auto& memory, Request, Reply& reply) {
    if (memory.process % 5 == 0) hide_capture(reply);
  });
  EXPECT_LE(bug.finding.game.commands.size(), 5U);
  EXPECT_FALSE(bug.cause);
  EXPECT_EQ(to_string(bug.notes), "it does not always fail: it did in 4 of 20 new processes");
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
