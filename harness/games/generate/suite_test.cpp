#include "games/generate/suite.hpp"

#include <algorithm>
#include <map>

#include "games/coverage/coverage.hpp"
#include "games/coverage/observe.hpp"
#include "games/coverage/reachable.hpp"
#include "games/rules/rng.hpp"
#include "support/support.hpp"

namespace duckchess {
namespace {

TEST(Suite, TheFullOneIsContestLegalAndCoversEveryReachableFeature) {
  Coverage coverage;
  for (const Game& game : load_games(test::data_folder() / "suite")) {
    EXPECT_TRUE(contest_legal(game));
    coverage.add(game);
  }
  EXPECT_TRUE(coverage.complete()) << describe(coverage.missing().front());
}

TEST(Suite, TheTenFilesInTheCorpusAreWhatItWritesToday) {
  const std::vector<Game> games = make_suite(10);
  for (std::size_t i = 0; i < games.size(); ++i) {
    const std::string name = (i < 9 ? "00" : "0") + std::to_string(i + 1) + ".in";
    EXPECT_TRUE(load_case({test::source_folder() / "corpus/suite" / name}).game == games[i])
        << name << " is stale; see docs/test-data.md";
  }
}

TEST(Suite, TenFilesCatchEveryMistakeOfRulesFromTheField) {
  const std::vector<Game> games = load_games(test::source_folder() / "corpus/suite");
  const auto caught = [&](flawed::Fault fault) {
    return std::ranges::any_of(games,
                               [&](const Game& game) { return !test::flawed_oracle({fault})(game).empty(); });
  };
  EXPECT_FALSE(caught(flawed::Fault::none));
  for (const flawed::FaultInfo& info : flawed::faults) {
    const bool from_the_field = info.fault <= flawed::Fault::stale_after_erase;
    EXPECT_TRUE(!from_the_field || info.fault == flawed::Fault::depends_on_command_count ||
                caught(info.fault))
        << info.name;
  }
}

TEST(Suite, TheFullOneCatchesAThousandRandomFaultsInSingleTableEntries) {
  const std::vector<Game> games = load_games(test::data_folder() / "suite");
  std::map<FeatureId, const Game*> homes;  // Only saves running the other files.
  for (const Game& game : games) {
    for (const FeatureId id : observe(game)) homes.emplace(id, &game);
  }
  Rng rng(1);
  for (int planted = 0; planted < 1000;) {
    const FeatureId id = rng.pick(reachable_features());
    const Feature feature = feature_index().feature(id);
    if (info(feature.family).breadth != Breadth::fine) continue;
    const Leg* const leg =
        info(feature.family).first == Axis::leg ? &geometry().legs()[feature.first] : nullptr;
    const Route& route = geometry().routes()[leg != nullptr ? leg->route : feature.first];
    const bool of_check = feature.family == Family::check || feature.family == Family::check_leg;
    if (of_check && route.kind == Kind::captain) continue;  // The other captain's entry always hides it.
    const auto point = [](Square square) { return flawed::Point{square.x, square.y}; };
    const flawed::LostEntry entry{of_check, letter({feature.side, route.kind}), point(route.from),
                                  point(route.to),
                                  leg != nullptr ? std::optional(point(leg->square)) : std::nullopt};
    EXPECT_FALSE(test::flawed_oracle({}, entry)(*homes.at(id)).empty()) << describe(id);
    ++planted;
  }
}

}  // namespace
}  // namespace duckchess
