#include "under_test/workers.hpp"

#include "support/fake_engine.hpp"
#include "support/support.hpp"

namespace duckchess {
namespace {

TEST(Workers, RememberAllThatTheFailingProcessWasAsked) {
  test::FakeEngine engine([](auto& memory, Request, Reply&) {
    if (memory.games == 8) memory.ending = Symptom::crash;
  });
  const auto script = [](std::size_t item) {
    return parse_script("position start\nperft " + std::to_string(item % 2));
  };
  Workers workers(engine, 1);
  EXPECT_FALSE(workers.ask({5, script}, {}));
  const AskedScripts asked = workers.ask({5, script}, {}).value().asked;
  EXPECT_EQ(asked.count, 8U);
  EXPECT_EQ(engine.run(asked.latest(SIZE_MAX, SIZE_MAX)).failures.size(), 1U);
  EXPECT_TRUE(engine.run(asked.latest(7, SIZE_MAX)).failures.empty());
}

TEST(Workers, GoOnInANewProcessIfTheyAreToldTo) {
  test::FakeEngine engine([](auto& memory, Request, Reply&) {
    if (memory.games == 3) memory.ending = Symptom::crash;
  });
  std::vector<std::size_t> ages;
  Workers::Work work{10, [](std::size_t /*item*/) { return Script(1); }};
  work.goes_on_after = [&](const SeenFailure& seen, double /*seconds*/) {
    ages.push_back(seen.asked.count);
    return true;
  };
  EXPECT_FALSE(Workers(engine, 1).ask(work, {}));
  EXPECT_EQ(ages, (std::vector<std::size_t>{3, 3, 3}));
}

}  // namespace
}  // namespace duckchess
