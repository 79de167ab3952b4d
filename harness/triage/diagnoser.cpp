#include "diagnoser.hpp"

#include "diagnose/edited_rules.hpp"

namespace duckchess {

std::size_t commands_needed(const Finding& finding) {
  const std::size_t all = finding.game.commands.size();
  return finding.failure.request.ask == Ask::batch ? all : finding.failure.after.value_or(all);
}

bool predicts(const std::optional<Cause>& cause, const Finding& finding) {
  return cause && cause->edits && includes(predicted_failures(*cause->edits, finding.game), finding.failure);
}

void Diagnoser::study_too(const GameScript& asked) {
  Game game = game_of(asked);
  if (game.commands.size() <= longest_game_studied) whole_game_ = std::move(game);
}

Bug Diagnoser::with_cause(Bug bug, const Oracle& oracle) {
  const Failure& failure = bug.failure();
  if (bug.cause || !is_readable_answer(failure) || !is_just_its_game(bug.shown)) return bug;
  if (options_.earlier && failure.request.ask == Ask::play) {
    diagnosis_ = &options_.earlier(failure.variant);
  } else {
    if (!own_) own_.emplace(oracle.about(bug).transcriber(failure.request));
    diagnosis_ = &*own_;
  }

  if (options_.mistake == nullptr) {
    const Finding finding = finding_of(bug.shown);
    // No rule explains an answer that is not always given, or that only a very long game gets.
    if (bug.rate.comes_and_goes() || commands_needed(finding) > longest_game_studied) return bug;
    diagnosis_->add(finding.game, oracle.about(bug).run(bug.script()).answers);
    if (whole_game_ && whole_game_ != finding.game)
      diagnosis_->add(*whole_game_, oracle.about(bug).run(script_for(*whole_game_, failure.request)).answers);
    diagnosis_->revise([&] { return oracle.is_time_to_stop(); });
    options_.mistake = diagnosis_->causes_of(finding.game, {failure}).front();
  }
  bug.cause = options_.mistake != nullptr ? options_.mistake->cause : Cause{};
  return bug;
}

std::vector<Failure> Diagnoser::predicted_in(const Game& game) const {
  return of_the_mistake(game, predicted_failures(diagnosis_->edits(), game));
}

std::vector<Failure> Diagnoser::of_the_mistake(const Game& game, std::vector<Failure> failures) const {
  if (options_.mistake == nullptr || diagnosis_ == nullptr) return failures;
  const std::vector<const Mistake*> causes = diagnosis_->causes_of(game, failures);
  std::vector<Failure> own;
  for (std::size_t i = 0; i < failures.size(); ++i) {
    if (causes[i] == options_.mistake) own.push_back(std::move(failures[i]));
  }
  return own;
}

std::vector<Finding> Diagnoser::alternatives_to(Field field) const {
  if (!options_.in_any_field || options_.mistake == nullptr) return {};
  std::vector<Finding> others = options_.mistake->findings;
  std::erase_if(others, [&](const Finding& each) { return each.failure.field == field; });
  return others;
}

}  // namespace duckchess
