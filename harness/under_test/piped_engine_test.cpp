#include "under_test/piped_engine.hpp"

#include "support/support.hpp"

namespace duckchess {
namespace {

/// A shell script that knows `position` and `play`, and does this before it refuses a command.
PipedEngine shell_engine(const std::string& on_play, double limit = 20) {
  const std::string script = "while read word x rest; do case $word in position) echo ok;; play) " + on_play +
                             "; echo Invalid command;; *) echo '?';; esac; done";
  return {"duckchess", "engine", {{"/bin/sh", "-c", script}}, {limit}};
}

Script refused_commands() { return parse_script("position start\nplay 0 0 0 0\nplay 7 0 0 0\nplay 1 0 0 0"); }

TEST(PipedEngine, SaysWhichRequestsItKnows) {
  EXPECT_EQ(shell_engine(":").facts().members.at(0), (std::vector<std::string>{"position", "play"}));
}

TEST(PipedEngine, IsAskedTheScriptAndNothingElse) {
  PipedEngine engine = shell_engine("[ $((n += 1)) -le 3 ] || exit 1");
  const std::unique_ptr<Process> process = engine.start({});
  EXPECT_TRUE(process->ask(refused_commands(), {}).failures.empty());
  EXPECT_EQ(process->ask(refused_commands(), {}).failures.at(0).name, "exit code 1");
}

TEST(PipedEngine, PlacesAnEndingAtItsRequest) {
  const std::vector<std::pair<std::string, Symptom>> endings{{"kill -SEGV $$", Symptom::crash},
                                                             {"exit 0", Symptom::crash},
                                                             {"sleep 99", Symptom::timeout},
                                                             {"echo hello", Symptom::garbled_reply}};
  for (const auto& [act, symptom] : endings) {
    PipedEngine engine = shell_engine("[ $x != 7 ] || " + act);
    const duckchess::Run run =
        engine.run(refused_commands(), {.purpose = RunSettings::Purpose::chase, .chased = symptom});
    EXPECT_EQ(std::tuple(run.failures.at(0).symptom, run.failures.at(0).after, run.failures.at(0).is_placed),
              std::tuple(symptom, 2U, true))
        << act;
  }
}

TEST(PipedEngine, WaitsForAnOverdueReplyEvenAfterTheDeadline) {
  const test::Scratch scratch;
  const fs::path hanging = scratch.path / "hanging";
  PipedEngine engine = shell_engine("[ $x != 7 ] || { touch '" + hanging.string() + "'; sleep 99; }", 1);
  const RunSettings one_at_a_time{.chased = Symptom::timeout};
  const Deadline once_it_hangs(1, [&] { return fs::exists(hanging) ? 2 : 0; });
  EXPECT_EQ(engine.run(refused_commands(), one_at_a_time, once_it_hangs).failures.at(0).symptom,
            Symptom::timeout);
  EXPECT_TRUE(engine.run(refused_commands(), {}, Deadline(0)).cut_short);
}

TEST(PipedEngine, SaysThatItClosedItsOutput) {
  PipedEngine engine = shell_engine("[ $x != 7 ] || { exec >&-; sleep 99; }", 0.2);
  EXPECT_EQ(engine.run(refused_commands()).failures.at(0).name.text(), "it closed its output");
}

TEST(PipedEngine, KnowsARequestThatItRefusesOnlyAtFirstAndIsBlamedForThat) {
  const std::string script =
      "while read word rest; do case $word in position) echo ok;; moves) [ $((n += 1)) = 1 ] "
      "&& echo '?' || echo;; *) echo '?';; esac; done";
  const PipedEngine engine("duckchess", "engine", {{"/bin/sh", "-c", script}}, {});
  EXPECT_TRUE(engine.facts().known.has(Ask::moves));
  EXPECT_EQ(engine.facts().failed_when_met.value().failure.symptom, Symptom::garbled_reply);
}

TEST(PipedEngine, KeepsACrashThatCameWhileItWasBeingMet) {
  EXPECT_EQ(shell_engine("exit 3").facts().failed_when_met.value().failure.name, "exit code 3");
}

}  // namespace
}  // namespace duckchess
