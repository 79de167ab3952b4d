#include "killing_tests.hpp"

#include <algorithm>

#include "games/generate/generator.hpp"
#include "games/plan/planner.hpp"
#include "shrink/excerpts.hpp"

namespace duckchess {
namespace {

using Programs = std::vector<const WrongProgram*>;

bool fails(const WrongProgram* program, const Game& game) {
  return symptom_on(*program->program, game) != Symptom::none;
}

/// The game, and then a planned way into the program's own failure, if one is found that it fails.
std::optional<Game> also_failing(const Game& game, const WrongProgram& program, Rng& rng) {
  constexpr std::size_t most_scenes = 6;
  constexpr int tries = 4;
  const Board board = Board::of(game, game.commands.size());
  if (program.game.commands.empty() || board.over()) return std::nullopt;
  for (const bool about_check : {false, true}) {
    const std::vector<Scene> scenes = likely_excerpts(program.game, about_check);
    for (std::size_t i = 0; i < tries * std::min(scenes.size(), most_scenes); ++i) {
      const auto way = plan(board, scenes[i / tries], rng, {.captures = false});
      Game longer = game;
      if (way) longer.commands.insert(longer.commands.end(), way->begin(), way->end());
      if (way && contest_legal(longer) && fails(&program, longer)) return longer;
    }
  }
  return std::nullopt;
}

/// One game that fails the first of the programs, and as many of the others as it can. Those are taken out.
Game game_against(Programs& programs, Rng& rng) {
  Game game = programs.front()->game;
  Programs failed{programs.front()};
  for (const WrongProgram* program : std::span(programs).subspan(1)) {
    const std::optional<Game> longer = fails(program, game) ? game : also_failing(game, *program, rng);
    // A bug may depend on the length of the game.
    if (!longer ||
        (*longer != game && !std::ranges::all_of(failed, [&](auto* each) { return fails(each, *longer); })))
      continue;
    game = *longer;
    failed.push_back(program);
  }
  // Ordinary play fills the file, so that it tests more than these bugs.
  Game full = game;
  extend_game(full, rng, {.commands = contest_command_limit - game.commands.size()});
  if (std::ranges::all_of(failed, [&](auto* each) { return fails(each, full); })) game = full;
  std::erase_if(programs,
                [&](auto* each) { return std::ranges::count(failed, each) > 0 || fails(each, game); });
  return game;
}

std::vector<Game> games_against(Programs programs) {
  // A game that has ended cannot be carried on, so those come last, where they can end another.
  std::ranges::stable_sort(
      programs, {}, [](auto* each) { return Board::of(each->game, each->game.commands.size()).over(); });
  Rng rng(0);
  std::vector<Game> games;
  while (!programs.empty() && !interrupted()) games.push_back(game_against(programs, rng));
  return games;
}

}  // namespace

Symptom symptom_on(UnderTest& program, const Game& game) {
  const Run run = program.run(Script{plays_of(game)}, {RunSettings::Purpose::evidence});
  return run.failures.empty() ? Symptom::none : run.failures.front().symptom;
}

std::vector<Game> killing_tests(std::vector<Game> suite, std::span<const WrongProgram> programs,
                                std::optional<std::size_t> files) {
  std::vector<std::size_t> first_failed;
  for (const WrongProgram& program : programs)
    first_failed.push_back(static_cast<std::size_t>(
        std::ranges::find_if(suite, [&](const Game& game) { return fails(&program, game); }) -
        suite.begin()));

  for (std::size_t kept = suite.size();;) {
    Programs survivors;
    for (std::size_t i = 0; i < programs.size(); ++i) {
      if (first_failed[i] >= kept) survivors.push_back(&programs[i]);
    }
    const std::vector<Game> added = games_against(survivors);
    if (files && kept > 0 && kept + added.size() > *files) {
      kept = std::min(kept - 1, *files - std::min(*files, added.size()));
      continue;
    }
    suite.insert(suite.begin() + static_cast<std::ptrdiff_t>(kept), added.begin(), added.end());
    suite.resize(files.value_or(suite.size()));
    return suite;
  }
}

}  // namespace duckchess
