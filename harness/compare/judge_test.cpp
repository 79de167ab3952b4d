#include "compare/judge.hpp"

#include "compare/tree_count.hpp"
#include "report/words.hpp"
#include "support/support.hpp"

namespace duckchess {
namespace {

duckchess::Run judged(std::string_view requests, std::initializer_list<std::string_view> replies,
                      std::optional<Symptom> ending = {}) {
  const Script script = parse_script(requests);
  const std::array<std::string, 1> names{"engine"};
  Judge judge(script, names);
  for (const std::string_view line : replies) {
    if (!judge.done()) judge.hear(parse_reply(judge.awaited().ask, line));
  }
  if (ending) judge.hear_ending({*ending});
  return judge.take();
}

TEST(Judge, GivesEveryFieldThatIsWrong) {
  const std::vector<Failure> failures =
      judged("position start\nplay 3 0 4 0", {"ok", "red soldier;blue car;yes;no"}).failures;
  ASSERT_EQ(failures.size(), 2U);
  EXPECT_EQ(std::tuple(failures[0].field, failures[1].field, failures[1].after),
            std::tuple(Field::captured, Field::check, 1U));
}

TEST(Judge, TakesMovesInAnyOrder) {
  constexpr std::string_view requests = "position 8k/9/9/9/9/9/9/9/9/K8 w\nmoves";
  EXPECT_TRUE(judged(requests, {"ok", "0010  0001"}).failures.empty());
  EXPECT_EQ(to_string(judged(requests, {"ok", "0010 0010"}).failures.at(0).details),
            "the move list has 0 0 1 0 more than once");
  EXPECT_EQ(judged(requests, {"ok", "0010 001"}).failures.at(0).symptom, Symptom::garbled_reply);
}

TEST(Judge, FindsAWrongReplyOrAnEndingAfterThoseThatAnotherBuildHasPassedWith) {
  const Script script = parse_script("position start\nplay 3 0 4 0\nplay 4 0 5 0\nplay 6 0 5 0");
  const std::array<std::string, 1> names{"engine"};
  std::vector<Reply> passed;
  const auto failures_of = [&](std::initializer_list<std::string_view> replies) {
    Judge judge(script, names, {.passed = &passed});
    for (const std::string_view line : replies) judge.hear(parse_reply(judge.awaited().ask, line));
    if (!judge.done()) judge.hear_ending({Symptom::crash});
    return judge.take().failures;
  };
  constexpr std::string_view red = "red soldier;NA;no;no";
  constexpr std::string_view refused = "Invalid command";
  for (int build = 0; build < 2; ++build)
    EXPECT_TRUE(failures_of({"ok", red, refused, "blue soldier;NA;no;no"}).empty());
  const Failure wrong = failures_of({"ok", red, refused, refused}).at(0);
  EXPECT_EQ(std::tuple(wrong.after, to_string(wrong.expected)), std::tuple(3U, "blue soldier;NA;no;no"));
  EXPECT_EQ(failures_of({"ok", red}).at(0).at.request, 2U);
}

TEST(Judge, PlacesAnEndingAtTheRequestThatGotNoReply) {
  const Failure failure = judged("position start\nposition start\nplay 3 0 4 0\nperft 2",
                                 {"ok", "ok", "red soldier;NA;no;no"}, Symptom::crash)
                              .failures.at(0);
  EXPECT_EQ(std::tuple(failure.at.game, failure.at.request, failure.after, failure.in_position()),
            std::tuple(1U, 2U, 1U, true));
}

TEST(Judge, DoesNotPassWhatItHasNotHeard) { EXPECT_TRUE(judged("position start\nmoves", {"ok"}).cut_short); }

TEST(Judge, StopsAtTheFirstBreachThoughALaterSymptomIsPlainer) {
  const std::vector<Failure> failures =
      judged("position start\nperft 1\nplay 3 0 4 0", {"ok", "42", "Invalid command"}).failures;
  ASSERT_EQ(failures.size(), 1U);
  EXPECT_EQ(failures[0].name, "perft-counts-moves");
}

TEST(Judge, LetsEvasionsHoldOtherValidMovesButNeedsEveryEscape) {
  constexpr std::string_view requests = "position 4k4/9/9/9/4r4/9/9/9/P8/4K4 w\nevasions";
  const auto told = [&](std::string_view moves) {
    const std::vector<Failure> failures = judged(requests, {"ok", moves}).failures;
    return failures.empty() ? "" : to_string(failures[0].details);
  };
  EXPECT_EQ(told("0403 0405"), "");
  EXPECT_EQ(told("0403 0405 0414 1020"), "");
  EXPECT_EQ(told("0403 0414"), "evasions: the move list lacks 0 4 0 5");
  EXPECT_EQ(told("0403 0405 1020 1020"), "evasions: the move list has 1 0 2 0 more than once");
  EXPECT_EQ(told("0403 0405 1030"), "evasions: the move list has an extra 1 0 3 0");
}

TEST(Judge, ReadsStatementsAsAnEngineInAnyLanguageWritesThem) {
  const auto broken = [](std::string_view line) {
    const std::vector<Failure> failures = judged("position start\ninspect", {"ok", line}).failures;
    return failures.empty() ? "" : failures[0].name.text() + ": " + to_string(failures[0].details);
  };
  EXPECT_EQ(broken("ok"), "");
  EXPECT_EQ(broken("require kept yes it is lost; REQUIRE_EQUAL count 3 3;record nodes 7;"), "");
  EXPECT_EQ(broken("symmetric score 1; require the%20captain no it is lost"), "the captain: it is lost");
  EXPECT_EQ(judged("position start\ninspect", {"ok", "require kept"}).failures.at(0).symptom,
            Symptom::garbled_reply);
}

TEST(Judge, AnyStatementSurvivesTheLineProtocol) {
  Inspection inspection;
  inspection.require("a; b", false, "100% lost\n");
  inspection.require_equal("", std::string(), std::string(" %41"));
  inspection.record("鸭", 1.5);
  EXPECT_TRUE(parse_reply(Ask::act, reply_line(inspection.statements)) == Reply(inspection.statements));
}

TEST(Judge, HoldsASymmetricValueToThatOfTheFlippedBoard) {
  constexpr std::string_view requests =
      "position 4k4/9/9/9/9/9/9/9/P8/4K4 w\ninspect\nposition 4k4/p8/9/9/9/9/9/9/9/4K4 b\ninspect";
  EXPECT_TRUE(judged(requests, {"ok", "depends_on_position score 1", "ok", "depends_on_position score -1"})
                  .failures.empty());
  EXPECT_TRUE(judged(requests, {"ok", "symmetric score 1", "ok", "symmetric score 1"}).failures.empty());
  EXPECT_EQ(judged(requests, {"ok", "symmetric score 1", "ok", "symmetric score -1"}).failures.at(0).name,
            "score");
}

TEST(Judge, LetsAValueBeNamedOnceForEachDepth) {
  constexpr std::string_view requests = "position start\nact search\nact search";
  constexpr std::string_view scores = "symmetric score 1; symmetric score 2";
  EXPECT_TRUE(judged(requests, {"ok", scores, scores}).failures.empty());
  EXPECT_EQ(judged(requests, {"ok", scores, "symmetric score 1; symmetric score 3"}).failures.at(0).name,
            "score");
}

TEST(Judge, CountsABareBoardPastFourThousandMillion) {
  EXPECT_EQ(count_tree(parse_fen("k8/9/9/9/9/9/9/9/9/8K w"), 19, [] { return false; }), 3'695'776'776U);
  EXPECT_EQ(count_tree(start_of({}), 4, [] { return true; }), std::nullopt);
}

TEST(Judge, HoldsARestoredValueToWhatItWasBeforeTheMoveAndToNothingElse) {
  constexpr std::string_view requests =
      "position start\ninspect\nplay 3 0 4 0\ninspect\nundo\nplay 3 0 4 0\ninspect\nundo\ninspect\nposition "
      "start\ninspect";
  const auto failures_if = [&](std::string_view after_undo) {
    const std::string_view moved = "red soldier;NA;no;no";
    return judged(requests, {"ok", "restored n 0", moved, "restored n 1", "ok", moved, "restored n 2", "ok",
                             after_undo, "ok", "restored n 7"})
        .failures;
  };
  EXPECT_TRUE(failures_if("restored n 0").empty());
  EXPECT_EQ(to_string(failures_if("restored n 1").at(0).expected), "0");
}

TEST(Baseline, ComparesEachValueThatBothNameInOrder) {
  const auto said = [](std::string_view line) { return std::get<Statements>(parse_reply(Ask::act, line)); };
  std::uint64_t compared = 0;
  EXPECT_TRUE(against_baseline(said("record old 1; record n 1; record n 2"),
                               said("symmetric n 1; record new 5; record n 2"), compared)
                  .empty());
  EXPECT_EQ(compared, 2U);
  EXPECT_EQ(
      against_baseline(said("record n 1; record n 2"), said("record n 1; record n 3"), compared).at(0).name,
      "n");
}

TEST(Scripts, AskNothingThatTheContractRulesOut) {
  for (const char* const requests :
       {"position start\nnull\nnull", "position 4k4/9/9/9/4r4/9/9/9/9/4K4 w\nnull",
        "position start\nevasions", "position start\ngives-check 0 0 5 5",
        "position 4k4/9/9/9/4r4/9/9/9/9/4K4 b\ngives-check 9 4 9 3", "position 9/9/9/9/9/9/9/9/9/4K4 w\nnull",
        "position start\nact"})
    EXPECT_THROW(parse_script(requests), InputError) << requests;
  const Script script =
      parse_script("position start\nnull\nplay 6 0 5 0\nnull\nundo\nundo\nundo\nact a%20search");
  EXPECT_EQ(game_of(script[0]), Game{});
  EXPECT_EQ(game_up_to(script[0], 2), test::game("6050", with_turn_passed(start_of({}))));
  EXPECT_EQ(name_of(script[0].requests.back().action), "a search");
}

}  // namespace
}  // namespace duckchess
