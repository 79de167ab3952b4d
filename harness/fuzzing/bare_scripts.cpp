#include "bare_scripts.hpp"

#include "duckchess/text.hpp"
#include "games/rules/board.hpp"
#include "games/rules/symmetry.hpp"

namespace duckchess {
namespace {

/// Those of the requests that the engine knows.
GameScript asking(const Position& position, std::span<const Request> requests, const Abilities& abilities) {
  GameScript game{position};
  std::ranges::copy_if(requests, std::back_inserter(game.requests),
                       [&](Request each) { return abilities.own.has(each.ask); });
  return game;
}

}  // namespace

Script acting_script(Action action, std::size_t positions, const PositionSource& next_position,
                     const Abilities& abilities) {
  // A table fills sooner with new positions, so only some are asked twice running, and flipped.
  constexpr std::size_t positions_between_repeats = 4;
  const Request act{.ask = Ask::act, .action = action};
  std::vector<Request> once{act};
  for (const Ask look : showing_the_state) once.push_back({look});
  std::vector<Request> twice = once;
  twice.insert(twice.begin(), act);

  Script script;
  for (std::size_t i = 0; i < positions; ++i) {
    const Position position = next_position();
    const bool repeats = i % positions_between_repeats == 0;
    script.push_back(asking(position, repeats ? twice : once, abilities));
    if (repeats) script.push_back(asking(Symmetry{.flip = true}(position), {&act, 1}, abilities));
  }
  return script;
}

Script wrapping_script(std::size_t period, const PositionSource& next_position, const Abilities& abilities) {
  constexpr std::size_t remembered = 8;
  const auto questions = [&](std::uint8_t depth) {
    std::vector<Request> requests{{Ask::moves}, {Ask::captures}, {Ask::quiets}, {Ask::perft, {}, depth}};
    for (const Action action : abilities.actions) requests.push_back({.ask = Ask::act, .action = action});
    return requests;
  };
  const std::vector<Request> telling = questions(3);

  Script script;
  for (std::size_t i = 0; i < remembered; ++i) script.push_back(asking(next_position(), telling, abilities));
  script.resize(period, asking(parse_fen("k8/9/9/9/9/9/9/9/9/8K w"), questions(1), abilities));
  for (std::size_t i = 0; i < remembered; ++i) {
    const Position earlier = script[i].start.value();
    script.push_back(asking(i % 2 == 0 ? with_turn_passed(earlier) : earlier, telling, abilities));
  }
  return script;
}

}  // namespace duckchess
