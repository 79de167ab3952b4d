#include "shrink/shrinker.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>

#include "games/rules/board.hpp"

#include "duckchess/generators.hpp"
#include "games/generate/generator.hpp"
#include "games/rules/symmetry.hpp"
#include "report/words.hpp"
#include "shrink/edits.hpp"
#include "support/support.hpp"

namespace duckchess {
namespace {

using flawed::Fault;

Finding random_failure(const GameOracle& oracle, std::uint64_t seed) {
  for (Rng rng(seed);;) {
    if (std::optional<Finding> finding = first_finding(generate_game(rng, {}), oracle)) return *finding;
  }
}

TEST(Shrinker, BringsEachFieldBugWithinTwoOfTheShortestKnown) {
  for (const flawed::FaultInfo& info : std::span(flawed::faults).first(8)) {
    const GameOracle oracle = test::flawed_oracle({info.fault});
    EXPECT_LE(shrink(random_failure(oracle, 1), oracle).game.commands.size(), info.shortest + 2) << info.name;
  }
}

/// A solution whose check is what `says` makes of the threats.
GameOracle with_check_from(const std::function<bool(const std::vector<Threat>&)>& says) {
  return [says](const Game& game) -> std::vector<Failure> {
    const Transcript right = right_answers(game);
    Board board = Board::of(game);
    for (std::size_t i = 0; i < right.size(); ++i) {
      Answer given = right[i];
      if (board.play(game.commands[i]) && !board.over()) given.check = says(board.threats());
      if (given != right[i]) return {wrong_answer(i + 1, right[i], given)};
    }
    return {};
  };
}

TEST(Shrinker, FindsTheSoonestCheckThatNeedsASecondPiece) {
  const GameOracle two_blockers_cancel = with_check_from([](const std::vector<Threat>& threats) {
    return std::ranges::any_of(threats, [](const Threat& each) {
      return each.open() || (each.route->kind == Kind::duck && each.blockers.size() == 2);
    });
  });
  const GameOracle two_checks_cancel = with_check_from(
      [](const std::vector<Threat>& threats) { return std::ranges::count_if(threats, &Threat::open) == 1; });
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    for (const auto& [oracle, shortest] : {std::pair(two_blockers_cancel, 4U), {two_checks_cancel, 6U}}) {
      Finding found = random_failure(oracle, seed);
      found.identity.suspects.clear();
      EXPECT_LE(shrink(found, oracle).game.commands.size(), shortest + 1) << seed;
    }
  }
}

TEST(Shrinker, StaysOnItsBugWhenAShorterOneIsAtHand) {
  const GameOracle oracle =
      test::flawed_oracle({Fault::elephant_check_ignores_leg, Fault::duck_check_ignores_first_leg});
  Finding finding = random_failure(test::flawed_oracle({Fault::elephant_check_ignores_leg}), 2);
  std::erase_if(finding.identity.suspects, [](Rule rule) { return rule.kind == Kind::duck; });
  EXPECT_EQ(title(shrink(finding, oracle).identity), "wrong answer (check): elephant's blocked check");
}

TEST(Shrinker, KeepsTheBestSoFarWhenTimeRunsOut) {
  const GameOracle oracle = test::flawed_oracle({Fault::captain_never_checks});
  const Finding found = random_failure(oracle, 3);
  int runs = 0;
  const GameOracle last_run = [&](const Game& game) {
    ++runs;
    return oracle(game);
  };
  EXPECT_EQ(shrink(found, last_run, {[&] { return runs > 0; }}).game.commands.size(), found.failure.after);
}

TEST(Shrinker, TurnsAPositionIntoAGameFromTheStartOrElseStripsIt) {
  const Subject blind = test::sabotaged({.play = [](const Position&, Command, Answer& answer, Position&) {
    answer.check = answer.check && !answer.moved.is(Kind::elephant);
  }});
  const GameOracle oracle = test::oracle_of(blind);
  const Game game = test::game("3557", parse_fen("r7k/9/1p5n1/9/4a4/9/5B3/1P5P1/9/K3R4 w"));
  const Finding planned = shrink(
      first_finding(test::game("5476", parse_fen("8k/9/1p5n1/9/4B4/9/9/1P5P1/9/K3R4 w")), oracle).value(),
      oracle, {});
  EXPECT_FALSE(planned.game.start);

  // No red elephant ever stands on (3,5).
  const Subject lame =
      test::sabotaged({.play = [](const Position&, Command command, Answer& answer, Position&) {
        answer.over =
            answer.over || (answer.moved == Piece(Side::red, Kind::elephant) && command.from == Square(3, 5));
      }});
  const GameOracle other = test::oracle_of(lame);
  EXPECT_EQ(to_fen(shrink(first_finding(game, other).value(), other).game.start.value()),
            "8k/9/9/9/9/9/5B3/9/9/K8 w");
}

RC_GTEST_PROP(Shrinker, ReturnsAGameThatItHasRunThatFailsAlikeAndIsNoWorse, ()) {
  const Game game = *gen::games();
  const std::uint64_t salt = *rc::gen::arbitrary<std::uint64_t>();
  // Failures that follow no rule at all, in two kinds. Few runs are allowed, to keep it quick.
  const auto kind_of = [&](const Game& any) {
    return any == game ? 0 : (std::hash<std::string>{}(format_commands(any.commands)) ^ salt) % 5;
  };
  std::vector<Game> run{game};
  const GameOracle oracle = [&](const Game& any) {
    run.push_back(any);
    return std::vector<Failure>(kind_of(any) < 2 ? 1 : 0,
                                {.symptom = Symptom::crash, .name = std::to_string(kind_of(any))});
  };
  const Finding shrunk =
      shrink(first_finding(game, oracle).value(), oracle, {[&] { return run.size() > 12; }});
  RC_ASSERT(kind_of(shrunk.game) == 0U);
  RC_ASSERT(std::ranges::count(run, shrunk.game) > 0);
  RC_ASSERT(shrunk.game == game || simpler(shrunk.game, game));
}

RC_GTEST_PROP(Edits, OfferOnlyWellFormedGamesThatStayContestLegal, ()) {
  const Game game = *rc::gen::scale(0.2, gen::games());
  for (const Edit edit : all_edits()) {
    edit(game, [&](const Game& candidate) {
      RC_ASSERT(well_formed(start_of(candidate)));
      RC_ASSERT(contest_legal(candidate) || !contest_legal(game));
      return false;
    });
  }
}

RC_GTEST_PROP(Edits, RemovingInvalidCommandsKeepsTheLastAnswer, ()) {
  const Game game = *gen::games();
  drop_invalid(game, [&](const Game& candidate) {
    RC_ASSERT(right_answers(candidate).back() == right_answers(game).back());
    return false;
  });
}

RC_GTEST_PROP(Identity, DoesNotChangeWithASymmetry, ()) {
  const Game game = *rc::gen::suchThat(gen::games(), [](const Game& any) { return !any.commands.empty(); });
  const Symmetry symmetry = all_symmetries[*rc::gen::resize(100, rc::gen::inRange(0, 4))];
  const auto rules = [](const Game& any, Field field) {
    return deciding_rules(Board::of(any, any.commands.size() - 1), any.commands.back(), field);
  };
  for (const Field field : {Field::validity, Field::captured, Field::check, Field::over}) {
    RC_ASSERT(std::ranges::is_permutation(rules(game, field), rules(symmetry(game), field)));
  }
}

TEST(Shrinker, DoesNotPadAPlanThatIsLongerThanAGameWithItsOwnStart) {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    Rng rng(seed);
    Game game{generate_position(rng, Material::contest), {}};
    extend_game(game, rng, {.commands = 25});
    const Failure failure{.symptom = Symptom::crash, .after = game.commands.size()};
    const GameOracle only_that = [&](const Game& other) {
      return other == game ? std::vector{failure} : std::vector<Failure>{};
    };
    EXPECT_EQ(shrink(finding_of(game, failure), only_that, {.tactics = only_tactic("padding")}).game, game);
  }
}

}  // namespace
}  // namespace duckchess
