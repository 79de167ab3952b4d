// The time and memory that an engine may take. They are the same however it is started, and in every search.
#pragma once

#include <atomic>

#include "adapter/requests/activity.hpp"
#include "run_settings.hpp"
#include "support/system/coprocess.hpp"

namespace duckchess {

class EngineLimits {
 public:
  struct Chosen {
    std::optional<double> seconds{};  ///< For one reply.
    std::optional<std::size_t> megabytes{};
  };

  EngineLimits(double usual_seconds, const Chosen& chosen);

  /// For one reply of the build that is shipped.
  double seconds() const { return chosen_.seconds.value_or(seconds_); }
  /// Raises that, unless the user has chosen it. Call it while nothing runs.
  void be_patient(double seconds);

  /// For a kind of request in which a hang has been reported. Each further one is then waited for only
  /// briefly. Any thread may call it.
  void expect_hangs_in(Ask ask) { hangs_.at(static_cast<std::size_t>(ask)) = true; }
  bool expects_hangs_in(Ask ask) const { return hangs_.at(static_cast<std::size_t>(ask)); }

  /// Starting up, and a process's first request of each kind, may fill tables. They get five times the limit
  /// until it is known what they take, and from then on the limit and ten times that.
  double seconds_for(Ask ask, bool is_first, const RunSettings& settings) const;
  /// Any thread may call it.
  void note_first_use(Ask ask, double seconds);
  /// The longest that any has taken.
  double start_seconds() const;

  /// How to listen to a process of that build, for all but `hear` and `patience`.
  Coprocess::Listener listener(const RunSettings& settings) const;
  /// The whole of that, for one that shows its activity. It refers to its arguments, and to this.
  Coprocess::Listener listener(const Activity& activity, const RunSettings& settings);

  /// The failure of a process that ended or was stopped, with the limit that it met. Throws
  /// std::runtime_error if that was not the engine's doing.
  Failure failure_at_end(const std::string& name, const Exit& exit, Variant variant) const;

  /// Adds the flags that differ from the usual ones.
  void add_flags(std::vector<std::string>& words) const;

 private:
  std::size_t megabytes(Variant variant) const;

  double usual_seconds_;
  double seconds_;
  Chosen chosen_;
  std::array<std::atomic<double>, ask_count> first_uses_;  // Negative until one has been seen.
  std::array<std::atomic<bool>, ask_count> hangs_{};
};

}  // namespace duckchess
