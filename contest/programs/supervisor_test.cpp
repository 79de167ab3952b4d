#include "contest/programs/supervisor.hpp"

#include <sys/wait.h>

#include "run/os/error_log.hpp"
#include "support/support.hpp"

namespace duckchess {
namespace {

Launch shell(const std::string& script, Limits limits = {}) {
  return {.arguments = {"/bin/sh", "-c", script}, .limits = limits};
}

TEST(Supervisor, GivesInputAndCollectsBothStreamsAndTheStatus) {
  const Exit exit = Supervisor().run(shell("cat; echo oops >&2; touch left; exit 3"), "text");
  EXPECT_EQ(std::tuple(exit.output, exit.errors, exit.left_file, WEXITSTATUS(exit.status), exit.read_input),
            std::tuple("text", "oops\n", "left", 3, true));
}

TEST(Supervisor, SaysWhichLimitEndedARun) {
  Supervisor supervisor;
  EXPECT_EQ(supervisor.run(shell("while :; do :; done", {.cpu_seconds = 0.05})).ending, Ending::cpu_limit);
  EXPECT_EQ(supervisor.run(shell("sleep 100", {.waiting_seconds = 0.05})).ending, Ending::waiting_limit);
  EXPECT_EQ(supervisor.run(shell("yes", {.output_bytes = 1000})).ending, Ending::output_limit);
  EXPECT_EQ(supervisor.run(shell("sleep 100", Limits::none()), "", Deadline(0.05)).ending, Ending::cancelled);
}

TEST(Supervisor, KeepsACopiedFileSafeAndLeavesNothingBehind) {
  const test::Scratch scratch;
  write_scratch_file(scratch.path / "mine", "kept");
  Launch launch = shell("cat mine; echo spoilt > mine");
  launch.copies = {scratch.path / "mine"};
  fs::path folder;
  {
    Supervisor supervisor;
    folder = supervisor.folder();
    EXPECT_EQ(supervisor.run(launch).output, "kept");
    EXPECT_THROW(supervisor.run({.arguments = {"/no/such/program"}}), std::runtime_error);
  }
  EXPECT_EQ(read_file(scratch.path / "mine"), "kept");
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
