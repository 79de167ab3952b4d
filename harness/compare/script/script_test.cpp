#include "compare/script/script.hpp"

#include "support/support.hpp"

namespace duckchess {
namespace {

std::string script_error(std::string_view text) {
  try {
    return format_script(parse_script(text, "a.requests"));
  } catch (const InputError& error) {
    return error.what();
  }
}

TEST(Script, EveryRequestSurvivesItsText) {
  Script script = parse_script(
      "position start\nposition 8k/9/9/9/9/9/9/9/9/K8 b\nplay 9 8 8 8\nattacks b 2 3\nplay 0 0 0 1");
  script.push_back(parse_script("position start\nnull\ngives-check 6 0 5 0\nquiets\nact search")[0]);
  script.push_back(parse_script("position 4k4/9/9/9/4r4/9/9/9/9/4K4 w\nevasions")[0]);
  for (const RequestKind& kind : request_kinds().subspan(1, static_cast<std::size_t>(Ask::inspect))) {
    using enum RequestKind::Takes;
    script[1].requests.push_back({kind.ask, kind.takes == command ? Command{{0, -1}, {300, 8}} : Command{},
                                  static_cast<std::uint8_t>(kind.takes == depth ? 3 : 0)});
  }
  EXPECT_TRUE(parse_script(format_script(script)) == script) << format_script(script);
}

TEST(Script, IsReadAsPeopleSaveIt) {
  EXPECT_EQ(script_error("\xEF\xBB\xBFPosition START\r\n\r\n  PLAY\t3 0  4 0 \r\nmoves"),
            "position start\nplay 3 0 4 0\nmoves\n");
}

TEST(Script, ACommentRunsToTheEndOfItsLineButAnActionMayHaveItsMark) {
  EXPECT_EQ(script_error("# a title\nposition start # why\nact a#b # twice\n#"), "position start\nact a#b\n");
}

TEST(Script, ItsHeadingSurvivesItsTextAndIsOnlyAtTheTop) {
  const Heading read =
      parse_heading(format_heading({"crash: # SIGSEGV", 40}) + "position start\n# runs: 7\n");
  EXPECT_EQ(std::pair(read.failure, read.runs), std::pair(std::string("crash: # SIGSEGV"), 40));
  EXPECT_EQ(parse_heading("\xEF\xBB\xBF\r\n  # RUNS: 3\r\nposition start").runs, 3);
  EXPECT_EQ(parse_heading("# Told apart by: Takes Duck \nposition start").told_apart_by,
            Traits{"takes duck"});
  EXPECT_EQ(parse_heading("# runs: -3\nposition start").runs, 1);
}

TEST(AskedScripts, AreNotMadeAgainOnceTheTimeIsOut) {
  int made = 0;
  const AskedScripts asked{1000, [&](std::size_t /*back*/) {
                             ++made;
                             return Script(1);
                           }};
  EXPECT_EQ(asked.latest(1000, SIZE_MAX, nullptr, [&] { return made == 3; }).size(), 3U);
}

TEST(Script, AMalformedOneIsRefusedWithItsLine) {
  EXPECT_EQ(script_error(""), "a.requests:1: there is no request");
  EXPECT_EQ(script_error("\nmoves"), "a.requests:2: the first request must be `position`");
  EXPECT_EQ(script_error("position start\nplay 1 2 3"), "a.requests:2: a number is missing");
  EXPECT_EQ(script_error("position start\nplay 1 2 3 x"), "a.requests:2: \"x\" is not a whole number");
  EXPECT_EQ(script_error("position start\nfen now"), "a.requests:2: \"now\" is left over after the request");
  EXPECT_EQ(script_error("position start\n\njump"), "a.requests:3: \"jump\" is not a request");
  EXPECT_TRUE(script_error("position start\nplay 0 0 5 5\nundo").starts_with("a.requests:3: "));
  EXPECT_EQ(script_error("position 9/9 w"), "a.requests:1: malformed FEN: 10 rows are needed, but it has 2");
}

TEST(Script, TheGameSoFarIsThatOfTheObjectBeingAsked) {
  const GameScript script =
      parse_script("position start\nplay 3 0 4 0\ncopy\nplay 6 0 5 0\nfen\ndrop\nplay 6 2 5 2")[0];
  EXPECT_EQ(game_up_to(script, 4).commands, test::game("3040 6050").commands);
  EXPECT_EQ(game_of(script).commands, test::game("3040 6252").commands);
}

}  // namespace
}  // namespace duckchess
