#include "fuzzing/campaign.hpp"

#include "fuzzing/bare_scripts.hpp"
#include "fuzzing/line_coverage.hpp"
#include "fuzzing/target_run.hpp"
#include "report/verdict.hpp"
#include "support/fake_engine.hpp"
#include "support/support.hpp"

namespace duckchess {
namespace {

Result campaign_on(test::FakeEngine&& engine, const fs::path& folder, double seconds) {
  const Deadline limit(seconds);
  return run_campaign({"fake", "fake", {}, test::data_folder()}, engine,
                      {.limit = &limit, .out = folder / "out", .corpus = folder, .first = true},
                      [](const Note&) {});
}

TEST(Campaign, WithoutTimeForTheSuiteIsIncomplete) {
  const Result result = campaign_on(test::FakeEngine(), test::Scratch().path, 0);
  EXPECT_EQ(verdict(result), Verdict::incomplete);
  EXPECT_GT(result.work.required, load_suite(test::data_folder()).size());
}

TEST(Campaign, PlaysACaseFromAnywhereInTheCorpusAndNamesAHiddenFolder) {
  const test::Scratch corpus;
  save_script(corpus.path / "kept" / "deep", "rare", "position start\nplay 77 0 0 0");
  save_case(corpus.path / ".old", "a", {});
  test::FakeEngine engine([](auto& memory, Request request, Reply&) {
    if (request.command.from.x == 77) memory.ending = Symptom::crash;
  });
  const Result result = campaign_on(std::move(engine), corpus.path, 600);
  EXPECT_EQ(result.bugs.at(0).notes.back().text(),
            "it was found in " + (corpus.path / "kept/deep/rare.requests").string());
  EXPECT_EQ(result.notes.at(0).text(),
            (corpus.path / ".old").string() + " was left out, as it is hidden; name it to include it");
}

TEST(Campaign, ReportsAFailureThatComesAsTheTimeRunsOut) {
  const test::Scratch scratch;
  double now = 0;
  const Deadline limit(1, [&] { return now; });
  test::FakeEngine engine([&](auto& memory, Request, Reply&) {
    if (memory.games <= 3) return;
    now = 2;
    memory.ending = Symptom::timeout;
  });
  const Result result =
      run_campaign({"fake", "fake", {}, test::data_folder()}, engine,
                   {.limit = &limit, .out = scratch.path, .corpus = scratch.path}, [](const Note&) {});
  EXPECT_EQ(engine.run(load_script(result.bugs.at(0).file)).failures.at(0).symptom, Symptom::timeout);
}

TEST(Campaign, LeavesMostOfItsTimeToTheSearchHoweverManyCasesAreSaved) {
  const test::Scratch corpus;
  for (int number = 0; number < 150; ++number)
    write_scratch_file(corpus.path / (std::to_string(number) + ".requests"), "position start\nplay 77 0 0 0");
  double now = 0;
  const Deadline limit(100, [&] { return now; });
  test::FakeEngine engine([&](auto&, Request request, Reply&) {
    if (request.command.from.x == 77) now += 0.201;
    if (request.ask == Ask::moves) now += 0.01;
  });
  const Result result =
      run_campaign({"fake", "fake", {}, test::data_folder()}, engine,
                   {.limit = &limit, .out = {}, .corpus = corpus.path, .seeded = false}, [](const Note&) {});
  EXPECT_EQ(result.work.done, result.work.required);
  EXPECT_TRUE(result.notes.at(0).text().starts_with("125 of the 150 saved cases were played"))
      << result.notes[0].text();
}

TEST(Leaning, LeavesOutOneNeedAfterAnotherAndNoneForGood) {
  const Omissions duck = Omissions::of(Kind::duck);
  const Omissions hash{.requests = {Ask::hash}};
  Leaning leaning;
  leaning.after({0, {duck, hash}}, 1, 10);
  EXPECT_EQ(leaning.at(11), duck);
  EXPECT_EQ(leaning.for_fixed_games(), hash);
  EXPECT_EQ(leaning.at(100), Omissions{});
  leaning.after({0, {duck, hash}}, 1, 100);
  EXPECT_EQ(leaning.at(101), hash);
}

TEST(Omissions, NeverLeaveAScriptThatTakesBackAMoveWhichWasNotAsked) {
  for (const RequestKind& kind : request_kinds()) {
    if (kind.ask == Ask::position) continue;
    const Abilities left = Omissions{.requests = {kind.ask}}.taken_from({});
    EXPECT_TRUE(may_ask(questions_about(untidy_game(), left, {}))) << kind.word;
  }
}

TEST(WrappingScript, AsksAgainAfterExactlyOnePeriod) {
  const Script script = wrapping_script(256, [] { return start_of({}); }, {});
  EXPECT_EQ(script.at(256).start, with_turn_passed(start_of({})));
  for (const GameScript& game : script)
    EXPECT_EQ(std::ranges::count(game.requests, Ask::perft, &Request::ask), 1);
}

TEST(LineCoverage, ReadsWhatLlvmAndGitWrite) {
  EXPECT_EQ(read_lcov("SF:/a b.cpp\nFN:1,f\nDA:1,10\nDA:2,0\nend_of_record\n"),
            (LinesRun{{"/a b.cpp", {{1, true}, {2, false}}}}));
  EXPECT_EQ(lines_added_in("+++ b/a\n@@ -1 +1 @@ f(+9)\n+x\n@@ -4,2 +3,0 @@\n@@ -9,0 +8,2 @@\n+@@ -1 +50 "
                           "@@\n+\r@@ -1 +60 @@\n"),
            (std::set{1, 8, 9}));
}

TEST(FuzzTarget, SkipsAndCountsWhatIsLeftOfItsCorpusOnceTheTimeForThatIsUp) {
  const Installation installation{"duckchess", "", test::data_folder() / "../../libexec/duckchess", {}};
  if (!has_fuzz_targets(installation)) GTEST_SKIP() << "built without libFuzzer";
  for (const double seconds : {0.0, Deadline::endless}) {
    const test::Scratch scratch;
    for (char letter = 'a'; letter < 'k'; ++letter)
      save_bytes(scratch.path / "kept", "", std::string(4, letter));
    const TargetRun target_run{.target = FuzzTarget::game,
                               .variant = Variant::zeroed,
                               .settings = {.load_seconds = seconds, .seconds = 0},
                               .finds = scratch.path / "finds",
                               .corpora = {scratch.path / "kept"}};
    const Channel channel(target_run.settings, room_for_inputs);
    EngineLimits limits(60, {});
    run_target(installation, target_run, channel, limits, {}, [] {});
    EXPECT_EQ(seconds == 0 ? channel->counts.skipped : channel->counts.replayed, 10U);
    EXPECT_EQ(seconds == 0 ? channel->counts.replayed : channel->counts.skipped, 0U);
  }
}

TEST(FuzzTarget, KeepsAllThatItFindsThoughItHadNoTimeForItsCorpus) {
  const Installation installation{"duckchess", "", test::data_folder() / "../../libexec/duckchess", {}};
  if (!has_fuzz_targets(installation)) GTEST_SKIP() << "built without libFuzzer";
  const test::Scratch scratch;
  save_bytes(scratch.path / "kept", "", "skipped");
  const TargetRun target_run{.target = FuzzTarget::game,
                             .variant = Variant::zeroed,
                             .settings = {.load_seconds = 0, .seconds = Deadline::endless},
                             .finds = scratch.path / "finds",
                             .corpora = {scratch.path / "kept"}};
  const Channel channel(target_run.settings, room_for_inputs);
  EngineLimits limits(60, {});
  const Deadline twenty_finds(
      20, [&] { return static_cast<double>(list_folder(target_run.finds).files.size()); });
  run_target(installation, target_run, channel, limits, twenty_finds, [] {});
  EXPECT_GT(list_folder(scratch.path / "kept").files.size(), 20U);
}

TEST(Channel, GivesTheLatestInputFirstAndRefusesWhatItCannotKeep) {
  const Channel channel({}, 32);
  EXPECT_TRUE(channel.remember("first") && channel.remember("") && channel.remember("3rd"));
  EXPECT_FALSE(channel.remember(""));
  EXPECT_EQ(channel.inputs(), (std::vector<std::string_view>{"3rd", "", "first"}));
}

}  // namespace
}  // namespace duckchess
