#include "reproducing.hpp"

#include "report/words.hpp"

namespace duckchess {
namespace {

struct Traced {
  Bug bug;
  std::vector<std::size_t>
      origins;  ///< Which script of the first process each game came from, where 0 is the latest.
};

/// A failure that was seen is never dropped because it is not seen again.
Traced as_first_seen(const SeenFailure& seen, Rate rate) {
  constexpr std::size_t most_requests = 2'000'000;  // A file of about 30 MB.
  std::vector<std::size_t> origins;
  Case whole{seen.asked.latest(SIZE_MAX, most_requests, &origins), seen.failure};
  if (whole.failure.is_placed) {
    whole.failure.at.game += whole.script.size() - static_cast<std::size_t>(std::ranges::count(origins, 0));
  } else {
    whole.failure.at = last_place_in(whole.script);
    whole.failure.after.reset();
  }

  Bug bug = bug_of(std::move(whole));
  bug.rate = rate;
  if (rate.tried == 0)
    bug.notes.push_back(
        Note({"there was no time to try it in a new process, so all that it had been asked is kept",
              "没来得及在新进程里重试，因此保留了它收到的全部请求"}));
  if (origins.front() + 1 < seen.asked.count)
    bug.notes.push_back(Note({"only the last {0} requests are kept", "只保留了最后 {0} 条请求"},
                             request_count(bug.script())));
  return {std::move(bug), std::move(origins)};
}

/// Gives a new process ever more of what the first was asked, and then all of it again and again.
Traced in_a_new_process(const SeenFailure& seen, const Oracle& oracle) {
  constexpr std::size_t most_requests = 20'000'000;  // They take about 400 MB.
  if (seen.is_fresh) return {bug_of({seen.asked.script(0), seen.failure}), {}};

  for (std::size_t scripts = 1;; scripts *= 4) {
    std::vector<std::size_t> origins;
    Script script =
        seen.asked.latest(scripts, most_requests, &origins, [&] { return oracle.is_out_of_time(); });
    const bool is_all = scripts >= seen.asked.count || origins.front() + 1 < scripts;
    const auto [run, runs] = oracle.look_for(seen.failure, script, is_all ? runs_to_give_up : 1);
    if (!run.failures.empty()) {
      Bug bug = bug_of({std::move(script), run.failures[0]});
      bug.rate = {.failed = 1, .tried = runs};
      return {std::move(bug), std::move(origins)};
    }
    if (is_all) return as_first_seen(seen, {.failed = 0, .tried = runs});
    if (oracle.is_out_of_time()) return as_first_seen(seen, {});
  }
}

/// The cause comes before the symptom. A script that we saved has been looked at in this way already, and is
/// asked no more than it holds.
Bug at_its_cause(Bug bug, const SeenFailure& seen, const Oracle& oracle) {
  if (!bug.failure().is_placed) return bug;
  Case asked = bug.shown;
  std::optional<Case> cause = breach_before(asked, seen.heading.failure.empty(), oracle);
  if (!cause || oracle.is_told(*cause)) return bug;
  const bool is_news =
      cause->failure.variant != asked.failure.variant || !bug.identity.covers(identity_of(*cause));
  if (is_news) bug.notes.push_back(first_noticed_as(asked, *cause));
  if (!cause->failure.request.is_compared)
    cause->script = cut_after(std::move(cause->script), cause->failure.at);
  return shown_by(std::move(*cause), std::move(bug));
}

/// What a copy has shown is reported of the build that is shipped, if that has it too. A crash stays with the
/// copy, as an optimiser may give two crashes one line.
Bug in_the_shipped_build(Bug bug, const Oracle& oracle) {
  const bool is_of_a_copy =
      oracle.tested().facts().can.has_sanitized_copy && bug.failure().variant != Variant::usual;
  if (!is_of_a_copy || is_a_crash(bug.failure().symptom)) return bug;
  std::optional<Case> shipped = oracle.about(bug).in(Variant::usual).failure_like(bug.identity, bug.script());
  if (!shipped) return bug;
  return shown_by(std::move(*shipped), std::move(bug));
}

/// A second run that fails is taken to mean that it always does. What is shrunk is counted properly.
Bug with_its_rate(Bug bug, const Oracle& oracle) {
  if (bug.rate.tried == 0 && oracle.about(bug).failure_like(bug.identity, bug.script())) bug.rate = {1, 1};
  const bool seems_steady = bug.rate.tried > 0 && !bug.rate.comes_and_goes();
  return seems_steady ? bug : oracle.confirmed_with_rate(std::move(bug));
}

}  // namespace

std::optional<Case> breach_before(Case& failing, bool asks_more, const Oracle& oracle) {
  failing.script = cut_after(std::move(failing.script), failing.failure.at);
  const std::size_t length = request_count(failing.script);
  if (asks_more)
    failing.script =
        with_close_questions(failing.script, oracle.tested().facts().abilities, failing.failure.at);
  return oracle.earlier_breach(failing, request_count(failing.script) > length);
}

Note first_noticed_as(const Case& noticed, const Case& closer) {
  const Failure& first = noticed.failure;
  const Identity identity = identity_of(first).without_site();
  const Note who = Note::of([&] { return subject_of(first); });
  if (first.at != closer.failure.at)
    return Note(
        {"it was first noticed later, in {0}, as this: {1}", "最初是稍后在 {0} 里发现的，表现为：{1}"}, who,
        title_of(identity));
  return Note({"{0} fails at the same request: {1}", "{0} 在同一条请求上也出错：{1}"}, who,
              title_of(identity));
}

std::optional<Case> seen_again(const SeenFailure& seen, const Oracle& oracle) {
  Bug bug = in_a_new_process(seen, oracle).bug;
  if (!bug.failure().is_placed) return std::nullopt;
  return std::move(bug.shown);
}

Bug reproduce(const SeenFailure& seen, const Oracle& oracle) {
  auto [bug, origins] = in_a_new_process(seen, oracle);
  if (seen.is_fresh || bug.rate.failed > 0) {
    bug = at_its_cause(std::move(bug), seen, oracle);
    bug = in_the_shipped_build(std::move(bug), oracle);
    bug = with_its_rate(std::move(bug), oracle);
  }
  // A reply that is wrong only beside another may need a later game for that.
  if (bug.failure().is_placed && !bug.failure().request.is_compared)
    bug.shown.script.resize(bug.failure().at.game + 1);
  bug.told_apart_by = seen.heading.told_apart_by;
  if (!seen.inputs.empty()) bug.fuzzers_input = seen.inputs.at(origins.at(bug.failure().at.game));
  return bug;
}

}  // namespace duckchess
