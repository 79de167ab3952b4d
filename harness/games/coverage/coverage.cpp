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

std::vector<Coverage::FamilyCount> Coverage::by_family() const {
  std::vector<FamilyCount> counts;
  for (const FeatureId id : reachable_features()) {
    const Family family = feature_index().feature(id).family;
    if (counts.empty() || counts.back().family != family) counts.push_back({family});
    ++counts.back().reachable;
    if (lacks(id)) counts.back().missing.push_back(id);
  }
  return counts;
}

}  // namespace duckchess
