// Which target runs next, and for how long.
#pragma once

#include "campaign.hpp"
#include "target_run.hpp"

namespace duckchess {

/// The runs go round a list of slots. Each is a multiple of a unit that grows with each round, so that
/// every target gets an early run and a long search spends little on starting up.
class Schedule {
 public:
  struct Slot {
    FuzzTarget target;
    Flavour flavour;
    TargetSettings::Job job;
    double units;
    std::uint64_t runs = 0;
    TargetCounts done{};  ///< The sums over its runs, but what was replayed and skipped is of the best one.
  };

  /// For a search of so many seconds.
  Schedule(const CampaignOptions& options, double seconds);

  std::span<const Slot> slots() const { return slots_; }

  /// The slot that runs next, and as much of the run as depends on that.
  std::pair<std::size_t, TargetRun> next(double seconds_left);
  void record(std::size_t slot, const TargetCounts& counts);

  /// A pass needs every target to have run inputs of its own making.
  Work work() const;
  std::vector<TargetWork> work_by_target() const;
  /// Says so if no run had time for a target's whole corpus.
  std::optional<Note> corpus_note() const;

 private:
  void begin_round(double seconds_left);
  std::size_t longest_history_in(const Slot& slot, double seconds) const;

  const CampaignOptions& options_;
  double seconds_;
  std::vector<Slot> slots_;
  std::size_t next_ = 0;
  std::size_t runs_left_in_round_ = 0;
  double unit_ = 0;
};

}  // namespace duckchess
