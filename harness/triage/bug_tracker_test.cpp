#include "triage/bug_tracker.hpp"

#include "games/generate/positions.hpp"
#include "support/fake_engine.hpp"
#include "support/support.hpp"
#include "triage/traits.hpp"

namespace duckchess {
namespace {

/// Its horse hides what it takes, and it crashes when it is asked whether a move gives check.
void two_faults(test::FakeEngine::Memory& memory, Request request, Reply& reply) {
  Answer* const answer = test::move_in(reply);
  if (answer != nullptr && answer->moved.is(Kind::horse)) answer->captured = {};
  if (request.ask == Ask::gives_check) memory.ending = Symptom::crash;
}

TriageOptions with_time_enough(const SeenFailure& /*seen*/) { return {.seconds = 600}; }

class Tracked : public testing::Test {
 protected:
  BugTracker::Heard hear(std::string_view requests) {
    const Script script = parse_script(requests);
    return tracker.hear(seen_afresh({script, engine_.run(script).failures.at(0)})).value();
  }

 private:
  test::FakeEngine engine_{two_faults};

 protected:
  BugTracker tracker{engine_, {.triage = with_time_enough}};
};

constexpr std::string_view horse_takes = "position 4k4/9/9/9/9/9/9/1p7/9/N3K4 w\nplay 0 0 2 1";
constexpr std::string_view horse_takes_elsewhere = "position 4k4/9/9/9/9/9/2n6/9/1R7/5K3 b\nplay 3 2 1 1";
constexpr std::string_view crashes = "position start\nplay 3 0 4 0\ngives-check 6 0 5 0";

TEST_F(Tracked, TellsEachBugOnceHoweverOftenItIsSeen) {
  for (const std::string_view requests : {horse_takes, crashes, horse_takes_elsewhere, crashes})
    hear(requests);
  EXPECT_EQ(tracker.new_bugs().size(), 2U);
}

TEST_F(Tracked, SaysWhichPieceOrRequestABugNeeds) {
  EXPECT_EQ(hear(horse_takes).needs.at(0), Omissions::of(Kind::horse));
  EXPECT_EQ(hear(crashes).needs.at(0), Omissions{.requests = {Ask::gives_check}});
}

TEST(BugTracker, DoesNotTakeAnotherCrashForAKnownOne) {
  test::FakeEngine engine([](auto& memory, Request request, Reply&) {
    if (request.ask != Ask::moves && request.ask != Ask::fen) return;
    memory.ending = Symptom::crash;
    memory.site = {.place = "a.cpp:5",
                   .frames = {"a.cpp:5", request.ask == Ask::fen ? "a.cpp:20" : "a.cpp:30"}};
  });
  const auto failing = [&](std::string_view requests) {
    return Case{parse_script(requests), engine.run(parse_script(requests)).failures.at(0)};
  };
  BugTracker tracker(engine, {.triage = with_time_enough});
  tracker.set_aside(bug_of(failing("position start\nfen")));
  EXPECT_TRUE(tracker.hear(seen_afresh(failing("position start\nplay 3 0 4 0\nfen"))).value().is_known);
  EXPECT_FALSE(tracker.hear(seen_afresh(failing("position start\nmoves"))).value().is_known);
  EXPECT_EQ(tracker.known_bugs().at(0).sightings, 1U);
}

/// The fault of an engine whose captures leave out those of some kinds of piece.
auto captures_lack(const std::vector<Kind>& kinds) {
  return [kinds](test::FakeEngine::Memory& memory, Request request, Reply& reply) {
    if (request.ask != Ask::captures) return;
    std::erase_if(std::get<std::vector<Command>>(reply), [&](Command move) {
      return std::ranges::count(kinds, memory.position[move.from].kind()) > 0;
    });
  };
}

SeenFailure failing_captures(test::FakeEngine& engine, Rng& rng) {
  while (true) {
    const Script script = script_for({sparse_position(rng, Material::any), {}}, {Ask::captures});
    const Run run = engine.run(script);
    if (!run.failures.empty()) return seen_afresh({script, run.failures[0]});
  }
}

constexpr int enough_failures = 60;

std::vector<Bug> bugs_if_captures_lack(const std::vector<Kind>& kinds) {
  test::FakeEngine engine(captures_lack(kinds));
  BugTracker tracker(engine, {.triage = with_time_enough, .share_for_rechecks = 0});
  Rng rng(1);
  for (int heard = 0; heard < enough_failures; ++heard) tracker.hear(failing_captures(engine, rng));
  return tracker.new_bugs();
}

TEST(BugTracker, TellsApartTwoFaultsThatBreakOneInvariantAlike) {
  const std::vector<Bug> bugs = bugs_if_captures_lack({Kind::horse, Kind::duck});
  ASSERT_EQ(bugs.size(), 2U);
  EXPECT_NE(traits_of(bugs[0].shown).contains("horse"), traits_of(bugs[1].shown).contains("horse"));
  const Heading saved = parse_heading(format_heading(heading_of(bugs[1])));
  EXPECT_TRUE(are_told_apart(saved.told_apart_by, bugs[0].shown, bugs[1].shown));
}

TEST(BugTracker, SaysThatItHasHeardANewBugWhenThatIsATwinOfAKnownOneAndOneIsEnough) {
  test::FakeEngine engine(captures_lack({Kind::horse, Kind::duck}));
  BugTracker tracker(engine, {.triage = with_time_enough, .stops_at_first = true, .share_for_rechecks = 0});
  tracker.set_aside(bugs_if_captures_lack({Kind::horse}).at(0));
  Rng rng(1);
  bool is_known = true;
  for (int heard = 0; is_known && heard < enough_failures; ++heard)
    is_known = tracker.hear(failing_captures(engine, rng)).value().is_known;
  EXPECT_FALSE(is_known);
}

/// A horse's fault is known, and a duck has one like it.
class RareTwin : public testing::Test {
 protected:
  RareTwin() { tracker.set_aside(bugs_if_captures_lack({Kind::horse}).at(0)); }

  BugTracker::Heard hear_the_duck() {
    const Script script = parse_script("position 4k4/9/9/9/9/9/2p6/9/9/D3K4 w\ncaptures");
    return tracker.hear(seen_afresh({script, engine_.run(script).failures.at(0)})).value();
  }

  void hear_horses(int count) {
    Rng rng(1);
    for (int heard = 0; heard < count;) {
      const SeenFailure seen = failing_captures(engine_, rng);
      const Position position = game_of(seen.asked.script(0).front()).start.value();
      if (std::ranges::any_of(all_squares, [&](Square square) { return position[square].is(Kind::duck); }))
        continue;
      tracker.hear(seen);
      ++heard;
    }
  }

 private:
  test::FakeEngine engine_{captures_lack({Kind::horse, Kind::duck})};

 protected:
  BugTracker tracker{engine_, {.triage = with_time_enough, .share_for_rechecks = 0}};
};

TEST_F(RareTwin, IsToldIfItShowedOnlyBeforeThereWereEnoughFailuresToTellIt) {
  EXPECT_TRUE(hear_the_duck().is_known);
  hear_horses(enough_failures);
  EXPECT_EQ(tracker.new_bugs().size(), 1U);
}

TEST_F(RareTwin, IsToldIfItFirstShowsWhenNoMoreFailuresAreKept) {
  hear_horses(1000);
  EXPECT_FALSE(hear_the_duck().is_known);
  EXPECT_EQ(tracker.new_bugs().size(), 1U);
}

TEST(BugTracker, TellsOnceAFaultOfOnePieceOrOfAll) {
  EXPECT_EQ(bugs_if_captures_lack({Kind::horse}).size(), 1U);
  EXPECT_EQ(bugs_if_captures_lack({all_kinds.begin(), all_kinds.end()}).size(), 1U);
}

TEST(BugTracker, TellsACountThatNeedsAnotherGameFromOneThatIsWrongAloneUnlessItIsKnown) {
  test::FakeEngine engine([](auto& memory, Request request, Reply& reply) {
    if (request.ask == Ask::perft && (request.depth == 4 || memory.games > 1))
      ++std::get<std::uint64_t>(reply);
  });
  const auto failing = [&](std::string_view requests) {
    return Case{parse_script(requests), engine.run(parse_script(requests)).failures.at(0)};
  };
  const Case alone = failing("position k8/9/9/9/9/9/9/9/9/8K w\nperft 4");
  const Case after_another = failing("position start\nposition start\nperft 1");
  BugTracker fresh(engine, {.triage = with_time_enough});
  fresh.hear(seen_afresh(alone));
  fresh.hear(seen_afresh(after_another));
  EXPECT_EQ(fresh.new_bugs().size(), 2U);

  BugTracker knowing(engine, {.triage = with_time_enough});
  knowing.set_aside(bug_of(alone));
  EXPECT_TRUE(knowing.hear(seen_afresh(after_another)).value().is_known);
}

TEST(BugTracker, TellsCrashesApartByTheirLine) {
  test::FakeEngine engine([](auto& memory, Request request, Reply&) {
    if (request.ask != Ask::play) return;
    memory.ending = Symptom::crash;
    memory.site = {"a.cpp:1"};
  });
  const Script script = parse_script("position start\nplay 3 0 4 0");
  Case failing{script, engine.run(script).failures.at(0)};
  BugTracker tracker(engine, {.triage = with_time_enough});
  tracker.hear(seen_afresh(failing));
  EXPECT_TRUE(tracker.recognises(failing));
  failing.failure.site = {"a.cpp:2"};
  EXPECT_FALSE(tracker.recognises(failing));
}

TEST(BugTracker, ListsEachLineAtWhichOneArrayIsOverrun) {
  const auto overrun_at = [](const std::string& line) {
    return Case{Script(1), {.symptom = Symptom::undefined_behaviour, .site = {"int[]"}, .lines = {line}}};
  };
  test::FakeEngine engine([](auto&, Request, Reply&) {});
  BugTracker tracker(engine, {.triage = with_time_enough});
  tracker.add(bug_of(overrun_at("a.cpp:1")));
  for (const char* const line : {"a.cpp:2", "a.cpp:1"}) tracker.hear(seen_afresh(overrun_at(line)));
  ASSERT_EQ(tracker.new_bugs().size(), 1U);
  EXPECT_EQ(tracker.new_bugs()[0].failure().lines, (std::vector<std::string>{"a.cpp:1", "a.cpp:2"}));
}

}  // namespace
}  // namespace duckchess
