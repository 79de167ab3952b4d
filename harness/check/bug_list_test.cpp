#include "check/bug_list.hpp"

#include "support/support.hpp"

namespace duckchess {
namespace {

Identity about_check(std::vector<Rule> suspects) {
  return {.field = Field::check, .suspects = std::move(suspects)};
}

void enter(Ledger& ledger, const Identity& seen, const Identity& shrunk) {
  ledger.enter({{{}, {}, shrunk}}, seen, shrunk);
}

TEST(Ledger, AnImaginedCheckDoesNotHideABlockedOne) {
  const Rule nowhere{Topic::no_attacker};
  const Rule car{Topic::blocked_check, Kind::car};
  const Rule horse{Topic::blocked_check, Kind::horse};
  Ledger ledger;
  enter(ledger, about_check({car, nowhere}), about_check({nowhere}));
  EXPECT_TRUE(ledger.knows(about_check({nowhere})));
  EXPECT_TRUE(ledger.knows(about_check({car, nowhere})));
  EXPECT_FALSE(ledger.knows(about_check({car, horse, nowhere})));
}

TEST(Ledger, OneRuleBrokenForFourKindsIsOneBug) {
  Ledger ledger;
  for (const Kind kind : {Kind::car, Kind::horse, Kind::duck})
    enter(ledger, about_check({{Topic::check, kind}}), about_check({{Topic::check, kind}}));
  EXPECT_EQ(ledger.bugs().size(), 3U);
  enter(ledger, about_check({{Topic::check, Kind::guard}}), about_check({{Topic::check, Kind::guard}}));
  EXPECT_EQ(ledger.bugs().size(), 1U);
  EXPECT_FALSE(ledger.knows(about_check({{Topic::check, Kind::soldier}})));  // That may be another.
}

}  // namespace
}  // namespace duckchess
