#include "shrinking.hpp"

#include "compare/invariants.hpp"
#include "shrink/script_shrinker.hpp"
#include "shrinking_moves.hpp"

namespace duckchess {
namespace {

/// Of the questions that come before the failure in its game, the one that says most.
std::string_view request_before(const Case& failing) {
  const Failure& failure = failing.failure;
  const auto before = std::span(failing.script[failure.at.game].requests).first(failure.at.request);
  const auto is_worth_naming = [&](Ask ask) {
    return ask != Ask::position && ask != Ask::play && ask != Ask::queue && ask != failure.request.ask &&
           std::ranges::count(before, ask, &Request::ask) > 0;
  };
  for (const Ask telling : {Ask::act, Ask::null, Ask::undo}) {
    if (is_worth_naming(telling)) return kind_of(telling).word;
  }
  const auto last =
      std::find_if(before.rbegin(), before.rend(), [&](Request each) { return is_worth_naming(each.ask); });
  return last == before.rend() ? "" : kind_of(last->ask).word;
}

using ScriptPass = ShrunkScript (*)(Case, const ScriptOracle&, const OutOfTime&);

Bug after_pass(ScriptPass pass, Bug bug, const ScriptOracle& same_failure, const Oracle& oracle) {
  ShrunkScript shrunk = pass(std::move(bug.shown), same_failure, [&] { return oracle.is_time_to_stop(); });
  bug = shown_by(as_saved(std::move(shrunk.smallest)), std::move(bug));
  bug.ran_out_of_time = bug.ran_out_of_time || shrunk.is_cut_short;
  if (shrunk.needs_its_questions) bug.identity.after = request_before(bug.shown);
  return bug;
}

Bug with_fewer_requests(ScriptPass pass, Bug bug, const Oracle& oracle) {
  const auto same_failure = [&, wanted = identity_of(bug.shown)](const Script& script) {
    return oracle.failure_like(wanted, script);
  };
  return after_pass(pass, std::move(bug), same_failure, oracle);
}

Bug smallest_case(Bug bug, const Oracle& oracle, Diagnoser& diagnoser) {
  bug.ran_out_of_time = false;
  if (!is_just_its_game(bug.shown)) bug = with_fewer_requests(shrink_script, std::move(bug), oracle);
  // shrink_script() stops at one game and one question, for which there are better tactics.
  if (!is_just_its_game(bug.shown)) return bug;
  bug = with_simpler_game(std::move(bug), oracle, diagnoser);
  if (bug.script().size() > 1) bug = with_fewer_requests(trim_script, std::move(bug), oracle);
  return bug;
}

Bug confirmed(Bug shrunk, const Oracle& oracle) {
  // Its hang has been waited for only briefly, so it is worth nothing until a run at the whole limit has
  // shown it.
  if (shrunk.failure().symptom == Symptom::timeout && !shrunk.rate.comes_and_goes()) shrunk.rate = {};
  return oracle.confirmed_with_rate(std::move(shrunk));
}

/// Trimming forgets which invariant asked the request. A leak is not of the request at which it is noticed.
Bug with_its_invariant_told(Bug bug) {
  const Failure& failure = bug.failure();
  if (failure.request.invariant == 0 || failure.symptom == Symptom::invariant ||
      failure.symptom == Symptom::leak)
    return bug;
  bug.notes.push_back(
      Note({"it happened while the invariant {0} was being checked", "发生在检查不变量 {0} 的时候"},
           invariants()[failure.request.invariant - 1].name));
  return bug;
}

CaseSize size_of(const Case& failing) {
  return {game_of(failing).commands.size(), request_count(failing.script)};
}

}  // namespace

Bug shrink(Bug found, const Oracle& oracle, Diagnoser& diagnoser) {
  if (found.rate.failed == 0 || !found.failure().is_placed) return found;
  found.shrunk_from = size_of(found.shown);
  diagnoser.study_too(found.script()[found.failure().at.game]);

  Bug shrunk = confirmed(smallest_case(found, oracle.about(found), diagnoser), oracle);
  // The shorter way may pass over another bug that only the sanitizers see, which its replay would then show.
  if (oracle.earlier_breach(shrunk.shown))
    shrunk =
        confirmed(smallest_case(found, oracle.about(found).refusing_earlier_breaches(), diagnoser), oracle);

  found.ran_out_of_time = oracle.is_out_of_time();

  // It may have been only slow, where a hang was wanted, or have failed once by chance.
  if (shrunk.rate.failed == 0) return oracle.confirmed_with_rate(std::move(found));
  if (!shrunk.rate.comes_and_goes() || found.rate.comes_and_goes()) return shrunk;
  // Each candidate was given one run, which was too few.
  shrunk.cause.reset();
  Diagnoser no_mistake({});
  const Bug again = oracle.confirmed_with_rate(smallest_case(shrunk, oracle.about(shrunk), no_mistake));
  return again.rate.failed > 0 ? again : shrunk;
}

Bug trim(Bug found, const SeenFailure& seen, const Oracle& oracle) {
  const Failure first = found.failure();
  if (!first.is_placed) return found;
  if (is_just_its_game(found.shown)) {
    // The rest of a game is evidence for a diagnosis. Of a very long one, only a part has even been made.
    const bool is_too_long_to_study = request_count(found.script()) > longest_game_studied;
    if (is_too_long_to_study) found.shown.script = cut_after(found.script(), first.at);
    return found;
  }
  if (!seen.heading.failure.empty()) {
    found.identity.after = request_before(found.shown);
    return found;
  }
  found = with_its_invariant_told(std::move(found));
  const Oracle own = oracle.about(found);
  const auto same_values = [&, wanted = found.identity](const Script& script) -> std::optional<Case> {
    std::optional<Case> same = own.failure_like(wanted, script);
    if (!same || request_line(same->failure.request) != request_line(first.request)) return std::nullopt;
    if (same->failure.expected != first.expected || same->failure.actual != first.actual) return std::nullopt;
    return same;
  };
  return after_pass(trim_script, std::move(found), same_values, oracle);
}

}  // namespace duckchess
