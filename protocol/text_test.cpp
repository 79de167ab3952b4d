#include "compare/round_trips.hpp"
#include "support/support.hpp"
#include "support/text/unicode.hpp"

namespace duckchess {
namespace {

template <class Parse>
std::string complaint(Parse parse, std::string_view text) {
  try {
    parse(text, "f");
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

TEST(Commands, AreReadAsPeopleSaveThem) {
  for (const std::string& text : std::vector<std::string>{
           "2\n3 0 4 0\n6 0 5 0\n", "2\r\n3 0 4 0\r\n6 0 5 0\r\n", "2\r3 0 4 0\r6 0 5 0",
           "\uFEFF2\n3 0 4 0\n6 0 5 0\n", "\n 2 \n\n3\t0\u00A04\u30000  \n6 0 5 0\n\n", "2 3 0\n4\n0 6 0 5 0",
           "2\n3 0 4 0\n6 0 5 0\n\x1A", "+2\n03 -0 4 0\n6\u00A00 5 0\x1A\r\n"}) {
    EXPECT_EQ(parse_commands(text), test::game("3040 6050").commands) << printable(text);
    EXPECT_EQ(broken_by_text(text), "") << printable(text);
  }
}

TEST(Commands, AHugeNumberStaysOffTheBoard) {
  for (const char* number : {"-1", "10", "259", "65539", "4294967299", "18446744073709551619",
                             "-99999999999999999999999999999999999999999999999"}) {
    EXPECT_FALSE(parse_commands("1\n" + std::string(number) + " 0 4 0").at(0).on_board()) << number;
  }
}

TEST(Commands, ErrorsNameTheLineAndTheCause) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "f:1: the count line is missing: the input is empty"},
      {"3 0 4 0\n6 0 5 0\n",
       "f:1: the count line is missing: the input starts with a command, and holds 2 commands"},
      {"2\n3 0 4 0\n6 0 five 0\n", "f:3: expected a coordinate, but \"five\" is not a whole number"},
      {"1\r\n\r\n3 0 4.5 0\r\n", "f:3: expected a coordinate, but \"4.5\" is not a whole number"},
      {"1\n3 0 - 0\n", "f:2: expected a coordinate, but \"-\" is not a whole number"},
      {"\x1b[31m\n", R"(f:1: expected the count of commands, but "\x1b[31m" is not a whole number)"},
      {"-1\n", "f:1: the count of commands is negative: -1"},
      {"3\n3 0 4 0\n", "f:1: the count is 3, but the input holds 1 command"},
      {"1\n3 0 4 0\n6 0 5 0\n4 0 5 0\n", "f:1: the count is 1, but the input holds 3 commands"},
      {"99999999999999999999\n", "f:1: the count is 99999999999999999999, but the input holds 0 commands"},
      {"2\n3 0 4 0\n6 0\n",
       "f:3: the count is 2, but the input holds 1 command and 2 numbers left over; a command is 4 numbers"},
      {"1\n\x1A\n3 0 4 0\n", "f:3: there is text after a Ctrl-Z, which ends a file"}};
  for (const auto& [text, message] : cases) {
    EXPECT_EQ(complaint(parse_commands, text), message);
    EXPECT_EQ(broken_by_text(text), "") << printable(text);
  }
}

TEST(Commands, MoreThanTenMillionAreRefused) {
  std::string text = "10000001\n";
  for (std::size_t i = 0; i <= held_command_limit; ++i) text += "0 0 0 0\n";
  EXPECT_EQ(complaint(parse_commands, text),
            "f: more than 10 million commands; only `judge` reads games this long");
}

TEST(Answers, AreWrittenAndReadInTheContestsWords) {
  const Answer answer{{Side::red, Kind::duck}, {Side::blue, Kind::captain}, false, true};
  EXPECT_EQ(format_answers(std::array{answer, Answer{}}), "red duck;blue captain;no;yes\nInvalid command\n");
  EXPECT_EQ(parse_answers("\uFEFFred duck;blue captain;no;yes \r\n\r\nInvalid command"),
            (std::vector{answer, Answer{}}));
  for (const char* line : {"", "red duck;NA;no", "red duck;NA;no;no;", "green duck;NA;no;no", "NA;NA;no;no",
                           "red duck;NA;No;no"}) {
    EXPECT_FALSE(parse_answer(line)) << line;
  }
}

TEST(Fen, FurtherFieldsAreIgnored) {
  EXPECT_EQ(to_fen(parse_fen("\uFEFF 8k/9/9/9/9/9/9/9/9/K8  b - - 0 1\r\n")), "8k/9/9/9/9/9/9/9/9/K8 b");
}

TEST(Fen, ErrorsNameTheCause) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "it is empty"},
      {"8k/9/K8 w", "10 rows are needed, but it has 3"},
      {"9k/9/9/9/9/9/9/9/9/K8 w", "row 9 (\"9k\") has 10 squares, not 9"},
      {"8k/9/9/9/9/9/9/9/9/KC7 w", "row 0 (\"KC7\") holds 'C', which is not 1 to 9 or a letter of KABNRDP"},
      {"8k/9/9/9/9/9/9/9/9/K8", "the side to move (w or b) is missing"},
      {"8k/9/9/9/9/9/9/9/9/K8 r", "the side to move is \"r\", not w or b"},
      {"9/9/9/9/9/9/9/9/9/9 w", "there is no captain on the board"},
      {"8k/9/9/9/9/9/9/9/9/KK7 w", "red has more than one captain"},
      {"7kk/9/9/9/9/9/9/9/9/9 w", "blue has more than one captain"}};
  for (const auto& [text, cause] : cases)
    EXPECT_EQ(complaint(parse_fen, text), "f:1: malformed FEN: " + cause);
}

TEST(Printable, KeepsTextAndSpellsOutTheRest) {
  EXPECT_EQ(printable("鸭棋 <b>"), "鸭棋 <b>");
  EXPECT_EQ(printable(std::string("\x1b[2J\0\xff\xc2\x9b\xed\xa0\x80\n", 12)),
            R"(\x1b[2J\x00\xff\xc2\x9b\xed\xa0\x80\x0a)");
  EXPECT_EQ(printable("abcdef", 3), "abc...");
}

}  // namespace
}  // namespace duckchess
