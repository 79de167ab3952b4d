#include "compare/verify.hpp"

#include "compare/lockstep.hpp"
#include "compare/perft.hpp"
#include "os/parallel.hpp"
#include "support/support.hpp"

namespace duckchess {
namespace {

TEST(Verify, CatchesOneWrongEntryInAMoveTable) {
  const Command entry{{0, 1}, {1, 3}};
  const Subject faulty =
      test::sabotaged({.play = [&](const Position& before, Command command, Answer& answer, Position& after) {
        if (command != entry || before[entry.from] != Piece(Side::blue, Kind::horse)) return;
        answer = {};
        after = before;
      }});
  const Verification result = verify(with_reference({faulty}), 0, on_threads(2));
  EXPECT_EQ(result.counterexample.value().commands, std::vector{entry});
  EXPECT_EQ(result.situations.size(), 2U);
}

TEST(Verify, CatchesOneMissingLegInACheckTable) {
  const Subject faulty =
      test::sabotaged({.play = [](const Position&, Command, Answer& answer, Position& after) {
        const bool aimed = after[{0, 2}] == Piece(Side::red, Kind::duck) &&
                           after[{3, 4}] == Piece(Side::blue, Kind::captain);
        answer.check = answer.check || (answer.valid() && aimed && !after[{1, 2}]);
      }});
  const Verification result = verify(with_reference({faulty}), 0, on_threads(2));
  EXPECT_TRUE(result.counterexample.value().start.value()[Square(2, 3)]);
  EXPECT_EQ(result.situations.size(), 1U);
}

TEST(Divide, AddsUpToPerftWithAnyNumberOfJobs) {
  for (const int jobs : {1, 3}) {
    std::uint64_t leaves = 0;
    for (const Branch& branch : divide(*test::all_subjects().back().start({}), 5, on_threads(jobs)))
      leaves += branch.leaves;
    EXPECT_EQ(leaves, 152'386'930U);
  }
}

}  // namespace
}  // namespace duckchess
