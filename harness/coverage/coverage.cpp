#include "coverage.hpp"

#include "observe.hpp"
#include "reachable.hpp"

namespace duckchess {

Coverage::Coverage() {
  for (const FeatureId id : reachable_features()) lacking_.set(id);
}

void Coverage::add(std::span<const FeatureId> features) {
  for (const FeatureId id : features) {
    if (!lacks(id)) continue;
    lacking_.reset(id);
    ++covered_;
  }
}

void Coverage::add(const Game& game) {
  if (!complete()) add(observe(game));
}

bool Coverage::complete() const { return covered_ == reachable_features().size(); }

std::vector<FeatureId> Coverage::missing() const {
  std::vector<FeatureId> features;
  for (const FeatureId id : reachable_features()) {
    if (lacks(id)) features.push_back(id);
  }
  return features;
}

std::vector<Coverage::Tally> Coverage::by_family() const {
  std::vector<Tally> tallies;
  for (const FeatureId id : reachable_features()) {
    const Family family = feature_index().feature(id).family;
    if (tallies.empty() || tallies.back().family != family) tallies.push_back({family});
    ++tallies.back().reachable;
    if (lacks(id)) tallies.back().missing.push_back(id);
  }
  return tallies;
}

}  // namespace duckchess
