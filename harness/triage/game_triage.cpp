#include "game_triage.hpp"

#include <algorithm>
#include <utility>

#include "compare/examine.hpp"
#include "diagnose/nearest_right.hpp"
#include "diagnose/sentences.hpp"
#include "diagnose/what_matters.hpp"
#include "shrink/edits.hpp"
#include "shrink/shrinker.hpp"
#include "triage/narrowing.hpp"

namespace duckchess {
namespace {

class GameTriage {
 public:
  GameTriage(const Finding& finding, const Trials& trials, const TriageOptions& options, double seconds)
      : trials_(trials),
        options_(options),
        shrinks_(options.shrink_seconds > 0),
        time_(shrinks_ ? seconds : seconds_to_diagnose, &trials.end),
        bug_{with_probe_played(finding, trials.oracle(finding.failure.request))},
        oracle_(trials.oracle(failure().request)),
        own_diagnosis_(transcriber_of(trials.tested, trials.variant, failure().request, &trials.end)),
        diagnosis_(options.diagnosis != nullptr && failure().request.ask == Ask::play ? *options.diagnosis
                                                                                      : own_diagnosis_) {
    if (shrinks_) bug_.shrunk_from = finding.game.commands.size();
  }

  Bug run() {
    bool shrunk = narrow_to_position() || !shrinks_;
    // A very long game is shrunk first, and may be all about its length.
    if (!shrunk && commands_needed() > longest_game_studied) {
      shrink_game();
      shrunk = commands_needed() > longest_game_studied;
    }
    diagnose();
    if (!shrunk) shrink_game();
    if (shrinks_ && bug_.finding.game.start && !failure().in_position())
      bug_.notes.push_back(Note({"no game from the usual start was found that fails in this way",
                                 "没有找到从标准开局出发、同样出错的对局"}));
    find_command();
    tell_cause();
    if (!is_predicted() && trials_.tested.facts().known.has(Ask::position) && trials_.tries == 1) {
      const Deadline deadline(std::max(time_.seconds_left(), 1.0), &trials_.end);
      const std::optional<Note> nearest = nearest_right_position(
          bug_.finding, trials_.oracle(failure().request, failure().symptom, &deadline), options_.material);
      if (nearest && !deadline.passed())
        bug_.notes.push_back(*nearest);  // A run that was cut short looks right.
    }
    return std::move(bug_);
  }

 private:
  static constexpr double seconds_to_diagnose = 8;

  const Failure& failure() const { return bug_.finding.failure; }
  std::size_t commands_needed() const {
    return failure().request.ask == Ask::batch ? bug_.finding.game.commands.size()
                                               : failure().after.value_or(bug_.finding.game.commands.size());
  }
  ShrinkOptions within(const Deadline& deadline, std::span<const Tactic> tactics = all_tactics()) const {
    return {.out_of_time = [&deadline] { return deadline.passed(); }, .tactics = tactics};
  }

  /// Looks into a wrong reply about a position. When shrinking, a position that shows it alone becomes the
  /// game, bare of every piece that does not matter. Returns whether it did.
  bool narrow_to_position() {
    const bool is_own = failure().request.ask == Ask::inspect || failure().request.ask == Ask::act;
    if (!failure().in_position() ||
        (failure().symptom >= Symptom::crash && (!is_own || failure().symptom == Symptom::timeout)))
      return false;
    std::optional<Finding> alone = from_position_alone(bug_.finding, oracle_);
    if (!alone && !trials_.end.passed())
      bug_.notes.push_back(Note({"the position alone does not show it; it takes the moves that led there",
                                 "只给出这个局面不会出错，还需要走到这里的那些着法"}));
    if (!alone) return false;
    if (shrinks_)
      alone = shrink(deepest_miscount(*alone, oracle_), oracle_, within(time_, only_tactic("remove-pieces")));
    const std::optional<Note> miscounted = find_miscounted_move(*alone, oracle_);
    if (miscounted && !trials_.end.passed()) bug_.notes.push_back(*miscounted);
    if (shrinks_) bug_.finding = *alone;
    bug_.finding.failure.probe = alone->failure.probe;
    add_count(*alone);
    return shrinks_;
  }

  /// `perft` asks the shipped build, in a new process. A deep tree that is divided is never counted whole.
  void add_count(const Finding& alone) {
    constexpr std::uint64_t deepest_divided = 4;
    const std::optional<std::uint64_t> depth = telling_depth(alone.failure);
    const Script asked{{start_of(alone.game), {{Ask::position}, alone.failure.request}}};
    if (!depth || trials_.variant != Variant::usual || trials_.run(asked).failures.empty()) return;
    std::vector<std::string> words{"perft", std::to_string(*depth), "--divide", "--fen",
                                   to_fen(start_of(alone.game))};
    if (*depth > deepest_divided) std::erase(words, "--divide");
    bug_.count = trials_.tested.command_line(words, alone.failure);
  }

  /// Finds the mistake that the wrong answer is put down to.
  void diagnose() {
    mistake_ = options_.mistake;
    const bool can_be_studied = is_readable_answer(failure()) && trials_.tries == 1 &&
                                commands_needed() <= longest_game_studied &&
                                !expects_wrong_answer(bug_.finding);
    if (mistake_ == nullptr && can_be_studied) {
      const Finding whole = bug_.finding;
      // One run cuts the tail, so that something is gained however soon the rest is interrupted.
      if (shrinks_) bug_.finding = shrink(whole, oracle_, {.tactics = only_tactic("cut-tail")});
      diagnosis_.add(whole.game, trials_.run(questions_like(failure().request, whole.game)).answers);
      diagnosis_.revise([&] { return time_.passed(); });
      mistake_ = diagnosis_.causes_of(whole.game, {whole.failure}).front();
    }
    if (mistake_ != nullptr || can_be_studied) bug_.cause = mistake_ != nullptr ? mistake_->cause : Cause{};
  }

  bool is_predicted() const {
    return bug_.cause && bug_.cause->edits &&
           includes(predicted_failures(*bug_.cause->edits, bug_.finding.game), failure());
  }

  void shrink_game() {
    constexpr double least_seconds = 0.2;
    constexpr std::size_t short_enough = 6;
    const Deadline deadline(std::max(time_.seconds_left(), least_seconds), &trials_.end);
    ShrinkOptions how = within(deadline);
    how.still_gaining = &bug_.cut_short;
    if (!is_predicted() || !shrink_by_cause(how)) shrink_by_running(deadline, how);
    if (options_.in_any_field && is_predicted()) try_other_fields(within(deadline));
    // The cause, or the rule that the first case broke, may be narrower than the mistake.
    if (mistake_ != nullptr && bug_.finding.game.commands.size() > short_enough) {
      bug_.finding.identity.suspects.clear();
      shrink_by_running(deadline, within(deadline));
    }
    bug_.finding = with_probe_played(bug_.finding, oracle_);
  }

  /// Shrinks against the edited rules, which costs no run. Returns whether the result really fails.
  bool shrink_by_cause(const ShrinkOptions& how) {
    const GameOracle oracle = [&](const Game& game) {
      return of_this_mistake(game, predicted_failures(diagnosis_.edits(), game));
    };
    Finding finding = shrink(bug_.finding, oracle, how);
    finding.identity.suspects.clear();
    finding = shrink(finding, oracle, how);
    for (const Failure& real : oracle_(finding.game)) {
      if (includes({finding.failure}, real) && is_readable_answer(real))
        return bug_.finding = finding_of(finding.game, real), true;
    }
    return false;
  }

  /// A search may have met the mistake in a check, where a move shows it sooner.
  void try_other_fields(const ShrinkOptions& how) {
    for (const Finding& other : mistake_->findings) {
      if (other.failure.field == failure().field) continue;
      const Finding best = std::exchange(bug_.finding, other);
      if (!shrink_by_cause(how) || !simpler(bug_.finding.game, best.game)) bug_.finding = best;
    }
  }

  std::vector<Failure> of_this_mistake(const Game& game, const std::vector<Failure>& failures) const {
    std::vector<Failure> own;
    const std::vector<const Mistake*> causes =
        diagnosis_.causes_of(game, mistake_ != nullptr ? failures : std::vector<Failure>{});
    for (std::size_t i = 0; i < failures.size(); ++i) {
      if (mistake_ != nullptr ? causes[i] == mistake_
                              : is_readable_answer(failures[i]) == is_readable_answer(failure()))
        own.push_back(failures[i]);
    }
    return own;
  }

  /// Candidates share one process, if the failure shows there a second time and the result holds in a new
  /// one.
  void shrink_by_running(const Deadline& deadline, const ShrinkOptions& how) {
    const Finding whole = bug_.finding;
    const auto oracle_of = [&](const Trials& trials) -> GameOracle {
      return [this, chase = trials.oracle(whole.failure.request, whole.failure.symptom, &deadline)](
                 const Game& game) { return of_this_mistake(game, chase(game)); };
    };
    const auto shows = [&](const Game& game, const GameOracle& oracle) {
      return std::ranges::any_of(identify(game, oracle(game)),
                                 [&](const Identity& each) { return whole.identity.covers(each); });
    };
    const Trials shared = trials_.in_one_process();
    if (shared.kept && shows(whole.game, oracle_of(shared)) && shows(whole.game, oracle_of(shared))) {
      bug_.finding = shrunk(whole, oracle_of(shared), how);
      if (shows(bug_.finding.game, oracle_)) return;
    }
    bug_.finding = shrunk(whole, oracle_of(trials_), how);
  }

  static Finding shrunk(const Finding& whole, const GameOracle& oracle, const ShrinkOptions& how) {
    // The tactics keep the last command, which a failure that is not in an answer may not need.
    const bool on_a_command =
        whole.failure.request.ask == Ask::play || whole.failure.request.ask == Ask::batch;
    const std::optional<Finding> at_start = on_a_command ? std::nullopt : first_finding({}, oracle);
    return at_start && whole.identity.covers(at_start->identity) ? *at_start : shrink(whole, oracle, how);
  }

  /// A contest program does not say on which command it died. That is the last of the shortest beginning that
  /// fails too.
  void find_command() {
    constexpr double least_seconds = 2;
    const Symptom symptom = failure().symptom;
    // A timeout is chased with a short limit, and only what has been shrunk is run again with the real one.
    if (!failure().lacks_its_command() || symptom == Symptom::unrepeatable ||
        (symptom == Symptom::timeout && !shrinks_))
      return;
    const Deadline deadline(std::max(time_.seconds_left(), least_seconds));
    const Trials unhurried{trials_.tested, trials_.material, deadline, trials_.variant, trials_.tries};
    const GameOracle oracle = unhurried.oracle(failure().request, symptom, &deadline);
    const std::size_t length = bug_.finding.game.commands.size();
    std::size_t passing = 0;  // Every beginning that is shorter than this.
    std::size_t failing = length;
    while (passing < failing) {
      const std::size_t tried = shrinks_ && failing == length ? failing - 1 : (passing + failing) / 2;
      const Game beginning = cut_after(bug_.finding.game, tried);
      const auto is_it = [&](const Identity& each) { return bug_.finding.identity.covers(each); };
      if (std::ranges::any_of(identify(beginning, oracle(beginning)), is_it)) {
        failing = tried;
      } else if (deadline.passed()) {
        return;
      } else {
        passing = tried + 1;
      }
    }
    bug_.finding.failure.after = failing;
    if (shrinks_) bug_.finding.game.commands.resize(failing);
  }

  void tell_cause() {
    Finding& finding = bug_.finding;
    if (!bug_.cause && commands_needed() > longest_game_studied)
      finding.identity.suspects.clear();  // No experiment blames a rule.
    if (!bug_.cause) return;
    // A case that the cause does not predict refutes it.
    Cause& cause = bug_.cause.emplace(is_predicted() || !bug_.cause->edits ? Cause(*bug_.cause)
                                                                           : Cause{.unpredicted = 1});
    put_in_words(cause, finding);
    if (cause.edits) return;
    constexpr double least_seconds = 2;
    const Deadline deadline(std::max(time_.seconds_left(), least_seconds), &trials_.end);
    Cause examined = cause;
    find_what_matters(examined, finding, trials_.oracle(failure().request, Symptom::wrong_answer, &deadline));
    if (!deadline.passed()) cause = examined;  // A run that was cut short looks right.
  }

  const Trials& trials_;
  const TriageOptions& options_;
  bool shrinks_;
  Deadline time_;

  Bug bug_;
  GameOracle oracle_;
  Diagnosis own_diagnosis_;
  Diagnosis& diagnosis_;
  const Mistake* mistake_ = nullptr;
};

}  // namespace

Bug triage_game(const Finding& finding, const Trials& trials, const TriageOptions& options, double seconds) {
  return GameTriage(finding, trials, options, seconds).run();
}

}  // namespace duckchess
