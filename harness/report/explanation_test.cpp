#include "report/explanation.hpp"

#include "support/support.hpp"

namespace duckchess {
namespace {

TEST(Explanation, GivesTheRuleBehindEachKindOfAnswer) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"4454", "there is no piece on (4,4)"},
      {"6050", "the blue soldier on (6,0) cannot move: it is red's turn"},
      {"0000", "the red car on (0,0) must go to another square"},
      {"0009", "(0,9) is not on the board"},
      {"0001", "the red car on (0,0) cannot go to (0,1): its own side's horse stands there"},
      {"0040", "the red car on (0,0) cannot go to (4,0): the red duck on (2,0) is in the way"},
      {"2052", "the red duck on (2,0) cannot go to (5,2): its leg (3,0) is occupied"},
      {"0313", "the red guard on (0,3) cannot go to (1,3): it moves one step diagonally"},
      {"0122",
       "the red horse on (0,1) goes to (2,2), which is empty: it moves two steps one way and one the other, "
       "and its leg (1,1) is empty"},
      {"3423 9674 0414 7452 1413 5234 1312",
       "the blue elephant on (3,4) does not check the red captain on (1,2): its leg (2,3) is occupied"},
      {"0010 9484 1013 8483",
       "the red car on (1,3) checks the blue captain on (8,3), and check counts for either side, whoever "
       "moved"},
      {"0010 9484 1013 8483 1383",
       "the red car on (1,3) takes the blue captain on (8,3), which ends the game, and a finished game is "
       "never check"},
      {"0010 9484 1013 8483 1383 9080",
       "a captain has been taken, so the game is over and every command is invalid"}};
  for (const auto& [commands, why] : cases) {
    const Game game = test::game(commands);
    EXPECT_EQ(explain(Board::of(game, game.commands.size() - 1), game.commands.back()).why, why);
  }
}

TEST(Explanation, MarksThePiecesThatMatter) {
  const Game game = test::game("3423 9674 0414 7452 1413 5234 1312");
  const auto marks = explain(Board::of(game, 6), game.commands.back(), Field::check).marks;
  EXPECT_EQ(marks[Square(1, 3).index()], Mark::mover);
  EXPECT_EQ(marks[Square(1, 2).index()], Mark::target);
  EXPECT_EQ(marks[Square(2, 3).index()], Mark::blocker);
  EXPECT_EQ(marks[Square(3, 4).index()], Mark::attacker);
}

}  // namespace
}  // namespace duckchess
