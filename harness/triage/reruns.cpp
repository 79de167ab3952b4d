#include "reruns.hpp"

#include <algorithm>

#include "compare/examine.hpp"
#include "triage.hpp"
#include "under_test/crash_report.hpp"
#include "under_test/symbols.hpp"

namespace duckchess {

Rate rate_of(const Trials& trials, const Script& script, Failure& failure) {
  constexpr int runs_to_be_sure = 6;
  constexpr double quick = 0.4;
  Trials once = trials;
  once.tries = 1;
  Rate rate;
  for (const Stopwatch watch; rate.tried < (rate.failed > 0 ? runs_to_count : runs_to_give_up);
       ++rate.tried) {
    if (rate.failed == rate.tried && rate.tried > 0 && trials.tries == 1 &&
        (rate.tried == runs_to_be_sure || watch.seconds() > quick))
      break;
    if (watch.seconds() > usual_shrink_seconds) break;
    const Run run = once.run(script);
    if (run.cut_short) break;
    if (run.failures.empty() ||
        (failure.symptom == Symptom::timeout && run.failures.back().symptom != Symptom::timeout))
      continue;
    ++rate.failed;
    if (failure.symptom == Symptom::timeout)
      failure.details = run.failures.back().details;  // They give the real limit.
  }
  return rate;
}

Bug with_rate(Bug bug, Rate rate) {
  bug.cause.reset();
  bug.finding.identity.suspects.clear();
  if (rate.tried == 0) {
    bug.notes.push_back(
        Note({"there was no time to try it in a new process, so all that it had been asked is kept",
              "没来得及在新进程里重试，因此保留了它收到的全部请求"}));
  } else if (rate.failed == 0) {
    bug.notes.push_back(
        Note({"it was seen once, and in none of the {0} new processes that were asked the same",
              "它只出现了一次；在 {0} 个新进程里重试同样的请求，都没有再出现"},
             rate.tried));
  } else if (rate.failed < rate.tried) {
    bug.notes.push_back(Note({"it does not always fail: it did in {0} of {1} new processes",
                              "它并非每次都出错：在 {1} 个新进程里出错了 {0} 次"},
                             rate.failed, rate.tried));
  }
  return bug;
}

void add_stack(const Trials& trials, Bug& bug) {
  Failure& failure = bug.finding.failure;
  if (failure.symptom < Symptom::crash || failure.symptom == Symptom::garbled_reply ||
      failure.symptom == Symptom::memory || failure.variant == Variant::valgrind)
    return;
  const Script script = bug.script.empty() ? questions_like(failure.request, bug.finding.game) : bug.script;
  Trials other = trials;
  constexpr double for_a_stack = 10;  // It is worth a few runs after the time is up.
  const Deadline time(for_a_stack + trials.tested.limits().start_seconds());
  if (failure.variant == Variant::sanitized && failure.signal.empty() &&
      trials.tested.facts().has_sanitizers()) {
    other.variant = Variant::usual;
    for (const Failure& plain : other.chase(script, Symptom::timeout, time).failures)
      failure.signal = plain.signal;
  }
  if (!failure.stack.empty()) {
    // Another run may not fail at all, as with a race. Only a leak's own stack is cut short, for speed.
    read_log(failure, with_symbols(failure.log));
    if (failure.symptom != Symptom::leak) return;
  }
  for (const Variant variant : failure.variant == Variant::threads ? std::vector{Variant::threads}
                                                                   : trials.tested.facts().with_stacks) {
    other.variant = variant;
    const std::vector<Failure> again =
        other.run(script, {.purpose = RunSettings::Purpose::stack, .chased = failure.symptom}, time).failures;
    if (!again.empty() && !again[0].stack.empty()) return read_log(failure, again[0].log);
  }
  if (failure.stack.empty() && trials.tested.facts().why_no_stack && !time.passed())
    bug.notes.push_back(*trials.tested.facts().why_no_stack);
}

}  // namespace duckchess
