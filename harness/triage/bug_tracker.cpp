#include "bug_tracker.hpp"

#include "program_symptoms.hpp"
#include "report/words.hpp"
#include "reproducing.hpp"
#include "same_bug.hpp"
#include "saving.hpp"
#include "symptoms.hpp"
#include "traits.hpp"

namespace duckchess {
namespace {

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

bool is_told_apart(const Case& failing, const Bug& bug) {
  return are_told_apart(bug.told_apart_by, bug.shown, failing);
}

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
  const Hearing hearing{seen, origin, options, as_a_case(seen, options)};

  std::optional<std::size_t> look;
  if (const std::optional<Case>& failing = hearing.failing) {
    look = recognise(*failing, hearing);
    if (look && finds_a_twin(entries_[looks_[*look].entry], *failing, options)) {
      if (has_had_enough()) return heard_as(looks_.size() - 1, seen.failure);  // The twin's.
      look = recognise(*failing, hearing);
    }
    if (look) look = recheck(*look, *failing, hearing);
  }
  if (!look) look = look_into(hearing);
  if (!look) return std::nullopt;
  return heard_as(*look, seen.failure);
}

BugTracker::Heard BugTracker::heard_as(std::size_t look, const Failure& failure) {
  const Lookalikes& its = looks_[look];
  ++entries_[its.entry].sightings;
  add_lines_of(failure, entries_[its.entry].bug);
  return {look, its.needs, its.entry, its.entry < known_count_};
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
  return tested_.facts().can.outlives_a_game ? bugs : with_symptoms_under_their_causes(std::move(bugs));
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

std::vector<Omissions> BugTracker::needs_met_by(const Case& failing, std::vector<Omissions> needs) const {
  const Abilities& abilities = tested_.facts().abilities;
  std::erase_if(needs, [&](const Omissions& need) { return !need.occur_in(failing.script, abilities); });
  return needs;
}

/// Where two bugs look alike, it is the latest whose needs it meets, or else the latest.
std::optional<std::size_t> BugTracker::look_like(const Case& failing) const {
  const Look look = look_of(failing);
  std::optional<std::size_t> latest;
  for (std::size_t i = looks_.size(); i-- > 0;) {
    const Lookalikes& each = looks_[i];
    if (!each.look.covers(look) || is_told_apart(failing, entries_[each.entry].bug)) continue;
    if (needs_met_by(failing, each.needs) == each.needs) return i;
    if (!latest) latest = i;
  }
  return latest;
}

std::optional<std::size_t> BugTracker::recognise(const Case& failing, const Hearing& hearing) {
  for (std::size_t entry = 0; entry < entries_.size(); ++entry) {
    if (is_predicted_by(entries_[entry].bug, failing)) return remember(failing, entries_[entry].bug, entry);
  }
  const std::optional<std::size_t> look = look_like(failing);
  if (!look) return recognise_by_its_stack(failing, hearing.options);

  const Bug& bug = entries_[looks_[*look].entry].bug;
  if (are_told_apart(hearing.seen.heading.told_apart_by, bug.shown, failing)) return std::nullopt;
  return look;
}

/// Returns whether the entry has turned out to stand for two bugs. The other is then looked into.
bool BugTracker::finds_a_twin(Entry& entry, const Case& failing, const TriageOptions& options) {
  const Inquiry inquiry(tested_, options);
  std::optional<Twin> twin = entry.twins.look_in(failing, entry.bug, inquiry.oracle());
  if (!twin) return false;
  entry.bug.told_apart_by.merge(twin->told_apart_by);
  entry.twins = {};
  look_into({seen_afresh(twin->failing), {}, options, twin->failing});
  return true;
}

/// One run of the sanitized copy gives a crash its stack, where shrinking may take seconds.
std::optional<std::size_t> BugTracker::recognise_by_its_stack(const Case& crash,
                                                              const TriageOptions& options) {
  if (entries_.empty() || !is_a_crash(crash.failure.symptom)) return std::nullopt;
  Case asked = crash;
  const std::optional<Case> closer = breach_before(asked, false, Inquiry(tested_, options).oracle());
  const bool is_at_its_request = closer && closer->failure.at == asked.failure.at;
  for (std::size_t entry = 0; entry < entries_.size(); ++entry) {
    const Bug& bug = entries_[entry].bug;
    if (is_the_same_crash(bug.failure(), is_at_its_request ? closer->failure : crash.failure))
      return remember(crash, bug, entry);
  }
  return std::nullopt;
}

/// Shrinks a failure that has been recognised, if there is time or reason to. Gives the look that it then
/// has.
std::size_t BugTracker::recheck(std::size_t look, const Case& failing, const Hearing& hearing) {
  constexpr double least_seconds = 0.5;  // Most failures are shrunk in half of that.
  constexpr double seconds_kept = 4;     // For a failure that is new, and would have to wait.
  const Lookalikes before = looks_[look];
  // Shrinking says no more of a crash than its stack does.
  if (before.look.is_predicted || is_of_the_process(failing.failure.symptom)) {
    looks_[look].needs = needs_met_by(failing, before.needs);
    return look;
  }
  const Deadline* const last_moment = hearing.options.end;
  if (last_moment != nullptr && last_moment->seconds_left() < seconds_kept) return look;

  // A saved case is played only once, and one that lacks what its bug seemed to need is the likeliest to be
  // another. These may take more than their turn, even where one look has the turns of all.
  const double for_all = options_.share_for_rechecks * watch_.seconds();
  const double its_turn = for_all / static_cast<double>(looks_.size());
  const bool is_urgent = !hearing.origin.empty() || needs_met_by(failing, before.needs) != before.needs;
  if (before.seconds_on_rechecks >= (is_urgent ? least_seconds + 2 * for_all : its_turn)) return look;
  if (seconds_on_rechecks_ > least_seconds + 3 * for_all) return look;

  // A few failures take far longer than the others of their look, and would use up the time of all.
  const Stopwatch watch;
  const Deadline end(std::max({least_seconds, its_turn, 2 * before.seconds_to_shrink}), last_moment);
  const Bug bug = triaged(hearing, &end);
  std::size_t now = look;
  if (bug.ran_out_of_time || end.passed()) {
    // What is only half shrunk might be taken for a new bug, so it says only that the next needs longer.
    looks_[look].seconds_to_shrink = watch.seconds();
  } else {
    now = take_in(bug, hearing).value_or(look);
    looks_[now].needs = needs_met_by(failing, looks_[now].needs);
  }
  looks_[look].seconds_on_rechecks += watch.seconds();
  seconds_on_rechecks_ += watch.seconds();
  return now;
}

std::optional<std::size_t> BugTracker::look_into(const Hearing& hearing) {
  const Stopwatch watch;
  const Bug bug = triaged(hearing, hearing.options.end);
  const double seconds = watch.seconds();
  const std::optional<std::size_t> look = take_in(bug, hearing);
  if (look) looks_[*look].seconds_to_shrink = seconds;
  return look;
}

/// It is not saved, as it may be of an earlier bug.
Bug BugTracker::triaged(const Hearing& hearing, const Deadline* end) const {
  const auto is_told = [&](const Case& other) {
    const auto is_like = [&](const Bug& bug) { return looks_like(bug, other); };
    return std::ranges::any_of(entries_, [&](const Entry& entry) {
      return is_like(entry.bug) || std::ranges::any_of(entry.bug.also, is_like);
    });
  };
  const auto is_of_another_bug = [&](const Case& other) {
    return std::ranges::any_of(entries_, [&](const Entry& entry) {
      return is_predicted_by(entry.bug, other) ||
             (hearing.failing && looks_like(entry.bug, other) && is_told_apart(*hearing.failing, entry.bug));
    });
  };
  TriageOptions options = hearing.options;
  options.end = end;
  options.out.clear();
  options.terms.is_told = is_told;
  if (!entries_.empty()) options.terms.is_of_another_bug = is_of_another_bug;

  options_.progress(Note(phrase::shrinking, title_of({hearing.seen.failure.symptom})));
  Bug bug = triage(hearing.seen, tested_, options);
  if (!hearing.origin.empty()) bug.notes.push_back(hearing.origin);
  return bug;
}

/// For a failure that has been shrunk to that bug.
std::optional<std::size_t> BugTracker::take_in(const Bug& bug, const Hearing& hearing) {
  const std::size_t entries_before = entries_.size();
  const std::optional<std::size_t> entry = entry_for(bug, hearing.options);
  if (!entry) return std::nullopt;
  // A closer look may have found an earlier breach, which is another bug. This one is then still to be looked
  // into.
  const auto is_of_its_kind = [&](const Failure& first) {
    return first.symptom == bug.failure().symptom ||
           (is_a_crash(first.symptom) && is_a_crash(bug.failure().symptom));
  };
  const std::optional<Case>& failing = hearing.failing;
  if (failing && (*entry < entries_before || is_of_its_kind(failing->failure)))
    return remember(*failing, bug, *entry);
  return remember(bug.shown, bug, *entry);
}

std::optional<std::size_t> BugTracker::entry_for(Bug bug, const TriageOptions& options) {
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    // A doubt is worth a second report, but not a failed run of an engine that has only its known bug.
    const bool is_in_doubt = i >= known_count_ && may_be_two_miscounts(entries_[i].bug, bug);
    if (is_the_same_bug(entries_[i].bug, bug) && !is_in_doubt) return i;
  }
  if (!entries_.empty() && tested_.facts().can.outlives_a_game) {
    if (const std::optional<std::size_t> entry = entry_with_symptom(bug, options)) return entry;
    if (options.end != nullptr && options.end->passed()) {
      unsettled_ =
          Note({"a failure came too late to be told from the bugs that are listed; it is saved as {0}",
                "有一个错误出现得太晚，来不及判断是否属于已列出的错误；已保存为 {0}"},
               save(std::move(bug), tested_, options.out).file);
      return std::nullopt;
    }
  }
  // Its saved case must say how it differs, or it would be excused once the other is known.
  for (const Entry& entry : entries_) {
    const Traits& telling = entry.bug.told_apart_by;
    if (is_told_apart(bug.shown, entry.bug)) bug.told_apart_by.insert(telling.begin(), telling.end());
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
  const Look look = look_of(failing, entries_[entry].bug);
  const auto same = std::ranges::find_if(
      looks_, [&](const Lookalikes& each) { return each.entry == entry && each.look == look; });
  if (same != looks_.end()) return static_cast<std::size_t>(same - looks_.begin());
  if (failing.failure.symptom == Symptom::timeout) expect_more_hangs(failing.failure);
  const std::vector<Omissions> needs = likely_needs_of(failing.failure, shrunk, tested_.facts().abilities);
  looks_.push_back({look, entry, needs_met_by(failing, needs)});
  return looks_.size() - 1;
}

}  // namespace duckchess
