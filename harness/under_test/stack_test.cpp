#include "under_test/stack.hpp"

#include "support/support.hpp"
#include "support/system/error_log.hpp"
#include "under_test/crash_report.hpp"

namespace duckchess {
namespace {

CrashSite crash_site(const std::string& errors) {
  return failure_of({.status = 1 << 8, .errors = errors}).site;
}

TEST(CrashSite, IsTheInnermostLineOfTheProgramsOwnCode) {
  EXPECT_EQ(crash_site("Traceback:\n  File \"/a/b.py\", line 40, in main\n  File \"/a/b.py\", line 7, in f\n"
                       "  File \"/usr/lib/python3/x.py\", line 1, in g\nKeyError: 3\n")
                .place,
            "b.py:7");
  EXPECT_EQ(crash_site("thread 'main' panicked at src/main.rs:12:5:\nindex out of bounds\n").place,
            "main.rs:12");
  EXPECT_EQ(crash_site("    #0 0x1 in abort ./stdlib/abort.c:79\n    #1 0x2 in f(int) /a/b.cpp:9:3\n    #2 "
                       "0x3 in main /a/b.cpp:20\n")
                .place,
            "b.cpp:9");
  EXPECT_EQ(crash_site("just some words: 3").place, "");
}

TEST(CrashSite, AProjectInAContainerIsNoLibraryAndAPanicIsNoSanitizer) {
  EXPECT_EQ(crash_site("    #0 0x55d in main /usr/src/app/a.cpp:12:5\n").place, "a.cpp:12");
  EXPECT_FALSE(sanitizer_finding("panic: runtime error: index out of range [9] with length 9\n"));
}

TEST(CrashSite, ADeepJavaTraceKeepsItsCause) {
  std::string trace =
      "Exception in thread \"main\" java.lang.NullPointerException\n\tat "
      "java.base/java.util.Objects.f(Objects.java:2)\n";
  for (int line = 10; line < 40; ++line) trace += "\tat Main.f(Main.java:" + std::to_string(line) + ")\n";
  EXPECT_EQ(crash_site(trace).place, "Main.java:10");
  EXPECT_TRUE(excerpt_of_errors(trace).starts_with("Exception in thread"));
}

}  // namespace
}  // namespace duckchess
