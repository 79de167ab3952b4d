#include "contest/programs/supervisor.hpp"

#include <sys/wait.h>

#include "support/support.hpp"
#include "support/system/error_log.hpp"

namespace duckchess {
namespace {

Invocation shell(const std::string& script, Limits limits = {}) {
  return {.arguments = {"/bin/sh", "-c", script}, .limits = limits, .needs_private_folder = true};
}

TEST(Supervisors, GiveInputAndCollectBothStreamsAndTheStatus) {
  const Exit exit = Supervisors(1).run(shell("cat; echo oops >&2; exit 3"), "text");
  EXPECT_EQ(std::tuple(exit.output, exit.errors, WEXITSTATUS(exit.status), exit.read_input),
            std::tuple("text", "oops\n", 3, true));
}

TEST(Supervisors, SayWhichLimitEndedARun) {
  Supervisors supervisors(1);
  EXPECT_EQ(supervisors.run(shell("while :; do :; done", {.cpu_seconds = 0.05})).ending, Ending::cpu_limit);
  EXPECT_EQ(supervisors.run(shell("sleep 100", {.waiting_seconds = 0.05})).ending, Ending::waiting_limit);
  EXPECT_EQ(supervisors.run(shell("yes", {.output_bytes = 1000})).ending, Ending::output_limit);
  EXPECT_EQ(supervisors.run(shell("sleep 100", {.waiting_seconds = 100}), "", Deadline(0.05)).ending,
            Ending::cancelled);
}

TEST(Supervisors, GiveEachRunAnEmptyFolderAndLeaveNothingBehind) {
  fs::path folder;
  {
    Supervisors supervisors(1);
    folder = supervisors.new_folder().parent_path();
    for (int run = 0; run < 2; ++run)
      EXPECT_EQ(supervisors.run(shell("ls; touch left; ls")).output, "left\n");
    EXPECT_THROW(supervisors.run({.arguments = {"/no/such/program"}}), std::runtime_error);
    EXPECT_EQ(supervisors.run(shell("echo again")).output, "again\n");
  }
  EXPECT_FALSE(fs::exists(folder));
}

TEST(ErrorLog, KeepsBothEndsAndAReportFromTheMiddleHoweverItIsCutUp) {
  const std::string noise(300'000, '.');
  const std::string stream = "first" + noise + "\n/a/b.c:7:1: runtime error: overflow\n" + noise + "last";
  for (const std::size_t piece : {1009, 300'023, 65'536}) {
    ErrorLog log;
    for (std::size_t at = 0; at < stream.size(); at += piece)
      log.add(std::string_view(stream).substr(at, piece));
    EXPECT_EQ(sanitizer_finding(log.text()), "UBSan at b.c:7");
    EXPECT_TRUE(log.text().starts_with("first") && log.text().ends_with("last"));
    EXPECT_LT(log.text().size(), 80'000U);
  }
}

}  // namespace
}  // namespace duckchess
