#include "run/crash_report.hpp"

#include <csignal>

#include "support/support.hpp"

namespace duckchess {
namespace {

TEST(CrashReport, PicksOutTheFirstFrameInTheCodeUnderTest) {
  const Failure failure = failure_of({.status = 1 << 8, .errors = R"(INFO: Seed: 1
a: vocabulary.hpp:70: Assertion `on_board()' failed.
==1==ERROR: AddressSanitizer: ABRT on unknown address
    #0 0x1 in abort stdlib/./stdlib/abort.c:79:7
    #1 0x2 in index /usr/local/include/duckchess/vocabulary.hpp:70:5
    #2 0x3 in each<(lambda at /my engine/a.cpp:3:9)> /my engine/a.cpp:12:3
    #3 0x4 in main (/bin/a+0x4) (BuildId: 12ab)

    #0 0x5 in other /my engine/b.cpp:1:1
)"});
  EXPECT_EQ(failure.signal, "SIGABRT");
  EXPECT_EQ(failure.lines, std::vector<std::string>{"a.cpp:12"});
  ASSERT_EQ(failure.stack.size(), 4U);
  EXPECT_EQ(failure.stack[2].place, "/my engine/a.cpp:12");
  EXPECT_EQ(failure.stack[3].place, "/bin/a+0x4");
  EXPECT_TRUE(failure.details.at(0).text().starts_with("a: vocabulary.hpp:70"));
}

TEST(CrashReport, DoesNotBlameTheEngineForAKill) {
  EXPECT_THROW(failure_at_end("a", {.status = SIGKILL}, 1), std::runtime_error);
}

}  // namespace
}  // namespace duckchess
