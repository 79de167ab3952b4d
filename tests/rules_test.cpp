// Each rule on a small board, for every implementation. A diagram shows the lowest rows, and its last line is
// row 0.
// '*' marks an empty square that the piece under test may go to.
#include <algorithm>
#include <sstream>

#include "support/support.hpp"

namespace duckchess {
namespace {

struct Diagram {
  Position position;
  std::vector<Square> stars;

  explicit Diagram(const std::vector<std::string>& lines) {
    int x = static_cast<int>(lines.size());
    for (const std::string_view line : lines) {
      --x;
      for (int y = 0; 2 * y < std::ssize(line); ++y) put({x, y}, line[2 * y]);
    }
    if (position.count({Side::red, Kind::captain}) == 0) put({9, 0}, 'K');
    if (position.count({Side::blue, Kind::captain}) == 0) put({9, 8}, 'k');
  }

  void put(Square square, char symbol) {
    if (symbol == '*') stars.push_back(square);
    for (const Side side : all_sides) {
      for (const Kind kind : all_kinds) {
        if (letter({side, kind}) == symbol) position[square] = {side, kind};
      }
    }
  }
};

/// The piece goes to the stars, takes what stands on `captures`, and does nothing else.
void expect_reach(Square from, const Diagram& diagram, const std::vector<Square>& captures = {}) {
  for (const Subject& subject : test::all_subjects()) {
    const std::vector<Command> moves = subject.start(diagram.position)->moves();
    for (const Square to : all_squares) {
      const bool wanted = std::ranges::count(diagram.stars, to) + std::ranges::count(captures, to) > 0;
      EXPECT_EQ(subject.start(diagram.position)->play({from, to}).valid(), wanted)
          << subject.name << " to " << to_string(to);
      EXPECT_EQ(std::ranges::count(moves, Command{from, to}), wanted ? 1 : 0)
          << subject.name << " to " << to_string(to);
    }
  }
}

void expect_answers(const std::optional<Position>& start, std::string_view commands,
                    std::initializer_list<std::string_view> lines) {
  std::string expected;
  for (const std::string_view line : lines) expected.append(line) += '\n';
  for (const Subject& subject : test::all_subjects()) {
    EXPECT_EQ(format_answers(subject.start(start)->play_all(test::game(commands).commands)), expected)
        << subject.name;
  }
}

// clang-format off
TEST(Rules, TheCaptainStepsAlongARowOrColumn) {
  expect_reach({1, 1}, Diagram({". * .",
                                "* K *",
                                ". * ."}));
}

TEST(Rules, TheGuardStepsDiagonally) {
  expect_reach({1, 1}, Diagram({"* . *",
                                ". A .",
                                "* . *"}));
}

TEST(Rules, TheSoldierStepsAnyWayAndTakesOnlyEnemies) {
  expect_reach({1, 1}, Diagram({"* * p",
                                "* P *",
                                "P * *"}), {{2, 2}});
}

TEST(Rules, TheElephantIsBlockedByEitherSideOnItsLeg) {
  expect_reach({2, 2}, Diagram({". . . . *",
                                ". p p . .",
                                ". . B . .",
                                ". . . P .",
                                "* . . . ."}));
}

TEST(Rules, TheHorsesLegIsBesideItAndNotDiagonal) {
  expect_reach({2, 2}, Diagram({". . . . .",
                                "* . p . *",
                                ". . N . .",
                                "* P . p *",
                                ". * . * ."}));
}

TEST(Rules, TheDuckNeedsBothLegs) {
  expect_reach({3, 3}, Diagram({". * . . . . .",
                                "* . . . p . .",
                                ". . . . . . .",
                                ". . . D P . .",
                                ". . p . . . .",
                                "* . . . . . .",
                                ". * . . . * ."}));
}

TEST(Rules, TheCarStopsAtTheFirstPiece) {
  expect_reach({1, 2}, Diagram({". . p . . . . . .",
                                ". . p . . . . . .",
                                ". . * . . . . . .",
                                "P * R * * * * * *",
                                ". . * . . . . . ."}), {{3, 2}});
}

TEST(Rules, ABlockedLegDeniesCheckAndLeavingItGivesCheck) {
  expect_answers(Diagram({". . k . . .",
                          ". N . . . p",
                          "B . . . . P"}).position, "0504 1525 1130",
                 {"red soldier;NA;no;no", "blue soldier;NA;no;no", "red horse;NA;yes;no"});
}

TEST(Rules, AHorseThatIsAttackedByAHorseNeedNotAttackItBack) {
  expect_answers(Diagram({". n .",
                          "P . .",
                          "N . ."}).position, "0021 9080 2100",
                 {"Invalid command", "red captain;NA;no;no", "blue horse;red horse;no;no"});
}

TEST(Rules, MovingIntoCheckAndIgnoringItAreValid) {
  expect_answers(Diagram({". r . . p",
                          ". . . . .",
                          "K . . . P"}).position, "0001 2423 0403",
                 {"red captain;NA;yes;no", "blue soldier;NA;yes;no", "red soldier;NA;yes;no"});
}

TEST(Rules, CaptainsCheckEachOtherOnlyWhenAdjacent) {
  expect_answers(Diagram({"k .",
                          ". .",
                          ". .",
                          "K ."}).position, "0030 0010 3020",
                 {"Invalid command", "red captain;NA;no;no", "blue captain;NA;yes;no"});
}

TEST(Rules, TakingTheCaptainEndsTheGameWithoutCheck) {
  expect_answers(Diagram({"k . r",
                          ". . .",
                          "R . K"}).position, "0020 2202 2010",
                 {"red car;blue captain;no;yes", "Invalid command", "Invalid command"});
}
// clang-format on

TEST(Rules, TheGameBeginsAsTheStatementSays) {
  for (const Subject& subject : test::all_subjects()) {
    EXPECT_EQ(to_fen(subject.start({})->position()),
              "rnbakabnr/9/d7d/p1p1p1p1p/9/9/P1P1P1P1P/D7D/9/RNBAKABNR w");
  }
  expect_answers({}, "0050 3021 6263 2052 9484 5284 9080",
                 {"Invalid command", "red soldier;NA;no;no", "blue soldier;NA;no;no", "red duck;NA;no;no",
                  "blue captain;NA;yes;no", "red duck;blue captain;no;yes", "Invalid command"});
}

TEST(Rules, NoSquareOffTheBoardIsAccepted) {
  const Position crowded = parse_fen("R3k3R/9/9/9/9/9/9/9/9/R3K3R w");
  for (const Subject& subject : test::all_subjects()) {
    for (const Command move : subject.start(crowded)->moves()) {
      for (const int shift : {-32768, -256, -10, -9, -1, 1, 9, 10, 256, 32758}) {
        for (const Square by : {Square(shift, 0), Square(0, shift), Square(1, -9), Square(-1, 9)}) {
          const auto moved = [&](Square square) { return Square(square.x + by.x, square.y + by.y); };
          for (const Command command :
               {Command{moved(move.from), move.to}, Command{move.from, moved(move.to)}}) {
            EXPECT_TRUE(command.on_board() || !subject.start(crowded)->play(command).valid())
                << subject.name << ": " << to_string(command);
          }
        }
      }
    }
  }
}

TEST(Rules, AMalformedPositionIsRefused) {
  for (const Subject& subject : test::all_subjects())
    EXPECT_THROW(subject.start(Position{}), InputError) << subject.name;
}

TEST(Perft, MatchesTheCountsOfFairyStockfish) {
  const bool whole = std::getenv("DUCKCHESS_LONG") != nullptr;
  std::istringstream table(read_file(test::source_folder() / "tests/data/perft.tsv"));
  std::string fen;
  std::getline(table, fen);
  int compared = 0;
  for (std::uint64_t depth = 0, leaves = 0; std::getline(table >> std::ws, fen, '\t') >> depth >> leaves;) {
    for (const Subject& subject : test::all_subjects()) {
      const std::uint64_t budget =
          std::uint64_t{subject.name == "reference" ? 2'000'000U : 200'000'000U} * (whole ? 100 : 1);
      if (leaves > budget) continue;
      EXPECT_EQ(subject.start(parse_fen(fen))->perft(static_cast<int>(depth)), leaves)
          << subject.name << ": " << fen << ", depth " << depth;
      ++compared;
    }
  }
  EXPECT_GT(compared, 80);
}

}  // namespace
}  // namespace duckchess
