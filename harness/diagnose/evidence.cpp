#include "evidence.hpp"

#include <algorithm>
#include <utility>

namespace duckchess {

Field Observation::differs_from(const Prediction& other) const {
  if (said.valid() != other.valid()) return Field::validity;
  if (!ply.played()) return Field::none;
  if (misnames_mover() != other.misnamed_mover) return Field::moved;
  if (misnames_captured() != other.misnamed_captured) return Field::captured;
  if (said.over != other.over) return Field::over;
  return said.check != other.check() && said.over == ply.after->over ? Field::check : Field::none;
}

Evidence::Evidence(std::span<const PlayedGame* const> games, const Edits& edits) {
  for (const PlayedGame* played : games) observe_game(*played, edits);
  for (const RuleEdit& edit : edits.rules) add(edit);
}

void Evidence::observe_game(const PlayedGame& played, const Edits& edits) {
  const std::vector<Command>& commands = played.game.commands;
  EditedGame game(edits, played.game.start, commands.size());
  situations_.push_back(game.now());
  std::tuple<SquareSet, std::array<Square, 2>, bool> last_check;
  int repeats = 0;
  for (std::size_t i = 0; i < std::min(commands.size(), played.answers.size()) && game.known(); ++i) {
    const Answer said = played.answers[i];
    const Situation& before = situations_.back();
    game.follow(commands[i], said.valid());
    const Ply ply{&before, &situations_.emplace_back(game.now()), game.as_read(commands[i])};
    Observation& seen = observations_.emplace_back(Observation{ply, said, predict(ply), &played, i});
    if (ply.played()) {
      const std::tuple check(seen.prediction.attackers, ply.after->captains, said.check);
      repeats =
          std::exchange(last_check, check) == check && (said.check || ply.after->check) ? repeats + 1 : 0;
      seen.check_is_stale = repeats > 2;
    }
    if (!ply.played() || said.over == ply.after->over) continue;
    // If it is only the word that is wrong, the program plays on as it should.
    const bool plays_on = std::ranges::any_of(std::span(played.answers).subspan(i + 1), &Answer::valid);
    if (!said.over || !plays_on) return;
  }
}

void Evidence::add(const RuleEdit& edit) {
  for (Observation& observation : observations_) apply(edit, observation.ply, observation.prediction);
}

std::vector<const Observation*> Evidence::first_surprises() const {
  constexpr int most_in_a_game = 8;
  std::vector<const Observation*> firsts;
  int room = 0;
  for (const Observation& seen : observations_) {
    if (seen.index == 0) room = most_in_a_game;
    const Field field = seen.surprise();
    if (room == 0 || field == Field::none ||
        (field == Field::check && seen.check_is_stale && room < most_in_a_game))
      continue;
    firsts.push_back(&seen);
    room = field == Field::check ? room - 1 : 0;
  }
  return firsts;
}

}  // namespace duckchess
