#include "compare/script.hpp"

#include <gtest/gtest.h>

#include "support/support.hpp"

namespace duckchess {
namespace {

/// For two captains: position, fen, moves, fen, play, moves, fen.
Script::Outcome judged(std::string_view replies, const std::optional<Failure>& ending = {}) {
  Script script({});
  script.add_game(test::game("0010", parse_fen("8k/9/9/9/9/9/9/9/9/K8 w")),
                  {.exhaustive_every = 1'000'003, .everything_at_end = false});
  return script.judge(replies, ending);
}

std::string right_start() {
  return "ok\r\n8k/9/9/9/9/9/9/9/9/K8 w\n0010  0001\n8k/9/9/9/9/9/9/9/9/K8 w - - 0 1\n";
}

TEST(Script, TakesMovesInAnyOrderAndAFenWithMoreFields) {
  const Script::Outcome outcome =
      judged(right_start() + "red captain;NA;no;no\n9888 9897\n8k/9/9/9/9/9/9/9/K8/9 b\n");
  EXPECT_TRUE(outcome.failures.empty());
  EXPECT_EQ(outcome.answers.size(), 1U);
}

TEST(Script, TellsAWrongReplyFromAGarbledOneAndPlacesACrash) {
  const std::string start = "ok\n8k/9/9/9/9/9/9/9/9/K8 w\n";
  EXPECT_EQ(judged("ok\n8k/9/9/9/9/9/9/9/9/K8 b\n\n\nInvalid command\n").failures.at(0).symptom,
            Symptom::wrong_position);
  EXPECT_EQ(to_string(judged(start + "0010\n").failures.at(0).details), "the move list lacks 0 0 0 1");
  EXPECT_EQ(judged(start + "0010 001\n").failures.at(0).symptom, Symptom::garbled_reply);
  EXPECT_EQ(judged(right_start() + "red captain;NA;yes;no\n").failures.at(0).field, Field::check);
  const Failure crash = judged(right_start() + "red capt", Failure{.symptom = Symptom::crash}).failures.at(0);
  EXPECT_EQ(to_string(crash.details), "it gave no reply to \"play 0 0 1 0\"");
  EXPECT_EQ(crash.after, 1U);
}

}  // namespace
}  // namespace duckchess
