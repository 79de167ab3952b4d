// Takes the failures of a search that goes on, of an engine or of a contest program, and tells each bug once.
//
// It knows most failures by their look, and gives any other to triage(). same_bug.hpp then says whether that
// is an earlier bug, and symptoms.hpp whether it follows from one. twins.hpp notices when the failures of one
// look are of two bugs.
#pragma once

#include <deque>
#include <mutex>

#include "look.hpp"
#include "report/report.hpp"
#include "triage.hpp"
#include "twins.hpp"

namespace duckchess {

/// Any thread may call it. It refers to what is under test.
class BugTracker {
 public:
  struct Options {
    /// Gives those for a failure, in case it has to be triaged.
    std::function<TriageOptions(const SeenFailure&)> triage;
    bool stops_at_first = false;  ///< Whether one new bug is enough.
    /// Two bugs may fail alike until they are shrunk. So a failure that looks like an earlier one is shrunk
    /// as well, for as long as that has taken less than this share of the time.
    double share_for_rechecks = 0.1;
    /// Whether a request in which a hang has been seen is from then on waited for only briefly. A slow reply
    /// is then put down to that hang.
    bool hurries_after_a_hang = true;
    Progress progress = [](const Note&) {};
    std::function<void(const Bug&)> on_new_bug = [](const Bug&) {};
  };

  BugTracker(UnderTest& tested, Options options) : tested_(tested), options_(std::move(options)) {}

  /// A bug that fails no run. Its file is its saved case.
  void set_aside(Bug known);

  /// What a failure was found to be.
  struct Heard {
    std::size_t look;  ///< The same for failures of one bug that look alike.
    /// Without any one of these, none that looks so has been seen.
    std::vector<Omissions> needs;
    std::size_t bug = 0;  ///< Its place among all the bugs, of which the known come first.
    bool is_known = false;
  };

  /// A new bug is shrunk, explained and saved, with `origin` as a note. Gives nothing once it has had enough,
  /// or has no time left to tell.
  std::optional<Heard> hear(const SeenFailure& seen, const Note& origin = {});
  /// For one that needs no more triage, and is known to be new.
  void add(Bug bug);
  /// Whether it looks like a failure that has been heard. It takes no run.
  bool recognises(const Case& failing) const;

  bool has_known_bugs() const { return known_count_ > 0; }
  bool has_new_bugs() const { return has_new_bugs_; }
  bool has_had_enough() const { return options_.stops_at_first && has_new_bugs_; }
  std::vector<Bug> new_bugs() const;
  std::vector<KnownBug> known_bugs() const;
  /// Says so if a failure came too late to be told from the earlier bugs, and where it is saved.
  Note unsettled() const;

 private:
  struct Entry {
    Bug bug;
    std::uint64_t sightings = 0;
    TwinFinder twins{};
  };
  /// The failures of one bug that have one look.
  struct Lookalikes {
    Look look;
    std::size_t entry;
    std::vector<Omissions> needs;
    double seconds_to_shrink = 0;  ///< What one of them is expected to take.
    double seconds_on_rechecks = 0;
  };
  /// A failure that is being heard.
  struct Hearing {
    const SeenFailure& seen;
    const Note& origin;
    TriageOptions options;
    std::optional<Case> failing;  ///< Nothing if it is not known at which request it failed.
  };

  // Each of these gives a place among the looks.
  std::optional<std::size_t> look_like(const Case& failing) const;
  std::optional<std::size_t> recognise(const Case& failing, const Hearing& hearing);
  std::optional<std::size_t> recognise_by_its_stack(const Case& crash, const TriageOptions& options);
  std::size_t recheck(std::size_t look, const Case& failing, const Hearing& hearing);
  std::optional<std::size_t> look_into(const Hearing& hearing);
  std::optional<std::size_t> take_in(const Bug& bug, const Hearing& hearing);
  std::size_t remember(const Case& failing, const Bug& shrunk, std::size_t entry);

  // Each of these gives a place among the entries.
  std::optional<std::size_t> entry_for(Bug bug, const TriageOptions& options);
  std::optional<std::size_t> entry_with_symptom(const Bug& bug, const TriageOptions& options);

  Heard heard_as(std::size_t look, const Failure& failure);
  std::optional<Case> as_a_case(const SeenFailure& seen, const TriageOptions& options) const;
  Bug triaged(const Hearing& hearing, const Deadline* end) const;
  std::vector<Omissions> needs_met_by(const Case& failing, std::vector<Omissions> needs) const;
  bool finds_a_twin(Entry& entry, const Case& failing, const TriageOptions& options);
  void add_entry(Bug bug);
  void expect_more_hangs(const Failure& hang);

  UnderTest& tested_;
  Options options_;
  Stopwatch watch_;
  // A search asks about these two while another thread is shrinking.
  std::atomic<bool> has_new_bugs_ = false;
  std::atomic<std::size_t> known_count_ = 0;

  mutable std::mutex mutex_;   // Guards the rest.
  std::deque<Entry> entries_;  // The known bugs come first.
  std::vector<Lookalikes> looks_;
  Note unsettled_;
  double seconds_on_rechecks_ = 0;
};

}  // namespace duckchess
