#include "contest/check/bug_search.hpp"
#include "contest/programs/builder.hpp"
#include "report/focus.hpp"
#include "report/verdict.hpp"
#include "support/support.hpp"
#include "triage/triage.hpp"

namespace duckchess {
namespace {

Result checked(const std::vector<std::string>& faults, const SearchOptions& options) {
  Builder builder({}, 2);
  std::vector<std::string> words{FLAWED_PROGRAM};
  words.insert(words.end(), faults.begin(), faults.end());
  ContestProgram program(builder.command(words), builder.supervisors(), {});
  return search_for_bugs(program, GameList(test::data_folder(), 1), options, [](const Note&) {});
}

TEST(Check, PassesARightProgramOnlyOnceItHasPlayedTheSuite) {
  EXPECT_EQ(verdict(checked({}, {.seconds = 0})), Verdict::pass);
  EXPECT_EQ(verdict(checked({}, {.seconds = 0, .limit = 0})), Verdict::incomplete);
}

TEST(Check, NamesThePieceOfAWrongProgram) {
  const Result result = checked({"guard-kept-in-palace"}, {.seconds = 600, .first = true});
  EXPECT_EQ(result.bugs.at(0).cause.value().culprit, Kind::guard);
}

TEST(Check, PlacesACrashOnItsCommandAndSaysNothingOfItWithoutTime) {
  Builder builder({}, 1);
  ContestProgram program(
      builder.command({"sh", "-c", "cat >/dev/null; [ $(grep -c '^7 7' /dev/stdin) = 0 ] || kill -SEGV $$"}),
      builder.supervisors(), {});
  const Script script{plays_of(test::game("0000 0000 0000 7700 0000"))};
  const SeenFailure seen = seen_afresh({script, program.run(script).failures.back()});
  EXPECT_EQ(focus_of(triage(seen, program, {.seconds = 600, .in_place = true})).index(), 3U);

  const Deadline over(0);
  const Bug hurried = triage(seen, program, {.end = &over});
  EXPECT_TRUE(hurried.script() == script);
  EXPECT_EQ(focus_of(hurried).index(), std::nullopt);
}

}  // namespace
}  // namespace duckchess
