#include "request_counts.hpp"

namespace duckchess {

void RequestCounts::add(const Script& script) {
  ByKind more{};
  for (const GameScript& game : script) {
    for (const Request request : game.requests) {
      ++more[static_cast<std::size_t>(request.ask)];
      if (request.ask != Ask::act) continue;
      const std::scoped_lock lock(mutex_);
      ++by_action_[request.action];
    }
  }
  add(more);
}

void RequestCounts::add(const ByKind& more) {
  const std::scoped_lock lock(mutex_);
  for (std::size_t kind = 0; kind < ask_count; ++kind) by_kind_[kind] += more[kind];
}

std::vector<std::pair<std::string, std::uint64_t>> RequestCounts::of(const Abilities& abilities) const {
  const std::scoped_lock lock(mutex_);
  std::vector<std::pair<std::string, std::uint64_t>> counts;
  for (const RequestKind& kind : request_kinds()) {
    if (abilities.own.has(kind.ask) && kind.ask != Ask::drop && kind.ask != Ask::queue &&
        kind.ask != Ask::act)
      counts.emplace_back(kind.word, by_kind_[static_cast<std::size_t>(kind.ask)]);
  }
  for (const Action action : abilities.actions)
    counts.emplace_back("act " + name_of(action), by_action_.contains(action) ? by_action_.at(action) : 0);
  return counts;
}

}  // namespace duckchess
