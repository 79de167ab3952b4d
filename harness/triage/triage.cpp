#include "triage.hpp"

#include <algorithm>
#include <cstdlib>

#include "cases/cases.hpp"
#include "diagnose/grouping.hpp"
#include "diagnose/narrowing.hpp"
#include "diagnose/what_matters.hpp"
#include "duckchess/text.hpp"
#include "report/words.hpp"
#include "shrink/shrinker.hpp"

namespace duckchess {
namespace {

constexpr double most_seconds_to_diagnose = 8;
constexpr std::size_t longest_to_diagnose =
    10'000;  // A longer game is shrunk first, and may be all about its length.

Oracle oracle_of(const Tester& tester) {
  return [&tester](const Game& game) { return tester.run(game).failures; };
}

/// The cause that predicts the finding, or else the one that it is put down to.
Cause cause_of(const Finding& finding, const Tester& tester, Diagnosis& diagnosis, double seconds) {
  const Deadline deadline(seconds);
  diagnosis.add(finding.game, tester.run(finding.game).answers);
  diagnosis.revise([&] { return deadline.passed(); });
  const std::vector<Mistake> mistakes = diagnosis.mistakes();
  for (const Mistake& mistake : mistakes) {
    if (predicts(mistake.cause.edits, finding.game, finding.failure)) return mistake.cause;
  }
  const auto holds_it = [&](const Mistake& mistake) {
    return std::ranges::count(mistake.surprising_games, finding.game) > 0;
  };
  const auto holder = std::ranges::find_if(mistakes, holds_it);
  return holder != mistakes.end() ? holder->cause : Cause{};
}

/// The same failure as the program really gives it, if it does.
std::optional<Finding> seen_for_real(const Finding& predicted, const Tester& tester) {
  const Run run = tester.run(predicted.game);
  const std::size_t after = predicted.failure.after.value_or(1);
  if (run.answers.size() < after) return std::nullopt;
  Failure failure = wrong_answer(after, std::get<Answer>(predicted.failure.expected), run.answers[after - 1]);
  if (failure.field != predicted.failure.field || run.failures.empty()) return std::nullopt;
  failure.subject = run.failures.front().subject;
  failure.variant = run.failures.front().variant;
  return finding_of(predicted.game, failure);
}

/// Shrinks against the edited rules, which costs no run of the program, and keeps clear of its other
/// mistakes.
std::optional<Finding> shrink_by_cause(Finding finding, const Edits& own, const Edits& all,
                                       const Tester& tester, const ShrinkOptions& options) {
  const auto shows_only_this = [&](const Game& game, const std::vector<Failure>& failures) {
    return std::ranges::equal(failures, predicted_failures(all, game), {}, &Failure::after, &Failure::after);
  };
  finding.identity.suspects.clear();
  for (const bool strict : {false, true}) {
    const Game cut = cut_after(finding.game, finding.failure.after.value_or(0));
    if (strict != shows_only_this(cut, predicted_failures(own, cut))) continue;
    const Oracle oracle = [&](const Game& game) {
      std::vector<Failure> failures = predicted_failures(own, game);
      if (strict && !failures.empty() && !shows_only_this(game, failures)) failures.clear();
      return failures;
    };
    finding = shrink(finding, oracle, options);
    finding.identity.suspects.clear();
  }
  return seen_for_real(finding, tester);
}

Finding shrink_by_running(const Finding& whole, const Edits& known_mistakes, const Tester& tester,
                          const Deadline& deadline, const ShrinkOptions& options) {
  const Symptom symptom = whole.failure.symptom;
  const Oracle oracle = tester.chase ? tester.chase(whole, deadline) : oracle_of(tester);
  const bool predicted = predicts(known_mistakes, whole.game, whole.failure);
  Finding shrunk = shrink(
      whole,
      [&](const Game& game) {
        std::vector<Failure> failures = oracle(game);
        std::erase_if(failures, [&](const Failure& each) {
          return is_readable_answer(each) != is_readable_answer(whole.failure) ||
                 (is_readable_answer(each) && predicts(known_mistakes, game, each) != predicted);
        });
        return failures;
      },
      options);
  if (symptom != Symptom::timeout || shrunk.game == whole.game || interrupted()) return shrunk;

  // A timeout is chased under tight limits, so it must be seen again under the real ones.
  const std::vector<Failure> failures = tester.run(shrunk.game).failures;
  if (failures.empty() || failures.back().symptom != symptom) return interrupted() ? shrunk : whole;
  shrunk.failure = failures.back();
  return shrunk;
}

void shrink_bug(Bug& bug, const Edits& all, const Tester& tester, const TriageOptions& options,
                const Deadline& deadline) {
  const Finding whole = bug.finding;
  bool still_gaining = false;
  const ShrinkOptions how{.out_of_time = [&] { return deadline.passed(); },
                          .known = options.known,
                          .still_gaining = &still_gaining};
  std::optional<Finding> shrunk;
  if (bug.cause && predicts(bug.cause->edits, whole.game, whole.failure))
    shrunk = shrink_by_cause(whole, bug.cause->edits, all, tester, how);
  bug.finding = shrunk ? *shrunk : shrink_by_running(whole, all, tester, deadline, how);
  // A cause may be narrower than the mistake. Where it is the only one known, real runs may go further.
  constexpr std::size_t short_enough = 7;
  if (shrunk && shrunk->game.commands.size() > short_enough && group_into_mistakes(all).size() == 1)
    bug.finding = shrink_by_running(*shrunk, {}, tester, deadline, {how.out_of_time, how.known});

  bug.cut_short = still_gaining;
  bug.finding = with_probe_played(bug.finding, oracle_of(tester));
  if (bug.finding.game.start)
    bug.notes.push_back(Note({"no game from the usual start was found that fails in this way",
                              "没有找到从标准开局出发、同样出错的对局"}));
}

/// Looks into a wrong move list or count. With `shrinks`, a position that shows it alone becomes the game,
/// bare of every piece that does not matter. Returns whether it did.
bool narrow_to_position(Bug& bug, const Tester& tester, bool shrinks, const Deadline& deadline) {
  const Oracle oracle = oracle_of(tester);
  if (!bug.finding.failure.in_position || bug.finding.failure.symptom >= Symptom::crash) return false;
  std::optional<Finding> alone = from_position_alone(bug.finding, oracle);
  if (!alone) {
    bug.notes.push_back(Note({"the position alone does not show it; it takes the moves that led there",
                              "只给出这个局面不会出错，还需要走到这里的那些着法"}));
    return false;
  }
  if (shrinks) alone = deepest_miscount(*alone, oracle);
  if (shrinks)
    alone = shrink(*alone, oracle,
                   {.out_of_time = [&] { return deadline.passed(); }, .passes = only_pass("remove-pieces")});
  if (const std::optional<Note> note = find_miscounted_move(*alone, oracle)) bug.notes.push_back(*note);
  if (shrinks) bug.finding = *alone;
  bug.finding.failure.probe = alone->failure.probe;

  const std::optional<std::uint64_t> depth = telling_depth(alone->failure);
  if (depth && !tester.count.empty()) {
    bug.count = tester.count;
    bug.count.insert(bug.count.end(),
                     {std::to_string(*depth), "--divide", "--fen", to_fen(start_of(alone->game))});
    if (std::ranges::count(tester.count, alone->failure.subject) == 0)
      bug.count.insert(bug.count.end(), {"--impl", alone->failure.subject});
  }
  return shrinks;
}

void name_file(Bug& bug, const Tester& tester, const fs::path& file) {
  bug.file = file;
  bug.reproduce = tester.replay;
  bug.reproduce.push_back(file);
  std::ranges::copy(tester.replay_end, std::back_inserter(bug.reproduce));
}

/// The command that has the same implementation linked in: NAME, for NAME-fuzz-game or NAME-props.
std::string sibling_command() {
  const fs::path self = fs::read_symlink("/proc/self/exe");
  std::string name = self.filename();
  name.resize(std::min(name.size(), name.rfind(name.ends_with("-props") ? "-props" : "-fuzz-")));
  return fs::exists(self.parent_path() / name) ? (self.parent_path() / name).string() : name;
}

}  // namespace

Bug triage(const Finding& finding, const Tester& tester, const TriageOptions& options) {
  constexpr double least_to_shrink = 0.2;
  const bool shrinks = options.shrink_seconds > 0;
  const Deadline whole_time(shrinks ? options.shrink_seconds : most_seconds_to_diagnose);
  const Oracle oracle = oracle_of(tester);
  Diagnosis fresh(transcriber_of(tester));
  Diagnosis& diagnosis = options.diagnosis != nullptr ? *options.diagnosis : fresh;

  Bug bug{with_probe_played(shrinks ? in_changed_game(finding, oracle) : finding, oracle)};
  if (shrinks) bug.shrunk_from = (finding.failure.probe ? finding : bug.finding).game.commands.size();
  bool settled = narrow_to_position(bug, tester, shrinks, whole_time) || !shrinks;
  if (!settled && options.cause == nullptr && bug.finding.game.commands.size() > longest_to_diagnose) {
    Bug first = bug;
    shrink_bug(first, {}, tester, options, whole_time);
    settled = first.finding.game.commands.size() > longest_to_diagnose;
    bug = settled ? first : Bug{first.finding, bug.shrunk_from};
  }
  const Failure& failure = bug.finding.failure;
  const std::size_t needed =
      only_in_batch(failure) ? bug.finding.game.commands.size() : failure.after.value_or(0);
  if (options.cause != nullptr) {
    bug.cause = *options.cause;
  } else if (is_readable_answer(failure) && needed <= longest_to_diagnose &&
             !expects_wrong_answer(bug.finding)) {
    const Finding whole = bug.finding;
    // One run cuts the tail, so that something is gained however soon the rest is interrupted.
    if (shrinks) bug.finding = shrink(whole, oracle, {.passes = only_pass("cut-tail")});
    bug.cause = cause_of(whole, tester, diagnosis,
                         std::min(whole_time.seconds_left() * 2 / 3, most_seconds_to_diagnose));
  }
  if (!settled)
    shrink_bug(bug, diagnosis.edits(), tester, options,
               Deadline(std::max(whole_time.seconds_left(), least_to_shrink)));

  Finding& final = bug.finding;
  if (final.failure.symptom == Symptom::crash && !shrinks && !final.failure.after)
    final.failure.after = shrink(final, oracle, {.passes = only_pass("cut-tail")}).game.commands.size();
  if (bug.cut_short && !final.failure.after)
    bug.notes.push_back(Note(
        {"time ran out before the command at fault was found, so the one that is marked is only the last",
         "没来得及找出是哪条指令引起的，标出的只是最后一条"}));
  if (tester.inspect) tester.inspect(bug);
  if (bug.cause && bug.cause->edits.empty()) {
    const std::vector<Note> notes = what_matters(final, oracle);
    if (!interrupted())
      bug.notes.insert(bug.notes.end(), notes.begin(), notes.end());  // A run cut short looks right.
  }
  if (bug.cause) final.identity.suspects = {rule_broken(*bug.cause, final)};
  if (!bug.cause && needed > longest_to_diagnose)
    final.identity.suspects.clear();  // No experiment blames a rule.
  if (!options.file.empty()) name_file(bug, tester, options.file);
  if (!options.out.empty()) save_bug(bug, tester, options.out);
  return bug;
}

void save_bug(Bug& bug, const Tester& tester, const fs::path& out) {
  constexpr std::size_t longest_owner = 70;  // The end of a path says most.
  const std::string name =
      slug(tester.owner.substr(tester.owner.size() - std::min(tester.owner.size(), longest_owner)) + " " +
           title(bug.finding.identity));
  try {
    name_file(bug, tester, save_case(out, name, {bug.finding.game}));
  } catch (const std::exception& error) {
    bug.notes.push_back(Note({"the game could not be saved: {0}", "对局无法保存：{0}"}, note_of(error)));
  }
  save_log(bug, bug.file);
  for (Bug& other : bug.also)
    save_bug(other, tester, out / (bug.file.empty() ? name : fs::path(bug.file).stem().string()));
}

void save_log(Bug& bug, const fs::path& beside) {
  if (bug.finding.failure.log.empty() || beside.empty()) return;
  const fs::path file = fs::path(beside).replace_extension(".log");
  try {
    replace_file(file, bug.finding.failure.log);
    bug.log_file = file;
  } catch (const std::system_error& error) {
    bug.notes.push_back(Note({"the log could not be saved: {0}", "日志无法保存：{0}"}, note_of(error)));
  }
}

Bug triage_alone(const Finding& finding, const std::function<Run(const Game&)>& run) {
  const char* const out = std::getenv("DUCKCHESS_OUT");
  return triage(finding,
                {.run = run, .replay = {sibling_command(), "replay"}, .count = {sibling_command(), "perft"}},
                {.shrink_seconds = usual_shrink_seconds, .out = out != nullptr ? out : "duckchess-out"});
}

}  // namespace duckchess
