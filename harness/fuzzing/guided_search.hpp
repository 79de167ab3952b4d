// The search by libFuzzer, whose coverage finds the branches that only one engine has.
#pragma once

#include "campaign.hpp"
#include "support/system/scratch_folder.hpp"
#include "target_run.hpp"

namespace duckchess {

class GuidedSearch {
 public:
  explicit GuidedSearch(Campaign& campaign);

  /// One turn of a target, which any thread may take. After a failure another run has the rest of it.
  void take_turn(FuzzTarget target, Variant variant, double seconds, const Deadline& deadline);
  /// Adds to the result what a reader should know of the corpus.
  void add_notes() const;

 private:
  TargetRun plan(FuzzTarget target, Variant variant, double seconds, Omissions& omissions);
  bool run_and_go_on(const TargetRun& target_run, const Deadline& deadline);
  void count(const TargetRun& target_run, const TargetCounts& counts);
  SeenFailure seen_by(const TargetRun& target_run, const Channel& channel, const Failure& failure) const;

  Campaign& campaign_;
  ScratchFolder scratch_;
  std::vector<fs::path> corpora_;  // New inputs go to the first.
  double seconds_;                 // Of the whole search.

  // The campaign's mutex guards the rest.
  std::uint64_t turns_ = 0;
  std::uint64_t turns_lost_ = 0;
  std::map<FuzzTarget, TargetCounts> fullest_load_;
};

}  // namespace duckchess
