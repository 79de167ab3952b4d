#include "games/generate/shapes.hpp"

#include <algorithm>

#include "games/rules/board.hpp"

#include "games/generate/histories.hpp"
#include "games/generate/positions.hpp"
#include "support/support.hpp"

namespace duckchess {
namespace {

ShapeMeter shape_of(const Game& game) {
  ShapeMeter meter;
  Board board = Board::of(game);
  for (const Command command : game.commands) {
    meter.add(board, command);
    board.play(command);
  }
  return meter;
}

TEST(Shape, CountsRunsAndTotalsApart) {
  const ShapeMeter shape =
      shape_of(test::game("0000 0000 0010 4455 9484 1013 8483 0000 1383 9080 9080 3040"));
  EXPECT_EQ(shape.amount(Measure::total, Event::invalid), 7U);
  EXPECT_EQ(shape.amount(Measure::run, Event::invalid), 3U);
  EXPECT_EQ(shape.amount(Measure::total, Event::same_command), 2U);
  EXPECT_EQ(shape.amount(Measure::total, Event::invalid_during_check), 1U);
  EXPECT_EQ(shape.amount(Measure::total, check_by(Kind::car)), 1U);
  EXPECT_EQ(shape.amount(Measure::total, move_by(Kind::car)), 3U);
  EXPECT_EQ(shape.amount(Measure::run, Event::loser_moves_after_end), 2U);
  EXPECT_EQ(shape.amount(Measure::total, Event::winner_moves_after_end), 1U);
}

TEST(Shape, CountsTheReturnsOfTheCommonestPosition) {
  EXPECT_EQ(shape_of(test::game("0010 9080 1000 8090 0010 9080 1000 8090 0010 9080"))
                .amount(Measure::total, Event::repetition),
            2U);
}

TEST(Shapes, AStretchOfAnyEventFillsTheGameAndUsuallyGetsItsCount) {
  Rng rng(1);
  for (const Event event : all_events) {
    const std::size_t count = std::min<std::size_t>(100, milestones(Measure::total, event).back());
    int reached = 0;
    for (int round = 0; round < 10; ++round) {
      Game game;
      extend_with_stretch(game, rng, {event, count}, 600);
      ASSERT_EQ(game.commands.size(), 600U);
      ASSERT_TRUE(contest_legal(game));
      reached += shape_of(game).amount(Measure::total, event) >= count ? 1 : 0;
    }
    EXPECT_GE(reached, 8) << name_of(event);
  }
}

TEST(Shapes, AGameOfAGivenLengthEndsWithAValidCommand) {
  Rng rng(2);
  for (std::size_t length = 1; length < 200; ++length) {
    const std::vector<Answer> answers = right_answers(game_of_length(rng, length));
    ASSERT_EQ(answers.size(), length);
    ASSERT_TRUE(answers.back().valid());
  }
}

// The contest's data may not be redistributed. It is used where a copy lies beside the checkout.
TEST(Suite, IsAtLeastAsExtremeAsTheContestsTestsInEveryMeasureOfShape) {
  const fs::path folder = test::source_folder() / "../shared/official";
  if (!fs::is_directory(folder)) GTEST_SKIP() << "the contest's data is not here";
  const std::vector<Game> rivals = load_games(folder);
  ASSERT_EQ(rivals.size(), 4U);
  std::vector<ShapeMeter> suite;
  for (const Game& game : load_games(test::data_folder() / "suite")) suite.push_back(shape_of(game));
  for (const Game& rival : rivals) {
    const ShapeMeter theirs = shape_of(rival);
    for (const Measure measure : all_measures) {
      for (const Event event : all_events) {
        const auto matches = [&](const ShapeMeter& ours) {
          return ours.amount(measure, event) >= theirs.amount(measure, event);
        };
        EXPECT_TRUE(std::ranges::any_of(suite, matches)) << name_of(event);
      }
    }
  }
}

TEST(LongHistories, TheFirstFourEachPassASixteenBitCounterAndGoOnAfterIt) {
  const std::array runs{Event::no_capture, Event::invalid, Event::same_piece, Event::after_end};
  for (std::size_t number = 0; number < runs.size(); ++number) {
    Rng rng(number);
    const Game game = long_history(number, longest_history, rng);
    ShapeMeter meter;
    Board board = Board::of(game);
    for (const Command command : game.commands) {
      meter.add(board, command);
      board.play(command);
    }
    EXPECT_EQ(game.commands.size(), longest_history);
    EXPECT_GT(meter.amount(Measure::run, runs[number]), 65'536U) << number;
    EXPECT_GT(meter.amount(Measure::run, Event::after_end), 200U) << number;
  }
}

TEST(Material, GeneratedPositionsKeepToTheContestsAndStillHaveManyMoves) {
  Rng rng(1);
  std::size_t most_moves = 0;
  for (int i = 0; i < 500; ++i) {
    const Position position = generate_position(rng, Material::contest);
    ASSERT_TRUE(well_formed(position));
    for (const Piece piece : position.board)
      ASSERT_TRUE(!piece || position.count(piece) <= start_of({}).count(piece));
    most_moves = std::max(most_moves, Board(position).moves().size());
  }
  EXPECT_GT(most_moves, 100U);
  EXPECT_FALSE(allows(Material::contest, parse_fen("4k4/9/9/9/9/9/9/9/9/RRR1K4 w")));
}

}  // namespace
}  // namespace duckchess
