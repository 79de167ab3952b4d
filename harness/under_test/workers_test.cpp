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

}  // namespace
}  // namespace duckchess
