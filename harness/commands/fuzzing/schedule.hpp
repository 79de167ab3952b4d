// Which target takes the next turn, and for how long.
#pragma once

#include "campaign.hpp"
#include "turn.hpp"

namespace duckchess {

/// The turns go round a list of slots. Each is a multiple of a unit that grows with each round, so that
/// every target gets an early turn and a long run spends little on starting up.
class Schedule {
 public:
  struct Slot {
    FuzzTarget target;
    Flavour flavour;
    Orders::Job job;
    double units;
    std::uint64_t turns = 0;
    TurnCounts done{};  ///< The sums over its turns, but what was replayed and skipped is of the best one.
  };

  /// For a search of so many seconds.
  Schedule(const CampaignOptions& options, double seconds);

  std::span<const Slot> slots() const { return slots_; }

  /// The slot whose turn it is, and as much of the turn as depends on that.
  std::pair<std::size_t, Turn> next(double seconds_left);
  void record(std::size_t slot, const TurnCounts& counts);

  /// A pass needs every target to have run inputs of its own making.
  Work work() const;
  std::vector<TargetWork> work_by_target() const;
  /// Says so if no turn had time for a target's whole corpus.
  std::optional<Note> corpus_note() const;

 private:
  void begin_round(double seconds_left);
  std::size_t longest_history_in(const Slot& slot, double seconds) const;

  const CampaignOptions& options_;
  double seconds_;
  std::vector<Slot> slots_;
  std::size_t next_ = 0;
  std::size_t turns_left_in_round_ = 0;
  double unit_ = 0;
};

}  // namespace duckchess
