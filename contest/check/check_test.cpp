#include "contest/check/bug_list.hpp"
#include "contest/check/bug_search.hpp"
#include "contest/programs/builder.hpp"
#include "report/focus.hpp"
#include "report/verdict.hpp"
#include "support/support.hpp"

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
  EXPECT_EQ(focus_of(triage_in_place(seen, program, {.seconds = 600})).index(), 3U);

  const Deadline over(0);
  const Bug hurried = triage(seen, program, {.end = &over});
  EXPECT_TRUE(hurried.script() == script);
  EXPECT_EQ(focus_of(hurried).index(), std::nullopt);
}

TEST(BugList, TellsCrashesApartByTheirLine) {
  const auto crash_at = [](const std::string& line) {
    return Failure{.symptom = Symptom::crash, .site = {line}, .lines = {line}};
  };
  BugList bugs;
  bugs.add(bug_of({Script(1), crash_at("a.cpp:1")}));
  EXPECT_TRUE(bugs.merge_if_known(crash_at("a.cpp:1")));
  EXPECT_FALSE(bugs.merge_if_known(crash_at("a.cpp:2")));
}

TEST(BugList, ListsEachLineAtWhichOneArrayIsOverrun) {
  const auto overrun_at = [](const std::string& line) {
    return Failure{.symptom = Symptom::undefined_behaviour, .site = {"int[]"}, .lines = {line}};
  };
  BugList bugs;
  bugs.add(bug_of({Script(1), overrun_at("a.cpp:1")}));
  for (const char* const line : {"a.cpp:2", "a.cpp:1"}) EXPECT_TRUE(bugs.merge_if_known(overrun_at(line)));
  EXPECT_EQ(bugs.grouped().at(0).failure().lines, (std::vector<std::string>{"a.cpp:1", "a.cpp:2"}));
}

}  // namespace
}  // namespace duckchess
