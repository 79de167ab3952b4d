#include <algorithm>

#include "games/rules/board.hpp"

#include "adapter/requests/responder.hpp"
#include "games/coverage/coverage.hpp"
#include "games/coverage/observe.hpp"
#include "games/coverage/reachable.hpp"
#include "games/generate/generator.hpp"
#include "support/support.hpp"

namespace duckchess {
namespace {

/// The names of one family's features that the command shows.
std::vector<std::string> shown(const char* fen, const char* command, std::string_view family) {
  std::vector<FeatureId> features;
  observe(Board(parse_fen(fen)), test::game(command).commands[0], features);
  std::vector<std::string> names;
  for (const FeatureId id : features) {
    if (info(feature_index().feature(id).family).name == family) names.push_back(describe(id));
  }
  return names;
}

using Names = std::vector<std::string>;

TEST(Features, ARefusalCountsOnlyWithASingleCause) {
  EXPECT_EQ(shown("8k/9/9/9/9/9/9/9/9/R1p5K w", "0004", "move-leg"),
            Names{"move-leg: red, car (0,0) to (0,4), leg (0,2)"});
  EXPECT_EQ(shown("8k/9/9/9/9/9/9/9/9/R1pp4K w", "0004", "move-leg"), Names{});
  EXPECT_EQ(shown("8k/9/9/9/9/9/9/9/9/R1p1P3K w", "0004", "move-leg"), Names{});
}

TEST(Features, ASecondAttackerMasksACheck) {
  EXPECT_EQ(shown("k8/9/9/9/9/9/9/9/9/1R6K w", "0100", "check"), Names{"check: red, car (0,0) to (9,0)"});
  EXPECT_EQ(shown("k7R/9/9/9/9/9/9/9/9/1R6K w", "0100", "check"), Names{});
  EXPECT_EQ(shown("k8/9/9/9/p8/9/9/9/9/1R6K w", "0100", "check-leg"),
            Names{"check-leg: red, car (0,0) to (9,0), leg (5,0)"});
  EXPECT_EQ(shown("k7r/9/9/9/p8/9/9/9/9/1R6K w", "0100", "check-leg"), Names{});
}

TEST(Features, AStepRoundTheEdgeIsANearMiss) {
  EXPECT_EQ(shown("8k/9/9/9/9/9/8P/9/9/K8 w", "3840", "near-move"),
            Names{"near-move: red, soldier by (0,1) round the edge"});
  EXPECT_EQ(shown("8k/9/9/9/9/9/9/B8/9/K8 w", "2038", "near-move"),
            Names{"near-move: red, elephant by (2,-2) round the edge of an array 10 wide"});
  EXPECT_EQ(shown("8k/9/9/9/9/9/9/8D/9/K8 w", "2850", "near-move"),
            Names{"near-move: red, duck by (2,3) round the edge of an array 11 wide"});
}

TEST(Features, GuardsAndElephantsVisitOnlySomeSquares) {
  EXPECT_EQ(geometry().territory({Side::red, Kind::guard}).size(), 45);
  EXPECT_EQ(geometry().territory({Side::blue, Kind::elephant}).size(), 12);
  EXPECT_EQ(geometry().territory({Side::red, Kind::duck}).size(), 90);
}

TEST(Features, NoGameFromTheStartShowsOneThatIsCalledUnreachable) {
  const Coverage nothing;
  std::vector<Game> games = load_games(test::data_folder() / "suite");
  for (Rng rng(1); games.size() < 500;) games.push_back(generate_game(rng, {}));
  for (const Game& game : games) {
    for (const FeatureId id : observe(game)) ASSERT_TRUE(nothing.lacks(id)) << describe(id);
  }
}

TEST(Board, AttacksASquareExactlyWhenTheReferenceCouldCaptureThere) {
  Rng rng(3);
  for (int round = 0; round < 40; ++round) {
    const Position position = generate_position(rng);
    if (Board(position).over()) continue;
    for (const Side side : all_sides) {
      for (const Square square : all_squares) {
        if (position[square].is(Kind::captain)) continue;
        Position baited = position;
        baited.to_move = side;
        baited[square] = {opponent(side), Kind::guard};
        const std::vector<Command> moves = reference_subject().start(baited)->moves();
        ASSERT_EQ(Board(position).attacks(side, square), std::ranges::count(moves, square, &Command::to) > 0);
      }
    }
  }
}

TEST(Board, AgreesWithTheReference) {
  Rng rng(2);
  for (int round = 0; round < 100; ++round) {
    Game game{generate_position(rng), {}};
    extend_game(game, rng, {.commands = 200, .off_board = true});
    const std::vector<Answer> answers = right_answers(game);
    Board board = Board::of(game);
    for (std::size_t i = 0; i < answers.size(); ++i) {
      ASSERT_EQ(board.play(game.commands[i]), answers[i].valid());
      const bool check =
          answers[i].valid() && !board.over() && std::ranges::any_of(board.threats(), &Threat::open);
      ASSERT_EQ(check, answers[i].check);
    }
  }
}

}  // namespace
}  // namespace duckchess
