#include "bug_tracker.hpp"

#include "needs.hpp"
#include "program_symptoms.hpp"
#include "report/words.hpp"
#include "reproducing.hpp"
#include "same_bug.hpp"
#include "saving.hpp"
#include "symptoms.hpp"

namespace duckchess {
namespace {

/// With the one rule that is the likeliest to be broken, even where questions have come before.
Identity first_impression_of(const Case& failing) {
  if (!is_readable_answer(failing.failure)) return identity_of(failing.failure);
  Identity identity = finding_of(game_of(failing), failing.failure).identity;
  identity.suspects.resize(std::min<std::size_t>(identity.suspects.size(), 1));
  return identity;
}

Request kind_of_request(const Failure& failure) {
  return {.ask = failure.request.ask, .action = failure.request.action};
}

/// The runs that tell one failure from the others get as long as its triage would.
class Inquiry {
 public:
  Inquiry(UnderTest& tested, const TriageOptions& options)
      : deadline_(seconds_for_triage(tested, options.seconds), options.end),
        oracle_(tested, deadline_, options.terms) {}

  const Oracle& oracle() const { return oracle_; }

 private:
  Deadline deadline_;
  Oracle oracle_;
};

bool is_past_its_end(const TriageOptions& options) { return options.end != nullptr && options.end->passed(); }

/// One slip with an array is often pasted many times.
void add_lines_of(const Failure& failure, Bug& bug) {
  if (!failure.site.is_an_array() || failure.site.place != bug.failure().site.place) return;
  std::vector<std::string>& lines = bug.shown.failure.lines;
  for (const std::string& line : failure.lines) {
    if (std::ranges::count(lines, line) == 0) lines.push_back(line);
  }
}

}  // namespace

void BugTracker::set_aside(Bug known) {
  const std::scoped_lock lock(mutex_);
  entries_.push_back({std::move(known)});
  const Bug& bug = entries_.back().bug;
  remember(bug.shown, bug, known_count_++);
}

std::optional<BugTracker::Heard> BugTracker::hear(const SeenFailure& seen, const Note& origin) {
  const std::scoped_lock lock(mutex_);
  if (has_had_enough()) return std::nullopt;
  const TriageOptions options = options_.triage(seen);
  const std::optional<Case> failing = as_a_case(seen, options);

  std::optional<std::size_t> look = failing ? recognise(*failing) : std::nullopt;
  if (!look && failing) look = recognise_closely(*failing, options);
  if (look) {
    look = recheck(*look, seen, *failing, origin, options);
  } else {
    look = take_in(triaged(seen, origin, options), failing, options);
  }
  if (!look) return std::nullopt;

  Look& its = looks_[*look];
  ++entries_[its.entry].sightings;
  add_lines_of(seen.failure, entries_[its.entry].bug);
  if (failing)
    std::erase_if(its.needs, [&](const Omissions& need) {
      return !need.occur_in(failing->script, tested_.facts().abilities);
    });
  return Heard{*look, its.needs, its.entry, its.entry < known_count_};
}

void BugTracker::add(Bug bug) {
  const std::scoped_lock lock(mutex_);
  add_entry(std::move(bug));
}

bool BugTracker::recognises(const Case& failing) const {
  const std::scoped_lock lock(mutex_);
  return look_like(failing).has_value();
}

std::vector<Bug> BugTracker::new_bugs() const {
  const std::scoped_lock lock(mutex_);
  std::vector<Bug> bugs;
  for (std::size_t i = known_count_; i < entries_.size(); ++i) bugs.push_back(entries_[i].bug);
  // An engine's symptoms were put in their places as they came.
  return tested_.facts().can.sets_up_positions ? bugs : with_symptoms_under_their_causes(std::move(bugs));
}

std::vector<KnownBug> BugTracker::known_bugs() const {
  const std::scoped_lock lock(mutex_);
  std::vector<KnownBug> bugs;
  bugs.reserve(known_count_);
  for (std::size_t i = 0; i < known_count_; ++i) bugs.push_back({entries_[i].bug, entries_[i].sightings});
  return bugs;
}

Note BugTracker::unsettled() const {
  const std::scoped_lock lock(mutex_);
  return unsettled_;
}

/// It takes a run to place what a fuzz target has seen, which the first bug need not wait for.
std::optional<Case> BugTracker::as_a_case(const SeenFailure& seen, const TriageOptions& options) const {
  if (seen.failure.is_placed) return Case{seen.asked.script(0), seen.failure};
  if (entries_.empty()) return std::nullopt;
  return seen_again(seen, Inquiry(tested_, options).oracle());
}

std::optional<std::size_t> BugTracker::look_like(const Case& failing) const {
  const Identity identity = first_impression_of(failing);
  for (std::size_t i = looks_.size(); i-- > 0;) {
    const Look& look = looks_[i];
    if (!look.is_predicted && look.identity.covers(identity) &&
        look.request == kind_of_request(failing.failure))
      return i;
  }
  return std::nullopt;
}

std::optional<std::size_t> BugTracker::recognise(const Case& failing) {
  for (std::size_t entry = 0; entry < entries_.size(); ++entry) {
    if (is_predicted_by(entries_[entry].bug, failing)) return remember(failing, entries_[entry].bug, entry);
  }
  return look_like(failing);
}

/// One run of the sanitized copy gives a crash its stack, or shows that the game had met an earlier bug
/// already. Shrinking may take seconds.
std::optional<std::size_t> BugTracker::recognise_closely(const Case& failing, const TriageOptions& options) {
  if (entries_.empty()) return std::nullopt;
  const bool has_crashed = is_a_crash(failing.failure.symptom);
  if (!has_crashed && is_of_the_process(failing.failure.symptom)) return std::nullopt;
  Case asked = failing;
  const std::optional<Case> closer = breach_before(asked, !has_crashed, Inquiry(tested_, options).oracle());

  const bool is_at_its_request = closer && closer->failure.at == asked.failure.at;
  for (std::size_t entry = 0; entry < entries_.size(); ++entry) {
    const Bug& bug = entries_[entry].bug;
    const bool is_of_it =
        has_crashed ? is_the_same_crash(bug.failure(), is_at_its_request ? closer->failure : failing.failure)
                    : closer && looks_like(bug, *closer);
    if (is_of_it) return remember(failing, bug, entry);
  }
  return std::nullopt;
}

/// Shrinks a failure that has been recognised, if there is time or reason to. Gives the look that it then
/// has.
std::size_t BugTracker::recheck(std::size_t look, const SeenFailure& seen, const Case& failing,
                                const Note& origin, const TriageOptions& options) {
  constexpr double least_seconds = 0.5;  // Most failures are shrunk in half of that.
  constexpr double seconds_kept = 4;     // For a failure that is new, and would have to wait.
  if (options.end != nullptr && options.end->seconds_left() < seconds_kept) return look;
  // Shrinking says no more of a crash than its stack does.
  if (looks_[look].is_predicted || is_of_the_process(failing.failure.symptom)) return look;

  // A saved case is played only once, and one that lacks what its bug seemed to need is the likeliest to be
  // another. These may take more than their turn.
  const auto has = [&](const Omissions& need) {
    return need.occur_in(failing.script, tested_.facts().abilities);
  };
  const double for_all = options_.share_for_rechecks * watch_.seconds();
  const double allowed = for_all / static_cast<double>(looks_.size());
  const bool has_had_its_turn = looks_[look].seconds_on_rechecks >= allowed;
  if (has_had_its_turn && origin.empty() && std::ranges::all_of(looks_[look].needs, has)) return look;
  if (seconds_on_rechecks_ > least_seconds + 3 * for_all) return look;

  const Stopwatch watch;
  TriageOptions brief = options;
  brief.seconds = std::clamp(allowed, least_seconds, std::max(options.seconds, least_seconds));
  const Bug bug = triaged(seen, origin, brief);
  // What is only half shrunk may be taken for a new bug.
  const bool says_nothing = bug.ran_out_of_time || is_past_its_end(options);
  const std::size_t now = says_nothing ? look : take_in(bug, failing, options).value_or(look);
  looks_[look].seconds_on_rechecks += watch.seconds();
  seconds_on_rechecks_ += watch.seconds();
  return now;
}

/// It is not saved, as it may be of an earlier bug.
Bug BugTracker::triaged(const SeenFailure& seen, const Note& origin, TriageOptions options) const {
  options_.progress(Note(phrase::shrinking, title_of({seen.failure.symptom})));
  options.out.clear();
  options.terms.is_told = [this](const Case& other) {
    return std::ranges::any_of(entries_, [&](const Entry& entry) { return looks_like(entry.bug, other); });
  };
  if (!entries_.empty())
    options.terms.is_predicted = [this](const Case& other) {
      return std::ranges::any_of(entries_,
                                 [&](const Entry& entry) { return is_predicted_by(entry.bug, other); });
    };
  Bug bug = triage(seen, tested_, options);
  if (!origin.empty()) bug.notes.push_back(origin);
  return bug;
}

/// Gives the place of the look of `failing`, which was shrunk to that bug.
std::optional<std::size_t> BugTracker::take_in(const Bug& bug, const std::optional<Case>& failing,
                                               const TriageOptions& options) {
  const std::size_t entries_before = entries_.size();
  const std::optional<std::size_t> entry = entry_for(bug, options);
  if (!entry) return std::nullopt;
  // A closer look may have found an earlier breach, which is another bug. This one is then still to be looked
  // into.
  const auto is_of_its_kind = [&](const Failure& first) {
    return first.symptom == bug.failure().symptom ||
           (is_a_crash(first.symptom) && is_a_crash(bug.failure().symptom));
  };
  const bool is_accounted_for = failing && (*entry < entries_before || is_of_its_kind(failing->failure));
  return remember(is_accounted_for ? *failing : bug.shown, bug, *entry);
}

std::optional<std::size_t> BugTracker::entry_for(Bug bug, const TriageOptions& options) {
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    if (is_the_same_bug(entries_[i].bug, bug)) return i;
  }
  if (!entries_.empty() && tested_.facts().can.sets_up_positions) {
    if (const std::optional<std::size_t> entry = entry_with_symptom(bug, options)) return entry;
    if (is_past_its_end(options)) {
      unsettled_ =
          Note({"a failure came too late to be told from the bugs that are listed; it is saved as {0}",
                "有一个错误出现得太晚，来不及判断是否属于已列出的错误；已保存为 {0}"},
               save(std::move(bug), tested_, options.out).file);
      return std::nullopt;
    }
  }
  add_entry(save(std::move(bug), tested_, options.out));
  return entries_.size() - 1;
}

/// If experiments tie it to an earlier bug, it is listed under that.
std::optional<std::size_t> BugTracker::entry_with_symptom(const Bug& bug, const TriageOptions& options) {
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    const Inquiry inquiry(tested_, options);
    Bug& earlier = entries_[i].bug;
    // What lies beneath a known bug may as well be a new one, and is not excused.
    const bool is_tied = follows_from(earlier, bug, inquiry.oracle()) ||
                         (i >= known_count_ && lies_beneath(earlier, bug, inquiry.oracle()));
    if (!is_tied) continue;
    if (std::ranges::none_of(earlier.also, [&](const Bug& other) { return is_the_same_bug(other, bug); }))
      earlier.also.push_back(bug);
    return i;
  }
  return std::nullopt;
}

void BugTracker::add_entry(Bug bug) {
  entries_.push_back({std::move(bug)});
  has_new_bugs_ = true;
  options_.on_new_bug(entries_.back().bug);
}

/// All actions have one limit, and another may be rightly slow.
void BugTracker::expect_more_hangs(const Failure& hang) {
  const bool has_other_actions = hang.request.ask == Ask::act && tested_.facts().abilities.actions.size() > 1;
  if (options_.hurries_after_a_hang && hang.is_placed && !has_other_actions)
    tested_.limits().expect_hangs_in(hang.request.ask);
}

std::size_t BugTracker::remember(const Case& failing, const Bug& shrunk, std::size_t entry) {
  Look look{.identity = first_impression_of(failing),
            .request = kind_of_request(failing.failure),
            .is_predicted = is_predicted_by(entries_[entry].bug, failing),
            .entry = entry,
            .needs = {}};
  // A spoilt state may break any rule, and a check that nothing explains may be any piece's. Each would be
  // shrunk in its turn.
  const Bug& bug = entries_[entry].bug;
  const bool blames_a_rule = bug.cause && (bug.cause->edits || bug.failure().field == Field::validity);
  if (!blames_a_rule) look.identity.suspects.clear();
  const auto same = std::ranges::find_if(looks_, [&](const Look& each) {
    return each.entry == entry && each.is_predicted == look.is_predicted && each.identity == look.identity &&
           each.request == look.request;
  });
  if (same != looks_.end()) return static_cast<std::size_t>(same - looks_.begin());
  if (failing.failure.symptom == Symptom::timeout) expect_more_hangs(failing.failure);
  look.needs = likely_needs_of(failing.failure, shrunk, tested_.facts().abilities);
  looks_.push_back(std::move(look));
  return looks_.size() - 1;
}

}  // namespace duckchess
