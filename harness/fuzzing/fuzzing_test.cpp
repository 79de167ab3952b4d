#include <unistd.h>

#include <csignal>

#include "channel/channel.hpp"
#include "compare/lockstep.hpp"
#include "fuzzing/campaign.hpp"
#include "fuzzing/isolated.hpp"
#include "os/shared_memory.hpp"
#include "report/verdict.hpp"
#include "support/support.hpp"
#include "tested/crash_report.hpp"

namespace duckchess {
namespace {

TEST(Isolation, TurnsACrashOrAHangIntoAFailure) {
  const Failure survived{
      .after = 3, .actual = "a line", .details = {Note(phrase::list_lacks_move, Command{})}};
  const auto outcome = [&](void (*act)()) {
    return run_isolated_game([&](Whereabouts*) { return act(), duckchess::Run{{survived}}; }, {}, {}, 0.05)
        .failures.at(0);
  };
  EXPECT_EQ(outcome([] {}).details, survived.details);
  EXPECT_EQ(outcome([] { std::raise(SIGSEGV); }).name, "SIGSEGV");
  EXPECT_EQ(outcome([] { _exit(0); }).name, "exit code 0");
  EXPECT_EQ(outcome([] { throw std::logic_error("thrown"); }).name, "SIGABRT");
  EXPECT_EQ(outcome([] {
              while (getpid() > 0) {
              }
            }).symptom,
            Symptom::timeout);
}

/// Runs a campaign in which every target is this shell script.
Result campaign_of(const std::string& script) {
  const test::Scratch scratch;
  for (const std::string name : {"game", "position", "text", "game-fast", "position-fast"}) {
    const fs::path target = scratch.path / ("fake-fuzz-" + name);
    write_scratch_file(target, "#!/bin/sh\nsign_off() { echo \"" + std::string(sign_off) +
                                   "0 0 $1\" >&2; exit; }\n" + script);
    fs::permissions(target, fs::perms::owner_all);
  }
  return run_campaign({"fake", "fake", scratch.path, scratch.path}, with_reference({}),
                      {.seconds = 1, .out = scratch.path, .corpus = scratch.path / "corpus"},
                      [](const Note&) {});
}

TEST(Campaign, PassesOnlyIfEveryTargetRanNewInputs) {
  EXPECT_EQ(verdict(campaign_of("sign_off 5")), Verdict::pass);
  const Result idle_text = campaign_of("case $0 in *text) sign_off 0;; esac; sign_off 5");
  EXPECT_EQ(verdict(idle_text), Verdict::incomplete);
  EXPECT_EQ(idle_text.work.done, 4U);
}

TEST(Campaign, KeepsACrashThatNoInputRepeats) {
  const Result result = campaign_of("echo 'assertion failed; exiting' >&2; exit 1");
  EXPECT_TRUE(result.bugs.at(0).notes.at(0).text().ends_with("no single input shows it again"));
}

TEST(Campaign, TakesATargetThatOnlyWaitsForAHang) {
  const Result result = campaign_of("case $* in *-seed=*) sleep 10;; esac; sign_off 5");
  EXPECT_EQ(result.bugs.at(0).finding.failure.symptom, Symptom::timeout);
}

TEST(Campaign, NotesACorpusThatChangedUnderATarget) {
  const Result result = campaign_of("echo 'No such file or directory: abc; exiting' >&2; exit 1");
  EXPECT_EQ(verdict(result), Verdict::incomplete);
  EXPECT_TRUE(result.notes.at(0).text().starts_with("turns that a target lost"));
}

TEST(Campaign, DoesNotBlameTheEngineForAKill) {
  EXPECT_THROW(campaign_of("kill -KILL $$"), std::runtime_error);
}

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

TEST(Campaign, SaysWhatItHadNoTimeToReplayAndThatItSawNoLeaks) {
  const Result result = campaign_of("echo \"" + std::string(sign_off) + "10 90 5\" >&2");
  EXPECT_EQ(result.notes,
            (std::vector<Note>{Note(phrase::corpus_sampled, std::uint64_t{30}, std::uint64_t{300}),
                               Note(phrase::leaks_not_seen)}));
}

TEST(Trail, GivesTheLatestInputsFirstAndSurvivesFillingUp) {
  const auto trail = map_shared<Trail>();
  for (int i = 0; i < 1000; ++i) trail->remember(std::to_string(i) + std::string(1000, '.'));
  trail->remember("");
  trail->remember("last");
  EXPECT_EQ(trail->latest(3), (std::vector<std::string>{"last", "", "999" + std::string(1000, '.')}));
}

}  // namespace
}  // namespace duckchess
