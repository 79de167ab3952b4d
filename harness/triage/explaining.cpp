#include "explaining.hpp"

#include "diagnose/describing.hpp"
#include "diagnose/nearest_right.hpp"
#include "diagnose/what_matters.hpp"
#include "duckchess/text.hpp"
#include "miscounts.hpp"
#include "report/words.hpp"
#include "reproducing.hpp"
#include "shrinking_moves.hpp"

namespace duckchess {
namespace {

Bug with_its_rate_told(Bug bug) {
  if (!bug.rate.comes_and_goes()) return bug;
  if (bug.rate.failed == 0) {
    bug.notes.push_back(
        Note({"it was seen once, and in none of the {0} new processes that were asked the same",
              "它只出现了一次；在 {0} 个新进程里重试同样的请求，都没有再出现"},
             bug.rate.tried));
  } else {
    bug.notes.push_back(Note({"it does not always fail: it did in {0} of {1} new processes",
                              "它并非每次都出错：在 {1} 个新进程里出错了 {0} 次"},
                             bug.rate.failed, bug.rate.tried));
  }
  bug.cause.reset();
  bug.identity.suspects.clear();
  return bug;
}

/// The shipped build may have no lines, and a leak's stack is cut short for speed. If a copy fails in the
/// same way at the same request, the whole report is of that run.
Bug with_source_lines(Bug bug, const Oracle& oracle) {
  const Symptom symptom = bug.failure().symptom;
  const bool lacks_lines =
      bug.failure().lines.empty() && (symptom == Symptom::crash || symptom == Symptom::timeout);
  if (!oracle.tested().facts().can.has_sanitized_copy || !(lacks_lines || symptom == Symptom::leak))
    return bug;

  for (const Variant copy : {Variant::sanitized, Variant::zeroed}) {
    const Run run =
        oracle.in(copy).run(bug.script(), {.purpose = RunSettings::Purpose::stack, .chased = symptom});
    if (run.failures.empty()) continue;
    const Case lined{bug.script(), run.failures[0]};
    const bool is_the_same =
        identity_of(lined.failure).without_site() == identity_of(bug.failure()).without_site();
    if (!is_the_same || lined.failure.at != bug.failure().at || lined.failure.lines.empty()) continue;
    if (copy != bug.failure().variant) bug.notes.push_back(first_noticed_as(bug.shown, lined));
    bug.identity.site = lined.failure.site;
    bug.shown = lined;
    break;
  }
  return bug;
}

/// A contest program does not say on which command it died. That is the last of the shortest beginning that
/// fails too.
Bug with_its_command(Bug bug, const Oracle& oracle) {
  const Symptom symptom = bug.failure().symptom;
  // A timeout is chased with a short limit, and only what has been shrunk is run again with the real one.
  const bool may_be_only_slow = symptom == Symptom::timeout && !bug.shrunk_from;
  if (!bug.failure().lacks_its_command() || symptom == Symptom::unrepeatable || may_be_only_slow) return bug;

  const auto fails_within = [&](std::size_t commands) {
    return oracle.failure_like(bug.identity, cut_after(bug.script(), {0, commands})).has_value();
  };
  std::size_t passing = 0;  // Every beginning that is shorter than this.
  std::size_t failing = request_count(bug.script()) - 1;
  // What has been shrunk most likely needs its last command.
  for (bool tries_the_last = bug.shrunk_from.has_value(); passing < failing; tries_the_last = false) {
    const std::size_t tried = tries_the_last ? failing - 1 : (passing + failing) / 2;
    if (fails_within(tried)) {
      failing = tried;
    } else if (oracle.is_out_of_time()) {
      return bug;
    } else {
      passing = tried + 1;
    }
  }
  bug.shown.failure.after = failing;
  bug.shown.failure.at = {0, failing};
  if (bug.shrunk_from) bug.shown.script = cut_after(bug.script(), {0, failing});
  return bug;
}

/// `perft` asks the shipped build, in a new process. A deep tree that is divided is never counted whole.
std::vector<std::string> line_that_counts(const Case& alone, const UnderTest& tested) {
  constexpr int deepest_divided = 4;
  const Failure& failure = alone.failure;
  if (failure.variant != Variant::usual || (!failure.miscount && failure.symptom != Symptom::wrong_moves))
    return {};
  const int depth = failure.miscount ? failure.request.depth : 1;
  std::vector<std::string> words{"perft", std::to_string(depth), "--divide", "--fen",
                                 to_fen(start_of(game_of(alone)))};
  if (depth > deepest_divided) std::erase(words, "--divide");
  return tested.command_line(words, failure);
}

Bug with_its_position_studied(Bug bug, const Oracle& oracle) {
  if (!only_looks(bug.failure().request.ask) || is_of_the_process(bug.failure().symptom)) return bug;
  const std::optional<Case> alone = from_its_position(bug.shown, oracle);
  if (!alone) {
    if (!oracle.is_out_of_time())
      bug.notes.push_back(Note({"the position alone does not show it; it takes the moves that led there",
                                "只给出这个局面不会出错，还需要走到这里的那些着法"}));
    return bug;
  }
  if (const std::optional<MiscountedMove> miscounted = miscounted_move(*alone, oracle)) {
    bug.shown.failure.probe = miscounted->move;
    bug.notes.push_back(miscounted->evidence);
  }
  bug.perft_line = line_that_counts(*alone, oracle.tested());
  return bug;
}

Bug with_its_own_start_told(Bug bug) {
  if (bug.shrunk_from && bug.script().back().start && !bug.failure().in_position())
    bug.notes.push_back(Note({"no game from the usual start was found that fails in this way",
                              "没有找到从标准开局出发、同样出错的对局"}));
  return bug;
}

Bug with_its_cause_told(Bug bug, const Oracle& oracle) {
  Finding finding = finding_of(bug.shown);
  if (!bug.cause) {
    if (commands_needed(finding) > longest_game_studied)
      bug.identity.suspects.clear();  // No experiment blames a rule.
    return bug;
  }
  // A case that the cause does not predict refutes it.
  if (bug.cause->edits && !predicts(bug.cause, finding)) bug.cause = Cause{.unpredicted = 1};
  put_in_words(*bug.cause, finding);
  bug.identity = finding.identity;
  if (bug.cause->edits) return bug;

  Cause examined = *bug.cause;
  find_what_matters(examined, finding, oracle.of_games_like(finding.failure));
  if (!oracle.is_out_of_time()) bug.cause = examined;
  return bug;
}

Bug with_the_nearest_right_position(Bug bug, const Oracle& oracle) {
  const bool is_explained = bug.cause && bug.cause->edits;
  if (is_explained || !oracle.tested().facts().can.sets_up_positions) return bug;
  const std::optional<Note> nearest =
      nearest_right_position(finding_of(bug.shown), oracle.of_games_like(bug.failure()), oracle.material());
  if (nearest && !oracle.is_out_of_time()) bug.notes.push_back(*nearest);
  return bug;
}

/// Many engines keep lists that are only as long as the usual start needs.
Bug with_its_material_told(Bug bug, const Oracle& oracle) {
  Script fitted = bug.script();
  for (GameScript& game : fitted) {
    if (game.start) game.start = fitted_to(Material::contest, *game.start, {});
  }
  if (fitted == bug.script() || oracle.failure_like(bug.identity, fitted) || oracle.is_out_of_time())
    return bug;
  bug.notes.push_back(
      Note({"it has more pieces of some kind than the usual start, and passes without them; if the engine "
            "need not "
            "hold so many, give MATERIAL contest to duckchess_add_harness, or use --material contest",
            "它的某种棋子比标准开局多，去掉多出的就不出错；如果引擎不必支持这么多，请在 "
            "duckchess_add_harness 里加上 "
            "MATERIAL contest，或使用 --material contest"}));
  return bug;
}

/// Only what has a right reply can be wrong of the baseline alone.
Bug with_the_baseline_told(Bug bug, const Oracle& oracle) {
  UnderTest* const baseline = oracle.tested().baseline();
  const Failure& failure = bug.failure();
  if (baseline == nullptr || failure.symptom == Symptom::unlike_baseline) return bug;
  const Run run = oracle.run_on(*baseline, bug.script());
  if (run.cut_short) return bug;

  if (!run.failures.empty()) {
    bug.notes.push_back(Note({"the baseline fails this case too: {0}", "基准版本在这个用例上也出错：{0}"},
                             title_of(identity_of(run.failures[0]))));
  } else if (failure.variant == Variant::usual) {
    bug.notes.push_back(Note({"the baseline passes this case", "基准版本能通过这个用例"}));
  } else {
    bug.notes.push_back(Note({"the baseline passes this case, but only the build that it ships was run",
                              "基准版本能通过这个用例，但只运行了它的正式构建"}));
  }
  return bug;
}

}  // namespace

Bug explain(Bug bug, const Oracle& oracle, Diagnoser& diagnoser) {
  bug = with_its_rate_told(std::move(bug));
  if (!bug.failure().is_placed) return bug;
  bug = with_source_lines(std::move(bug), oracle);

  const Oracle experiments = oracle.about(bug).among_others();
  bug = with_its_command(std::move(bug), experiments);
  if (bug.rate.comes_and_goes()) return bug;  // An experiment that passes would show nothing.
  bug = with_the_baseline_told(std::move(bug), experiments);
  bug = with_its_material_told(std::move(bug), experiments);
  if (!is_just_its_game(bug.shown))
    return bug;  // What another game or a question leaves behind is no rule's fault.

  bug = with_its_own_start_told(std::move(bug));
  bug = with_its_position_studied(std::move(bug), experiments);
  bug = diagnoser.with_cause(std::move(bug), experiments);
  bug = with_its_cause_told(std::move(bug), experiments);
  return with_the_nearest_right_position(std::move(bug), experiments);
}

}  // namespace duckchess
