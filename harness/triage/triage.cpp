#include "triage.hpp"

#include "compare/examine.hpp"
#include "compare/invariants.hpp"
#include "game_triage.hpp"
#include "repeating.hpp"
#include "saving.hpp"
#include "shrink/script_shrinker.hpp"

namespace duckchess {
namespace {

/// A bug, and the smallest script that is known to show it.
struct Triaged {
  Bug bug;
  Repetition shown;
};

/// Shrinking has taken away every request that the failure can do without, so any that is left before it is
/// needed.
std::string_view request_needed_before(const Script& script, const Failure& failure) {
  std::optional<Ask> needed;
  const auto tells = [](Ask ask) {
    return ask == Ask::act ? 3 : (ask == Ask::null ? 2 : (ask == Ask::undo ? 1 : 0));
  };
  for (const Request request : std::span(script[failure.at.game].requests).first(failure.at.request)) {
    if (request.ask != Ask::position && request.ask != Ask::play && request.ask != failure.request.ask &&
        (!needed || tells(request.ask) >= tells(*needed)))
      needed = request.ask;
  }
  return needed ? kind_of(*needed).word : "";
}

/// Nothing in it changes. Each step takes what the one before has found, and gives what it finds.
class Triage {
 public:
  Triage(const SeenFailure& seen, UnderTest& tested, const TriageOptions& options)
      : seen_(seen),
        options_(options),
        end_(Deadline::endless, options.end),
        usual_{.tested = tested,
               .material = options.material,
               .end = end_,
               .of_reference = seen.failures[0].subject == reference_subject().name &&
                               seen.failures[0].symptom == Symptom::invariant} {}

  Bug run() const {
    auto [bug, shown] = examine();
    if (bug.has_game) add_stack(shown.trials(usual_), bug);
    if (!options_.file.empty()) name_file(bug, usual_.tested, options_.file);
    if (options_.out.empty()) return bug;
    save_bug(bug, usual_.tested, options_.out);
    const std::size_t input = shown.origins.empty() ? 0 : shown.origins[0];
    if (input < seen_.inputs.size()) save_raw_input(bug, seen_.inputs[input], options_.out);
    return bug;
  }

 private:
  bool shrinks() const { return options_.shrink_seconds > 0; }
  const UnderTest::Facts& facts() const { return usual_.tested.facts(); }

  Triaged examine() const {
    Repetition shown{seen_.asked.script(0), seen_.failures, seen_.failures[0].variant,
                     seen_.asked.count == 1 && seen_.placed};
    if (seen_.placed) shown = with_game_alone(shown, usual_);
    if (!shown.game && !shown.is_fresh) {
      std::variant<Repetition, Rate> again = repeat(seen_, usual_);
      if (const Rate* const never = std::get_if<Rate>(&again)) return as_first_seen(*never);
      shown = std::get<Repetition>(std::move(again));
    }
    if (!shrinks()) return reduced(shown, request_count(shown.script));
    shown = in_shipped_build(shown, usual_).value_or(shown);
    shown = caught_by_sanitizers(shown, usual_).value_or(shown);
    return reduced_and_confirmed(shown, request_count(shown.script));
  }

  Triaged reduced_and_confirmed(const Repetition& shown, std::size_t requests_found_in) const {
    Triaged result = reduced(shown, requests_found_in);
    const Rate rate = confirm(result);
    if (rate.failed == rate.tried) return result;

    // It comes and goes, so the shrinker may have been misled.
    const bool tried_hard = shown.tries > 1;
    if (rate.failed == 0 && (tried_hard || result.bug.finding.failure.symptom == Symptom::timeout))
      return as_first_seen(std::nullopt);
    if (tried_hard || !facts().known.has(Ask::position))
      return {with_rate(std::move(result.bug), rate), result.shown};
    result.shown.tries = tries_if_unsteady;
    return reduced_and_confirmed(with_game_alone(result.shown, usual_), requests_found_in);
  }

  double seconds_to_shrink() const {
    constexpr double kept_to_confirm = 0.5;
    constexpr double for_a_script_to_show = 5;
    constexpr double starts = 40;  // An engine that is slow to start must still get some candidates.
    const double wanted = options_.shrink_seconds + starts * usual_.tested.limits().start_seconds();
    return shrinks() ? std::min(wanted, end_.seconds_left() - kept_to_confirm) : for_a_script_to_show;
  }

  Triaged reduced(Repetition shown, std::size_t requests_found_in) const {
    if (!shown.origins.empty())
      shown.origins = {shown.origins[std::min(shown.failures[0].at.game, shown.origins.size() - 1)]};
    return shown.game ? reduced_game(shown) : reduced_script(shown, requests_found_in);
  }

  Triaged reduced_game(const Repetition& shown) const {
    Finding finding = shown.game.value();
    // A saved game may fail in one that an invariant made of it, which a reader should know.
    if (const std::uint8_t asker = plainest(shown.failures).request.invariant;
        !shrinks() && asker != 0 && finding.failure.symptom != Symptom::invariant)
      finding.failure.details.push_back(
          Note({"it happened while the invariant {0} was being checked", "发生在检查不变量 {0} 的时候"},
               invariants()[asker - 1].name));
    return {triage_game(finding, shown.trials(usual_), options_, seconds_to_shrink()), shown};
  }

  Triaged reduced_script(const Repetition& shown, std::size_t requests_found_in) const {
    constexpr std::size_t short_enough_to_show = 200;
    const Failure& first = shown.failures[0];
    const Trials trials = shown.trials(usual_);
    const Deadline time(seconds_to_shrink(), &end_);
    const auto oracle = [&](const Script& script) -> std::optional<Failure> {
      const std::vector<Failure> failures = trials.chase(script, first.symptom, time).failures;
      const auto same =
          std::ranges::find_if(failures, [&](const Failure& each) { return is_same_failure(each, first); });
      return same != failures.end() ? std::optional(*same) : std::nullopt;
    };
    bool still_gaining = false;
    const FailingScript shrunk =
        shrink_script({shown.script, first}, oracle,
                      {.out_of_time = [&] { return time.passed(); }, .still_gaining = &still_gaining});
    const Repetition smaller = with_game_alone({.script = shrunk.script,
                                                .failures = {shrunk.failure},
                                                .variant = shown.variant,
                                                .is_fresh = true,
                                                .tries = shown.tries,
                                                .origins = shown.origins},
                                               usual_);
    if (smaller.game) return reduced_game(smaller);

    const bool as_it_is = !shrinks() && request_count(shown.script) <= short_enough_to_show;
    Bug bug = as_it_is ? bug_as_seen(shown.script, first) : bug_as_seen(shrunk.script, shrunk.failure);
    if (!as_it_is) {
      bug.shrunk_from = requests_found_in;
      bug.cut_short = still_gaining;
    }
    if (shrunk.needs_its_questions)
      bug.finding.identity.after = request_needed_before(shrunk.script, shrunk.failure);
    if (shrinks()) bug.stands_for_script = game_that_shows_it(smaller);
    return {bug, smaller};
  }

  /// The invariants ask their questions of any saved game, so one of the games in a script may be all that a
  /// replay needs.
  std::optional<Game> game_that_shows_it(const Repetition& shown) const {
    const Failure& failure = shown.failures[0];
    if (shown.script.size() > (has_right_reply(failure.request.ask) ? 1U : 2U)) return std::nullopt;
    const GameScript& asked = shown.script[failure.at.game];
    if (std::ranges::any_of(asked.requests, [](Request each) { return each.ask >= Ask::null; }))
      return std::nullopt;
    const auto undo = std::ranges::find(asked.requests, Ask::undo, &Request::ask) - asked.requests.begin();
    for (const Game& game : {game_up_to(asked, undo - 1), game_of(asked)}) {
      const Run run = shown.trials(usual_).run(questions_about_saved(game, facts().abilities).script);
      if (!run.failures.empty() && run.failures[0].symptom == failure.symptom) return game;
    }
    return std::nullopt;
  }

  /// Runs what its `reproduce` line will. A game that fails only if it is asked something else becomes a
  /// script.
  Rate confirm(Triaged& triaged) const {
    Bug& bug = triaged.bug;
    Failure& failure = bug.finding.failure;
    const Trials trials = triaged.shown.trials(usual_);
    if (trials.of_reference || failure.symptom == Symptom::unrepeatable) return {};
    if (!bug.script.empty()) return rate_of(trials, bug.script, failure);
    if (failure.request.ask == Ask::play) return rate_of(trials, {plays_of(bug.finding.game)}, failure);
    const Rate rate =
        rate_of(trials, questions_about_saved(bug.finding.game, facts().abilities).script, failure);
    if (rate.failed > 0 || rate.tried == 0) return rate;
    bug.script = questions_like(failure.request, bug.finding.game);
    bug.shrunk_from = request_count(triaged.shown.script);
    return rate_of(trials, bug.script, failure);
  }

  /// A failure that was seen is never dropped because it is not seen again.
  Triaged as_first_seen(std::optional<Rate> rate) const {
    constexpr std::size_t most_requests = 2'000'000;
    std::vector<std::size_t> origins;
    Repetition whole{seen_.asked.latest(SIZE_MAX, most_requests, &origins),
                     {seen_.failures[0]},
                     seen_.failures[0].variant,
                     false};
    Failure& failure = whole.failures[0];
    failure.at.game += whole.script.size() - static_cast<std::size_t>(std::ranges::count(origins, 0));
    if (!rate) rate = rate_of(whole.trials(usual_), whole.script, failure);
    Bug bug = seen_.placed ? bug_as_seen(whole.script, failure) : bug_without_game(failure);
    if (!seen_.placed) bug.script = whole.script;
    if (origins.front() + 1 < seen_.asked.count)
      bug.notes.push_back(Note({"only the last {0} requests are kept", "只保留了最后 {0} 条请求"},
                               request_count(whole.script)));
    return {with_rate(std::move(bug), *rate), std::move(whole)};
  }

  const SeenFailure& seen_;
  const TriageOptions& options_;
  Deadline end_;
  Trials usual_;
};

}  // namespace

Bug triage(const SeenFailure& seen_failure, UnderTest& tested, const TriageOptions& options) {
  return Triage(seen_failure, tested, options).run();
}

Bug bug_as_seen(const Script& script, const Failure& failure) {
  Bug bug{finding_of(game_with(script, failure), failure)};
  if (script == Script{plays_of(bug.finding.game)}) return bug;
  bug.script = script;
  // The move to look at is the one that was taken back, if no command has come since.
  const Follower follower = followed(script[failure.at.game], failure.at.request);
  const std::optional<Command> move = follower.taken_back();
  if (move && failure.request.ask != Ask::play && !failure.probe && follower.board().allows(*move))
    bug.finding.failure.probe = move;
  bug.finding.identity.suspects.clear();  // What is left of another game is no rule's fault.
  return bug;
}

}  // namespace duckchess
