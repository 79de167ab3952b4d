#pragma once

#include <atomic>
#include <map>
#include <mutex>

#include "adapter/requests/responder.hpp"
#include "compare/script/script.hpp"

namespace duckchess {

/// How often an engine has been asked each thing. Any thread may use it.
class RequestCounts {
 public:
  using ByKind = std::array<std::uint64_t, ask_count>;

  void add(const Script& script);
  void add(const ByKind& more);
  void add_like_baseline(std::uint64_t values) { like_baseline_ += values; }
  /// A row for each of its members and actions, by the words that ask for it.
  std::vector<std::pair<std::string, std::uint64_t>> of(const Abilities& abilities) const;
  std::uint64_t like_baseline() const { return like_baseline_; }

 private:
  mutable std::mutex mutex_;
  ByKind by_kind_{};
  std::map<Action, std::uint64_t> by_action_;
  std::atomic<std::uint64_t> like_baseline_ = 0;
};

}  // namespace duckchess
