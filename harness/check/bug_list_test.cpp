#include "check/bug_list.hpp"

#include "support/support.hpp"

namespace duckchess {
namespace {

Identity about_check(std::vector<Rule> suspects) {
  return {.field = Field::check, .suspects = std::move(suspects)};
}

void enter(BugList& bugs, const Identity& seen, const Identity& shrunk) {
  bugs.enter({{{}, {}, shrunk}, shrunk}, seen);
}

TEST(BugList, AnImaginedCheckDoesNotHideABlockedOne) {
  const Rule nowhere{Topic::no_attacker};
  const Rule car{Topic::blocked_check, Kind::car};
  const Rule horse{Topic::blocked_check, Kind::horse};
  BugList bugs;
  enter(bugs, about_check({car, nowhere}), about_check({nowhere}));
  EXPECT_TRUE(bugs.knows(about_check({nowhere})));
  EXPECT_TRUE(bugs.knows(about_check({car, nowhere})));
  EXPECT_FALSE(bugs.knows(about_check({car, horse, nowhere})));
}

TEST(BugList, OneRuleBrokenForFourKindsIsOneBug) {
  BugList bugs;
  for (const Kind kind : {Kind::car, Kind::horse, Kind::duck})
    enter(bugs, about_check({{Topic::check, kind}}), about_check({{Topic::check, kind}}));
  EXPECT_EQ(bugs.bugs().size(), 3U);
  enter(bugs, about_check({{Topic::check, Kind::guard}}), about_check({{Topic::check, Kind::guard}}));
  EXPECT_EQ(bugs.bugs().size(), 1U);
  EXPECT_FALSE(bugs.knows(about_check({{Topic::check, Kind::soldier}})));  // That may be another.
}

}  // namespace
}  // namespace duckchess
