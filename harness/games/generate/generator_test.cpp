#include "games/generate/generator.hpp"

#include <algorithm>
#include <set>

#include "games/rules/board.hpp"

#include "games/coverage/observe.hpp"
#include "games/coverage/reachable.hpp"
#include "games/generate/encoding.hpp"
#include "games/generate/sweep.hpp"
#include "games/plan/feature_scenes.hpp"
#include "games/plan/planner.hpp"
#include "support/support.hpp"

namespace duckchess {
namespace {

std::size_t valid_commands(const Game& game) {
  return static_cast<std::size_t>(std::ranges::count_if(right_answers(game), &Answer::valid));
}

TEST(Generator, EveryGameIsContestLegalAndAtLeastSixtyPercentValid) {
  Rng rng(1);
  for (const std::size_t length : {0, 1, 2, 5, 10, 30, 100, 1000}) {
    for (int round = 0; round < 200; ++round) {
      const Game game = generate_game(rng, {.commands = length});
      ASSERT_EQ(game.commands.size(), length);
      ASSERT_TRUE(contest_legal(game));
      ASSERT_GE(10 * valid_commands(game), 6 * length);
    }
  }
}

TEST(Generator, GamesHoldEveryKindOfRefusalAndVaryInTheirMix) {
  Rng rng(2);
  std::set<Refusal> refusals;
  std::set<std::size_t> tenths_valid;
  for (int round = 0; round < 60; ++round) {
    const Game game = generate_game(rng, {.off_board = true});
    Board board = Board::of(game);
    for (const Command command : game.commands) {
      refusals.insert(board.refusal(command));
      board.play(command);
    }
    tenths_valid.insert(valid_commands(game) / 100);
  }
  EXPECT_EQ(refusals.size(), 9U);
  EXPECT_GE(tenths_valid.size(), 4U);
}

// CI runs this under both compilers.
TEST(Generator, ASeedGivesTheSameGameWithAnyCompiler) {
  Rng rng(7, 0);
  const Game game = generate_game(rng, {});
  EXPECT_EQ(to_fen(Board::of(game, game.commands.size()).position()), "3k5/9/2N6/5K3/9/9/4A4/9/9/9 b");
}

TEST(Generator, ABusyGameKeepsItsPiecesAndNeverEnds) {
  Rng rng(3);
  const Game game = generate_game(rng, {.commands = 20'000, .busy = true});
  EXPECT_NEAR(static_cast<double>(valid_commands(game)), 15'000, 500);
  EXPECT_GE(Board::of(game, game.commands.size()).occupied().size(), 28);
}

TEST(Generator, SteeringFindsMoreOfWhatIsMissing) {
  Coverage known;
  for (Rng rng(4); known.covered() < 30'000;) known.add(generate_game(rng, {}));
  const auto gain = [&](bool steered) {
    Coverage coverage = known;
    Coverage target = known;
    Rng rng(5);
    for (int round = 0; round < 10; ++round)
      coverage.add(generate_game(rng, {.steer_by = steered ? &target : nullptr}));
    return coverage.covered() - known.covered();
  };
  EXPECT_GT(gain(true), 2 * gain(false));
}

TEST(Sweeps, TryNearlyEveryMoveThatNoPieceHas) {
  std::set<std::pair<int, Command>> tried;
  Rng rng(8);
  for (std::size_t number = 0; number < 3 * sweep_count; ++number) {
    const Game game = sweep_game(number, rng);
    ASSERT_TRUE(contest_legal(game));
    Board board = Board::of(game);
    for (const Command command : game.commands) {
      const bool telling =
          board.refusal(command) == Refusal::out_of_reach && !board[command.to].is(board.to_move());
      if (telling) tried.emplace(board[command.from].code(), command);
      board.play(command);
    }
  }
  std::size_t all = 0;
  for (const Side side : all_sides) {
    for (const Kind kind : all_kinds) {
      for (const Square from : geometry().territory({side, kind}))
        all += square_count - 1 - geometry().routes(kind, from).size();
    }
  }
  EXPECT_GT(100 * tried.size(), 95 * all);
}

TEST(Planner, SetsUpTheSceneOfNearlyAnyFineFeature) {
  Rng rng(6);
  const Board start = Board::of({});
  int reached = 0;
  for (int round = 0; round < 300; ++round) {
    const FeatureId id = rng.pick(reachable_features().last(30'000));
    const auto commands = plan(start, scene_for(id, start, rng).value(), rng);
    if (!commands) continue;
    ASSERT_GE(valid_commands({{}, *commands}) + 1, commands->size()) << describe(id);
    reached += std::ranges::count(observe(Game{{}, *commands}), id) > 0 ? 1 : 0;
  }
  EXPECT_GE(reached, 270);
}

TEST(Encoding, RandomBytesDecodeToAWellFormedGameWithManyValidMoves) {
  Rng rng(7);
  std::size_t valid = 0;
  for (int round = 0; round < 200; ++round) {
    std::string bytes(rng.below(300), '\0');
    for (char& byte : bytes) byte = static_cast<char>(rng.chance(10) ? 255 : rng.next());
    ASSERT_TRUE(well_formed(decode_game(bytes, Opening::any).start.value()));
    valid += valid_commands(decode_game(bytes, Opening::usual));
  }
  EXPECT_GT(valid, 200U * 25);
}

TEST(Positions, ReachTheCapacitiesOfAnEngine) {
  std::size_t moves = 0;
  std::size_t threats = 0;
  int pieces = 0;
  int with_many_attackers = 0;
  Rng rng(1);
  for (int i = 0; i < 1000; ++i) {
    const Board board(generate_position(rng));
    ASSERT_TRUE(well_formed(board.position()));
    moves = std::max(moves, board.moves().size());
    threats = std::max(threats, board.threats().size());
    pieces = std::max(pieces, board.occupied().size());
    if (board.over()) continue;
    with_many_attackers +=
        board.attackers(board.to_move(), board.captain(opponent(board.to_move()))).size() > 10;
  }
  EXPECT_GT(moves, 256U);
  EXPECT_GT(threats, 16U);
  EXPECT_GT(pieces, 85);
  EXPECT_GT(with_many_attackers, 2);
}

}  // namespace
}  // namespace duckchess
