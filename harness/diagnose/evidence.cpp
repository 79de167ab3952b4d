#include "diagnose/evidence.hpp"

namespace duckchess {

Evidence::Evidence(PlayedGames games, const Edits& edits) {
  for (const PlayedGame& played : games) {
    EditedGame game(edits, played.game.start);
    states_.push_back(game.now());
    Fields last_wrong = 0;
    for (std::size_t i = 0; i < played.answers.size() && game.known(); ++i) {
      const Answer said = played.answers[i];
      game.follow(played.game.commands[i], said.valid());
      Ply ply = game.ply();
      ply.before = &states_.back();
      ply.after = &states_.emplace_back(game.now());
      const Fields wrong = departures(ply, said);
      const bool repeats = wrong == bit_of(Field::check) && wrong == last_wrong;
      observations_.push_back({ply, said, &played, i, wrong, departures(ply, edits.rules), repeats});
      if (ply.played) last_wrong = wrong;
      // If it is only the word that is wrong, the program plays on as it should.
      if (ply.played && said.over != ply.after->over &&
          (!said.over || std::ranges::none_of(std::span(played.answers).subspan(i + 1), &Answer::valid)))
        break;
    }
  }
}

void Evidence::predict_by(std::span<const RuleEdit> rules) {
  for (Observation& seen : observations_) seen.predicted = departures(seen.ply, rules);
}

std::size_t Evidence::predicted_by(std::span<const RuleEdit> rules) const {
  return std::ranges::count_if(observations_, [&](const Observation& seen) {
    return seen.wrong != 0 && !seen.repeats && (departures(seen.ply, rules) & seen.wrong) != 0;
  });
}

}  // namespace duckchess
