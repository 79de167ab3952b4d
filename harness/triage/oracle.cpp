#include "oracle.hpp"

#include <cmath>

#include "report/words.hpp"

namespace duckchess {
namespace {

/// A run may have just begun when the search is stopped, and its result needs another in a new process. A
/// hang is then confirmed at the whole limit.
double seconds_to_confirm(UnderTest& tested) {
  return 3 * tested.limits().start_seconds() + tested.limits().seconds() + 1;
}

/// It takes every ply to have as many moves as the first two.
double largest_count_in(const Script& script) {
  constexpr int deepest_that_is_always_small = 3;
  double largest = 0;
  for (const GameScript& game : script) {
    for (std::size_t i = 0; i < game.requests.size(); ++i) {
      if (game.requests[i].depth <= deepest_that_is_always_small) continue;
      const Board board = followed(game, i).board();
      const std::size_t two_plies =
          board.move_count() * Board(with_turn_passed(board.position())).move_count();
      largest = std::max(largest, std::pow(static_cast<double>(two_plies), game.requests[i].depth / 2.0));
    }
  }
  return largest;
}

bool has_timed_out(const std::vector<Failure>& failures) {
  return !failures.empty() && failures.back().symptom == Symptom::timeout;
}

/// Replies may have died in a buffer. The failure's place is then only the first that it can be.
bool needs_placing(const Run& run) { return !run.failures.empty() && !run.failures[0].is_placed; }

bool give_the_same(const Failure& a, const Failure& b) {
  return identity_of(a).without_site() == identity_of(b).without_site() && a.after == b.after &&
         a.actual == b.actual;
}

Failure as_unrepeatable(Failure failure) {
  failure.details = {
      Note({"runs on this same input differ; one gave: {0}", "同一输入每次运行的结果不同；其中一次是：{0}"},
           title_of({failure.symptom, failure.name}))};
  failure.symptom = Symptom::unrepeatable;
  failure.name = {};
  return failure;
}

}  // namespace

double seconds_for_triage(UnderTest& tested, double for_the_search) {
  constexpr double starts = 40;  // Fewer candidates seldom leave a short game.
  return for_the_search + starts * tested.limits().start_seconds() + seconds_to_confirm(tested);
}

Oracle::Oracle(UnderTest& tested, const Deadline& deadline, Terms terms)
    : tested_(&tested),
      deadline_(&deadline),
      terms_(std::move(terms)),
      seconds_kept_(std::min(seconds_to_confirm(tested), deadline.seconds_left() / 3)) {}

Oracle Oracle::in(Variant build) const {
  Oracle other = *this;
  other.build_ = build;
  return other;
}

Oracle Oracle::about(const Bug& bug) const {
  constexpr int sightings =
      3;  // A candidate that fails as often as the case is then missed one time in twenty.
  constexpr double leaves_in_a_moment = 2e6;
  Oracle other = in(bug.failure().variant);
  other.tries_ = bug.rate.runs_for(sightings);
  other.most_leaves_ = std::max(leaves_in_a_moment, 4 * largest_count_in(bug.script()));
  return other;
}

Oracle Oracle::among_others() const {
  Oracle other = *this;
  other.terms_.among_others = true;
  return other;
}

Oracle Oracle::refusing_earlier_breaches() const {
  Oracle other = *this;
  other.refuses_earlier_breaches_ = true;
  return other;
}

std::optional<Oracle> Oracle::in_one_process() const {
  if (tries_ > 1 || !tested_->facts().can.outlives_a_game) return std::nullopt;
  Oracle other = *this;
  other.kept_ = std::make_shared<std::unique_ptr<Process>>();
  return other;
}

bool Oracle::may_run(const Script& script) const {
  const auto has_few_enough_pieces = [&](const GameScript& game) {
    return !game.start || allows(terms_.material, *game.start);
  };
  return std::ranges::all_of(script, has_few_enough_pieces) && may_ask(script) &&
         largest_count_in(script) <= most_leaves_;
}

Run Oracle::run(const Script& script, RunSettings settings) const {
  if (is_out_of_time()) return {.failures = {}, .cut_short = true};
  if (!may_run(script)) return {};
  settings.variant = build_;
  if (!kept_) return tested_->run(script, settings, *deadline_);

  std::unique_ptr<Process>& process = *kept_;
  if (process && !process->can_go_on()) process.reset();
  if (!process) process = tested_->start(settings);
  return process->ask(script, *deadline_);
}

Oracle::Sighting Oracle::until_it_fails(const Questions& questions, int most_runs, RunSettings settings,
                                        const std::function<std::vector<Variant>()>& builds) const {
  Sighting sighting;
  while (sighting.runs < most_runs) {
    for (std::size_t i = 0; i < builds().size(); ++i) {  // What one build does may call for another.
      settings.variant = builds()[i];
      sighting.run = tested_->run(questions, settings, *deadline_);
      if (sighting.run.cut_short) return sighting;
      if (!sighting.run.failures.empty()) break;
    }
    ++sighting.runs;
    if (!sighting.run.failures.empty() || is_out_of_time()) break;
  }
  return sighting;
}

Oracle::Sighting Oracle::verdict_on(const Questions& questions, int most_runs,
                                    const Transcript* right_answers) const {
  Sighting sighting = until_it_fails(questions, most_runs, {.right_answers = right_answers},
                                     [&] { return tested_->variants(); });
  std::vector<Failure>& failures = sighting.run.failures;
  if (!failures.empty() && !tested_->facts().can.outlives_a_game)
    failures = in(failures[0].variant).if_repeatable(questions.first_parts(1), failures, right_answers);
  return sighting;
}

Oracle::Sighting Oracle::look_for(const Failure& seen, const Script& script, int most_runs) const {
  if (is_out_of_time()) return {};
  // A stray write may show in any build by chance, and the sanitizers see it every time.
  std::vector builds{seen.variant};
  if (seen.variant != Variant::usual) builds.push_back(Variant::usual);
  if (seen.variant != Variant::sanitized && tested_->facts().can.has_sanitized_copy)
    builds.push_back(Variant::sanitized);
  RunSettings settings{.purpose = RunSettings::Purpose::chase, .chased = seen.symptom};
  Sighting sighting = until_it_fails(script, most_runs, settings, [&] { return builds; });
  // A chase gives up early, so any request but the one that hung may be only slow.
  if (has_timed_out(sighting.run.failures) &&
      !(seen.is_placed && sighting.run.failures[0].request == seen.request)) {
    settings.purpose = RunSettings::Purpose::evidence;
    sighting = until_it_fails(script, most_runs, settings, [&] { return builds; });
  }
  if (!needs_placing(sighting.run)) return sighting;

  settings.one_at_a_time_from = sighting.run.failures[0].at;
  Run placed = until_it_fails(script, runs_to_give_up, settings, [&] { return builds; }).run;
  if (!placed.failures.empty()) sighting.run = std::move(placed);
  return sighting;
}

std::vector<Failure> Oracle::chase(const Script& script, Symptom symptom) const {
  RunSettings settings{.purpose = RunSettings::Purpose::chase, .chased = symptom};
  for (int left = tries_; left > 0; --left) {
    Run done = run(script, settings);
    if (needs_placing(done)) {
      settings.one_at_a_time_from = done.failures[0].at;
      done = run(script, settings);
    }
    if (done.cut_short) break;
    if (symptom == Symptom::unrepeatable) return if_repeatable(script, done.failures);
    if (!done.failures.empty()) return done.failures;
    if (is_time_to_stop()) break;
  }
  return {};
}

std::vector<Failure> Oracle::eligible_failures(const Script& script, std::vector<Failure> failures) const {
  if (failures.empty() || terms_.among_others) return failures;
  failures.resize(1);
  if (!failures[0].is_placed) return {};
  if (terms_.is_of_another_bug && terms_.is_of_another_bug({script, failures[0]})) return {};
  if (refuses_earlier_breaches_ && earlier_breach({script, failures[0]})) return {};
  return failures;
}

std::optional<Case> Oracle::failure_like(const Identity& wanted, const Script& script) const {
  for (Failure& failure : eligible_failures(script, chase(script, wanted.symptom))) {
    Case found{script, std::move(failure)};
    if (wanted.covers(identity_of(found))) return found;
  }
  return std::nullopt;
}

GameOracle Oracle::of_games_like(const Failure& failure) const {
  return [oracle = *this, request = failure.request, symptom = failure.symptom](const Game& game) {
    if (!game.commands.empty() && !oracle.tested_->facts().known.has(Ask::play))
      return std::vector<Failure>{};
    const Script script = script_for(game, request);
    std::vector<Failure> failures = oracle.eligible_failures(script, oracle.chase(script, symptom));
    std::erase_if(failures, [&](const Failure& each) { return each.at.game + 1 < script.size(); });
    return failures;
  };
}

std::optional<Case> Oracle::earlier_breach(const Case& failing, bool has_new_questions) const {
  const Failure& known = failing.failure;
  const Variant build = tested_->facts().can.has_sanitized_copy ? Variant::sanitized : known.variant;
  if (build == known.variant && !has_new_questions) return std::nullopt;

  Oracle once = in(build);
  once.kept_.reset();
  const Run run = once.run(failing.script, {.purpose = RunSettings::Purpose::chase, .chased = known.symptom});
  if (run.failures.empty()) return std::nullopt;
  const Failure& first = run.failures[0];
  // The copy is slower and larger than the engine, so a limit that it meets says nothing.
  if (!first.is_placed || first.symptom == Symptom::timeout || first.symptom == Symptom::memory)
    return std::nullopt;
  const bool says_more = first.at == known.at && is_a_crash(first.symptom) && build != known.variant;
  if (first.at < known.at || says_more) return Case{failing.script, first};
  return std::nullopt;
}

Bug Oracle::confirmed_with_rate(Bug bug) const {
  // One that always fails is not worth long. One that comes and goes needs enough failures to give a rate.
  constexpr int runs_if_steady = 6;
  constexpr double seconds_if_steady = 0.4;
  constexpr int least_runs = 20;
  constexpr int least_failures = 4;
  if (bug.failure().symptom == Symptom::unrepeatable) return bug;

  const Stopwatch watch;
  const bool was_steady = !bug.rate.comes_and_goes();
  Rate rate;
  const auto is_enough = [&] {
    if (rate.failed == 0) return rate.tried == runs_to_give_up;
    if (was_steady && !rate.comes_and_goes())
      return rate.tried == runs_if_steady || watch.seconds() > seconds_if_steady;
    return rate.tried == 2 * runs_to_give_up || (rate.tried >= least_runs && rate.failed >= least_failures);
  };
  const Oracle own = about(bug);
  const Identity wanted = identity_of(bug.shown);
  while (!is_enough()) {
    const Run run =
        own.run(bug.script(), {.purpose = RunSettings::Purpose::evidence, .chased = wanted.symptom});
    if (run.cut_short) break;
    ++rate.tried;
    const auto is_it = [&](const Failure& each) {
      const bool is_elsewhere =
          each.is_placed && !is_of_the_process(each.symptom) && each.at != bug.failure().at;
      return wanted.covers(identity_of(each)) && !(is_elsewhere && terms_.among_others);
    };
    const auto same = std::ranges::find_if(run.failures, is_it);
    if (same == run.failures.end()) continue;
    ++rate.failed;
    if (same->is_placed && same->at == bug.failure().at) bug.shown.failure = *same;
  }
  // A count that time has cut short may have had no chance to see a rare failure.
  const bool says_nothing = rate.failed == 0 && is_out_of_time() && (rate.tried == 0 || !was_steady);
  if (!says_nothing) bug.rate = rate;
  return bug;
}

std::vector<Failure> Oracle::if_repeatable(const Script& script, std::vector<Failure> failures,
                                           const Transcript* right_answers) const {
  constexpr int chances_to_differ = 4;           // Garbage may well come out the same twice.
  constexpr double seconds_of_a_slow_run = 0.2;  // That gets only one.
  if (has_timed_out(failures)) return failures;
  for (int left = chances_to_differ; left > 0; --left) {
    const Stopwatch watch;
    const Run again = run(script, {.purpose = RunSettings::Purpose::chase, .right_answers = right_answers});
    if (again.cut_short) break;
    if (!has_timed_out(again.failures) && !std::ranges::equal(failures, again.failures, give_the_same))
      return {as_unrepeatable(failures.empty() ? again.failures.front() : failures.front())};
    if (watch.seconds() > seconds_of_a_slow_run) break;
  }
  return failures;
}

Transcriber Oracle::transcriber(Request like) const {
  return [oracle = in_one_process().value_or(*this), like, experiments = 0](const Game& game) mutable {
    oracle.tested_->diagnosis_progress(
        Note({"diagnosing: experiment {0}", "正在诊断：第 {0} 次试验"}, ++experiments));
    return oracle.run(script_for(game, like)).answers;
  };
}

}  // namespace duckchess
