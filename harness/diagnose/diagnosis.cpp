#include "diagnose/diagnosis.hpp"

#include <utility>

#include "diagnose/experiments.hpp"
#include "diagnose/grouping.hpp"
#include "diagnose/odd_start.hpp"
#include "diagnose/proposal.hpp"
#include "diagnose/unexplained.hpp"

namespace duckchess {
namespace {

constexpr std::size_t fewest_confirmations = 4;  // Fewer may be luck, and more take more games.

/// The questions of a wrong answer that bear on an edit or on a surprise, each with the number of its list
/// below.
std::vector<std::pair<std::size_t, Question>> questions_to_sample(const Observation& seen,
                                                                  const Edits& edits) {
  std::vector<std::pair<std::size_t, Question>> questions;
  for (std::size_t i = 0; i < edits.rules.size(); ++i) {
    for (const Question& question : questions_changed(seen.ply, edits.rules[i]))
      questions.emplace_back(i, question);
  }
  for (const Field field : answer_fields) {
    if ((seen.surprises() & bit_of(field)) == 0) continue;
    for (const Question& question : Clue(seen.ply, field).questions)
      questions.emplace_back(edits.rules.size() + index(question.piece().kind()), question);
  }
  return questions;
}

/// A list for each edit to the rules, and after those one for each kind of piece that a surprise involves.
std::vector<std::vector<Sample>> samples_for(const Edits& edits, const Evidence& evidence) {
  constexpr std::size_t most_of_each = 64;
  std::vector<std::vector<Sample>> lists(edits.rules.size() + all_kinds.size());
  const Ply* last_move = nullptr;
  for (const Observation& seen : evidence.all()) {
    if (seen.index == 0) last_move = nullptr;
    if (seen.ply.played) last_move = &seen.ply;
    const bool is_after_the_end = seen.ply.before->over;
    if (seen.wrong == 0 || seen.repeats || (is_after_the_end && last_move == nullptr)) continue;
    for (const auto& [list, question] : questions_to_sample(seen, edits)) {
      if (lists[list].size() == most_of_each) continue;
      // What comes after the end is tried by ending another game.
      lists[list].push_back(is_after_the_end ? Sample{*last_move, last_move->move()}
                                             : Sample{seen.ply, question});
    }
  }
  return lists;
}

std::size_t wrong_answers_predicted(const Edits& own, const Edits& all, PlayedGames games) {
  if (!own.changes_state()) return Evidence(games, all).predicted_by(own.rules);
  std::size_t count = 0;
  for (const PlayedGame& played : games)
    count += predicted_failures(own, cut_after(played.game, played.answers.size())).empty() ? 0 : 1;
  return count;
}

Edits merged(const std::vector<Mistake>& mistakes) {
  Edits all;
  for (const Mistake& mistake : mistakes) all.add(*mistake.cause.edits);
  return all;
}

/// The unexplained are the likelier, and of those the first, which names a piece if any does.
const Mistake* likeliest_behind(const Clue& clue, const std::vector<Mistake>& mistakes) {
  for (const auto may_be_behind : {&Mistake::may_cause, &Mistake::may_imagine}) {
    const Mistake* likeliest = nullptr;
    for (const Mistake& each : mistakes) {
      if ((each.*may_be_behind)(clue) && (likeliest == nullptr || likeliest->cause.edits)) likeliest = &each;
    }
    if (likeliest != nullptr) return likeliest->is_shown_by(clue) ? likeliest : nullptr;
  }
  return nullptr;
}

/// A check that is wrong only because the end is.
bool follows_from_the_end(const Failure& failure) {
  return failure.field == Field::check &&
         std::get<Answer>(failure.expected).over != std::get<Answer>(failure.actual).over;
}

}  // namespace

void Diagnosis::add(const Game& game, Transcript answers) {
  constexpr std::size_t games_always_studied =
      32;  // More give surer conditions, in proportionally more time.
  constexpr std::size_t most_with_news = 16;
  answers.resize(std::min(answers.size(), longest_game_studied));
  const PlayedGame played{game, std::move(answers)};
  const auto is_news = [&](const Observation& seen) {
    return seen.surprises() != 0 && std::ranges::any_of(answer_fields, [&](Field field) {
             if ((seen.surprises() & bit_of(field)) == 0) return false;
             const Clue clue(seen.ply, field);
             return (seen.wrong & bit_of(field)) == 0 ||
                    std::ranges::none_of(mistakes_, [&](const Mistake& each) {
                      return (!each.cause.edits && each.may_cause(clue)) || each.may_imagine(clue);
                    });
           });
  };
  const bool has_news =
      games_with_news_ < most_with_news && std::ranges::any_of(Evidence({&played, 1}, edits_).all(), is_news);
  games_with_news_ += has_news ? 1 : 0;
  if (has_news || (mistakes_.empty() && games_.size() < games_always_studied)) games_.push_back(played);
}

/// Returns whether there was time for them all.
bool Diagnosis::run_experiments(const Edits& edits, const OutOfTime& out_of_time) {
  // A game may end at its first wrong answer, so short ones come in greater number.
  constexpr std::size_t enough_commands = 6000;
  constexpr std::size_t most_games = 60;
  const Evidence evidence(games_, edits);
  const std::vector<std::vector<Sample>> samples = samples_for(edits, evidence);
  std::vector<std::size_t> confirmed(edits.rules.size());
  std::vector<PlayedGame> played;
  const auto is_neglected = [](std::size_t count) { return count < fewest_confirmations; };
  for (std::size_t commands = 0; played.size() < most_games && !out_of_time();) {
    const auto neglected = std::ranges::find_if(confirmed, is_neglected);
    if (commands >= enough_commands && neglected == confirmed.end()) break;
    std::vector<std::vector<Sample>> lists = samples;
    rng_.shuffle(lists);
    if (commands >= enough_commands) lists = {samples[neglected - confirmed.begin()]};
    std::erase_if(lists,
                  [&](const std::vector<Sample>& list) { return list.empty() || played.size() % 3 == 2; });
    const Game game = plan_experiment(edits, lists, rng_);
    const Evidence fresh({&played.emplace_back(game, transcribe_(game)), 1}, edits);
    commands += fresh.all().size();
    for (std::size_t i = 0; i < confirmed.size(); ++i)
      confirmed[i] += fresh.predicted_by({&edits.rules[i], 1});
  }
  std::ranges::move(played, std::back_inserter(games_));
  return !out_of_time();
}

/// Leaves those that no answer contradicts, and that no unexplained answer may be more of. Returns their
/// edits.
Edits Diagnosis::keep_those_that_hold(std::vector<Mistake>& mistakes) const {
  for (;;) {
    Edits all = merged(mistakes);
    const Evidence evidence(games_, all);
    const auto is_refuted = [&](const Mistake& mistake) {
      return std::ranges::any_of(evidence.all(), [&](const Observation& seen) {
        const Fields missed = seen.predicted & ~seen.wrong;
        return missed != 0 && (departures(seen.ply, mistake.cause.edits->rules) & missed) != 0;
      });
    };
    if (!mistakes.empty() && !odd_at_start(evidence).empty()) {
      mistakes.clear();
      return {};
    }
    if (std::erase_if(mistakes, is_refuted) > 0) continue;
    const std::vector<Mistake> unexplained = unexplained_mistakes(evidence);
    const auto is_partial = [&](const Mistake& mistake) {
      // A check from nowhere may be put down to any piece that happens to stand still, or to move.
      const bool is_sure =
          mistake.cause.culprit && std::ranges::any_of(mistake.cause.edits->rules, [](const RuleEdit& edit) {
            return edit.field != Field::check && (edit.of_moves || edit.waived != objection::out_of_reach);
          });
      return std::ranges::any_of(unexplained, [&](const Mistake& other) {
        return (mistake.area == other.area || std::max(mistake.area, other.area) == Area::everything) &&
               (!is_sure || !other.cause.culprit || mistake.cause.culprit == other.cause.culprit);
      });
    };
    if (std::erase_if(mistakes, is_partial) == 0) return all;
  }
}

bool Diagnosis::revise(const OutOfTime& out_of_time) {
  constexpr int most_rounds = 8;
  constexpr int most_empty_rounds = 2;
  if (std::exchange(games_with_news_, 0) == 0) return false;
  std::optional<Edits> tested;
  std::vector<Mistake>
      confirmed;  // What was stated stands, if there is no time to do better and nothing refutes it.
  for (const Mistake& old : mistakes_) {
    if (old.cause.edits) confirmed.push_back({old.cause, old.area});
  }
  for (int round = 0; round < most_rounds && !out_of_time(); ++round) {
    std::vector<Mistake> proposed = plain_mistakes_in(propose_edits(games_, out_of_time));
    const Edits edits = keep_those_that_hold(proposed);
    const std::size_t old_games = games_.size();
    // With nothing to state, more games may yet rule out what only fits by accident.
    if ((edits == tested && (!edits.empty() || round >= most_empty_rounds)) ||
        !run_experiments(edits, out_of_time))
      break;
    tested = edits;
    const PlayedGames fresh = std::span(games_).subspan(old_games);
    const Evidence evidence(fresh, edits);
    confirmed.clear();
    for (Mistake& mistake : proposed) {
      Cause& cause = mistake.cause;
      cause.predicted = wrong_answers_predicted(*cause.edits, edits, std::span(games_).first(old_games));
      cause.new_games = fresh.size();
      cause.new_predictions = wrong_answers_predicted(*cause.edits, edits, fresh);
      const auto came = [&](const RuleEdit& edit) {
        return evidence.predicted_by({&edit, 1}) >= fewest_confirmations;
      };
      if (cause.predicted > 0 && cause.new_predictions >= fewest_confirmations &&
          std::ranges::all_of(cause.edits->rules, came))
        confirmed.push_back(mistake);
    }
    if (!edits.empty() && std::ranges::none_of(evidence.all(), &Observation::surprises)) break;
  }
  edits_ = keep_those_that_hold(confirmed);
  mistakes_ = std::move(confirmed);
  std::ranges::move(unexplained_mistakes(Evidence(games_, edits_)), std::back_inserter(mistakes_));
  find_cases(out_of_time);
  return true;
}

void Diagnosis::find_cases(const OutOfTime& out_of_time) {
  constexpr int tries = 6;
  for (const PlayedGame& played : games_) add_cases(played);
  // Where another mistake has always come first, and thrown the program out of step, it is set up on its own.
  for (const Mistake& mistake : mistakes_) {
    if (!mistake.findings.empty()) continue;
    const Evidence evidence(games_, edits_);
    for (std::vector<Sample>& list :
         samples_for(mistake.cause.edits ? *mistake.cause.edits : Edits{}, evidence)) {
      std::erase_if(list,
                    [&](const Sample& each) { return !mistake.is_shown_by({each.ply, Field::validity}); });
      for (int i = 0; i < tries && !list.empty() && mistake.findings.empty() && !out_of_time(); ++i) {
        const Game game = plan_experiment(edits_, {&list, 1}, rng_);
        add_cases({game, transcribe_(game)});
      }
    }
  }
}

void Diagnosis::add_cases(const PlayedGame& played) {
  const std::vector<Failure> failures = failures_in(played.game, played.answers);
  const std::vector<const Mistake*> causes = causes_of(played.game, failures);
  for (std::size_t i = 0; i < failures.size(); ++i) {
    if (causes[i] == nullptr) continue;
    std::vector<Finding>& findings = mistakes_[causes[i] - mistakes_.data()].findings;
    const auto known = std::ranges::find(findings, failures[i].field,
                                         [](const Finding& each) { return each.failure.field; });
    if (known == findings.end()) {
      findings.push_back(finding_of(played.game, failures[i]));
    } else if (failures[i].after < known->failure.after) {
      *known = finding_of(played.game, failures[i]);
    }
  }
}

std::vector<const Mistake*> Diagnosis::causes_of(const Game& game,
                                                 const std::vector<Failure>& failures) const {
  std::vector<const Mistake*> causes(failures.size());
  if (failures.empty()) return causes;
  const auto put_down = [&](const Mistake* mistake, const std::vector<Failure>& predicted) {
    for (std::size_t i = 0; i < failures.size(); ++i) {
      if (causes[i] == nullptr && includes(predicted, failures[i])) causes[i] = mistake;
    }
  };
  for (const Mistake& mistake : mistakes_) {
    if (mistake.cause.edits) put_down(&mistake, predicted_failures(*mistake.cause.edits, game));
  }
  const std::vector<Failure> together = predicted_failures(edits_, game);
  const Edits none;
  EditedGame by_the_rules(none, game.start);
  for (std::size_t i = 0, played = 0; i < failures.size(); ++i) {
    if (causes[i] != nullptr || !is_readable_answer(failures[i]) || follows_from_the_end(failures[i]))
      continue;
    while (played < failures[i].after) by_the_rules.play(game.commands[played++]);
    // What two mistakes do only together is no case for either.
    if (!includes(together, failures[i]))
      causes[i] = likeliest_behind(Clue(by_the_rules.ply(), failures[i].field), mistakes_);
  }
  return causes;
}

}  // namespace duckchess
