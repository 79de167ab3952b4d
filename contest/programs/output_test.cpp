#include "contest/programs/builder.hpp"
#include "contest/programs/contest_program.hpp"
#include "report/words.hpp"
#include "support/support.hpp"
#include "support/text/unicode.hpp"

namespace duckchess {
namespace {

std::string verdicts_on(const std::string& output) {
  const Transcript right = parse_answers("red car;NA;no;no\nInvalid command\nblue car;NA;yes;no\n");
  Builder builder({}, 1);
  ContestProgram program(builder.command({"printf", output}), builder.supervisors(), {});
  std::string verdicts;
  for (const Failure& failure :
       program.run(Script{plays_of(test::game("0010 0000 9080"))}, {.right_answers = &right}).failures)
    verdicts += std::string(failure.after ? name_of(failure.field) : name_of(failure.symptom)) + ";";
  return verdicts;
}

TEST(Output, IgnoresLineEndsAndTrailingSpace) {
  EXPECT_EQ(verdicts_on("red car;NA;no;no\\0\nInvalid command \\0\r\nblue car;NA;yes;no\\0"), "");
  EXPECT_EQ(verdicts_on("red car;NA;no;no \r\nInvalid command\r\nblue car;NA;yes;no\n\n\n"), "");
  EXPECT_NE(verdicts_on("red car;NA;no;no\nInvalid command\t\nblue car;NA;yes;no\n"), "");
}

TEST(Output, TellsMissingAndExtraLinesFromWrongOnes) {
  EXPECT_EQ(verdicts_on(""), "missing output;");
  EXPECT_EQ(verdicts_on("red car;NA;no;no\nblue car;NA;yes;no\n"), "missing output;");
  EXPECT_EQ(verdicts_on("debug\nred car;NA;no;no\nInvalid command\nblue car;NA;yes;no\n"), "extra output;");
  EXPECT_EQ(verdicts_on("red car;NA;no;no\nInvalid Command\nblue car;NA;yes;no\n"), "format;");
  EXPECT_EQ(verdicts_on(" red car;NA;no;no\nInvalid command\nblue car;NA;yes;no\n"), "format;");
  EXPECT_EQ(verdicts_on("red cart;NA;no;no\nInvalid command\nblue car;NA;yes;no\n"), "moved;");
}

TEST(Output, APromptDoesNotHideAWrongAnswer) {
  EXPECT_EQ(verdicts_on("enter q:\nred car;NA;yes;no\nInvalid command\nblue car;NA;yes;no\n"),
            "check;extra output;");
}

TEST(Output, ReadsOnOnlyWhileBothAgreeOnWhatWasValid) {
  EXPECT_EQ(verdicts_on("red car;NA;yes;no\nInvalid command\nblue car;red car;yes;no\n"), "check;captured;");
  EXPECT_EQ(verdicts_on("Invalid command\nInvalid command\nInvalid command\n"), "validity;");
}

TEST(CommandLine, WordsAreQuotedForAShell) {
  EXPECT_EQ(shell_words(std::array<std::string, 5>{"./a.out", "a b", "it's", "$(x)", "\x1b'"}),
            R"(./a.out 'a b' 'it'\''s' '$(x)' $'\x1b\'')");
  EXPECT_EQ(split_words("-O2  '-I a b' -DX=\"y\""), (std::vector<std::string>{"-O2", "-I a b", "-DX=y"}));
}

}  // namespace
}  // namespace duckchess
