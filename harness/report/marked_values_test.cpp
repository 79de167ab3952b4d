#include "report/marked_values.hpp"

#include "duckchess/text.hpp"
#include "support/support.hpp"

namespace duckchess {
namespace {

std::string marks_in(const Failure& failure) {
  const auto bracketed = [](const MarkedText& text) {
    return text.before + "[" + text.marked + "]" + text.after;
  };
  const MarkedValues values = marked_values(failure);
  return bracketed(values.expected) + " | " + bracketed(values.actual);
}

std::string marks_in(const std::string& expected, const std::string& actual) {
  return marks_in({.symptom = Symptom::invariant, .expected = expected, .actual = actual});
}

TEST(MarkedValues, AreTheRowsOfAPositionThatDiffer) {
  EXPECT_EQ(marks_in({.symptom = Symptom::wrong_position,
                      .expected = parse_fen("k8/9/9/4P4/9/9/9/9/9/8K w"),
                      .actual = parse_fen("k8/9/9/9/9/9/9/9/9/8K w")}),
            "k8/9/9/[4P4]/9/9/9/9/9/8K w | k8/9/9/[9]/9/9/9/9/9/8K w");
}

TEST(MarkedValues, AreWholeWordsAndNeverOverlap) {
  EXPECT_EQ(marks_in("1234", "1244"), "[1234] | [1244]");
  EXPECT_EQ(marks_in("a 12 b", "a 13 b"), "a [12] b | a [13] b");
  EXPECT_EQ(marks_in("a a", "a a a"), "a [a] | a [a a]");
  EXPECT_EQ(marks_in("x 红方", "x 红車"), "x [红方] | x [红車]");
  EXPECT_EQ(marks_in("", "x"), "[] | [x]");
}

TEST(MarkedValues, InAnAnswerAreItsWrongField) {
  const Answer right = parse_answers("red car;NA;no;no").at(0);
  Answer checking = right;
  checking.check = true;
  EXPECT_EQ(marks_in(wrong_answer(1, right, checking)), "red car;NA;[no];no | red car;NA;[yes];no");
  EXPECT_EQ(marks_in(wrong_answer(1, right, {})), "[red car;NA;no;no] | [Invalid command]");
}

}  // namespace
}  // namespace duckchess
