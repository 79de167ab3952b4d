#include "contest/programs/judging.hpp"

#include "compare/failure/identity.hpp"
#include "protocol/unicode.hpp"
#include "report/words.hpp"
#include "support/support.hpp"

namespace duckchess {
namespace {

std::string judged(std::string_view output) {
  std::string verdicts;
  for (const Failure& failure :
       compare_output(parse_answers("red car;NA;no;no\nInvalid command\nblue car;NA;yes;no\n"), output)) {
    verdicts += std::string(failure.after ? name_of(failure.field) : name_of(failure.symptom)) + ";";
  }
  return verdicts;
}

TEST(Judging, IgnoresLineEndsAndTrailingSpace) {
  EXPECT_EQ(judged("red car;NA;no;no \r\nInvalid command\r\nblue car;NA;yes;no\n\n\n"), "");
  EXPECT_NE(judged("red car;NA;no;no\nInvalid command\t\nblue car;NA;yes;no\n"), "");
}

TEST(Judging, TellsMissingAndExtraLinesFromWrongOnes) {
  EXPECT_EQ(judged(""), "missing output;");
  EXPECT_EQ(judged("red car;NA;no;no\nblue car;NA;yes;no\n"), "missing output;");
  EXPECT_EQ(judged("debug\nred car;NA;no;no\nInvalid command\nblue car;NA;yes;no\n"), "extra output;");
  EXPECT_EQ(judged("red car;NA;no;no\nInvalid Command\nblue car;NA;yes;no\n"), "format;");
  EXPECT_EQ(judged(" red car;NA;no;no\nInvalid command\nblue car;NA;yes;no\n"), "format;");
  EXPECT_EQ(judged("red cart;NA;no;no\nInvalid command\nblue car;NA;yes;no\n"), "moved;");
}

TEST(Judging, APromptDoesNotHideAWrongAnswer) {
  EXPECT_EQ(judged("enter q:\nred car;NA;yes;no\nInvalid command\nblue car;NA;yes;no\n"),
            "check;extra output;");
}

TEST(Judging, ReadsOnOnlyWhileBothAgreeOnWhatWasValid) {
  EXPECT_EQ(judged("red car;NA;yes;no\nInvalid command\nblue car;red car;yes;no\n"), "check;captured;");
  EXPECT_EQ(judged("Invalid command\nInvalid command\nInvalid command\n"), "validity;");
}

TEST(CommandLine, WordsAreQuotedForAShell) {
  EXPECT_EQ(shell_words(std::array<std::string, 5>{"./a.out", "a b", "it's", "$(x)", "\x1b'"}),
            R"(./a.out 'a b' 'it'\''s' '$(x)' $'\x1b\'')");
  EXPECT_EQ(split_words("-O2  '-I a b' -DX=\"y\""), (std::vector<std::string>{"-O2", "-I a b", "-DX=y"}));
}

}  // namespace
}  // namespace duckchess
