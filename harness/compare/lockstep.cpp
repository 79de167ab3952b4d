#include "lockstep.hpp"

#include <algorithm>

#include "duckchess/reference.hpp"
#include "invariants.hpp"

namespace duckchess {
namespace {

/// Two refusals read the same whatever else they hold, which is left to an invariant.
bool read_alike(Answer a, Answer b) { return a == b || (!a.valid() && !b.valid()); }

Failure wrong_answer_of(const Subject& subject, std::size_t after, Answer expected, Answer actual) {
  Failure failure = wrong_answer(after, expected, actual);
  failure.subject = subject.name;
  return failure;
}

Failure broken(const Invariant& invariant, const Subject& subject, Breach breach) {
  return {.symptom = Symptom::invariant,
          .subject = subject.name,
          .name = std::string(invariant.name),
          .details = std::move(breach.how),
          .in_position = invariant.cost == Cost::exhaustive,
          .probe = breach.move,
          .changed_game = std::move(breach.changed_game),
          .miscount = breach.miscount};
}

class Lockstep {
 public:
  Lockstep(std::span<const Subject> subjects, const Game& game, const Rigour& rigour,
           Whereabouts& whereabouts)
      : game_(game), sampling_(rigour, game), whereabouts_(whereabouts) {
    entrants_.reserve(subjects.size());
    for (const Subject& subject : subjects) {
      whereabouts_ = {Asking::answer, entrants_.size()};
      Entrant& entrant =
          entrants_.emplace_back(Entrant{.subject = subject, .player = subject.start(game.start)});
      entrant.before = entrant.after = entrant.player->position();
      entrant.answers.reserve(game.commands.size());
    }
    for (const Invariant& invariant : invariants()) {
      if (!rigour.only || invariant.name == *rigour.only)
        wanted_[static_cast<std::size_t>(invariant.cost)].push_back(&invariant);
    }
  }

  std::optional<Failure> run() {
    for (std::size_t played = 0; inspect(played); ++played) {
      if (played == game_.commands.size()) {
        if (sampling_.replay()) check(Cost::replay);
        return std::move(failure_);
      }
      command_ = game_.commands[played];
      whereabouts_.played = played + 1;
      for (Entrant& entrant : entrants_) {
        ask(Asking::answer, entrant);
        entrant.answer = entrant.answers.emplace_back(entrant.player->play(command_));
        entrant.before = entrant.after;
        entrant.after = entrant.player->position();
        entrant.moves.clear();
      }
    }
    failure_.value().after = entrants_.front().answers.size();
    return std::move(failure_);
  }

 private:
  using Asking = Whereabouts::Asking;

  struct Entrant {
    const Subject& subject;
    std::unique_ptr<Player> player;
    Position before{};
    Position after{};
    Answer answer{};
    std::vector<Answer> answers{};
    std::vector<Command> moves{};
  };

  void ask(Asking what, const Entrant& entrant) {
    whereabouts_.asking = what;
    whereabouts_.subject = static_cast<std::size_t>(&entrant - entrants_.data());
  }

  // Each of these returns whether all is well, and otherwise sets failure_.

  bool fail(Failure failure) {
    failure_ = std::move(failure);
    return false;
  }

  bool inspect(std::size_t played) {
    if (!compare_states(played) || !check(Cost::slight)) return false;
    if (!sampling_.lists(played)) return true;
    return compare_moves() && check(Cost::lists) &&
           (!sampling_.exhaustive(played) || check(Cost::exhaustive));
  }

  bool compare_states(std::size_t played) {
    const Entrant& standard = entrants_.front();
    for (const Entrant& entrant : std::span(entrants_).subspan(1)) {
      if (!read_alike(entrant.answer, standard.answer))
        return fail(wrong_answer_of(entrant.subject, played, standard.answer, entrant.answer));
      if (entrant.after != standard.after) {
        return fail({.symptom = Symptom::wrong_position,
                     .subject = entrant.subject.name,
                     .expected = standard.after,
                     .actual = entrant.after,
                     .details = differences(standard.after, entrant.after)});
      }
    }
    return true;
  }

  bool compare_moves() {
    for (Entrant& entrant : entrants_) {
      ask(Asking::move_list, entrant);
      entrant.moves = entrant.player->moves();
    }
    for (const Entrant& entrant : std::span(entrants_).subspan(1)) {
      // The second is the first to be compared. One that gives the same list has the same verdict.
      if (&entrant != &entrants_[1] && entrant.moves == entrants_[1].moves) continue;
      if (const std::optional<ListDifference> note =
              list_difference(entrants_.front().moves, entrant.moves)) {
        return fail({.symptom = Symptom::wrong_moves,
                     .subject = entrant.subject.name,
                     .details = {note->how},
                     .in_position = true,
                     .probe = note->move});
      }
    }
    return true;
  }

  bool check(Cost cost) {
    for (const Entrant& entrant : entrants_) {
      // The slight ones see only the answer and the positions, and the positions have just been found equal.
      if (cost == Cost::slight && &entrant != entrants_.data() && entrant.answer == entrants_[0].answer)
        continue;
      ask(cost == Cost::slight ? Asking::answer : Asking::invariant, entrant);
      const Moment now{entrant.subject, *entrant.player, entrant.before, command_,
                       entrant.answer,  entrant.after,   entrant.moves,  whereabouts_.probe};
      for (const Invariant* const invariant : wanted_[static_cast<std::size_t>(cost)]) {
        whereabouts_.invariant = static_cast<std::size_t>(invariant - all_.data());
        Breach breach = cost == Cost::replay ? invariant->of_game(entrant.subject, game_, entrant.answers)
                                             : invariant->of_moment(now);
        whereabouts_.probe.reset();
        if (breach.how.empty()) continue;
        Failure failure = broken(*invariant, entrant.subject, std::move(breach));
        if (cost < Cost::exhaustive) failure.actual = entrant.answer;
        return fail(std::move(failure));
      }
    }
    return true;
  }

  const Game& game_;
  Sampling sampling_;
  Whereabouts& whereabouts_;
  std::span<const Invariant> all_ = invariants();
  std::array<std::vector<const Invariant*>, 4> wanted_;  // By cost.
  std::vector<Entrant> entrants_;
  Command command_;  // The start is inspected as if an invalid command had led to it.
  std::optional<Failure> failure_;
};

}  // namespace

Subject reference_subject() { return make_subject<Reference>("reference"); }

std::vector<Subject> with_reference(std::vector<Subject> others) {
  others.insert(others.begin(), reference_subject());
  return others;
}

std::optional<Failure> examine(std::span<const Subject> subjects, const Game& game, const Rigour& rigour,
                               Whereabouts* whereabouts) {
  if (!allows(rigour.material, game)) return std::nullopt;
  Whereabouts unshared;
  Whereabouts& kept = whereabouts != nullptr ? *whereabouts : unshared;
  std::optional<Failure> failure = Lockstep(subjects, game, rigour, kept).run();
  kept = {};
  if (!failure || failure->symptom == Symptom::wrong_answer) return failure;

  // A wrong answer makes the plainest report, and is what a saved case shows to any program.
  const std::vector<Answer> expected = subjects[0].start(game.start)->play_all(game.commands);
  for (const Subject& subject : subjects.subspan(1)) {
    std::optional<Failure> plainer = compare_answers(subject, game, expected);
    if (plainer && failure->name == batch_invariant)
      plainer->details = {Note(phrase::only_in_batch, game.commands.size())};
    if (plainer) return plainer;
  }
  return failure;
}

void locate(Failure& failure, const Whereabouts& whereabouts, std::span<const Subject> subjects,
            const Game& game) {
  using enum Whereabouts::Asking;
  if (whereabouts.asking == nothing || whereabouts.subject >= subjects.size() ||
      whereabouts.played > game.commands.size() || whereabouts.invariant >= invariants().size())
    return;
  failure.subject = subjects[whereabouts.subject].name;
  const Invariant& checked = invariants()[whereabouts.invariant];
  if (whereabouts.asking == move_list)
    failure.details.insert(failure.details.begin(),
                           Note({"it happened while the moves were being listed", "发生在列出着法的时候"}));
  if (whereabouts.asking == invariant) {
    failure.details.insert(
        failure.details.begin(),
        Note({"it happened while the invariant {0} was being checked", "发生在检查不变量 {0} 的时候"},
             std::string(checked.name)));
    if (checked.cost == Cost::replay) return;  // Any command of the game may be the one.
  }
  failure.after = whereabouts.played;
  failure.in_position = whereabouts.asking != answer;
  failure.probe = whereabouts.probe;
}

std::optional<Failure> compare_answers(const Subject& subject, const Game& game,
                                       std::span<const Answer> expected) {
  const std::vector<Answer> actual = subject.start(game.start)->play_all(game.commands);
  const auto [wanted, got] = std::ranges::mismatch(expected, actual, read_alike);
  if (wanted == expected.end()) return std::nullopt;
  return wrong_answer_of(subject, static_cast<std::size_t>(wanted - expected.begin()) + 1, *wanted, *got);
}

Run run_subjects(std::span<const Subject> subjects, const Game& game, const Rigour& rigour,
                 Whereabouts* whereabouts) {
  if (!allows(rigour.material, game)) return {};
  const std::optional<Failure> failure = examine(subjects, game, rigour, whereabouts);
  const auto failed =
      failure ? std::ranges::find(subjects, failure->subject, &Subject::name) : subjects.end();
  const std::unique_ptr<Player> player =
      (failed != subjects.end() ? *failed : subjects.back()).start(game.start);
  if (failure && only_in_batch(*failure)) return {{*failure}, player->play_all(game.commands)};
  Run run{failure ? std::vector{*failure} : std::vector<Failure>{}};
  for (const Command command : game.commands) run.answers.push_back(player->play(command));
  return run;
}

Oracle lockstep_oracle(std::vector<Subject> subjects, const Rigour& rigour) {
  return [subjects = std::move(subjects), rigour](const Game& game) {
    const std::optional<Failure> failure = examine(subjects, game, rigour);
    return failure ? std::vector{*failure} : std::vector<Failure>{};
  };
}

}  // namespace duckchess
