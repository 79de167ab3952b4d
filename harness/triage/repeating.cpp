#include "repeating.hpp"

#include <algorithm>

#include "compare/examine.hpp"
#include "triage.hpp"

namespace duckchess {
namespace {

Run try_again(const Script& script, Symptom symptom, Trials trials) {
  trials.allow_counts_like(script);
  return symptom == Symptom::unrepeatable ? trials.run(script) : trials.chase(script, symptom, trials.end);
}

std::optional<Finding> shown_by(const Game& game, const Failure& failure, const Repetition& shown,
                                const Trials& trials) {
  const Script alone = questions_like(failure.request, game);
  if (shown.is_fresh && alone.size() == 1 && failure.at.game == 0 && alone[0] == shown.script[0])
    return finding_of(game, failure);
  if (std::ranges::count(std::array{Ask::copy, Ask::drop, Ask::queue, Ask::undo, Ask::null},
                         failure.request.ask) > 0)
    return std::nullopt;
  // A batch is blamed only if the same commands pass one at a time.
  for (const Script& script : failure.request.ask == Ask::batch ? std::vector<Script>{{plays_of(game)}, alone}
                                                                : std::vector<Script>{alone}) {
    for (const Failure& again : try_again(script, shown.failures[0].symptom, trials).failures) {
      if (is_same_failure(again, failure) && again.at.game + 1 == script.size())
        return finding_of(game, again);
    }
  }
  return std::nullopt;
}

/// The refused commands that an invariant has tried may be part of the cause, as they are for a counter.
std::optional<Finding> shown_with_all_commands(const Repetition& shown, const Trials& trials) {
  const Failure& failure = shown.failures[0];
  if (failure.request.ask != Ask::play) return std::nullopt;
  Script own = shown.script;
  for (Request& request : own[failure.at.game].requests) request.invariant = 0;
  const Game game = game_with(own, failure);
  if (game == game_with(shown.script, failure)) return std::nullopt;
  return shown_by(game, failure, shown, trials);
}

std::optional<Finding> game_alone(const Repetition& shown, const Trials& trials) {
  const Failure& plain = plainest(shown.failures);
  const Failure& first = shown.failures[0];
  std::optional<Finding> found = shown_by(game_with(shown.script, plain), plain, shown, trials);
  if (!found && &plain != &first) found = shown_by(game_with(shown.script, first), first, shown, trials);
  if (!found) found = shown_with_all_commands(shown, trials);
  if (found || has_right_reply(first.request.ask)) return found;
  // A value that is wrong once a move has been taken back may have been wrong since the move was made.
  const GameScript& asked = shown.script[first.at.game];
  for (std::size_t at = first.at.request; at > 1; --at) {
    if (asked.requests[at].ask == Ask::undo) return shown_by(game_up_to(asked, at - 1), first, shown, trials);
  }
  return std::nullopt;
}

}  // namespace

Trials Repetition::trials(const Trials& usual) const {
  Trials own = usual;
  own.variant = variant;
  own.tries = tries;
  own.allow_counts_like(script);
  return own;
}

bool is_same_failure(const Failure& a, const Failure& b) {
  // Which request a stray line is taken to answer depends on how the engine buffers.
  return a.symptom == b.symptom && (a.name == b.name || a.symptom == Symptom::garbled_reply) &&
         a.field == b.field;
}

Game game_with(const Script& script, const Failure& failure) {
  const GameScript& asked = script[failure.at.game];
  Game so_far = game_up_to(asked, std::min(failure.at.request, asked.requests.size() - 1));
  Game whole = game_of(asked);
  const bool goes_on = failure.request.ask == Ask::play &&
                       std::ranges::mismatch(so_far.commands, whole.commands).in1 == so_far.commands.end();
  return goes_on ? whole : so_far;
}

Repetition with_game_alone(Repetition shown, const Trials& usual) {
  shown.game = game_alone(shown, shown.trials(usual));
  return shown;
}

std::variant<Repetition, Rate> repeat(const SeenFailure& seen, const Trials& usual) {
  constexpr std::size_t most_requests = 20'000'000;
  const Deadline time(2 * usual_shrink_seconds, &usual.end);
  const Failure& first = seen.failures[0];
  std::vector variants{first.variant == Variant::valgrind ? Variant::valgrind : Variant::usual};
  if (usual.tested.facts().has_sanitizers()) variants.push_back(Variant::sanitized);
  if (std::ranges::count(variants, first.variant) == 0) variants.push_back(first.variant);

  Repetition next{.script = {}, .failures = {}, .variant = Variant::usual, .is_fresh = false};
  Rate of_whole;
  for (std::size_t scripts = 1; of_whole.tried < runs_to_give_up && !time.passed();) {
    if (of_whole.tried == 0) next.script = seen.asked.latest(scripts, most_requests, &next.origins);
    for (const Variant variant : variants) {
      next.variant = variant;
      Run run = try_again(next.script, first.symptom, next.trials(usual));
      if (run.cut_short) return of_whole;
      if (run.failures.empty()) continue;
      next.failures = std::move(run.failures);
      next.tries = of_whole.tried > 0 ? tries_if_unsteady : 1;
      return with_game_alone(std::move(next), usual);
    }
    const bool is_whole = scripts >= seen.asked.count || next.origins.front() + 1 < scripts;
    if (is_whole) ++of_whole.tried;
    if (!is_whole) scripts *= 4;
  }
  return of_whole;
}

std::optional<Repetition> in_shipped_build(const Repetition& shown, const Trials& usual) {
  if (shown.variant == Variant::usual || !usual.tested.facts().has_sanitizers()) return std::nullopt;
  Repetition shipped = shown;
  shipped.variant = Variant::usual;
  shipped.failures = try_again(shown.script, shown.failures[0].symptom, shipped.trials(usual)).failures;
  if (shipped.failures.empty() || !is_same_failure(shipped.failures[0], shown.failures[0]))
    return std::nullopt;
  return with_game_alone(std::move(shipped), usual);
}

std::optional<Repetition> caught_by_sanitizers(const Repetition& shown, const Trials& usual) {
  const Symptom symptom = shown.failures[0].symptom;
  if (shown.variant != Variant::usual || !usual.tested.facts().has_sanitizers() ||
      (symptom != Symptom::crash && symptom != Symptom::timeout))
    return std::nullopt;
  Repetition sanitized = shown;
  sanitized.variant = Variant::sanitized;
  sanitized.failures = try_again(shown.script, symptom, sanitized.trials(usual)).failures;
  if (sanitized.failures.empty() || sanitized.failures[0].symptom != Symptom::undefined_behaviour)
    return std::nullopt;
  return with_game_alone(std::move(sanitized), usual);
}

}  // namespace duckchess
