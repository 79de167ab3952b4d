#pragma once

#include "under_test.hpp"

namespace duckchess {

/// Processes that live for as long as this does, one to a core, so that what builds up in them can show.
class Workers {
 public:
  Workers(UnderTest& tested, int jobs, const RunSettings& settings = {});

  struct Work {
    std::size_t count;
    /// Several threads call it. It must give the same again for as long as a SeenFailure is in use.
    std::function<Script(std::size_t item)> script;
    /// Hears of each item that was finished, or failed, one at a time.
    std::function<void(std::size_t item, const Script&, const Run&)> done = [](auto&&...) {};
    /// Asked after that. It may know of a failure that no one script shows.
    std::function<std::optional<SeenFailure>()> found = [] { return std::nullopt; };
    const Deadline* last_start = nullptr;  ///< If set, no item begins after it.
    /// Is told of a failure, and of the seconds that its script took. If it returns true, a new process takes
    /// the place of the one that failed, and the work goes on. Several threads may call it at once.
    std::function<bool(const SeenFailure&, double seconds)> goes_on_after = [](auto&&...) { return false; };
  };

  /// Shares out the items, until a failure ends the work or the deadline passes. After either, this is of no
  /// more use.
  std::optional<SeenFailure> ask(const Work& work, const Deadline& deadline);

 private:
  struct Asked {
    std::shared_ptr<const std::function<Script(std::size_t)>> script;
    std::size_t item;
  };

  SeenFailure seen_by(int worker, const Failure& failure) const;

  UnderTest& tested_;
  RunSettings settings_;
  std::vector<std::unique_ptr<Process>> processes_;
  std::vector<std::vector<Asked>> asked_;
};

}  // namespace duckchess
