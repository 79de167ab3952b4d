#include "compare/judge.hpp"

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

TEST(Judge, PlacesAnEndingAtTheRequestThatGotNoReply) {
  const Failure failure = judged("position start\nposition start\nplay 3 0 4 0\nperft 2",
                                 {"ok", "ok", "red soldier;NA;no;no"}, Symptom::crash)
                              .failures.at(0);
  EXPECT_EQ(std::tuple(failure.at.game, failure.at.request, failure.after, failure.in_position()),
            std::tuple(1U, 2U, 1U, true));
}

TEST(Judge, DoesNotPassWhatItHasNotHeard) { EXPECT_TRUE(judged("position start\nmoves", {"ok"}).cut_short); }

TEST(Judge, ReadsOnForAWrongAnswerWhichIsPlainer) {
  const std::vector<Failure> failures =
      judged("position start\nperft 1\nplay 3 0 4 0", {"ok", "42", "Invalid command"}).failures;
  EXPECT_EQ(failures.at(0).name, "perft-counts-moves");
  EXPECT_EQ(plainest(failures).field, Field::validity);
}

}  // namespace
}  // namespace duckchess
