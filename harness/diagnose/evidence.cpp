#include "evidence.hpp"

#include <algorithm>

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
  for (std::size_t i = 0; i < std::min(commands.size(), played.answers.size()) && game.known(); ++i) {
    const Answer said = played.answers[i];
    const Situation& before = situations_.back();
    game.follow(commands[i], said.valid());
    const Ply ply{&before, &situations_.emplace_back(game.now()), game.as_read(commands[i])};
    observations_.push_back({ply, said, predict(ply), &played, i});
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
  std::vector<const Observation*> firsts;
  for (const Observation& observation : observations_) {
    if ((firsts.empty() || firsts.back()->source != observation.source) &&
        observation.surprise() != Field::none)
      firsts.push_back(&observation);
  }
  return firsts;
}

}  // namespace duckchess
