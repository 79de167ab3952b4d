#include "diagnosis.hpp"

#include <algorithm>

#include "conditions.hpp"
#include "experiments.hpp"
#include "mistakes.hpp"
#include "proposal.hpp"
#include "unpredicted.hpp"

namespace duckchess {
namespace {

// Budgets. More games give surer conditions, and every step of a proposal reads all that are studied.
constexpr std::size_t games_studied_anyway = 10;
constexpr std::size_t surprising_games_in_a_round = 10;
constexpr std::size_t most_games_waiting = 400;

constexpr int most_rounds = 4;
constexpr std::size_t fewest_confirmations = 2;  // One may be luck.

/// A list for each edit to the rules, and one for the surprises that are left.
std::vector<std::vector<Sample>> samples_for(const Edits& edits, const Evidence& evidence) {
  constexpr std::size_t most_of_each = 64;
  std::vector<std::vector<Sample>> lists(edits.rules.size() + 1);
  for (const Observation& seen : evidence.all()) {
    if (seen.surprise() != Field::none || seen.differs_from(predict(seen.ply)) == Field::none) continue;
    for (std::size_t i = 0; i < edits.rules.size(); ++i) {
      if (lists[i].size() >= most_of_each) continue;
      for (const Question& question : questions_changed(edits.rules[i], seen))
        lists[i].push_back({&seen, question, edits.rules[i].conditions});
    }
  }
  for (const Observation* seen : evidence.first_surprises()) {
    for (const Question& question : questions_in_doubt(*seen)) lists.back().push_back({seen, question});
  }
  std::erase_if(lists, [](const std::vector<Sample>& list) { return list.empty(); });
  return lists;
}

FittedEdit outcome_of(const RuleEdit& edit, const Evidence& fresh) {
  FittedEdit outcome{edit};
  for (const Observation& seen : fresh.all()) {
    const bool stale = is_about_check(edit.effect) && seen.check_is_stale && !edit.has_fact(is_about_history);
    if (stale || seen.index < seen.source->repeated || questions_changed(edit, seen).empty()) continue;
    if (seen.differs_from(predict(seen.ply)) != Field::none) {
      ++outcome.explained;
    } else if (seen.surprise() != Field::none) {  // Otherwise another edit has undone this one.
      ++outcome.contradicted;
    }
  }
  return outcome;
}

}  // namespace

bool Diagnosis::predicts(const PlayedGame& played) const {
  return Evidence(std::array{&played}, edits_).first_surprises().empty();
}

void Diagnosis::add(const Game& game, const Transcript& answers) {
  const std::size_t answered = std::min(answers.size(), longest_game_studied);
  PlayedGame played{game, {answers.begin(), answers.begin() + static_cast<std::ptrdiff_t>(answered)}};
  const bool predicted = predicts(played);
  if (studied_.size() < games_studied_anyway) {
    studied_.push_back(&played_.emplace_back(std::move(played)));
  } else if (!predicted && waiting_.size() < most_games_waiting) {
    waiting_.push_back(&played_.emplace_back(std::move(played)));
  }
  surprised_ = surprised_ || !predicted;
}

const PlayedGame* Diagnosis::run(const Game& game) {
  std::size_t repeated = 0;
  for (const PlayedGame* earlier : studied_)
    repeated = std::max<std::size_t>(
        repeated, std::ranges::mismatch(game.commands, earlier->game.commands).in1 - game.commands.begin());
  return studied_.emplace_back(&played_.emplace_back(PlayedGame{game, transcribe_(game), repeated}));
}

/// Returns whether there were any.
bool Diagnosis::study_surprising_games() {
  std::size_t taken = 0;
  std::erase_if(waiting_, [&](const PlayedGame* played) {
    if (taken == surprising_games_in_a_round || predicts(*played)) return false;
    studied_.push_back(played);
    ++taken;
    return true;
  });
  return taken > 0;
}

void Diagnosis::run_experiments(const OutOfTime& out_of_time) {
  // An experiment may end at its first wrong answer, so short ones come in greater number.
  constexpr std::size_t enough_commands = 1500;
  constexpr std::size_t most_games = 6;
  const Evidence evidence(studied_, edits_);
  const std::vector<std::vector<Sample>> samples = samples_for(edits_, evidence);
  const bool wrong_state = edits_.changes_state();
  experiments_.clear();
  for (std::size_t commands = 0; commands < enough_commands && experiments_.size() < most_games;) {
    const bool planned = !samples.empty() && !(wrong_state && experiments_.size() % 2 == 1);
    experiments_.push_back(
        run(planned ? plan_experiment(edits_, samples, rng_) : random_experiment(edits_, rng_)));
    commands += experiments_.back()->answers.size();
    if (out_of_time()) break;
  }
}

/// Many edits share the experiments, so one that they hardly touched gets a game of its own.
void Diagnosis::test_neglected_edits() {
  const Evidence fresh(experiments_, edits_);
  Edits neglected;
  for (const RuleEdit& edit : edits_.rules) {
    const FittedEdit outcome = outcome_of(edit, fresh);
    if (outcome.contradicted == 0 && outcome.explained < fewest_confirmations)
      neglected.rules.push_back(edit);
  }
  if (neglected.empty()) return;
  const Evidence evidence(studied_, edits_);
  const std::vector<std::vector<Sample>> samples = samples_for(neglected, evidence);
  constexpr std::size_t edits_to_a_game = 2;
  constexpr std::size_t most_edits = 6;
  for (std::size_t i = 0; i < std::min(samples.size(), most_edits); i += edits_to_a_game)
    experiments_.push_back(run(plan_experiment(
        edits_, std::span(samples).subspan(i, std::min(edits_to_a_game, samples.size() - i)), rng_)));
}

/// Returns whether that is all of them.
bool Diagnosis::keep_what_was_confirmed() {
  const Evidence fresh(experiments_, edits_);
  const auto refuted = [&](const RuleEdit& edit) {
    const FittedEdit outcome = outcome_of(edit, fresh);
    return !outcome.fits() || outcome.explained < fewest_confirmations;
  };
  // An edit to check that only repeats an edit to moves stands or falls with that.
  const std::vector<RuleEdit> proposed = edits_.rules;
  return std::erase_if(edits_.rules, [&](const RuleEdit& edit) {
           const auto twin = std::ranges::find_if(proposed, [&](const RuleEdit& other) {
             return other.effect < edit.effect && other.waived == edit.waived &&
                    other.conditions == edit.conditions;
           });
           return refuted(edit) && (!is_about_check(edit.effect) || twin == proposed.end() || refuted(*twin));
         }) == 0;
}

bool Diagnosis::revise(const OutOfTime& out_of_time) {
  if (!std::exchange(surprised_, false)) return false;
  while (studied_.size() < games_studied_anyway && !out_of_time()) run(random_experiment({}, rng_));
  study_surprising_games();
  for (int round = 0; round < most_rounds && (round == 0 || !out_of_time()); ++round) {
    // A proposal that time has cut short may be worse than the last.
    Edits proposed = propose_edits(studied_, out_of_time);
    if (out_of_time() && !edits_.empty()) break;
    edits_ = std::move(proposed);
    run_experiments(out_of_time);
    test_neglected_edits();
    const bool all_predicted =
        std::ranges::all_of(experiments_, [&](const PlayedGame* each) { return predicts(*each); });
    const bool more_to_study = study_surprising_games();
    if (keep_what_was_confirmed() && all_predicted && !more_to_study) break;
  }
  return true;
}

std::vector<Mistake> Diagnosis::mistakes() const {
  Games all = studied_;
  all.insert(all.end(), waiting_.begin(), waiting_.end());
  return mistakes_in(all, experiments_, edits_);
}

}  // namespace duckchess
