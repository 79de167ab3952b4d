#include "case.hpp"

#include <algorithm>

namespace duckchess {

Case case_of(const Finding& finding) {
  Case failing{script_for(finding.game, finding.failure.request), finding.failure};
  Failure& failure = failing.failure;
  failure.request.invariant = 0;
  failure.at = last_place_in(failing.script);
  if (failure.request.ask == Ask::position) failure.at.request = 0;
  if (failure.request.ask == Ask::play) failure.at.request = failure.after.value_or(failure.at.request);
  return failing;
}

Game game_of(const Case& failing) {
  const Failure& failure = failing.failure;
  const GameScript& asked = failing.script[failure.at.game];
  Game so_far = game_at(asked, failure.at.request);
  if (failure.request.ask != Ask::play) return so_far;
  Game whole = game_of(asked);
  const bool goes_on = std::ranges::mismatch(so_far.commands, whole.commands).in1 == so_far.commands.end();
  return goes_on ? whole : so_far;
}

std::string failing_line(const Case& failing) {
  const GameScript& game = failing.script[failing.failure.at.game];
  return request_line(game.requests[failing.failure.at.request], game.start);
}

bool is_just_its_game(const Case& failing) {
  const Failure& failure = failing.failure;
  if (!failure.is_placed || failure.at.game + 1 < failing.script.size()) return false;
  return failing.script == script_for(game_of(failing), failure.request);
}

Identity identity_of(const Case& failing) {
  const bool may_blame_a_rule = failing.failure.symptom == Symptom::wrong_answer && is_just_its_game(failing);
  if (!may_blame_a_rule) return identity_of(failing.failure);
  return identify(game_of(failing), {failing.failure}).front();
}

Finding finding_of(const Case& failing) { return {game_of(failing), failing.failure, identity_of(failing)}; }

Case as_saved(Case failing) {
  Failure& failure = failing.failure;
  const auto commands_so_far = [&] {
    return game_at(failing.script[failure.at.game], failure.at.request).commands.size();
  };
  const std::size_t before = commands_so_far();
  for (GameScript& game : failing.script) {
    for (Request& request : game.requests) request.invariant = 0;
  }
  failure.request.invariant = 0;
  // The refused commands that an invariant tried are now part of the game.
  if (failure.after) *failure.after += commands_so_far() - before;
  return failing;
}

}  // namespace duckchess
