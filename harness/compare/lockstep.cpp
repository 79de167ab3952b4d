#include "lockstep.hpp"

#include <algorithm>
#include <bit>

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

Failure broken(const Invariant& invariant, const Subject& subject, const Note& how) {
  return {.symptom = Symptom::invariant,
          .subject = subject.name,
          .name = std::string(invariant.name),
          .details = {how}};
}

/// Staggers the samples, so that short games get their share of the costly checks.
std::size_t phase_of(const Game& game) {
  std::uint64_t hash = 0;
  for (const Command command : game.commands)
    hash = (hash + std::bit_cast<std::uint64_t>(command)) * 0x9E3779B97F4A7C15 + (hash >> 29);
  return hash >> 33;
}

class Lockstep {
 public:
  Lockstep(std::span<const Subject> subjects, const Game& game, const Rigour& rigour)
      : game_(game), rigour_(rigour), phase_(phase_of(game)) {
    for (const Subject& subject : subjects) {
      Entrant& entrant =
          entrants_.emplace_back(Entrant{.subject = subject, .player = subject.start(game.start)});
      entrant.before = entrant.after = entrant.player->position();
      entrant.answers.reserve(game.commands.size());
    }
  }

  std::optional<Failure> run() {
    for (std::size_t played = 0;; ++played) {
      if (std::optional<Failure> failure = inspect(played)) {
        failure->after = played;
        return failure;
      }
      if (played == game_.commands.size())
        return phase_ % rigour_.replay_every == 0 ? replay() : std::nullopt;
      command_ = game_.commands[played];
      for (Entrant& entrant : entrants_) {
        entrant.answer = entrant.answers.emplace_back(entrant.player->play(command_));
        entrant.before = entrant.after;
        entrant.after = entrant.player->position();
      }
    }
  }

 private:
  struct Entrant {
    const Subject& subject;
    std::unique_ptr<Player> player;
    Position before{};
    Position after{};
    Answer answer{};
    std::vector<Answer> answers{};
  };

  std::optional<Failure> inspect(std::size_t played) const {
    const bool everything = (rigour_.everything_at_end && played == game_.commands.size()) ||
                            game_.commands.size() < rigour_.everything_up_to;
    const std::size_t thinning = 1 + game_.commands.size() / 50'000;  // Bounds the cost of a very long game.
    const bool exhaustive = everything || (phase_ + played) % (rigour_.exhaustive_every * thinning) == 0;
    const bool lists = exhaustive || (phase_ + played) % (rigour_.lists_every * thinning) == 0;
    if (std::optional<Failure> failure = compare_states(played)) return failure;
    if (std::optional<Failure> failure = check(Cost::slight)) return failure;
    if (!lists) return std::nullopt;
    if (std::optional<Failure> failure = compare_moves()) return failure;
    if (std::optional<Failure> failure = check(Cost::lists)) return failure;
    return exhaustive ? check(Cost::exhaustive) : std::nullopt;
  }

  std::optional<Failure> compare_states(std::size_t played) const {
    const Entrant& standard = entrants_.front();
    for (const Entrant& entrant : std::span(entrants_).subspan(1)) {
      if (!read_alike(entrant.answer, standard.answer)) {
        return wrong_answer_of(entrant.subject, played, standard.answer, entrant.answer);
      }
      if (entrant.after != standard.after) {
        return Failure{.symptom = Symptom::wrong_position,
                       .subject = entrant.subject.name,
                       .expected = standard.after,
                       .actual = entrant.after};
      }
    }
    return std::nullopt;
  }

  std::optional<Failure> compare_moves() const {
    const auto sorted_moves = [](const Entrant& entrant) {
      std::vector<Command> moves = entrant.player->moves();
      std::ranges::sort(moves, {}, [](Command move) { return std::bit_cast<std::uint64_t>(move); });
      return moves;
    };
    const std::vector<Command> expected = sorted_moves(entrants_.front());
    for (const Entrant& entrant : std::span(entrants_).subspan(1)) {
      const std::vector<Command> actual = sorted_moves(entrant);
      const auto [wanted, got] = std::ranges::mismatch(expected, actual);
      if (wanted == expected.end() && got == actual.end()) continue;
      const bool lacks = wanted != expected.end() && std::ranges::count(actual, *wanted) == 0;
      const Command move = lacks || got == actual.end() ? *wanted : *got;
      return Failure{.symptom = Symptom::wrong_moves,
                     .subject = entrant.subject.name,
                     .details = {{lacks ? About::list_lacks_move : About::list_has_extra_move, {move}}},
                     .probe = move};
    }
    return std::nullopt;
  }

  bool wanted(const Invariant& invariant, Cost cost) const {
    return invariant.cost == cost && (!rigour_.only || invariant.name == *rigour_.only);
  }

  std::optional<Failure> check(Cost cost) const {
    for (const Invariant& invariant : invariants()) {
      if (!wanted(invariant, cost)) continue;
      for (const Entrant& entrant : entrants_) {
        const Moment now{entrant.subject, *entrant.player, entrant.before,
                         command_,        entrant.answer,  entrant.after};
        if (const Breach breach = invariant.of_moment(now))
          return broken(invariant, entrant.subject, *breach);
      }
    }
    return std::nullopt;
  }

  std::optional<Failure> replay() const {
    for (const Invariant& invariant : invariants()) {
      if (!wanted(invariant, Cost::replay)) continue;
      for (const Entrant& entrant : entrants_) {
        if (const Breach breach = invariant.of_game(entrant.subject, game_, entrant.answers)) {
          return broken(invariant, entrant.subject, *breach);
        }
      }
    }
    return std::nullopt;
  }

  const Game& game_;
  const Rigour& rigour_;
  std::size_t phase_;
  std::vector<Entrant> entrants_;
  Command command_;  // The start is inspected as if an invalid command had led to it.
};

}  // namespace

Subject reference_subject() { return make_subject<Reference>("reference"); }

std::vector<Subject> with_reference(std::vector<Subject> others) {
  others.insert(others.begin(), reference_subject());
  return others;
}

std::optional<Failure> examine(std::span<const Subject> subjects, const Game& game, const Rigour& rigour) {
  std::optional<Failure> failure = Lockstep(subjects, game, rigour).run();
  if (!failure || failure->symptom == Symptom::wrong_answer) return failure;
  // A wrong answer makes the plainest report, and is what a saved case shows to any program.
  const std::vector<Answer> expected = subjects[0].start(game.start)->play_all(game.commands);
  for (const Subject& subject : subjects.subspan(1)) {
    if (std::optional<Failure> plainer = compare_answers(subject, game, expected)) return plainer;
  }
  return failure;
}

std::optional<Failure> compare_answers(const Subject& subject, const Game& game,
                                       std::span<const Answer> expected) {
  const std::vector<Answer> actual = subject.start(game.start)->play_all(game.commands);
  const auto [wanted, got] = std::ranges::mismatch(expected, actual, read_alike);
  if (wanted == expected.end()) return std::nullopt;
  return wrong_answer_of(subject, static_cast<std::size_t>(wanted - expected.begin()) + 1, *wanted, *got);
}

Run run_subjects(std::span<const Subject> subjects, const Game& game, const Rigour& rigour) {
  const std::optional<Failure> failure = examine(subjects, game, rigour);
  const auto failed =
      failure ? std::ranges::find(subjects, failure->subject, &Subject::name) : subjects.end();
  const std::unique_ptr<Player> player =
      (failed != subjects.end() ? *failed : subjects.back()).start(game.start);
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
