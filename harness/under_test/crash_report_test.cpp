#include "under_test/crash_report.hpp"

#include <csignal>

#include "support/support.hpp"
#include "under_test/engine_limits.hpp"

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

TEST(CrashReport, NamesTheAddressesThatARunLoggedWithoutAnotherRun) {
  const test::Scratch scratch;
  const std::string program = scratch.path / "program";
  write_scratch_file(program + ".c",
                     "#include <stdio.h>\nvoid racing(void) {}\n"
                     "int main(void) { printf(\"%p\", (void*)racing); }\n");
  const Launch build{.arguments = {"/bin/sh", "-c", "cc -g -no-pie program.c -o program && ./program"},
                     .folder = scratch.path};
  const std::string address = Coprocess(build).finish(Deadline::endless).output;
  const Failure failure =
      failure_of({.status = 1 << 8,
                  .errors = "WARNING: ThreadSanitizer: data race\n    #0 " + address + "  (" + program + "+" +
                            address + ")\n    #1 0x1  (/no/such/library.so+0x1)\n"});
  EXPECT_EQ(failure.lines, std::vector<std::string>{"program.c:2"});
  ASSERT_EQ(failure.stack.size(), 2U);
  EXPECT_EQ(failure.stack[0].function, "racing");
}

TEST(CrashReport, NamesADoubleFreeAndPassesOverTheCLibrary) {
  const Failure failure =
      failure_of({.status = 1 << 8, .errors = R"(==1==ERROR: AddressSanitizer: attempting double-free on 0x1
    #0 0x1 in qsort_r misc/./misc/sort.c:79:7
    #1 0x3 in play /engine/a.cpp:12:3

SUMMARY: AddressSanitizer: double-free a.cpp:12
)"});
  EXPECT_EQ(failure.name, "ASan double-free");
  EXPECT_EQ(failure.lines, std::vector<std::string>{"a.cpp:12"});
}

Identity identity_of_crash(int signal, const std::string& last_words, const std::vector<int>& lines) {
  std::string errors = last_words + "\n";
  for (const int line : lines) errors += "    #0 0x1 in f /engine/a.cpp:" + std::to_string(line) + "\n";
  return identity_of(failure_of({.status = signal, .errors = errors}));
}

TEST(CrashReport, TellsTwoSegmentationFaultsApartByTheirLineAlone) {
  const Identity first = identity_of_crash(SIGSEGV, "searching", {72, 90});
  EXPECT_EQ(first.site.place, "a.cpp:72");
  EXPECT_TRUE(first.covers(identity_of_crash(SIGSEGV, "thinking", {72, 90})));
  EXPECT_FALSE(first.covers(identity_of_crash(SIGSEGV, "searching", {73, 90})));
}

TEST(CrashReport, TellsTwoAbortsThroughOneHelperApartByTheirCallersOrTheirWords) {
  const Identity first = identity_of_crash(SIGABRT, "count 3 is negative", {5, 40});
  EXPECT_TRUE(first.covers(identity_of_crash(SIGABRT, "count -17 is negative", {5, 40})));
  EXPECT_FALSE(first.covers(identity_of_crash(SIGABRT, "count 3 is negative", {5, 41})));
  EXPECT_FALSE(identity_of_crash(SIGABRT, "one thing", {}).covers(identity_of_crash(SIGABRT, "another", {})));
}

TEST(CrashReport, PartsLastWordsWithNoLineEndFromTheSanitizersFirst) {
  EXPECT_EQ(identity_of_crash(SIGABRT, "bad stateAddressSanitizer:DEADLYSIGNAL", {5}).site.message,
            "bad state");
}

TEST(CrashReport, TakesACrashUnderOneMoreCallerForTheSameOne) {
  const Identity in_a_batch = identity_of_crash(SIGSEGV, "", {46, 100, 111});
  EXPECT_TRUE(in_a_batch.covers(identity_of_crash(SIGSEGV, "", {46, 100})));
  EXPECT_FALSE(in_a_batch.covers(identity_of_crash(SIGSEGV, "", {46, 100, 112})));
  EXPECT_FALSE(in_a_batch.covers(identity_of_crash(SIGSEGV, "", {})));
}

TEST(CrashReport, DoesNotBlameTheEngineForAKillOrForWhatValgrindCannotRun) {
  const EngineLimits limits(1, {});
  EXPECT_THROW(limits.failure_at_end("a", {.status = SIGKILL}, Variant::usual), std::runtime_error);
  const Exit refused{.status = SIGILL, .errors = "vex amd64->IR: unhandled instruction bytes: 0x62 0xF1"};
  EXPECT_THROW(limits.failure_at_end("a", refused, Variant::valgrind), std::runtime_error);
}

}  // namespace
}  // namespace duckchess
