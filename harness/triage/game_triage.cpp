#include "game_triage.hpp"

#include "compare/examine.hpp"
#include "diagnose/grouping.hpp"
#include "diagnose/what_matters.hpp"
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
    name_rule();
    return std::move(bug_);
  }

 private:
  static constexpr double seconds_to_diagnose = 8;

  const Failure& failure() const { return bug_.finding.failure; }
  std::size_t commands_needed() const {
    return failure().request.ask == Ask::batch ? bug_.finding.game.commands.size()
                                               : failure().after.value_or(bug_.finding.game.commands.size());
  }
  ShrinkOptions within(const Deadline& deadline, std::span<const Pass> passes = all_passes()) const {
    return {
        .out_of_time = [&deadline] { return deadline.passed(); }, .known = options_.known, .passes = passes};
  }

  /// Looks into a wrong move list or count. When shrinking, a position that shows it alone becomes the game,
  /// bare of every piece that does not matter. Returns whether it did.
  bool narrow_to_position() {
    if (!failure().in_position() || failure().symptom >= Symptom::crash) return false;
    std::optional<Finding> alone = from_position_alone(bug_.finding, oracle_);
    if (!alone && !trials_.end.passed())
      bug_.notes.push_back(Note({"the position alone does not show it; it takes the moves that led there",
                                 "只给出这个局面不会出错，还需要走到这里的那些着法"}));
    if (!alone) return false;
    if (shrinks_)
      alone = shrink(deepest_miscount(*alone, oracle_), oracle_, within(time_, only_pass("remove-pieces")));
    const std::optional<Note> miscounted = find_miscounted_move(*alone, oracle_);
    if (miscounted && !trials_.end.passed()) bug_.notes.push_back(*miscounted);
    if (shrinks_) bug_.finding = *alone;
    bug_.finding.failure.probe = alone->failure.probe;
    if (const std::optional<std::uint64_t> depth = telling_depth(alone->failure))
      bug_.count = trials_.tested.command_line(
          {"perft", std::to_string(*depth), "--divide", "--fen", to_fen(start_of(alone->game))},
          alone->failure);
    return shrinks_;
  }

  /// Finds the cause that predicts the wrong answer, or else the one that it is put down to.
  void diagnose() {
    if (options_.cause != nullptr) bug_.cause = *options_.cause;
    if (bug_.cause || !is_readable_answer(failure()) || trials_.tries > 1 ||
        commands_needed() > longest_game_studied || expects_wrong_answer(bug_.finding))
      return;
    const Finding whole = bug_.finding;
    // One run cuts the tail, so that something is gained however soon the rest is interrupted.
    if (shrinks_) bug_.finding = shrink(whole, oracle_, {.passes = only_pass("cut-tail")});
    const Deadline deadline(time_.seconds_left() * 2 / 3, &time_);
    diagnosis_.add(whole.game, trials_.run(questions_like(failure().request, whole.game)).answers);
    diagnosis_.revise([&] { return deadline.passed(); });
    const std::vector<Mistake> mistakes = diagnosis_.mistakes();
    auto found = std::ranges::find_if(
        mistakes, [&](const Mistake& each) { return predicts(each.cause.edits, whole.game, whole.failure); });
    if (found == mistakes.end())
      found = std::ranges::find_if(mistakes, [&](const Mistake& each) {
        return std::ranges::count(each.surprising_games, whole.game) > 0;
      });
    bug_.cause = found != mistakes.end() ? found->cause : Cause{};
  }

  void shrink_game() {
    constexpr double least_seconds = 0.2;
    constexpr std::size_t short_enough = 7;
    const Deadline deadline(std::max(time_.seconds_left(), least_seconds), &trials_.end);
    ShrinkOptions how = within(deadline);
    how.still_gaining = &bug_.cut_short;
    const Edits& all = diagnosis_.edits();
    const bool predicted = bug_.cause && predicts(bug_.cause->edits, bug_.finding.game, failure());
    if (!predicted || !shrink_by_cause(how)) {
      shrink_by_running(all, deadline, how);
    } else if (bug_.finding.game.commands.size() > short_enough && group_into_mistakes(all).size() == 1) {
      // A cause may be narrower than the mistake. Where it is the only one known, real runs may go further.
      shrink_by_running({}, deadline, within(deadline));
    }
    bug_.finding = with_probe_played(bug_.finding, oracle_);
  }

  /// Shrinks against the edited rules, which costs no run, and keeps clear of the other mistakes. Returns
  /// whether the result really fails.
  bool shrink_by_cause(const ShrinkOptions& how) {
    const Edits& own = bug_.cause->edits;
    const auto shows_only_this = [&](const Game& game, const std::vector<Failure>& failures) {
      return std::ranges::equal(failures, predicted_failures(diagnosis_.edits(), game), {}, &Failure::after,
                                &Failure::after);
    };
    Finding finding = bug_.finding;
    for (const bool strict : {false, true}) {
      const Game cut = cut_after(finding.game, finding.failure.after.value_or(0));
      if (strict != shows_only_this(cut, predicted_failures(own, cut))) continue;
      const Oracle oracle = [&](const Game& game) {
        std::vector<Failure> failures = predicted_failures(own, game);
        if (strict && !failures.empty() && !shows_only_this(game, failures)) failures.clear();
        return failures;
      };
      finding.identity.suspects.clear();
      finding = shrink(finding, oracle, how);
    }

    const Run run = trials_.run(questions_like(failure().request, finding.game));
    const std::size_t after = finding.failure.after.value_or(1);
    if (run.answers.size() < after || run.failures.empty()) return false;
    Failure real = wrong_answer(after, std::get<Answer>(finding.failure.expected), run.answers[after - 1]);
    if (real.field != finding.failure.field) return false;
    std::tie(real.subject, real.variant, real.request) =
        std::tie(failure().subject, failure().variant, run.failures[0].request);
    if (real.request.ask == Ask::batch) real.details = run.failures[0].details;
    bug_.finding = finding_of(finding.game, real);
    return true;
  }

  void shrink_by_running(const Edits& known_mistakes, const Deadline& deadline, const ShrinkOptions& how) {
    const Finding whole = bug_.finding;
    const Oracle chase = trials_.oracle(whole.failure.request, whole.failure.symptom, &deadline);
    const bool predicted = predicts(known_mistakes, whole.game, whole.failure);
    const auto oracle = [&](const Game& game) {
      std::vector<Failure> failures = chase(game);
      std::erase_if(failures, [&](const Failure& each) {
        return is_readable_answer(each) != is_readable_answer(whole.failure) ||
               (is_readable_answer(each) && predicts(known_mistakes, game, each) != predicted);
      });
      return failures;
    };
    // The passes keep the last command, which a failure that is not in an answer may not need.
    const bool on_a_command =
        whole.failure.request.ask == Ask::play || whole.failure.request.ask == Ask::batch;
    const std::optional<Finding> at_start = on_a_command ? std::nullopt : first_finding({}, oracle);
    bug_.finding =
        at_start && whole.identity.covers(at_start->identity) ? *at_start : shrink(whole, oracle, how);
  }

  /// A contest program's crash does not say on which command it came.
  void find_command() {
    Finding& finding = bug_.finding;
    if (failure().symptom == Symptom::crash && !shrinks_ && !failure().after)
      finding.failure.after =
          shrink(finding, oracle_, {.passes = only_pass("cut-tail")}).game.commands.size();
    if (bug_.cut_short && !failure().after)
      bug_.notes.push_back(Note(
          {"time ran out before the command at fault was found, so the one that is marked is only the last",
           "没来得及找出是哪条指令引起的，标出的只是最后一条"}));
  }

  void name_rule() {
    Finding& finding = bug_.finding;
    if (bug_.cause && bug_.cause->edits.empty()) {
      const std::vector<Note> notes = what_matters(finding, oracle_);
      if (!trials_.end.passed())
        bug_.notes.insert(bug_.notes.end(), notes.begin(), notes.end());  // A run cut short looks right.
    }
    if (bug_.cause) finding.identity.suspects = {rule_broken(*bug_.cause, finding)};
    if (!bug_.cause && commands_needed() > longest_game_studied)
      finding.identity.suspects.clear();  // No experiment blames a rule.
  }

  const Trials& trials_;
  const TriageOptions& options_;
  bool shrinks_;
  Deadline time_;

  Bug bug_;
  Oracle oracle_;
  Diagnosis own_diagnosis_;
  Diagnosis& diagnosis_;
};

}  // namespace

Bug triage_game(const Finding& finding, const Trials& trials, const TriageOptions& options, double seconds) {
  return GameTriage(finding, trials, options, seconds).run();
}

}  // namespace duckchess
