#include <unistd.h>

#include <csignal>

#include "channel/channel.hpp"
#include "compare/lockstep.hpp"
#include "fuzzing/campaign.hpp"
#include "fuzzing/isolated.hpp"
#include "report/verdict.hpp"
#include "support/support.hpp"

namespace duckchess {
namespace {

TEST(Isolation, TurnsACrashOrAHangIntoAFailure) {
  const Failure survived{.after = 3, .actual = "a line", .details = {{About::list_lacks_move, {Command{}}}}};
  const auto outcome = [&](void (*act)()) {
    return isolated([&](const Game&) { return act(), std::vector{survived}; }, 0.05)({}).at(0);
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
    write_scratch_file(
        target, "#!/bin/sh\nsign_off() { echo \"" + std::string(sign_off) + "$1\" >&2; exit; }\n" + script);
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
  EXPECT_EQ(result.bugs.at(0).notes.at(0).about, About::no_input_repeats_it);
}

TEST(Campaign, NotesACorpusThatChangedUnderATarget) {
  const Result result = campaign_of("echo 'No such file or directory: abc; exiting' >&2; exit 1");
  EXPECT_EQ(verdict(result), Verdict::incomplete);
  EXPECT_EQ(result.notes.at(0).about, About::corpus_changed);
}

TEST(Campaign, DoesNotBlameTheEngineForAKill) {
  EXPECT_THROW(campaign_of("kill -KILL $$"), std::runtime_error);
}

}  // namespace
}  // namespace duckchess
