#include "triage.hpp"

#include "compare/examine.hpp"
#include "compare/invariants.hpp"
#include "game_triage.hpp"
#include "reruns.hpp"
#include "saving.hpp"
#include "shrink/script_shrinker.hpp"

namespace duckchess {
namespace {

/// With so many tries of each candidate, one that fails one time in five is missed one time in fifteen.
constexpr int tries_if_unsteady = 12;

bool is_same_failure(const Failure& a, const Failure& b) {
  // Which request a stray line is taken to answer depends on how the engine buffers.
  return a.symptom == b.symptom && (a.name == b.name || a.symptom == Symptom::garbled_reply) &&
         a.field == b.field;
}

/// The game in which the failure came: all of it if it came on one of the game's own commands.
Game game_with(const Script& script, const Failure& failure) {
  const GameScript& asked = script[failure.at.game];
  Game so_far = game_up_to(asked, std::min(failure.at.request, asked.requests.size() - 1));
  Game whole = game_of(asked);
  const bool goes_on = failure.request.ask == Ask::play &&
                       std::ranges::mismatch(so_far.commands, whole.commands).in1 == so_far.commands.end();
  return goes_on ? whole : so_far;
}

class Triage {
 public:
  Triage(const Sighting& seen, UnderTest& tested, const TriageOptions& options)
      : seen_(seen),
        options_(options),
        end_(Deadline::endless, options.end),
        trials_{tested,
                options.material,
                end_,
                seen.failures[0].variant,
                1,
                seen.failures[0].subject == reference_subject().name &&
                    seen.failures[0].symptom == Symptom::invariant},
        script_(seen.history.script(0)),
        failures_(seen.failures),
        is_fresh_(seen.history.count == 1 && seen.placed) {}

  Bug run() {
    Bug bug = examine();
    if (bug.has_game) add_stack(trials_, bug);
    if (!options_.file.empty()) name_file(bug, trials_.tested, options_.file);
    if (!options_.out.empty()) save_bug(bug, trials_.tested, options_.out);
    if (!options_.out.empty() && input_ < seen_.inputs.size())
      save_raw_input(bug, seen_.inputs[input_], options_.out);
    return bug;
  }

 private:
  bool shrinks() const { return options_.shrink_seconds > 0; }

  Bug examine() {
    trials_.allow_counts_like(script_);
    std::optional<Finding> game = seen_.placed ? in_game_alone() : std::nullopt;
    if (!game && !is_fresh_ && !repeat()) return unshrunk(failed_repeats_);
    const bool moved = shrinks() && catch_in_the_act();
    if (moved || (!game && !is_fresh_)) game = in_game_alone();
    const std::size_t requests_found_in = request_count(script_);
    for (;;) {
      Bug bug = game ? triage_game(*game, trials_, options_, seconds_to_shrink())
                     : shrunk_script(requests_found_in);
      const Rate rate = shrinks() ? confirm(bug) : Rate{};
      if (rate.failed == rate.tried) return bug;
      if (rate.failed == 0 && (trials_.tries > 1 || bug.finding.failure.symptom == Symptom::timeout))
        return unshrunk({});
      if (trials_.tries > 1 || !facts().known.has(Ask::position)) return with_rate(std::move(bug), rate);
      trials_.tries = tries_if_unsteady;
      game = in_game_alone();
    }
  }

  const UnderTest::Facts& facts() const { return trials_.tested.facts(); }

  /// Runs a script that is expected to fail, and notes how long that takes.
  std::vector<Failure> try_again(const Script& script) {
    trials_.allow_counts_like(script);
    const Stopwatch watch;
    const Symptom symptom = failures_[0].symptom;
    const Run run =
        symptom == Symptom::unrepeatable ? trials_.run(script) : trials_.chase(script, symptom, end_);
    if (!run.failures.empty()) seconds_for_a_run_ = watch.seconds() / trials_.tries;
    failed_repeats_.tried += run.cut_short ? 0 : 1;
    return run.failures;
  }

  double seconds_to_shrink() const {
    constexpr double least_runs = 40;
    constexpr double kept_to_confirm = 0.5;
    constexpr double for_a_script_to_show = 5;
    if (!shrinks()) return for_a_script_to_show;
    if (options_.end == nullptr) return options_.shrink_seconds;
    const double wanted = std::max(options_.shrink_seconds, least_runs * seconds_for_a_run_ * trials_.tries);
    return std::min(wanted, end_.seconds_left() - kept_to_confirm);
  }

  /// The failure in its last game, if that shows it with nothing asked before or beside it.
  std::optional<Finding> in_game_alone() {
    std::optional<Finding> found =
        in_game_alone(plainest(failures_), game_with(script_, plainest(failures_)));
    const Failure first = failures_[0];
    if (!found && failures_.size() > 1) found = in_game_alone(first, game_with(script_, first));
    if (found || has_right_reply(first.request.ask)) return found;
    // A value that is wrong once a move has been taken back may have been wrong since the move was made.
    const GameScript& asked = script_[first.at.game];
    for (std::size_t at = first.at.request; at > 1; --at) {
      if (asked.requests[at].ask == Ask::undo) return in_game_alone(first, game_up_to(asked, at - 1));
    }
    return std::nullopt;
  }

  std::optional<Finding> in_game_alone(const Failure& failure, const Game& game) {
    const Script alone = questions_like(failure.request, game);
    if (is_fresh_ && alone.size() == 1 && failure.at.game == 0 && alone[0] == script_[0])
      return finding_of(game, failure);
    if (std::ranges::count(std::array{Ask::copy, Ask::drop, Ask::queue, Ask::undo}, failure.request.ask) > 0)
      return std::nullopt;
    // A batch is blamed only if the same commands pass one at a time.
    for (const Script& script : failure.request.ask == Ask::batch
                                    ? std::vector<Script>{{plays_of(game)}, alone}
                                    : std::vector<Script>{alone}) {
      for (const Failure& again : try_again(script)) {
        if (is_same_failure(again, failure) && again.at.game + 1 == script.size())
          return finding_of(game, asked_for(again, failure));
      }
    }
    return std::nullopt;
  }

  /// A saved game may fail in one that an invariant made of it, which a reader should know.
  Failure asked_for(Failure again, const Failure& first) const {
    if (!shrinks() && first.request.invariant != 0)
      again.details.push_back(
          Note({"it happened while the invariant {0} was being checked", "发生在检查不变量 {0} 的时候"},
               invariants()[first.request.invariant - 1].name));
    return again;
  }

  /// Gives a new process ever more of what the first was asked, and then all of it again and again, until it
  /// fails.
  bool repeat() {
    constexpr std::size_t most_requests = 20'000'000;
    const Deadline time(2 * usual_shrink_seconds, &end_);
    std::vector variants{seen_.failures[0].variant == Variant::valgrind ? Variant::valgrind : Variant::usual};
    if (facts().has_sanitizers()) variants.push_back(Variant::sanitized);
    std::vector<std::size_t> backs;
    Script script;
    failed_repeats_ = {};
    for (std::size_t scripts = 1, rounds = 0; rounds < runs_to_give_up && !time.passed();) {
      if (rounds == 0) script = seen_.history.latest(scripts, most_requests, &backs);
      for (const Variant variant : variants) {
        trials_.variant = variant;
        std::vector<Failure> failures = try_again(script);
        if (failures.empty()) continue;
        script_ = std::move(script);
        failures_ = std::move(failures);
        backs_ = std::move(backs);
        input_ = backs_[failures_[0].at.game];
        trials_.tries = rounds > 0 ? tries_if_unsteady : 1;
        return true;
      }
      const bool whole = scripts >= seen_.history.count || backs.front() + 1 < scripts;
      if (whole) failed_repeats_.tried = std::min(failed_repeats_.tried, static_cast<int>(++rounds));
      if (!whole) failed_repeats_.tried = 0, scripts *= 4;
    }
    return false;
  }

  /// A stray write crashes or hangs by chance, and in a different way as the script is shrunk. The sanitizers
  /// see it every time. Returns whether they have taken over.
  bool catch_in_the_act() {
    const Symptom symptom = failures_[0].symptom;
    if (trials_.variant != Variant::usual || !facts().has_sanitizers() ||
        (symptom != Symptom::crash && symptom != Symptom::timeout))
      return false;
    Trials sanitized = trials_;
    sanitized.variant = Variant::sanitized;
    std::vector<Failure> caught = sanitized.chase(script_, symptom, end_).failures;
    if (caught.empty() || caught[0].symptom != Symptom::undefined_behaviour) return false;
    trials_.variant = Variant::sanitized;
    failures_ = std::move(caught);
    if (!backs_.empty()) input_ = backs_[failures_[0].at.game];
    return true;
  }

  Bug shrunk_script(std::size_t requests_found_in) {
    constexpr std::size_t short_enough_to_show = 200;
    const Failure first = failures_[0];
    const bool as_it_is = !shrinks() && request_count(script_) <= short_enough_to_show;
    const Script as_given = as_it_is ? script_ : Script{};
    const Deadline time(seconds_to_shrink(), &end_);
    const auto oracle = [&](const Script& script) -> std::optional<Failure> {
      const std::vector<Failure> failures = trials_.chase(script, first.symptom, time).failures;
      const auto same =
          std::ranges::find_if(failures, [&](const Failure& each) { return is_same_failure(each, first); });
      return same != failures.end() ? std::optional(*same) : std::nullopt;
    };
    bool still_gaining = false;
    FailingScript shrunk =
        shrink_script({script_, first}, oracle,
                      {.out_of_time = [&] { return time.passed(); }, .still_gaining = &still_gaining});
    script_ = std::move(shrunk.script);
    failures_ = {shrunk.failure};
    is_fresh_ = true;
    if (const std::optional<Finding> game = in_game_alone())
      return triage_game(*game, trials_, options_, seconds_to_shrink());
    Bug bug = bug_as_seen(as_it_is ? as_given : script_, as_it_is ? first : shrunk.failure);
    if (!as_it_is) bug.shrunk_from = requests_found_in, bug.cut_short = still_gaining;
    if (shrunk.needs_its_questions) name_what_it_needs(bug);
    if (shrinks()) bug.stands_for_script = game_that_shows_it();
    return bug;
  }

  /// Shrinking has taken away every request that the failure can do without.
  void name_what_it_needs(Bug& bug) const {
    const Failure& failure = failures_[0];
    const std::span<const Request> before =
        std::span(script_[failure.at.game].requests).first(failure.at.request);
    for (const Request request : before) {
      if (request.ask != Ask::position && request.ask != Ask::play && request.ask != failure.request.ask &&
          bug.finding.identity.after != "undo")
        bug.finding.identity.after = kind_of(request.ask).word;
    }
  }

  /// The invariants ask their questions of any saved game, so one of the games in a script may be all that a
  /// replay needs.
  std::optional<Game> game_that_shows_it() const {
    const Failure& failure = failures_[0];
    if (script_.size() > (has_right_reply(failure.request.ask) ? 1U : 2U)) return std::nullopt;
    const GameScript& asked = script_[failure.at.game];
    const auto undo = std::ranges::find(asked.requests, Ask::undo, &Request::ask) - asked.requests.begin();
    for (const Game& game : {game_up_to(asked, undo - 1), game_of(asked)}) {
      const Run run = trials_.run(questions_about_saved(game, facts().abilities).script);
      if (!run.failures.empty() && run.failures[0].symptom == failure.symptom) return game;
    }
    return std::nullopt;
  }

  /// What `replay` asks of the bug's case.
  Script replayed(const Bug& bug) const {
    return bug.script.empty() ? questions_about_saved(bug.finding.game, facts().abilities).script
                              : bug.script;
  }

  /// Runs what its `reproduce` line will. A game that fails only if it is asked something else becomes a
  /// script.
  Rate confirm(Bug& bug) const {
    Failure& failure = bug.finding.failure;
    if (trials_.of_reference || failure.symptom == Symptom::unrepeatable) return {};
    const bool begins_replay = failure.request.ask == Ask::play && bug.script.empty();
    const Rate rate =
        rate_of(trials_, begins_replay ? Script{plays_of(bug.finding.game)} : replayed(bug), failure);
    if (rate.failed > 0 || rate.tried == 0 || begins_replay || !bug.script.empty()) return rate;
    bug.script = questions_like(failure.request, bug.finding.game);
    bug.shrunk_from = request_count(script_);
    return rate_of(trials_, bug.script, failure);
  }

  /// A failure that was seen is never dropped because it is not seen again.
  Bug unshrunk(std::optional<Rate> rate) {
    constexpr std::size_t most_requests = 2'000'000;
    std::vector<std::size_t> backs;
    const Script whole = seen_.history.latest(SIZE_MAX, most_requests, &backs);
    Failure failure = seen_.failures[0];
    trials_.variant = failure.variant;
    failure.at.game += whole.size() - static_cast<std::size_t>(std::ranges::count(backs, 0));
    if (!rate) rate = rate_of(trials_, whole, failure);
    Bug bug = seen_.placed ? bug_as_seen(whole, failure) : bug_without_game(failure);
    if (!seen_.placed) bug.script = whole;
    if (backs.front() + 1 < seen_.history.count)
      bug.notes.push_back(
          Note({"only the last {0} requests are kept", "只保留了最后 {0} 条请求"}, request_count(whole)));
    return with_rate(std::move(bug), *rate);
  }

  const Sighting& seen_;
  const TriageOptions& options_;
  Deadline end_;
  Trials trials_;
  Script script_;  // The best that is known to show these failures.
  std::vector<Failure> failures_;
  bool is_fresh_;                   // Whether it showed them in a process that had been asked nothing else.
  std::vector<std::size_t> backs_;  // Which of the history's scripts each of its games is from.
  std::size_t input_ = 0;           // The one that failed.
  Rate failed_repeats_;
  double seconds_for_a_run_ = 0;
};

}  // namespace

Bug triage(const Sighting& sighting, UnderTest& tested, const TriageOptions& options) {
  return Triage(sighting, tested, options).run();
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
