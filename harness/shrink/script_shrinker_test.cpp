#include "shrink/script_shrinker.hpp"

#include "compare/examine.hpp"
#include "games/generate/generator.hpp"
#include "support/fake_engine.hpp"
#include "support/support.hpp"

namespace duckchess {
namespace {

std::optional<Case> failing_case(UnderTest& engine, const Script& script) {
  const std::vector<Failure> failures = engine.run(script).failures;
  if (failures.empty()) return std::nullopt;
  return Case{script, failures[0]};
}

/// What is left of a dozen examined games.
std::string shrunk_for(const test::FakeEngine::Fault& fault) {
  test::FakeEngine engine(fault);
  Script script;
  for (Rng rng(1); script.size() < 100;)
    std::ranges::move(questions_about(generate_game(rng, {.commands = 60}), {}, {.lists_every = 30}),
                      std::back_inserter(script));
  const ScriptOracle oracle = [&](const Script& candidate) { return failing_case(engine, candidate); };
  return format_script(shrink_script(oracle(script).value(), oracle).smallest.script);
}

TEST(ScriptShrinker, EmptiesGamesThatAreOnlyCounted) {
  const auto fourth_game = [](auto& memory, Request request, Reply&) {
    if (memory.games >= 4 && request.ask == Ask::moves) memory.ending = Symptom::crash;
  };
  EXPECT_EQ(shrunk_for(fourth_game),
            "position start\nposition start\nposition start\nposition start\nmoves\n");
}

TEST(ScriptShrinker, DropsWhatWasAskedAfterALeak) {
  const ScriptOracle captures_leak = [](const Script& script) -> std::optional<Case> {
    if (format_script(script).find("captures") == std::string::npos) return std::nullopt;
    return Case{
        script,
        {.symptom = Symptom::leak, .request = script.back().requests.back(), .at = last_place_in(script)}};
  };
  const Script script = parse_script("position start\nfen\ncaptures\nhash\nposition start\nmoves\n");
  EXPECT_EQ(format_script(shrink_script(captures_leak(script).value(), captures_leak).smallest.script),
            "position start\ncaptures\n");
}

TEST(ScriptShrinker, TakesTwoPositionsThatShareAHashOutOfALongGameAtOnce) {
  const auto narrow_hash = [](auto& /*memory*/, Request, Reply& reply) {
    if (Hash* const hash = std::get_if<Hash>(&reply))
      *hash = static_cast<Hash>(static_cast<std::uint64_t>(*hash) % 1009);
  };
  test::FakeEngine engine(narrow_hash);
  Rng rng(1);
  Script script(1);
  for (const Command command : generate_game(rng, {.commands = 1000}).commands)
    script[0].requests.insert(script[0].requests.end(), {{Ask::play, command}, {Ask::hash}});
  int runs = 0;
  const ScriptOracle oracle = [&](const Script& candidate) {
    ++runs;
    return failing_case(engine, candidate);
  };
  const Case found = oracle(script).value();
  const Script shrunk = shrink_script(found, oracle, [&] { return runs >= 3; }).smallest.script;
  EXPECT_EQ(shrunk.size(), 2U);
  EXPECT_EQ(request_count(shrunk), 4U);
}

TEST(ScriptShrinker, PutsTheGameThatIsOnlyComparedWithFirst) {
  test::FakeEngine engine([](auto& memory, Request request, Reply& reply) {
    if (request.ask == Ask::position) memory.flag = false;
    if (request.ask == Ask::null) memory.flag = true;
    if (request.ask == Ask::hash && memory.flag) reply = Hash{1};
  });
  const Script script = parse_script(
      "position start\nplay 3 0 4 0\nplay 6 0 5 0\nnull\nhash\nposition start\nmoves\n"
      "position rnbakabnr/9/d7d/2p1p1p1p/p8/P8/2P1P1P1P/D7D/9/RNBAKABNR b\nhash\n");
  const ScriptOracle oracle = [&](const Script& candidate) { return failing_case(engine, candidate); };
  const Case shrunk = shrink_script(oracle(script).value(), oracle).smallest;
  EXPECT_EQ(request_count(shrunk.script), 5U) << format_script(shrunk.script);
  EXPECT_TRUE(shrunk.failure.at == last_place_in(shrunk.script));
}

TEST(ScriptShrinker, KeepsACopyThatMatters) {
  const auto copy_spoils = [](auto& memory, Request request, Reply&) {
    memory.flag = memory.flag || request.ask == Ask::copy;
    if (memory.flag && request.ask == Ask::fen) memory.ending = Symptom::crash;
  };
  EXPECT_EQ(shrunk_for(copy_spoils), "position start\ncopy\nfen\n");
}

TEST(ScriptShrinker, ShrinksTheMovesOfAnEarlierGame) {
  int flagged_in = 0;
  const auto capture_spoils = [&](auto& memory, Request request, Reply& reply) {
    if (!memory.flag && test::move_in(reply) && test::move_in(reply)->captured) {
      memory.flag = true;
      flagged_in = memory.games;
    }
    if (memory.flag && memory.games > flagged_in && request.ask == Ask::fen) memory.ending = Symptom::crash;
  };
  const Script script = parse_script(shrunk_for(capture_spoils));
  ASSERT_EQ(script.size(), 2U);
  EXPECT_LE(script[0].requests.size(), 5U);
  EXPECT_EQ(format_script({script[1]}), "position start\nfen\n");
}

TEST(ScriptShrinker, SaysThatTheQuestionsAreNeededOnlyIfItHadTimeToTry) {
  const Script script = parse_script("position start\nmoves\nplay 3 0 4 0\nplay 6 0 5 0\nfen\n");
  const Failure last{.request = {Ask::fen}, .at = {0, 4}};
  for (const int most_runs : {0, 3}) {
    int runs = 0;
    const ScriptOracle tactics = [&](const Script&) {
      ++runs;
      return std::optional<Case>{};
    };
    const OutOfTime out_of_time = [&] { return runs >= most_runs; };
    EXPECT_EQ(shrink_script({script, last}, tactics, out_of_time).needs_its_questions, most_runs > 0);
    EXPECT_EQ(runs, most_runs);
  }
}

}  // namespace
}  // namespace duckchess
